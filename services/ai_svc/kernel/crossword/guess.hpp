// Guesses how each endgame move will turn out, from the plays that both sides have now.
//
// A move is guessed to be worth its score, plus what its leave could go on to score on this board,
// less the rival's best reply that it leaves standing. If that reply goes out, the guess is also
// a proven ceiling, and the search can often drop the move unplayed.
#pragma once

#include "board.hpp"
#include "hand.hpp"

namespace crossword {

constexpr int kInfinite = 1 << 29;
inline constexpr Move kPass{};

// One player's rack as the endgame began. Later racks are subracks of it.
struct EndgameRack {
    EndgameRack() = default;
    EndgameRack(const Rules& rules, const Rack& rack);

    // What is left, named like a move's tiles: by the first of equal ones.
    Subrack after(Subrack held, Subrack used) const { return first_twins[held ^ used]; }

    Rack rack;
    BySubrack value{};
    std::array<LetterSet, kSubracks> letters{};  // All of them, with a blank.
    std::array<std::uint8_t, kSubracks> first_twins{};
};

struct EndgameSide {
    const EndgameRack& rack;
    Subrack held;
    const std::vector<Move>& plays;

    int value() const { return rack.value[held]; }
    int size() const { return count_bits(held); }
    Subrack stuck() const;  // The tiles that no play uses.
};

struct Guess {
    int value;
    int ceiling;  // Proven, but often infinite.
};

class Guesser {
public:
    struct Threat {
        const Move* play;
        int gain;  // Its score, and twice the value of the tiles that it sheds.
        bool goes_out;
        Squares reach;
    };

    Guesser(const Board& board, const EndgameSide& mover, const EndgameSide& rival);

    // For a pass or a play that does not go out.
    Guess guess(const Move& move);

    // How soon to try a move that is guessed to pass a test by this margin. Any move that passes
    // will do, and one that ends the game soon has a far smaller proof than the best one.
    int promise(const Move& move, int margin) const;

    // The rival's best plays: those that go out, then by gain.
    int threat_count() const { return threat_count_; }
    const Threat& threat(int index) {
        for (; reached_ <= index; ++reached_) {
            threats_[reached_].reach = board_.reach(*threats_[reached_].play);
        }
        return threats_[index];
    }

private:
    static constexpr int kMaxThreats = 12;

    void find_threats();
    void plan_leaves();

    const Board& board_;
    const EndgameSide& mover_;
    const EndgameSide& rival_;
    Subrack stuck_;
    std::array<Threat, kMaxThreats> threats_;
    int threat_count_ = 0;
    int reached_ = 0;       // So many threats have their reach. Few are ever blocked.
    BySubrack best_score_;  // Of the mover's plays with just these tiles, or -1.
    BySubrack plan_;        // What each leave will gain from the mover's next turn on.
};

}  // namespace crossword
