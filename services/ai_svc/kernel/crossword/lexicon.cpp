#include "lexicon.hpp"

#include <cstring>
#include <unordered_map>

namespace crossword {
namespace {

constexpr const char* kDamaged = "the word image is damaged";

template <typename Item>
std::string_view bytes_of(const Item* items, std::size_t count) {
    return {reinterpret_cast<const char*>(items), count * sizeof(Item)};
}

std::uint64_t power_of_two_above(std::uint64_t least) {
    std::uint64_t power = 1;
    while (power <= least) power *= 2;
    return power;
}

Key key_of(const Word& word) {
    Key key = 0;
    for (Tile letter : word.letters) key += kLetterKeys[letter];
    return key;
}

std::vector<Word> sorted_words(std::string_view lines) {
    std::vector<Word> words;
    while (!lines.empty()) {
        const std::string_view line = lines.substr(0, lines.find('\n'));
        lines.remove_prefix(std::min(line.size() + 1, lines.size()));
        if (line.size() < 2 || line.size() > kSize) continue;
        if (!std::all_of(line.begin(), line.end(), letterhall::is_upper_code)) continue;
        Word& word = words.emplace_back();
        for (std::size_t i = 0; i < line.size(); ++i) word.letters[i] = line[i] - 'A' + 1;
    }
    require(words.size() <= kSlotIndexMask, "the word list is too long");
    const auto precedes = [](auto& a, auto& b) { return a.letters < b.letters; };
    if (!std::is_sorted(words.begin(), words.end(), precedes)) {
        std::sort(words.begin(), words.end(), precedes);
    }
    const auto same = [](auto& a, auto& b) { return a.letters == b.letters; };
    words.erase(std::unique(words.begin(), words.end(), same), words.end());
    return words;
}

struct GraphBuilder {
    std::vector<Node> nodes;
    std::unordered_map<std::string, std::uint32_t> stored;  // Rows of children, to share them.

    // The node for sorted words that have their first `depth` letters in common.
    Node add(const Word* word, const Word* end, int depth) {
        Node node{};
        if (word != end && (depth == kSize || word->letters[depth] == 0)) {
            node.edges = Node::kEndsWord;
            ++word;
        }
        std::array<Node, kKinds> children;
        int count = 0;
        while (word != end) {
            const Tile letter = word->letters[depth];
            const Word* next =
                std::find_if(word, end, [&](auto& w) { return w.letters[depth] != letter; });
            node.edges |= 1u << letter;
            children[count++] = add(word, next, depth + 1);
            word = next;
        }
        const auto [row, is_new] =
            stored.try_emplace(std::string(bytes_of(children.data(), count)), nodes.size());
        if (is_new) nodes.insert(nodes.end(), children.begin(), children.begin() + count);
        node.first_child = row->second;
        return node;
    }
};

struct WordMap {
    std::vector<Word> words;
    std::vector<std::uint64_t> slots, filter, completions;
    std::vector<Extensions> extensions;

    explicit WordMap(const std::vector<Word>& sorted)
        : slots(power_of_two_above(sorted.size() * 3 / 2)),
          filter(power_of_two_above(sorted.size() / 6)),
          completions(power_of_two_above(sorted.size() * 2)),
          extensions(sorted.size()) {
        std::vector<std::pair<Key, std::size_t>> order;
        order.reserve(sorted.size());
        words.reserve(sorted.size());
        for (std::size_t i = 0; i < sorted.size(); ++i) order.emplace_back(key_of(sorted[i]), i);
        std::sort(order.begin(), order.end());
        Key previous = 0;
        for (const auto& [key, index] : order) {
            if (key == previous) {
                words.back().anagram_follows = true;
            } else {
                add_key(key, sorted[index]);
            }
            words.push_back(sorted[index]);
            previous = key;
        }
        const Word none{};
        for (std::size_t i = 0; i < sorted.size(); ++i) {
            const auto& letters = sorted[i].letters;
            const auto& before = (i ? sorted[i - 1] : none).letters;
            const auto differs = std::mismatch(letters.begin(), letters.end(), before.begin());
            add_extensions(sorted[i], int(differs.first - letters.begin()));
        }
    }

    // A run that lies, with the letter after it, in the `shared` start of the word before is done.
    void add_extensions(const Word& word, int shared) {
        for (int last = std::max(shared - 1, 0); last < kSize && word.letters[last]; ++last) {
            Key key = 0;
            for (int start = last; start >= 0; --start) {
                key += kLetterKeys[word.letters[start]];
                if (filter_bits(key) & ~filter[filter_cell(key, filter.size())]) continue;
                const std::uint64_t slot = slots[find_slot(slots.data(), slots.size(), key)];
                if (slot == 0) continue;
                Extensions& run = extensions[slot & kSlotIndexMask];
                if (start > 0) run.before |= 1u << word.letters[start - 1];
                if (last + 1 < kSize) run.after |= 1u << word.letters[last + 1] & kAllLetters;
            }
        }
    }

