// A game with every tile known, for self-play and for simulation, and the player that drives it.
#pragma once

#include "search.hpp"
#include "strategy.hpp"

namespace crossword {

// SplitMix64. Unlike the standard distributions, it deals alike on every platform.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(scramble(seed)) {}
    int below(std::size_t limit) {
        return (scramble(state_ += 0x9e3779b97f4a7c15u) >> 32) * limit >> 32;
    }

    void shuffle(std::vector<Tile>& tiles) {
        for (std::size_t left = tiles.size(); left > 1; --left) {
            std::swap(tiles[left - 1], tiles[below(left)]);
        }
    }

private:
    std::uint64_t state_;
};

// How many more turns of each kind end the game, and how many would after a play.
struct Stall {
    int passes_left, wordless_left;
    int passes, wordless;

    bool pass_ends() const { return std::min(passes_left, wordless_left) == 1; }
};

// What a player without look-ahead may know, besides the board and the rack.
struct Outlook {
    int bag;
    int seats;
    int rivals_value;  // Of all the other racks. Matters only once the bag is empty.
};

struct Game {
    Board board;
    int seats;
    Stall stall;
    Random random;
    std::vector<Tile> bag{};
    std::array<Rack, kMaxSeats> racks{};
    std::array<int, kMaxSeats> scores{};
    std::array<int, kMaxSeats> kept_worth{};  // Of each seat's last leave, while tiles remain.
    int turn = 0;
    bool over = false;

    // A new game, shuffled and dealt.
    static Game deal(const Lexicon& lexicon, const Rules& rules, int seats, Stall stall,
                     std::uint64_t seed);

    // Seat 0 draws from one end of the bag and the others from the other end. Two moves that are
    // compared on one deal then lead to much the same tiles, though they use different numbers.
    void refill(int seat);

    void apply(const Choice& choice);

    // The value of all racks but that of the player on turn.
    int rivals_value() const;

    Outlook outlook() const;

private:
    void finish();
};

// Chooses by equity alone. Without a strategy it is greedy: only the score counts.
class StaticPlayer {
public:
    explicit StaticPlayer(const Strategy* strategy) : strategy_(strategy) {}

    // What using each subrack adds to a move's equity.
    BySubrack worth(const Rules& rules, const Rack& rack, const Outlook& outlook) const;

    // The best plays and swaps, best first. A pass, if there are none.
    const std::vector<Choice>& best(const Board& board, const Rack& rack, const Outlook& outlook,
                                    std::size_t count);

    // The same, for a hand whose `worth` is known.
    const std::vector<Choice>& best(const Board& board, const Hand& hand, const BySubrack& worths,
                                    int bag, std::size_t count);

    Choice choose(const Game& game);

private:
    const Strategy* strategy_;
    Shortlist shortlist_;
};

}  // namespace crossword
