// A light copy of the board, which says quickly the most that one or two tiles could score.
//
// Each empty square is linked to the next empty one in each direction, and knows the letters
// between them. Laying a tile unlinks its square, and lifting it links the square in again (Knuth,
// "Dancing Links", 2000). Words are checked only against the word map's filters, which may let a
// false one through. So a score from here can be too high, but never too low.
#pragma once

#include "board.hpp"

namespace crossword {

constexpr int kNoScore = -(1 << 28);  // Two of them and any real scores still add up to below 0.

// Counting along the rows.
constexpr int square_of(int line, int at) {
    return line < kSize ? line * kSize + at : at * kSize + line - kSize;
}

class Sketch {
public:
    void reset(const Board& board);

    void lay(const Move& move);
    void lift(const Move& move);  // The last that was laid.

    bool is_empty(int square) const { return !cells_[square].filled; }

    // `best`, or more if a tile could score more at the end of a word of the last move laid.
    int best_single(const Move& last, Tile tile, int best) const;
    // Likewise for two tiles in one word, laid together or in turn. Words that would score no more
    // than `enough` are taken on trust.
    int best_pair(const Move& last, Tile first, Tile second, int best, int enough) const;

private:
    static constexpr int kEdge = kSize * kSize;  // A spare cell, beyond the end of every line.

    struct Run {
        Key key = 0;
        int value = 0;
        int gap = kEdge;  // The empty square after it.
    };
    struct Cell {
        std::array<std::array<Run, 2>, 2> runs{};  // Across and down, each before and after.
        int letter_bonus = 1, word_bonus = 1;
        bool filled = false;
    };

    void lay(int cell, Tile tile);
    template <typename Visit>
    void for_each_gap(const Move& last, Visit visit) const;
    int word_score(const Cell& cell, int axis, Tile tile) const;
    bool may_spell(Key letters, int blanks) const;
    bool may_fit(const Cell& cell, int axis, Tile tile) const;
    int pair_score(const Cell& one, const Cell& other, int axis, int way, Tile first, Tile second,
                   int enough) const;

    const Lexicon* lexicon_ = nullptr;
    const Rules* rules_ = nullptr;
    std::array<Cell, kEdge + 1> cells_;
};

}  // namespace crossword
