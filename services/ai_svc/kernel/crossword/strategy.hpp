// What self-play has taught about a rule set: the value of a leave, and the chance of winning.
//
// A *leave* is what a move keeps on the rack. Its value is a sum of weights, one for each group
// of tiles within it: Q is bad and U is poor, but the pair QU wins much of that back. Rare groups
// weigh nothing and fall back on their parts, which is why the table compresses well.
#pragma once

#include "hand.hpp"

namespace crossword {

// Groups of up to six tiles are numbered by size, then by the combinatorial number system.
constexpr int kMaxLeave = kRackSize - 1;
constexpr int kGroups = 1'107'568;  // (27 + 6) choose 6.

// The number of each subrack's group. Seven tiles are never a leave, and get the empty group's.
BySubrack group_numbers(const Rack& rack);

class Strategy {
public:
    // The table is a weight per group, then the tempo and the deviation per size of the bag.
    static constexpr int kBagSizes = 128;
    static constexpr int kTempo = kGroups, kDeviation = kTempo + kBagSizes;
    static constexpr int kTableSize = kDeviation + kBagSizes;
    using Table = std::vector<std::int16_t>;  // All in equity's units.

    explicit Strategy(Table table);

    // The value of keeping each subrack.
    BySubrack leaves(const Rack& rack) const;

    // What being next to move gains by the end of a two-player game, on average.
    int tempo(int bag) const { return table_[kTempo + std::min(bag, kBagSizes - 1)]; }

    // The odds against a player who expects to finish this far ahead of one rival.
    double odds_against(double lead, int bag) const;

private:
    Table table_;
};

// The odds against a lead whose error is logistic with this standard deviation.
double logistic_odds_against(double lead, double deviation);

}  // namespace crossword
