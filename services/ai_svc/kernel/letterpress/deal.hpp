// A board's letters and every word that they spell: all that stays the same through a game.
//
// Tiles are numbered in order of their letter. A word with two Es is then the first two E tiles,
// whichever it ends up using, and likewise any set of tiles has a canonical form. One AND of
// two such forms, and a count of bits, says how many of those tiles a word can take.
#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "../alphabet.hpp"
#include "bits.hpp"

namespace letterhall::letterpress {

constexpr int kMaxSide = 9;

class Dictionary {
public:
    struct Entry {
        std::uint32_t start;
        std::uint32_t letters : kMaxLetters;
        std::uint32_t offensive : 1;
    };

    // `text` is sorted words, each followed by a newline. Those with other letters are left out.
    Dictionary(std::string text, const std::vector<std::string>& offensive, Alphabet alphabet);

    const Alphabet& alphabet() const { return alphabet_; }
    const std::vector<Entry>& entries() const { return entries_; }
    std::string_view text(const Entry& entry) const {
        return {&text_[entry.start], text_.find('\n', entry.start) - entry.start};
    }

private:
    Alphabet alphabet_;
    std::string text_;  // in codes, as are all letters below
    std::vector<Entry> entries_;
};

// The tiles that touch at least one, and at least two, tiles of some set.
struct Touching {
    Tiles once = 0;
    Tiles twice = 0;
    Touching operator+(Touching other) const {
        return {once | other.once, twice | other.twice | (once & other.once)};
    }
};

// A byte for each of 32 words.
struct alignas(32) Block {
    std::uint8_t of[32];
};

using Cell = std::pair<int, int>;  // row, column

class Deal {
public:
    // `rows` hold letters, and # where there is no tile.
    Deal(std::shared_ptr<const Dictionary> dictionary, const std::vector<std::string>& rows);

    const Alphabet& alphabet() const { return dictionary_->alphabet(); }
    int tile_count() const { return static_cast<int>(cells_.size()); }
    Tiles all() const { return all_; }
    Cell cell(int tile) const { return cells_[tile]; }
    int tile_at(Cell cell) const;
    char letter(int tile) const { return letters_[tile]; }
    Tiles showing(char letter) const { return showing_[letter - 'A']; }
    Tiles alike(int tile) const { return showing(letters_[tile]); }
    Touching touching(Tiles tiles) const { return touching_(tiles); }
    Tiles blocked(Tiles owned) const { return owned & ~touching(all_ & ~owned).once; }
    // From 0 to 1: how often long words leave such a tile alone.
    float hardness(int tile) const { return hardness_[tile]; }

    Tiles canonical(Tiles tiles) const {
        Tiles form = 0;
        for (int tile : Each{tiles}) form |= lowest(alike(tile) & ~form);
        return form;
    }

    // Words are numbered from the richest, which has the most and the rarest letters.
    int word_count() const { return static_cast<int>(forms_.size()); }
    Tiles form(int word) const { return forms_[word]; }
    std::string_view text(int word) const {
        return {starts_[word], static_cast<std::size_t>(count(forms_[word]))};
    }
    // The forms again, cut into groups of four tiles: by block of words, then group.
    int group_count() const { return (tile_count() + 3) / 4; }
    const std::vector<Block>& form_groups() const { return form_groups_; }
    const WordSet& words() const { return words_; }
    const WordSet& offensive_words() const { return offensive_words_; }

    // Those of `words` that need no letter beyond `form`.
    WordSet within(Tiles form, WordSet words) const {
        for (int tile : Each{all_ & ~form}) words.remove(users_[tile]);
        return words;
    }

    bool spells_every_letter() const;

    // Visits the words among `words` that can use all of `tiles`, until `visit` returns true.
    template <class Visit>
    void find_covering(Tiles tiles, const WordSet& words, Visit visit) const {
        const Tiles needed = canonical(tiles);
        if (count(needed) > longest_) return;
        for_covering_chunks(needed, words, [&](int start, std::uint64_t found) {
            for (int place : Each{found})
                if (visit(start + place)) return true;
            return false;
        });
    }

    // How many words can use all of `tiles`, and the first of them.
    std::pair<int, int> count_covering(Tiles tiles) const {
        int words = 0, richest = 0;
        for_covering_chunks(canonical(tiles), words_, [&](int start, std::uint64_t found) {
            if (!words && found) richest = start + first(found);
            words += count(found);
            return false;
        });
        return {words, richest};
    }

    // The tile for each place in a form: a word's first E goes on the dearest E tile, and so on.
    template <class Price>
    PerTile<int> dearest_first(const PerTile<Price>& prices) const {
        PerTile<int> tile_for{};
        for (int tile : Each{all_}) {
            int place = tile;
            for (; place > first(alike(tile)) && prices[tile_for[place - 1]] < prices[tile]; --place)
                tile_for[place] = tile_for[place - 1];
            tile_for[place] = tile;
        }
        return tile_for;
    }

private:
    // It takes many chunks at a time, which the compiler turns into vector instructions.
    template <class Visit>
    void for_covering_chunks(Tiles needed, const WordSet& words, Visit visit) const {
        constexpr std::size_t kBatch = 64;
        for (std::size_t start = 0; start < words.chunks.size(); start += kBatch) {
            const std::size_t size = std::min(kBatch, words.chunks.size() - start);
            std::uint64_t found[kBatch], any = 1;
            std::copy_n(&words.chunks[start], size, found);
            for (Tiles left = needed; left && any; left &= left - 1) {
                const std::uint64_t* users = &users_[first(left)].chunks[start];
                any = 0;
                for (std::size_t i = 0; i < size; ++i) any |= found[i] &= users[i];
            }
            for (std::size_t i = 0; any && i < size; ++i)
                if (visit(static_cast<int>(64 * (start + i)), found[i])) return;
        }
    }

    void lay_tiles(const std::vector<std::string>& rows);
    void find_words();
    void rate_tiles();

    std::shared_ptr<const Dictionary> dictionary_;
    std::vector<Cell> cells_;
    std::string letters_;
    Tiles all_ = 0;
    std::array<Tiles, kMaxLetters> showing_{};
    TileSum<Touching> touching_;
    PerTile<float> hardness_{};
    std::vector<Tiles> forms_;
    std::vector<Block> form_groups_;
    std::vector<const char*> starts_;
    WordSet words_;
    WordSet offensive_words_;
    PerTile<WordSet> users_;  // the words whose form has each tile
    int longest_ = 0;
};

}  // namespace letterhall::letterpress
