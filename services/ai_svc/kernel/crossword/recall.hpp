// The static moves in the trials of one position.
//
// Moves that race on one deal meet the same racks, on boards that differ in only a few squares. A
// rack's best move on the last board is thus still the best of those that avoid these squares, and
// only the plays that cover one of them are searched. Of two equal moves, the one recalled is kept.
#pragma once

#include <optional>

#include "game.hpp"

namespace crossword {

class RecallingPlayer {
public:
    explicit RecallingPlayer(const Strategy& strategy) : player_(&strategy) {}

    // `changed` is the reach of every play since the position.
    Choice choose(const Game& game, const Squares& changed);

private:
    struct Memory {
        Memory(const Board& board, const Rack& rack)
            : hand(board.lexicon(), board.rules(), rack, rack.whole()) {}

        Hand hand;
        Outlook outlook{};
        BySubrack worths;
        Squares changed;
        Choice best;
    };

    StaticPlayer player_;
    Shortlist shortlist_;
    std::array<std::optional<Memory>, 16> memories_;  // By a hash of the rack.
};

}  // namespace crossword
