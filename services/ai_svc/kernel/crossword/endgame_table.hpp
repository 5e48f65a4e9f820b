// What the endgame search has found out about the positions that it has seen.
#pragma once

#include "tiles.hpp"

namespace crossword {

class EndgameTable {
public:
    struct Entry {
        std::uint64_t key = 0;
        int spread = 0;
        std::uint16_t best_move = 0;
        std::uint8_t width = 0;
        std::uint8_t is_floor : 1, is_ceiling : 1;  // Both, if the spread is exact.
        std::uint8_t effort : 6;  // The logarithm of the positions that it took.
    };

    void clear() {
        buckets_.assign(kFewestBuckets, {});
        filled_ = 0;
    }

    const Entry* find(std::uint64_t key) const {
        for (const Entry& entry : buckets_[index_of(key)].entries) {
            if (entry.key == key) return &entry;
        }
        return nullptr;
    }

    // Where there is no room, the entry that is cheapest to find again makes way.
    void store(const Entry& entry) {
        if (filled_ > 2 * buckets_.size() && buckets_.size() < kMaxBuckets) grow();
        auto& entries = buckets_[index_of(entry.key)].entries;
        Entry* place = &entries[0];
        for (Entry& other : entries) {
            if (other.key == entry.key) {
                place = &other;
                break;
            }
            if (other.effort < place->effort) place = &other;
        }
        filled_ += place->key == 0;
        *place = entry;
    }

private:
    struct alignas(64) Bucket {
        std::array<Entry, 4> entries{};
    };
    static constexpr std::size_t kFewestBuckets = 1 << 6;
    static constexpr std::size_t kMaxBuckets = 1 << 18;  // 16 MiB.

    std::size_t index_of(std::uint64_t key) const { return key & (buckets_.size() - 1); }

    // Small endgames are over before a large table could be cleared, so it grows with the search.
    void grow() {
        std::vector<Bucket> old(4 * buckets_.size());
        old.swap(buckets_);
        filled_ = 0;
        for (const Bucket& bucket : old) {
            for (const Entry& entry : bucket.entries) {
                if (entry.key) store(entry);
            }
        }
    }

    std::vector<Bucket> buckets_;
    std::size_t filled_ = 0;
};

}  // namespace crossword
