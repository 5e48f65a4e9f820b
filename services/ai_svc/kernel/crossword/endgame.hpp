// The endgame: two players, an empty bag and both racks known.
//
// The search is negamax with alpha-beta pruning and a table of positions already seen. It always
// plays to the end of the game, and limits its *width* instead of its depth: it tries only the
// moves that are guessed best. Width 1 is a quick play-out. The width then doubles until no move
// that mattered was left out, which proves the result, or until time is up.
//
// A play changes few squares, so each position inherits most of its plays from the one before.
#pragma once

#include "../stopwatch.hpp"
#include "guess.hpp"

namespace crossword {

using letterhall::Stopwatch;

struct EndgameResult {
    Move move;
    int spread = 0;  // The mover's gain over the rival from here, racks settled.
    bool exact = false;
};

// Any longer run of passes offers the same choices as two, so the search needs to know only
// whether the mover's pass would end the game.
struct Endgame {
    const Board& board;
    Rack mover, rival;
    bool pass_ends;
};

class EndgameSolver {
public:
    // The best of `first_plays` and a pass. Width 1 is always finished, whatever the clock says.
    EndgameResult solve(const Endgame& endgame, const std::vector<Move>& first_plays,
                        Stopwatch& clock);

    // The spread at one width. Worthless if the clock has expired by then.
    int estimate(const Endgame& endgame, int width, Stopwatch& clock);

private:
    struct Option {
        const Move* move;
        Guess guess;
    };
    struct Ply {
        Board board;
        std::array<Subrack, 2> held{};  // By side, as are the plays. Side 0 moves at even plies.
        std::array<std::vector<Move>, 2> plays{};
        std::uint64_t tiles_hash = 0;
        bool pass_ends = false;
        const Move* last = nullptr;  // The move that led here.
        Squares changed{};           // Its reach.
        std::vector<Option> options{};
    };
    struct Value {
        int spread;
        bool proven;  // As far as it goes: outside the search's window it is only a bound.
    };
    struct Entry {
        std::uint64_t key = 0;
        int least = 0, most = 0;
        int width = 0;
        std::uint32_t best_move = 0;
    };

    void start(const Endgame& endgame, int width);
    Value search(int ply, int alpha, int beta);
    Value search_options(int ply, int alpha, int beta, std::uint32_t& best_move);
    Value search_after(int ply, const Move& move, int alpha, int beta);
    void inherit_plays(int ply, int side);
    void grow_table();

    std::array<EndgameRack, 2> racks_;
    std::vector<Ply> plies_;
    std::vector<Entry> table_ = std::vector<Entry>(1 << 12);
    const std::vector<Move>* first_plays_ = nullptr;
    Stopwatch* clock_ = nullptr;
    bool out_of_time_ = false;
    int width_ = 1;
    std::uint64_t nodes_ = 0, endgames_ = 0;
    EndgameResult best_;
};

}  // namespace crossword
