// Guesses how each endgame move will turn out, from the plays that both sides have now.
//
// A move is guessed to be worth its score, plus what its leave could go on to score on this board,
// less the rival's best reply that it leaves standing. If that reply goes out, the guess is also
// a proven ceiling, and the search can often drop the move unplayed.
#pragma once

#include "board.hpp"
#include "hand.hpp"

namespace crossword {

// One player's rack as the endgame began. Later racks are subracks of it.
struct EndgameRack {
    EndgameRack() = default;
    EndgameRack(const Rules& rules, const Rack& rack);

    // What is left, named like a move's tiles: by the first of equal ones.
    Subrack after(Subrack held, Subrack used) const { return first_twins[held ^ used]; }

    Rack rack;
    BySubrack value{};
    std::array<std::uint8_t, kSubracks> first_twins{};
};

struct EndgameSide {
    const EndgameRack& rack;
    Subrack held;
    const std::vector<Move>& plays;

    int value() const { return rack.value[held]; }
};

struct Guess {
    int value;
    bool is_ceiling;
};

class Guesser {
public:
    Guesser(const Board& board, const EndgameSide& mover, const EndgameSide& rival);

    // For a pass or a play that does not go out.
    Guess guess(const Move& move) const;

private:
    struct Threat {
        Squares reach;
        int gain;  // Its score, and twice the value of the tiles that it sheds.
        bool goes_out;
    };
    static constexpr int kMaxThreats = 12;

    void find_threats(const Board& board);
    void plan_leaves();

    const EndgameSide& mover_;
    const EndgameSide& rival_;
    std::array<Threat, kMaxThreats> threats_;  // Those that go out, then by gain.
    int threat_count_ = 0;
    BySubrack plan_;  // What each leave will gain from the mover's next turn on.
};

}  // namespace crossword