    void add_key(Key key, const Word& word) {
        slots[find_slot(slots.data(), slots.size(), key)] = (key & ~kSlotIndexMask) | words.size();
        filter[filter_cell(key, filter.size())] |= filter_bits(key);
        for (Tile letter : word.letters) {
            if (letter == 0) break;
            const Key rest = key - kLetterKeys[letter];
            completions[filter_cell(rest, completions.size())] |=
                rotate(1u << letter, rest) | std::uint64_t{rotate(1u << letter, rest >> 6)} << 32;
        }
    }
};

// A node that leads to none of the sorted words, which have their first `depth` letters in common.
// Rows of children are shared, so each that changes is copied to the end.
Node pruned(std::vector<Node>& nodes, Node node, const Word* word, const Word* end, int depth) {
    if (word != end && (depth == kSize || word->letters[depth] == 0)) {
        node.edges &= ~Node::kEndsWord;
        ++word;
    }
    if (word == end) return node;
    std::array<Node, kKinds> children;
    int count = 0;
    for (LetterSet left = node.letters(); left; left &= left - 1, ++count) {
        const int letter = lowest_bit(left);
        word = std::find_if(word, end, [&](auto& w) { return w.letters[depth] >= letter; });
        const Word* next =
            std::find_if(word, end, [&](auto& w) { return w.letters[depth] != letter; });
        children[count] = pruned(nodes, nodes[node.first_child + count], word, next, depth + 1);
    }
    node.first_child = nodes.size();
    nodes.insert(nodes.end(), children.begin(), children.begin() + count);
    return node;
}

// Cuts an array off the front of the image.
template <typename Item>
const Item* take(std::string_view& image, std::uint64_t count) {
    require(count <= image.size() / sizeof(Item), kDamaged);
    const auto* items = reinterpret_cast<const Item*>(image.data());
    image.remove_prefix(count * sizeof(Item));
    return items;
}

}  // namespace

std::string build_image(std::string_view lines) {
    const std::vector<Word> words = sorted_words(lines);
    GraphBuilder graph;
    const Node root = graph.add(words.data(), words.data() + words.size(), 0);
    graph.nodes.push_back(root);
    const WordMap map(words);
    const ImageHeader header{ImageHeader::kFormat, graph.nodes.size(), map.words.size(),
                             map.slots.size(),     map.filter.size(),  map.completions.size()};
    std::string image(bytes_of(&header, 1));
    image.reserve(sizeof header + header.nodes * sizeof(Node) +
                  header.words * (sizeof(Word) + sizeof(Extensions)) +
                  (header.slots + header.filter_cells + header.completion_cells) * sizeof(Key));
    image += bytes_of(graph.nodes.data(), graph.nodes.size());
    image += bytes_of(map.words.data(), map.words.size());
    for (const auto* cells : {&map.slots, &map.filter, &map.completions}) {
        image += bytes_of(cells->data(), cells->size());
    }
    image += bytes_of(map.extensions.data(), map.extensions.size());
    return image;
}

Lexicon::Lexicon(std::string_view image) {
    require(reinterpret_cast<std::uintptr_t>(image.data()) % alignof(ImageHeader) == 0,
            "the word image must start at a multiple of 8 bytes");
    header_ = *take<ImageHeader>(image, 1);
    require(header_.format == ImageHeader::kFormat, "the word image has another format");
    nodes_ = take<Node>(image, header_.nodes);
    words_ = take<Word>(image, header_.words);
    slots_ = take<std::uint64_t>(image, header_.slots);
    filter_ = take<std::uint64_t>(image, header_.filter_cells);
    completions_ = take<std::uint64_t>(image, header_.completion_cells);
    extensions_ = take<Extensions>(image, header_.words);
    require(image.empty() && header_.nodes > 0, kDamaged);
    for (std::uint64_t size : {header_.slots, header_.filter_cells, header_.completion_cells}) {
        require(size > 0 && (size & (size - 1)) == 0, kDamaged);
    }
    check_indexes();
    for (std::uint64_t i = 0; i < header_.nodes; ++i) letters_ |= nodes_[i].letters();
}

// The filters and extensions stay as they are, since they may let too much through.
std::string Lexicon::image_without(std::string_view lines) const {
    const std::vector<Word> unwanted = sorted_words(lines);
    std::vector<Node> nodes(nodes_, nodes_ + header_.nodes);
    nodes.push_back(pruned(nodes, root(), unwanted.data(), unwanted.data() + unwanted.size(), 0));
    ImageHeader header = header_;
    header.nodes = nodes.size();

    std::string image(bytes_of(&header, 1));
    image += bytes_of(nodes.data(), nodes.size());
    const std::size_t words_at = image.size();
    image.append(reinterpret_cast<const char*>(words_),
                 reinterpret_cast<const char*>(extensions_ + header_.words));
    for (const Word& word : unwanted) {
        const Word* found = anagrams(key_of(word));
        while (found && found->letters != word.letters) {
            found = found->anagram_follows ? found + 1 : nullptr;
        }
        // A word that starts with no letter fits no square.
        if (found) image[words_at + (found - words_) * sizeof(Word)] = 0;
    }
    return image;
}

void Lexicon::check_indexes() const {
    for (const Node* node = nodes_; node != nodes_ + header_.nodes; ++node) {
        require(std::uint64_t{node->first_child} + count_bits(node->letters()) <= header_.nodes,
                kDamaged);
    }
    for (const Word* word = words_; word != words_ + header_.words; ++word) {
        require(*std::max_element(word->letters.begin(), word->letters.end()) < kKinds, kDamaged);
    }
    require(header_.words == 0 || !words_[header_.words - 1].anagram_follows, kDamaged);
    const std::uint64_t* end = slots_ + header_.slots;
    require(std::find(slots_, end, 0u) != end, kDamaged);  // An empty slot ends a failing look-up.
    for (const std::uint64_t* slot = slots_; slot != end; ++slot) {
        require(*slot == 0 || (*slot & kSlotIndexMask) < header_.words, kDamaged);
    }
}

}  // namespace crossword
