// A best-first search of a duel.
//
// Each visit walks down the tree to a position that has not been opened, and finds its moves. It
// prefers moves that look good, and those that have had few visits, so the forcing lines of a
// fight over the same tiles are followed far. A position that is visited often gets more moves.
// Lines that play the same words in another order, and leave the same board, share what follows.
#pragma once

#include "../stopwatch.hpp"
#include "duel_moves.hpp"

namespace letterhall::letterpress {

class DuelTree {
public:
    // The `rashness` is how often the rival is taken to play a move that looks good at first sight,
    // instead of its best one.
    DuelTree(DuelMoves& moves, const Duel& root, int most_visits, float rashness);

    // Stops early if the result is known, the tree is full, or the favourite cannot be caught.
    // The stopwatch has about `seconds` to run.
    void grow(Stopwatch stopwatch, double seconds);
    std::vector<DuelMove> best_first() const;

private:
    enum Result : std::int8_t { kLost = -1, kOpen, kWon, kDrawn };

    // A position's moves, which stand together among the nodes.
    struct Children {
        int start = 0;
        std::uint8_t size = 0;
        std::uint8_t widenings = 0;
        int end() const { return start + size; }
    };

    // A move, and the position after it. Values run from -1 to 1, for the player who made it.
    struct Node {
        Tiles taken;
        int word;
        float mean;     // of what the visits found
        float minimax;  // if both sides keep to their best lines
        float appeal;   // in proportion to the share of visits that it gets at first
        int visits = 0;
        Result result = kOpen;
        std::uint8_t turns_to_end = 0;
        Children children = {};

        bool is_decided() const { return result == kWon || result == kLost; }
        // Its appeal to a rash player, who does see a win that it hands over at once.
        float lure() const { return result == kLost && turns_to_end <= 1 ? 0 : appeal * appeal; }
        float value() const { return (mean + minimax) / 2; }
    };

    struct Opened {
        std::uint64_t key = 0;
        Children children;
    };

    void visit();
    bool wants_more_moves(const Node& node) const;
    std::uint64_t key_of(const Duel& duel) const;
    Children widened(Children known, const Duel& duel, int widening);
    int choose(Children children) const;
    int choose_rashly(Children children) const;
    void review(Node& node, bool is_rash) const;
    void allow_for_rashness(Node& node) const;
    bool could_change_within(double visits) const;

    DuelMoves& moves_;
    Duel root_;
    int most_visits_;
    float rashness_;
    std::uint64_t rolls_ = 0;
    std::vector<Node> nodes_;
    std::vector<Opened> opened_;  // by key; a newer position takes an older one's slot
    std::vector<int> path_;
};

}  // namespace letterhall::letterpress
