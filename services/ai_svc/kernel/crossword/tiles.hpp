// The nouns of a crossword game: tiles, racks, squares, moves and the rule set.
//
// The board is thirty *lines*: rows 0 to 14, then columns 15 to 29. Each square lies on two of
// them, so code that works along a line serves both directions.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <vector>

#include "../alphabet.hpp"

// A hot function is compiled twice, for any x86-64 and for one with AVX2 and its bit instructions,
// and the loader picks. Elsewhere, and under the sanitizers, there is only the portable one.
#if defined(__x86_64__) && defined(__GLIBC__) && __GNUC__ >= 12 && !defined(__SANITIZE_ADDRESS__)
#define CROSSWORD_HOT __attribute__((flatten, target_clones("arch=x86-64-v3", "default")))
#else
#define CROSSWORD_HOT
#endif

namespace crossword {

using letterhall::Alphabet;

constexpr int kSize = 15;
constexpr int kLines = 2 * kSize;
constexpr int kRackSize = 7;
constexpr int kMaxSeats = 5;
constexpr int kMaxBag = 1000;
constexpr int kMaxTileValue = 255;  // With kMaxBingo, keeps every equity within an int.
constexpr int kMaxBingo = 10'000;

// Equity is a move's score plus the worth of the tiles it keeps, in sixteenths of a point.
constexpr int kPoint = 16;

// Letters are 1 to 31. A blank is 0 in a rack, and its letter plus kBlankFlag once played.
using Tile = std::uint8_t;
constexpr Tile kBlank = 0;
constexpr Tile kBlankFlag = 32;
constexpr int kKinds = letterhall::kMaxLetters + 1;
constexpr int letter_of(Tile tile) { return tile & (kBlankFlag - 1); }

using LetterSet = std::uint32_t;  // Bit n is letter n.
constexpr LetterSet kAllLetters = ~LetterSet{1};

// Bit n is the nth tile of a rack.
using Subrack = unsigned;
constexpr Subrack kSubracks = 1u << kRackSize;

inline int lowest_bit(std::uint64_t bits) { return __builtin_ctzll(bits); }

// Spelled out, since the builtin is a library call where the instruction cannot be assumed.
constexpr int count_bits(std::uint32_t bits) {
    bits -= (bits >> 1) & 0x55555555u;
    bits = (bits & 0x33333333u) + ((bits >> 2) & 0x33333333u);
    return (((bits + (bits >> 4)) & 0x0f0f0f0fu) * 0x01010101u) >> 24;
}

// SplitMix64's finaliser (Steele, Lea and Flood, 2014).
constexpr std::uint64_t scramble(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebu;
    return bits ^ (bits >> 31);
}

// Reaches Python as a ValueError.
inline void require(bool condition, const char* complaint) {
    if (!condition) throw std::invalid_argument(complaint);
}

// Up to seven tiles, kept sorted, so blanks come first.
struct Rack {
    std::array<Tile, kRackSize> tiles{};
    int size = 0;

    Subrack whole() const { return (1u << size) - 1; }

    // Well mixed, and never the same for two different racks.
    std::uint64_t key() const {
        std::uint64_t bits = 1;
        for (int i = 0; i < size; ++i) bits = bits << 8 | tiles[i];
        return scramble(bits);
    }

    void add(Tile tile) {
        int at = size++;
        for (; at > 0 && tiles[at - 1] > tile; --at) tiles[at] = tiles[at - 1];
        tiles[at] = tile;
    }

    Rack only(Subrack subrack) const {
        Rack part;
        for (subrack &= whole(); subrack; subrack &= subrack - 1) {
            part.tiles[part.size++] = tiles[lowest_bit(subrack)];
        }
        return part;
    }

    Subrack find(const Rack& part) const {
        Subrack subrack = 0;
        int found = 0;
        for (int i = 0; i < size && found < part.size; ++i) {
            if (tiles[i] == part.tiles[found]) subrack |= 1u << i, ++found;
        }
        require(found == part.size, "those tiles are not on the rack");
        return subrack;
    }

    // The tiles that equal the one before them.
    Subrack repeats() const {
        Subrack found = 0;
        for (int i = 1; i < size; ++i) found |= Subrack(tiles[i] == tiles[i - 1]) << i;
        return found;
    }
};

// A set of squares, as the places that it holds on each line.
struct Squares {
    std::array<std::uint16_t, kLines> on{};

    static constexpr int crossing_line(int line, int at) { return line < kSize ? kSize + at : at; }
    static constexpr int crossing_place(int line) { return line < kSize ? line : line - kSize; }

    bool has(int line, int at) const { return on[line] >> at & 1; }

    void add(int line, int at) {
        on[line] |= 1u << at;
        on[crossing_line(line, at)] |= 1u << crossing_place(line);
    }

    Squares& operator|=(const Squares& others) {
        for (int line = 0; line < kLines; ++line) on[line] |= others.on[line];
        return *this;
    }
};

// A play. With no squares it is a swap, and with nothing used either, a pass.
struct Move {
    int score = 0;
    std::uint16_t squares = 0;  // The places on `line` that take a tile.
    std::uint8_t line = 0;
    std::uint8_t used = 0;        // A Subrack. Of equal tiles it names the first ones.
    std::array<Tile, 8> tiles{};  // In the order of their squares, then zeros.

    bool is_play() const { return squares != 0; }
    bool touches(const Squares& others) const { return others.on[line] & squares; }
};

struct Rules {
    std::shared_ptr<const Alphabet> alphabet;
    using Bonuses = std::array<std::array<std::uint8_t, kSize>, kLines>;
    Bonuses letter_bonus{};
    Bonuses word_bonus{};
    std::array<int, 2 * kBlankFlag> value{};  // By Tile, so 0 for a blank, played or not.
    int bingo = 0;

    std::vector<Tile> tiles;    // The full bag, or with `random_tiles` the odds of each draw.
    bool random_tiles = false;  // Then each first rack is also dealt a blank.
    int game_tiles = 0;
    int swap_needs = 0;  // The least that the bag must hold for any swap.

    int value_of(const Rack& rack) const {
        int sum = 0;
        for (int i = 0; i < rack.size; ++i) sum += value[rack.tiles[i]];
        return sum;
    }
};

}  // namespace crossword
