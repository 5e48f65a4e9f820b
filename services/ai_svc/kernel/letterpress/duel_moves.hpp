// The few moves of a duel that are worth searching, valued by the network.
//
// It works as Generator does, from prices of tiles, but many times as fast. It also drops a move
// that takes only part of what a better one takes, so that those which are kept differ.
#pragma once

#include <vector>

#include "network.hpp"
#include "word_costs.hpp"

namespace letterhall::letterpress {

struct Width {
    int scanned;      // words priced, from the richest
    int shortlisted;  // words evaluated
    int polished;     // words tried on other tiles too
    int kept;         // moves returned
    int alike;        // how many moves may take the same tiles, or part of them
    int finishers;    // words tried for a win that a move hands over, from the richest
    bool passes;      // whether a pass is tried even though some word is safe
};

struct DuelMove {
    int word;
    Tiles taken;
    float value;  // the mover's log-odds, or about kWin either way if the result is known
};

class DuelMoves {
public:
    // The player on turn at the root has the `own` words, and the other all of the vocabulary.
    DuelMoves(const Network& network, const Vocabulary& vocabulary, const WordSet& own);

    // The words played since the root, passes included.
    std::vector<int> line;

    // Never none. They last until the next call.
    const std::vector<DuelMove>& generate(const Duel& duel, const Width& width);
    Finish finish(const Duel& duel, int finishers);

private:
    struct Finisher {
        Tiles form;
        int word;
    };
    struct Finishers {
        Tiles neutral = 0;
        int start = 0, size = 0;
    };

    bool is_playable(int word, std::size_t ply) const;
    const Finishers& finishers_of(Tiles neutral);
    bool wins_the_last_turn(const Duel& duel) const;
    float assess(const Duel& duel, const DuelMove& move, const Width& width);
    float rough_value(const Duel& duel, Tiles taken) const;
    void price_tiles(const Duel& duel, Tiles stealable, PerTile<int>& prices) const;
    void shortlist(const Duel& duel, Tiles takeable, const PerTile<int>& prices, const Width& width);
    void polish(const Duel& duel, Tiles takeable, DuelMove move, bool is_shy);
    bool keep_best(const Duel& duel, const Width& width);
    void fill(const Duel& duel, const Width& width);

    const Network& network_;
    const Deal& deal_;
    const Vocabulary& vocabulary_;
    const WordSet& own_;
    WordCosts costs_;
    std::vector<Finishers> known_finishers_;  // by a hash of the neutral tiles
    std::vector<Finisher> finishers_;
    std::array<Network::Sums, 2> rough_game_;  // after an idle move, and after any other
    std::vector<Tiles> keys_;
    std::vector<DuelMove> pool_, kept_;
};

}  // namespace letterhall::letterpress
