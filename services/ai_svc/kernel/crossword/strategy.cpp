#include "strategy.hpp"

#include <cmath>

namespace crossword {
namespace {

constexpr int choose(int from, int count) {
    long ways = 1;
    for (int i = 0; i < count; ++i) ways = ways * (from - i) / (i + 1);
    return int(ways);
}
static_assert(kGroups == choose(kKinds + kMaxLeave, kMaxLeave));

// What a group's number grows by when a tile, no lower than its others, brings it to a size.
constexpr auto kGrowth = [] {
    std::array<std::array<int, kKinds>, kRackSize + 1> growth{};
    for (int size = 1; size <= kMaxLeave; ++size) {
        const int one_smaller = choose(kKinds + size - 2, size - 1);
        for (int tile = 0; tile < kKinds; ++tile) {
            growth[size][tile] = one_smaller + choose(tile + size - 1, size);
        }
    }
    return growth;
}();

constexpr auto kSubrackSizes = [] {
    std::array<std::uint8_t, kSubracks> sizes{};
    for (Subrack subrack = 0; subrack < kSubracks; ++subrack) sizes[subrack] = count_bits(subrack);
    return sizes;
}();

}  // namespace

BySubrack group_numbers(const Rack& rack) {
    BySubrack numbers{};
    for (int i = 0; i < rack.size; ++i) {
        for (Subrack rest = 0; rest < 1u << i; ++rest) {
            numbers[rest | 1u << i] =
                numbers[rest] + kGrowth[kSubrackSizes[rest] + 1][rack.tiles[i]];
        }
    }
    numbers[kSubracks - 1] = 0;
    return numbers;
}

Strategy::Strategy(Table table) : table_(std::move(table)) {
    require(table_.size() == kTableSize, "the strategy table has the wrong size");
}

BySubrack Strategy::leaves(const Rack& rack) const {
    BySubrack values = group_numbers(rack);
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
    const int deviation = table_[kDeviation + std::min(bag, kBagSizes - 1)];
    return logistic_odds_against(lead, std::max(deviation, kPoint));
}

double logistic_odds_against(double lead, double deviation) {
    constexpr double kSlope = 1.75;  // Between the fit to a normal curve and equal variance.
    return std::exp(std::min(-kSlope * lead / deviation, 50.0));
}

}  // namespace crossword
