#include "strategy.hpp"

#include <cmath>
#include <numeric>

namespace crossword {
namespace {

constexpr int choose(int from, int count) {
    long ways = 1;
    for (int i = 0; i < count; ++i) ways = ways * (from - i) / (i + 1);
    return int(ways);
}

constexpr auto kSubrackSizes = [] {
    std::array<std::uint8_t, kSubracks> sizes{};
    for (Subrack subrack = 0; subrack < kSubracks; ++subrack) sizes[subrack] = count_bits(subrack);
    return sizes;
}();

// Each size of bag is measured by itself, and its error would tell between moves of different
// lengths. Only near the end does one tile more or less make a real difference.
void smooth(std::int16_t* by_bag) {
    constexpr int kSharpUpTo = 7, kReach = 4;
    const std::vector<std::int16_t> measured(by_bag, by_bag + Strategy::kBagSizes);
    for (int bag = kSharpUpTo + 1; bag + kReach < Strategy::kBagSizes; ++bag) {
        const int reach = std::min(kReach, bag - kSharpUpTo);
        const auto first = measured.begin() + bag - reach;
        by_bag[bag] = std::accumulate(first, first + 2 * reach + 1, 0) / (2 * reach + 1);
    }
}

}  // namespace

Groups::Groups(int letters) {
    require(letters >= 1 && letters < kKinds, "an alphabet has 1 to 31 letters");
    kinds_ = letters + 1;
    count_ = choose(kinds_ + kMaxLeave, kMaxLeave);
    for (int size = 1; size <= kMaxLeave; ++size) {
        const int one_smaller = choose(kinds_ + size - 2, size - 1);
        for (int tile = 0; tile < kinds_; ++tile) {
            growth_[size][tile] = one_smaller + choose(tile + size - 1, size);
        }
    }
}

BySubrack Groups::numbers(const Rack& rack) const {
    BySubrack numbers{};
    for (int i = 0; i < rack.size; ++i) {
        for (Subrack rest = 0; rest < 1u << i; ++rest) {
            numbers[rest | 1u << i] =
                numbers[rest] + growth_[kSubrackSizes[rest] + 1][rack.tiles[i]];
        }
    }
    numbers[kSubracks - 1] = 0;
    return numbers;
}

Strategy::Strategy(Table table, int letters) : groups_(letters), table_(std::move(table)) {
    require(table_.size() == std::size_t(table_size(groups_)),
            "the strategy table has the wrong size");
    smooth(&table_[tempo_at(groups_, 0)]);
    smooth(&table_[deviation_at(groups_, 0)]);
}

void Strategy::check_fits(const Rules& rules) const {
    require(groups_.kinds() == rules.alphabet->size() + 1, "the strategy is for another alphabet");
}

CROSSWORD_HOT BySubrack Strategy::leaves(const Rack& rack) const {
    BySubrack values = groups_.numbers(rack);
    for (int& value : values) value = table_[value];
    // Sums over subsets, one tile at a time. Unrolled, each pass is a few vector additions.
#pragma GCC unroll 7
    for (Subrack tile = 1; tile < kSubracks; tile *= 2) {
        for (Subrack block = 0; block < kSubracks; block += 2 * tile) {
            for (Subrack i = block; i < block + tile; ++i) values[i + tile] += values[i];
        }
    }
    return values;
}

double Strategy::odds_against(double lead, int bag) const {
    const int deviation = table_[deviation_at(groups_, bag)];
    return logistic_odds_against(lead, std::max(deviation, kPoint));
}

double logistic_odds_against(double lead, double deviation) {
    constexpr double kSlope = 1.75;  // Between the fit to a normal curve and equal variance.
    return std::exp(std::min(-kSlope * lead / deviation, 50.0));
}

}  // namespace crossword
