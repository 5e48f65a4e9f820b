// Prices thousands of words in a microsecond, 32 at a time.
//
// A word's form is cut into groups of four tiles, and each group is looked up in a table of 16
// bytes, which is one instruction with AVX2. Its cost is what it lacks of a perfect word.
#pragma once

#include <vector>

#include "deal.hpp"
#include "vectors.hpp"

namespace letterhall::letterpress {

class WordCosts {
public:
    static constexpr int kHighest = 255;

    WordCosts(const Deal& deal, bool avx2)
        : avx2_(avx2), groups_(deal.group_count()), costs_((deal.word_count() + 31) / 32),
          found_(costs_.size()), forms_(deal.form_groups()) {}

    // Costs the richest `words`, given what each tile of a form gains, and returns the lowest cost.
    int set(const PerTile<int>& gains, int words) {
        blocks_ = std::min<int>(costs_.size(), (words + 31) / 32);
        Tables tables;
        for (int group = 0; group < groups_; ++group) {
            const int* gain = &gains[4 * group];
            int perfect = 0;
            for (int i = 0; i < 4; ++i) perfect += std::max(gain[i], 0);
            for (int has = 0; has < 16; ++has) {
                const int got = (has & 1 ? gain[0] : 0) + (has & 2 ? gain[1] : 0) +
                                (has & 4 ? gain[2] : 0) + (has & 8 ? gain[3] : 0);
                tables[group][has] = static_cast<std::uint8_t>(std::min(perfect - got, kHighest));
            }
        }
#ifdef LETTERPRESS_AVX2
        if (avx2_) return add_up_with_avx2(tables);
#endif
        return add_up(tables);
    }

    // Visits the words that cost from `low` to `high`, richest first, until `visit` returns true.
    // The last block is padded, so a few numbers past the last word may come up.
    template <class Visit>
    bool find(int low, int high, Visit visit) {
        // Which blocks have any is too random for a branch, so neither loop has one for it.
        Found *const start = found_.data(), *end = start;
        const Block* costs = costs_.data();
        for (int block = 0, blocks = blocks_; block < blocks; ++block) {
            const std::uint32_t places = between(costs[block], low, high);
            *end = {32 * block, places};
            end += places != 0;
        }
        for (Found* found = start; found != end;) {
            const int word = found->start + first(found->places);
            found->places &= found->places - 1;
            found += !found->places;
            if (visit(word)) return true;
        }
        return false;
    }

private:
    struct Found {
        int start;
        std::uint32_t places;
    };
    using Tables = std::array<std::array<std::uint8_t, 16>, kMaxTiles / 4>;

    int add_up(const Tables& tables) {
        int least = kHighest;
        for (int block = 0; block < blocks_; ++block)
            for (int place = 0; place < 32; ++place) {
                int cost = 0;
                for (int group = 0; group < groups_; ++group)
                    cost += tables[group][forms_[block * groups_ + group].of[place]];
                costs_[block].of[place] = static_cast<std::uint8_t>(std::min(cost, kHighest));
                least = std::min(least, cost);
            }
        return least;
    }

    std::uint32_t between(const Block& costs, int low, int high) const {
#ifdef LETTERPRESS_AVX2
        if (avx2_) return between_with_avx2(costs, low, high);
#endif
        std::uint32_t found = 0;
        for (int place = 0; place < 32; ++place)
            found |= std::uint32_t{costs.of[place] >= low && costs.of[place] <= high} << place;
        return found;
    }

#ifdef LETTERPRESS_AVX2
    LETTERPRESS_AVX2 int add_up_with_avx2(const Tables& tables) {
        const auto* form = reinterpret_cast<const __m256i*>(forms_.data());
        auto* costs = reinterpret_cast<__m256i*>(costs_.data());
        const auto* table = reinterpret_cast<const __m128i*>(tables.data());
        const int blocks = blocks_, groups = groups_;
        __m256i least = _mm256_set1_epi8(-1);
        for (int block = 0; block < blocks; ++block) {
            __m256i cost = _mm256_setzero_si256();
#pragma GCC unroll 8
            for (int group = 0; group < groups; ++group) {
                const __m256i both = _mm256_broadcastsi128_si256(_mm_loadu_si128(table + group));
                cost = _mm256_adds_epu8(cost, _mm256_shuffle_epi8(both, *form++));
            }
            costs[block] = cost;
            least = _mm256_min_epu8(least, cost);
        }
        __m128i half = _mm_min_epu8(_mm256_castsi256_si128(least), _mm256_extracti128_si256(least, 1));
        half = _mm_min_epu8(half, _mm_srli_epi16(half, 8));
        return _mm_cvtsi128_si32(_mm_minpos_epu16(half)) & 0xff;
    }

    LETTERPRESS_AVX2 static std::uint32_t between_with_avx2(const Block& costs, int low, int high) {
        const __m256i above = _mm256_sub_epi8(*reinterpret_cast<const __m256i*>(&costs),
                                              _mm256_set1_epi8(static_cast<char>(low)));
        const __m256i span = _mm256_set1_epi8(static_cast<char>(high - low));
        return _mm256_movemask_epi8(_mm256_cmpeq_epi8(_mm256_min_epu8(above, span), above));
    }
#endif

    [[maybe_unused]] bool avx2_;
    int groups_;
    int blocks_ = 0;
    std::vector<Block> costs_;
    std::vector<Found> found_;
    const std::vector<Block>& forms_;
};

}  // namespace letterhall::letterpress
