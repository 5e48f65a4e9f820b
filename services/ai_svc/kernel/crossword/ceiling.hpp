// Proven ceilings for a move, found without making it.
//
// The rival can always make its best reply and then pass to the end, so the mover gains no more
// than its leave could score undisturbed. This matters most against a stuck tile, when the mover
// may lay its tiles one by one in millions of ways.
#pragma once

#include <bitset>
#include <optional>

#include "guess.hpp"
#include "sketch.hpp"
#include "survey.hpp"

namespace crossword {

// A pass, or one of the rival's best plays that does not go out.
class Replies {
public:
    static constexpr int kCount = 4, kPassing = kCount - 1;

    explicit Replies(Guesser& guesser) : guesser_(guesser) {}

    int best_after(const Move& move);
    const Move& operator[](int index) {
        return index == kPassing ? kPass : *guesser_.threat(index).play;
    }
    Squares reach(int index) {
        return index == kPassing ? Squares{} : guesser_.threat(index).reach;
    }

private:
    Guesser& guesser_;
};

// For a play that keeps one or two tiles. They go where they could go already, which is worked out
// once for all plays, or else at the ends of the play's words. Nearly exact.
class LastTiles {
public:
    // The sketch is of the mover's board, and is left as it was.
    LastTiles(Sketch& sketch, Guesser& guesser, const EndgameSide& mover, const EndgameSide& rival)
        : sketch_(sketch), replies_(guesser), mover_(mover), rival_(rival) {}

    // Takes less care over a ceiling that is below `floor` anyway, and none over one above it.
    int ceiling(const Move& move, int floor);

private:
    // What a leave could score after a reply, but for the mover's play. Two tiles make one word.
    struct Prospect {
        int best;
        int square;       // Where a single tile scores that, if it is known.
        int second_best;  // No other square scores more.
    };
    static constexpr int kNoSquare = -1;

    const Prospect& prospect(int index, Subrack leave);
    Tile tile(Subrack one) const { return mover_.rack.rack.tiles[lowest_bit(one)]; }

    Sketch& sketch_;
    Replies replies_;
    const EndgameSide& mover_;
    const EndgameSide& rival_;
    std::array<std::array<Prospect, kSubracks>, Replies::kCount> prospects_;
    std::array<std::bitset<kSubracks>, Replies::kCount> is_known_;
};

// For any number of tiles, by surveys of the board. Far looser, and slow until their cache is warm.
class SlowPlay {
public:
    SlowPlay(Surveyor& surveyor, const Board& board, Guesser& guesser, const EndgameSide& mover,
             const EndgameSide& rival)
        : surveyor_(surveyor), tiles_(board), replies_(guesser), mover_(mover), rival_(rival) {}

    // For every move that does not go out.
    int ceiling();
    // From a survey before the move, which all moves share.
    int rough_ceiling(const Move& move);
    // From a survey after it.
    int close_ceiling(const Move& move);

private:
    const Survey* survey_before(int reply);
    int spread(int score, const Move& reply) const;

    Surveyor& surveyor_;
    TileLines tiles_;
    Replies replies_;
    const EndgameSide& mover_;
    const EndgameSide& rival_;
    std::array<std::optional<Survey>, Replies::kCount> surveys_;
};

}  // namespace crossword
