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

class Groups {
public:
    explicit Groups(int letters);

    int kinds() const { return kinds_; }  // Of tile: the letters, and the blank.
    int count() const { return count_; }

    // The number of each subrack's group. Seven tiles are never a leave, and get the empty group's.
    BySubrack numbers(const Rack& rack) const;

private:
    int kinds_, count_;
    // What a group's number grows by when a tile, no lower than its others, brings it to a size.
    std::array<std::array<int, kKinds>, kRackSize + 1> growth_{};
};

class Strategy {
public:
    // The table is a weight per group, then the tempo and the deviation per size of the bag.
    static constexpr int kBagSizes = 128;
    using Table = std::vector<std::int16_t>;  // All in equity's units.

    static int table_size(const Groups& groups) { return groups.count() + 2 * kBagSizes; }
    static int tempo_at(const Groups& groups, int bag) {
        return groups.count() + std::min(bag, kBagSizes - 1);
    }
    static int deviation_at(const Groups& groups, int bag) {
        return tempo_at(groups, bag) + kBagSizes;
    }

    Strategy(Table table, int letters);

    const Groups& groups() const { return groups_; }
    void check_fits(const Rules& rules) const;

    // The value of keeping each subrack.
    BySubrack leaves(const Rack& rack) const;

    // What being next to move gains by the end of a two-player game, on average.
    int tempo(int bag) const { return table_[tempo_at(groups_, bag)]; }

    // The odds against a player who expects to finish this far ahead of one rival.
    double odds_against(double lead, int bag) const;

private:
    Groups groups_;
    Table table_;
};

// The odds against a lead whose error is logistic with this standard deviation.
double logistic_odds_against(double lead, double deviation);

}  // namespace crossword
