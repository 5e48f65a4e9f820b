// The positions from the start of an endgame to the one being searched.
//
// A play changes few squares, so each position inherits most of its plays from the one before.
// It is built in steps, because the search can often answer before the last of them.
#pragma once

#include "guess.hpp"
#include "sketch.hpp"

namespace crossword {

constexpr int kMaxPlies = 4 * kRackSize + 2;  // Each tile laid alone, after a pass.

// Any longer run of passes offers the same choices as two, so the search needs to know only
// whether the mover's pass would end the game.
struct Endgame {
    const Board& board;
    Rack mover, rival;
    bool pass_ends;
};

// Side 0 moves at even plies.
class EndgamePath {
public:
    struct Ply {
        const Move* last = nullptr;  // The move that led here.
        bool pass_ends = false;
        std::array<Subrack, 2> held{};
        std::uint64_t tiles_hash = 0;
        std::uint64_t key = 0;
        Squares changed{};  // The reach of the last move.
        const Board* board = nullptr;
        std::array<std::vector<Move>, 2> plays{};
    };

    // The board must outlive the search.
    void start(const Endgame& endgame);

    const Ply& operator[](int ply) const { return plies_[ply]; }
    EndgameSide side(int ply, int side) const {
        return {racks_[side], plies_[ply].held[side], plies_[ply].plays[side]};
    }
    // The search lays and lifts its own moves here.
    Sketch& sketch() { return sketch_; }

    // The steps that build the position at `ply`, in their order.
    void name(int ply, const Move& last);
    void inherit_movers_plays(int ply);
    void add_movers_plays(int ply);
    void list_rivals_plays(int ply);

private:
    void inherit_plays(int ply, int side);
    void add_plays(int ply, int side);
    const Hand& hand(int side, Subrack held);

    std::array<EndgameRack, 2> racks_;
    std::array<Ply, kMaxPlies> plies_;
    std::vector<Board> boards_;
    std::array<std::array<std::unique_ptr<Hand>, kSubracks>, 2> hands_;
    Sketch sketch_;
};

}  // namespace crossword
