// The endgame: two players, an empty bag and both racks known.
//
// The search is negamax with alpha-beta pruning and a table of positions already seen. It always
// plays to the end of the game, and limits its *width* instead of its depth: it tries only the
// moves that are guessed best. Width 1 is a quick play-out. The width doubles a few times, and then
// goes unlimited, which proves the result unless time is up first.
//
// Nearly all of a proof is *tests*: searches that ask only whether a spread can be reached.
#pragma once

#include <optional>

#include "../stopwatch.hpp"
#include "ceiling.hpp"
#include "endgame_path.hpp"
#include "endgame_table.hpp"

namespace crossword {

using letterhall::Stopwatch;

struct EndgameResult {
    Move move;
    int spread = 0;  // The mover's gain over the rival from here, racks settled.
    bool exact = false;
};

// One solver serves one word list and one rule set.
class EndgameSolver {
public:
    // The best of `first_plays` and a pass. Width 1 is always finished, whatever the clock says.
    EndgameResult solve(const Endgame& endgame, const std::vector<Move>& first_plays,
                        Stopwatch& clock);

    // The spread at one width. Worthless if the clock has expired by then.
    int estimate(const Endgame& endgame, int width, Stopwatch& clock);

private:
    struct Value {
        int spread;
        bool proven;  // As far as it goes: outside the search's window it is only a bound.
    };
    struct Option {
        const Move* move;
        int ceiling;
        int rank;
        bool operator<(const Option& other) const { return rank < other.rank; }
    };

    void start(const Endgame& endgame);
    Value search(int ply, int width, int alpha, int beta);
    Value search_position(int ply, int width, int alpha, int beta, std::uint16_t& best_move);
    Value search_options(int ply, int width, int alpha, int beta, Move chosen, Value best,
                         std::uint16_t& best_move);
    Value search_after(int ply, const Move& move, int width, int alpha, int beta);
    std::unique_ptr<SlowPlay> slow_play_at(int ply, Guesser& guesser, const EndgameSide& mover,
                                           const EndgameSide& rival);
    bool must_stop();
    Value prove_first_move(const Move& move, int floor, int expected);

    EndgamePath path_;
    EndgameTable table_;
    std::optional<Surveyor> surveyor_;
    std::array<std::vector<Option>, kMaxPlies> options_;
    // By the two racks, the move that last passed a test.
    std::array<std::uint16_t, 1 << 12> killers_;
    const std::vector<Move>* first_plays_ = nullptr;
    Stopwatch* clock_ = nullptr;
    bool stopped_ = false;  // By the clock, or at `most_nodes_`.
    std::uint64_t nodes_ = 0, most_nodes_ = 0;
    EndgameResult best_;
};

}  // namespace crossword
