// A word list, arranged to answer two questions quickly.
//
// "Which letters can follow these?" is for the word graph: a trie whose equal branches are
// shared (Appel and Jacobson, "The World's Fastest Scrabble Program", 1988).
//
// "Which words have exactly these letters?" is for the word map. The key of some letters is the
// sum of a random number for each, so order does not matter and joining two sets is one addition.
// Most keys spell nothing, and a Bloom filter small enough for the processor's cache says so.
// A second filter names the letters that would complete a key, which spares a blank most look-ups.
//
// All of it lies in one flat image without pointers, which processes share by mapping a file.
#pragma once

#include <string>
#include <string_view>

#include "tiles.hpp"

namespace crossword {

// The top four bits count the letters, so a key can only ever find words of its own length.
using Key = std::uint64_t;
constexpr int kKeyLengthShift = 60;
inline constexpr std::array<Key, kKinds> kLetterKeys = [] {
    std::array<Key, kKinds> keys{};
    for (int letter = 1; letter < kKinds; ++letter) {
        keys[letter] = Key{1} << kKeyLengthShift | scramble(letter * 0x9e3779b97f4a7c15u) >> 8;
    }
    return keys;
}();

struct Node {
    static constexpr LetterSet kEndsWord = 1;
    LetterSet edges;  // The letters that may follow, and kEndsWord.
    std::uint32_t first_child;

    bool ends_word() const { return edges & kEndsWord; }
    LetterSet letters() const { return edges & kAllLetters; }
};

struct Word {
    std::array<Tile, kSize> letters;
    std::uint8_t anagram_follows;
};

// The letters that some longer word has just before a run of tiles, and just after it.
struct Extensions {
    LetterSet before = 0, after = 0;
};

// The image is this header, then arrays of these lengths in this order, then an Extensions for
// each word. The root is the last node.
struct ImageHeader {
    static constexpr std::uint64_t kFormat = 0x4c48'5857'0000'0002;
    std::uint64_t format, nodes, words, slots, filter_cells, completion_cells;
};

// A slot of the map holds the top of a key over the index of its first word, or is 0.
constexpr std::uint64_t kSlotIndexMask = (1u << 24) - 1;

// The key's slot, or the empty one where it would go.
inline std::uint64_t find_slot(const std::uint64_t* slots, std::uint64_t count, Key key) {
    std::uint64_t at = key & (count - 1);
    while (slots[at] != 0 && (slots[at] ^ key) > kSlotIndexMask) at = (at + 1) & (count - 1);
    return at;
}

// Where a key lies in the filters. Each choice takes different bits of it.
constexpr std::uint64_t filter_cell(Key key, std::uint64_t cells) {
    return key >> 18 & (cells - 1);
}
constexpr std::uint64_t filter_bits(Key key) {
    constexpr std::uint64_t one = 1;
    return one << (key & 63) | one << (key >> 6 & 63) | one << (key >> 12 & 63);
}
constexpr std::uint32_t rotate(std::uint32_t bits, std::uint64_t by) {
    return bits << (by & 31) | bits >> (-by & 31);
}

// Builds the image of words in codes, one to a line. Skips all but those of 2 to 15 letters.
std::string build_image(std::string_view lines);

class Lexicon {
public:
    // Checks every index in the image, which must outlive the lexicon.
    explicit Lexicon(std::string_view image);

    // Those that some word has.
    LetterSet letters() const { return letters_; }

    Node root() const { return nodes_[header_.nodes - 1]; }

    // A node without edges if the letter cannot follow.
    Node follow(Node node, int letter) const {
        if (!(node.letters() >> letter & 1)) return {};
        return nodes_[node.first_child + count_bits(node.letters() & ((1u << letter) - 1))];
    }

    // Never wrongly false.
    bool may_spell(Key key) const {
        const std::uint64_t bits = filter_bits(key);
        return (filter_[filter_cell(key, header_.filter_cells)] & bits) == bits;
    }

    // Every letter that makes a word when added to the key, and now and then one that does not.
    // A cell holds two copies of such sets, each rotated its own way, and shared with other keys.
    LetterSet completions(Key key) const {
        const std::uint64_t cell = completions_[filter_cell(key, header_.completion_cells)];
        return rotate(cell, -key) & rotate(cell >> 32, -(key >> 6)) & letters_;
    }

    // The first word with these letters, or null.
    const Word* anagrams(Key key) const {
        const std::uint64_t slot = slots_[find_slot(slots_, header_.slots, key)];
        return slot ? words_ + (slot & kSlotIndexMask) : nullptr;
    }

    void prefetch_anagrams(Key key) const {
        __builtin_prefetch(slots_ + (key & (header_.slots - 1)));
    }

    // For a run with these letters in any order. Unless they spell a word, nothing is ruled out.
    Extensions extensions(Key run) const {
        const Word* word = run >> kKeyLengthShift > 1 ? anagrams(run) : nullptr;
        return word ? extensions_[word - words_] : Extensions{kAllLetters, kAllLetters};
    }

    // The image of this list less some words, given as to `build_image`, at the cost of a copy.
    std::string image_without(std::string_view lines) const;

private:
    void check_indexes() const;

    ImageHeader header_;
    LetterSet letters_ = 0;
    const Node* nodes_;
    const Word* words_;
    const std::uint64_t *slots_, *filter_, *completions_;
    const Extensions* extensions_;
};

}  // namespace crossword
