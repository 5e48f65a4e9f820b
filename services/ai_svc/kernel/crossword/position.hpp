// A game as the player on turn sees it. That player is seat 0, and the others follow in turn.
#pragma once

#include "endgame.hpp"
#include "recall.hpp"

namespace crossword {

struct Position {
    Board board;      // Under every word, as the rivals may play.
    Board own_board;  // Under the words that this player will use.
    const Strategy& strategy;
    Rack rack;
    std::vector<int> scores;
    std::vector<int> rival_rack_sizes;
    int bag;
    std::vector<Tile> unseen;  // Empty where tiles cannot be counted: the rule set's odds apply.
    Stall stall;

    int seats() const { return scores.size(); }
    int hidden_tiles() const;  // In the bag and on the other racks.
    Outlook outlook() const;

    std::vector<Move> plays() const;

    // One way that the hidden tiles might lie, the same for the same seed and number.
    // The last rival's rack includes the tiles `kept`.
    Game sample(std::uint64_t seed, int number, const Rack& kept = {}) const;
};

// How a trial of a move went for seat 0.
struct Outcome {
    double win_chance;
    double lead;  // Over the strongest rival, in points.
};

// Monte Carlo simulation (Sheppard, "World-championship-caliber Scrabble", 2002): deal the hidden
// tiles at random, make the move, let static players reply, and judge where that leaves the game.
class Simulator {
public:
    // A trial stops `plies` replies after the move, unless the bag is empty by then. In that case
    // it goes on to the end: with two players by an endgame search of this width. Width 1 is a
    // play-out by equity instead, which errs no more than that search and takes a sixth as long.
    Simulator(const Position& position, int plies, int endgame_width, Stopwatch& clock)
        : position_(position),
          plies_(plies),
          endgame_width_(endgame_width),
          clock_(clock),
          player_(position.strategy) {}

    // Worthless if the clock has expired by the end.
    Outcome trial(const Game& deal, const Choice& choice);

private:
    void make(Game& game, const Choice& choice);
    void reply(Game& game) { make(game, player_.choose(game, changed_)); }
    Outcome judge(const Game& game) const;
    Outcome judge_endgame(Game& game);

    const Position& position_;
    int plies_, endgame_width_;
    Stopwatch& clock_;
    RecallingPlayer player_;
    Squares changed_;  // In this trial so far.
    EndgameSolver solver_;
};

}  // namespace crossword
