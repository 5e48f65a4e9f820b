// The board, with what move generation needs to know about each empty square.
//
// A tile laid along a line may also join a word across it. The letters for which that is a word
// are the square's *cross-check*. They depend on the board alone, and a play changes only those at
// the ends of the words it forms, so they are kept up to date rather than worked out again.
#pragma once

#include "lexicon.hpp"

namespace crossword {

using Grid = std::array<std::array<Tile, kSize>, kSize>;  // By row; 0 for an empty square.

class Board {
public:
    struct Square {
        LetterSet allowed = kAllLetters;    // The cross-check, or just the letter that lies here.
        LetterSet extending = kAllLetters;  // No word along the line has any other letter here.
        std::int16_t cross_score = 0;       // What the tiles of the crossing word are worth.
        bool crossed = false;               // Whether a tile laid here joins a crossing word.
        Tile tile = 0;
    };
    using Line = std::array<Square, kSize>;

    // The tiles need not be connected, nor spell words.
    Board(const Lexicon& lexicon, const Rules& rules, const Grid& grid = {});

    const Lexicon& lexicon() const { return *lexicon_; }
    const Rules& rules() const { return *rules_; }
    const Line& line(int index) const { return lines_[index]; }
    const Squares& filled() const { return filled_; }
    bool is_empty() const { return filled_.on == Squares{}.on; }

    // Every play covers one of these: the empty squares beside a tile, or at first the centre.
    Squares anchors() const;

    // The squares of a play and the empty ones at the ends of its words. Any other play that
    // covers none of them is as legal, and scores as much, after this one as before.
    Squares reach(const Move& play) const;

    void place(const Move& play);

private:
    // The first place from `at` in the direction of `step` that has no tile; maybe off the board.
    int next_gap(int line, int at, int step) const;
    void set_tile(int line, int at, Tile tile);
    void update_gap(int word_line, int at);

    const Lexicon* lexicon_;
    const Rules* rules_;
    std::array<Line, kLines> lines_;
    Squares filled_;
};

}  // namespace crossword
