// Sets of tiles as bits, and sets of words as rows of bits.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace letterhall::letterpress {

constexpr int kMaxTiles = 64;
using Tiles = std::uint64_t;
template <class T>
using PerTile = std::array<T, kMaxTiles>;

constexpr std::uint64_t bit(int index) { return std::uint64_t{1} << index; }
constexpr std::uint64_t lowest(std::uint64_t bits) { return bits & (~bits + 1); }
inline int first(std::uint64_t bits) { return __builtin_ctzll(bits); }

// Spelled out because the builtin is a library call on a baseline x86-64 build.
constexpr int count(std::uint64_t bits) {
    bits -= (bits >> 1) & 0x5555555555555555;
    bits = (bits & 0x3333333333333333) + ((bits >> 2) & 0x3333333333333333);
    return static_cast<int>((((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101) >> 56);
}

// For `for (int tile : Each{tiles})`.
struct Each {
    std::uint64_t bits;
    Each begin() const { return *this; }
    Each end() const { return {0}; }
    int operator*() const { return first(bits); }
    void operator++() { bits &= bits - 1; }
    bool operator!=(Each other) const { return bits != other.bits; }
};

// Adds up a quantity over any set of tiles, eight tiles to a look-up.
template <class T>
class TileSum {
public:
    void fill(const PerTile<T>& values, int tile_count) {
        wide_ = tile_count > 32;
        for (int byte = 0; byte < (wide_ ? 8 : 4); ++byte) {
            auto& sums = sums_[byte];
            sums[0] = T{};
            for (int place = 0; place < 8; ++place) {
                const T value = values[8 * byte + place];
                const int filled = 1 << place;
                for (int i = 0; i < filled; ++i) sums[filled + i] = sums[i] + value;
            }
        }
    }

    T operator()(Tiles tiles) const { return wide_ ? half(tiles, 0) + half(tiles, 4) : half(tiles, 0); }

private:
    T half(Tiles tiles, int byte) const {
        const auto at = [&](int i) { return sums_[i][(tiles >> (8 * i)) & 0xff]; };
        return (at(byte) + at(byte + 1)) + (at(byte + 2) + at(byte + 3));
    }

    std::array<std::array<T, 256>, 8> sums_;
    bool wide_ = false;
};

struct WordSet {
    std::vector<std::uint64_t> chunks;

    WordSet() = default;
    explicit WordSet(std::size_t capacity) : chunks((capacity + 63) / 64) {}
    bool has(int word) const { return chunks[word / 64] & bit(word % 64); }
    void add(int word) { chunks[word / 64] |= bit(word % 64); }
    void remove(int word) { chunks[word / 64] &= ~bit(word % 64); }
    void remove(const WordSet& words) {
        for (std::size_t i = 0; i < chunks.size(); ++i) chunks[i] &= ~words.chunks[i];
    }

    template <class Visit>
    void for_each(Visit visit) const {
        for (std::size_t chunk = 0; chunk < chunks.size(); ++chunk)
            for (int place : Each{chunks[chunk]}) visit(static_cast<int>(64 * chunk) + place);
    }
};

}  // namespace letterhall::letterpress
