// Finds the few moves worth searching, among tens of thousands of words and their placements.
//
// Each tile is given a price, each word the sum of the best tiles that it could take. Only the
// dearest words are placed and evaluated, and only the best of those have their placement improved.
#pragma once

#include <optional>
#include <vector>

#include "evaluation.hpp"

namespace letterhall::letterpress {

struct Breadth {
    int scanned;      // words priced, from the richest
    int shortlisted;  // words evaluated
    int kept;         // moves returned
};

struct Candidate {
    Move move;
    float value;  // to the mover
    State next;   // after the move, and after the next player's win if it hands one over
};

class Generator {
public:
    Generator(const Deal& deal, const Evaluation& evaluate, Vocabulary& vocabulary)
        : deal_(deal), evaluate_(evaluate), vocabulary_(vocabulary) {}

    // The best moves with `words`, best first; never none, since one may pass.
    std::vector<Candidate> generate(const State& state, const WordSet& words, Breadth breadth);

    // The state after its mover takes a win that is there; otherwise the same state.
    // Any win will do, unless the `widest` is wanted, which takes longer to find.
    State settle(const State& state, bool widest = false);

    Candidate assess(const State& state, Move move);

private:
    // A shy player takes a neutral tile only when the word leaves no choice.
    enum class Appetite { bold, shy };
    struct Rated {
        Move move;
        float value;
    };

    PerTile<float> price_tiles(const State& state, Tiles takeable) const;
    std::vector<Rated> shortlist(const WordSet& words, const PerTile<float>& prices, Breadth breadth);
    void improve(Rated& rated, const State& state, Tiles takeable, Appetite appetite) const;

    const Deal& deal_;
    const Evaluation& evaluate_;
    Vocabulary& vocabulary_;
    TileSum<float> price_of_;
    bool end_in_sight_ = false;
};

// The move among `words` with the largest lead. With `required` tiles, only moves that use them.
std::optional<Move> largest_lead(const Deal& deal, const State& state, const WordSet& words,
                                 Tiles required);

}  // namespace letterhall::letterpress
