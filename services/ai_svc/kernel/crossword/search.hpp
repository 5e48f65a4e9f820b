// The fast move generator: all plays, or only the best few.
//
// To find the best, it bounds the equity of every span, fills the most promising first, and stops
// at the first span that cannot beat what it has. The idea is from Andy Kurnia's wolges and from
// MAGPIE, which bound each anchor.
#pragma once

#include <limits>

#include "filler.hpp"

namespace crossword {

// Appends the plays that cover one of the anchors.
void list_plays(const Board& board, const Hand& hand, const Squares& anchors,
                std::vector<Move>& plays);

struct Choice {
    Move move;
    int equity = 0;
};

// The best moves offered so far, best first. Of equals, the earlier stays ahead.
class Shortlist {
public:
    void reset(std::size_t capacity) {
        capacity_ = capacity;
        choices_.clear();
        floor_ = std::numeric_limits<int>::min();
    }

    // A move needs more equity than this to get in.
    int floor() const { return floor_; }
    const std::vector<Choice>& choices() const { return choices_; }

    void offer(const Move& move, int equity) {
        if (equity > floor_) insert({move, equity});
    }

private:
    void insert(const Choice& choice);

    std::size_t capacity_ = 1;
    int floor_ = std::numeric_limits<int>::min();
    std::vector<Choice> choices_;
};

// Of the plays that cover both an anchor and a wanted square. `worth` is what using each subrack
// adds to a play's equity, besides its score.
void offer_plays(const Board& board, const Hand& hand, const BySubrack& worth,
                 const Squares& anchors, const Squares& wanted, Shortlist& shortlist);

}  // namespace crossword
