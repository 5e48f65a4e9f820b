// A game for two that lasts until the board is full, as the player on turn sees it.
#pragma once

#include "state.hpp"

namespace letterhall::letterpress {

struct Duel {
    Tiles mover;
    Tiles rival;
    Tiles neutral;
    int idle_turns;
    int idle_limit;
    int passes;

    static bool describes(const State& state) {
        return state.seats == 2 && !state.has_fixed_rounds() && !state.abandoned;
    }
    static Duel of(const State& state) {
        return {state.owned[state.mover], state.owned[1 - state.mover], state.neutral,
                state.idle_turns,         state.idle_limit,             state.passes};
    }

    bool is_over() const { return !neutral || passes >= 2 || idle_turns >= idle_limit; }
    int lead() const { return count(mover) - count(rival); }

    Duel after_word(Tiles taken) const {
        const int idle = taken & neutral ? 0 : idle_turns + 1;
        return {rival & ~taken, mover | taken, neutral & ~taken, idle, idle_limit, 0};
    }
    Duel after_pass() const { return {rival, mover, neutral, idle_turns + 1, idle_limit, passes + 1}; }
    Duel after(int word, Tiles taken) const { return word == kPass ? after_pass() : after_word(taken); }
};

// What the words that would fill the board mean to the two players.
struct Finish {
    int words = 0;
    int lead = -kMaxTiles;    // the mover's, after the best of them
    int threat = -kMaxTiles;  // the rival's, were it on turn
};

}  // namespace letterhall::letterpress
