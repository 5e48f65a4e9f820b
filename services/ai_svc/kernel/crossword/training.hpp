// Learns a strategy from self-play, one generation at a time.
//
// On each board of a game, many random racks are tried, and each is credited with how far its best
// equity beats the others'. A leave is worth the mean credit of the racks that contain it. Equity
// includes the last generation's leaves, so values reach a turn further ahead with each generation.
#pragma once

#include "game.hpp"

namespace crossword {

class Trainer {
public:
    Trainer(const Lexicon& lexicon, const Strategy& strategy, Stall stall);

    // Plays one two-player game and learns from it.
    void play(const Rules& rules, std::uint64_t seed);

    // The next generation's table.
    Strategy::Table table() const;

private:
    struct Tally {
        double sum = 0, count = 0;
        void add(double sample) { sum += sample, ++count; }
    };

    void try_racks(const Game& game, Random& random);
    void fit_groups(Rack& group, int size, Strategy::Table& table) const;

    const Lexicon& lexicon_;
    const Strategy& parent_;
    Stall stall_;
    StaticPlayer player_;
    std::vector<Tally> credit_;  // By group.
    std::array<Tally, Strategy::kBagSizes> gain_,
        squared_gain_;  // Of the mover, by the game's end.
};

}  // namespace crossword
