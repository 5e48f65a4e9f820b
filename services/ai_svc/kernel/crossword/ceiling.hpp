// A proven ceiling for a play that keeps one or two tiles, found without making the play.
//
// The rival can always make its best reply and then pass to the end, so the mover gains no more
// than those tiles could score undisturbed. They go where they could go already, which is worked
// out once for all plays, or else at the ends of the play's words. Against a stuck tile the mover
// may lay its tiles one by one in millions of ways, and this spares the last two turns of each.
#pragma once

#include <bitset>

#include "guess.hpp"
#include "sketch.hpp"

namespace crossword {

class LastTiles {
public:
    // The sketch is of the mover's board, and is left as it was.
    LastTiles(Sketch& sketch, Guesser& guesser, const EndgameSide& mover, const EndgameSide& rival)
        : sketch_(sketch), guesser_(guesser), mover_(mover), rival_(rival) {}

    // Takes less care over a ceiling that is below `floor` anyway, and none over one above it.
    int ceiling(const Move& move, int floor);

private:
    // What a leave could score after a reply, but for the mover's play. Two tiles make one word.
    struct Prospect {
        int best;
        const Move* best_play;  // Of a single tile, if known.
        int second_best;
    };
    static constexpr int kReplies = 3;  // The rival's best, and after them a pass.

    int choose_reply(const Move& play);
    const Move& reply(int index) const;
    const Prospect& prospect(int index, Subrack leave);
    Tile tile(Subrack one) const { return mover_.rack.rack.tiles[lowest_bit(one)]; }

    Sketch& sketch_;
    Guesser& guesser_;
    const EndgameSide& mover_;
    const EndgameSide& rival_;
    std::array<std::array<Prospect, kSubracks>, kReplies + 1> prospects_;
    std::array<std::bitset<kSubracks>, kReplies + 1> is_known_;
};

}  // namespace crossword
