// A rack, made ready for the fast generator.
//
// Seven tiles have at most 127 subracks, so a set of subracks is two machine words, and "those of
// four tiles that hold a vowel and make a word with a T" is a few ANDs.
#pragma once

#include "lexicon.hpp"

namespace crossword {

struct SubrackSet {
    std::array<std::uint64_t, 2> halves{};

    constexpr void add(Subrack subrack) {
        halves[subrack / 64] |= std::uint64_t{1} << subrack % 64;
    }
    bool any() const { return halves[0] | halves[1]; }

    SubrackSet operator&(const SubrackSet& other) const {
        return {{halves[0] & other.halves[0], halves[1] & other.halves[1]}};
    }

    template <typename Visit>
    void for_each(Visit visit) const {
        for (Subrack half = 0; half < 2; ++half) {
            for (auto left = halves[half]; left; left &= left - 1) {
                visit(half * 64 + lowest_bit(left));
            }
        }
    }
};

// By some tiles of a rack, the subracks that hold at least one of them.
inline constexpr std::array<SubrackSet, kSubracks> kHoldingAnyOf = [] {
    std::array<SubrackSet, kSubracks> sets{};
    for (Subrack tiles = 0; tiles < kSubracks; ++tiles) {
        for (Subrack subrack = 0; subrack < kSubracks; ++subrack) {
            if (subrack & tiles) sets[tiles].add(subrack);
        }
    }
    return sets;
}();

// A number for each subrack.
using BySubrack = std::array<int, kSubracks>;

struct Hand {
    // `held` is the part of the rack that is still there to play.
    Hand(const Lexicon& lexicon, const Rules& rules, const Rack& rack, Subrack held);

    // The tiles that can stand for one of these letters.
    Subrack fitting(LetterSet letters) const {
        Subrack tiles = letters ? blanks : 0;
        for (int i = 0; i < kRackSize; ++i) tiles |= (letters >> rack.tiles[i] & 1) << i;
        return tiles & held;
    }

    Rack rack;
    Subrack held;
    Subrack blanks = 0;
    int size;

    // Subracks that differ only in which of two equal tiles they hold are listed once.
    std::array<SubrackSet, kRackSize + 1> of_size{};
    // Those that may make a word with one more letter, by that letter; at 0, with none.
    std::array<SubrackSet, kKinds> spelling_with{};

    std::array<Key, kSubracks> key;  // Without the blanks.
    BySubrack value;                 // The sum of the tiles' values.
    BySubrack top_value;             // The greatest of them.
};

}  // namespace crossword
