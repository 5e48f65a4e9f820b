// The most that a rack could score in two turns or more, if nobody else laid a tile.
//
// Every point is scored along a row or a column, so each line is surveyed alone: every word that
// the rack could leave there, built up in the stages that score most. The word's points are shared
// equally among its new tiles. No tile can then earn more than its best share across plus its best
// share down on one square. That is loose, but always true. A move changes few lines, so most of a
// survey is already in a cache.
#pragma once

#include "board.hpp"

namespace crossword {

// The tiles of a board and nothing else. Each line ends with a spare empty square.
struct TileLines {
    using Line = std::array<Tile, kSize + 1>;

    explicit TileLines(const Board& board);
    void lay(const Move& move);

    std::array<Line, kLines> lines{};
};

// By tile, equal ones going by the first of them. A vector, so that a square is one addition.
using TileShares = std::int16_t __attribute__((vector_size(16)));

struct Survey {
    int most_score() const;
    int most_score_from(const Move& first_play) const;

    Rack rack;
    std::array<TileShares, kSize * kSize> shares;
    TileShares best{};
};

class Surveyor {
public:
    Surveyor(const Lexicon& lexicon, const Rules& rules) : lexicon_(lexicon), rules_(rules) {}

    // Blanks multiply the work, and nothing interrupts it.
    static bool is_quick(const Rack& rack) {
        const auto blanks = std::count(rack.tiles.begin(), rack.tiles.begin() + rack.size, kBlank);
        return rack.size + 2 * blanks <= 8;
    }

    Survey survey(const TileLines& board, const Rack& rack);

private:
    // By square, the tiles that could ever lie there.
    using Fits = std::array<std::uint8_t, kSize + 1>;
    using Shares = std::array<TileShares, kSize>;

    // A word along a line, and the tiles that the rack adds to it.
    struct Draft {
        TileLines::Line tiles;
        int start = 0, end = 0, laid = 0;
        std::array<int, kRackSize> at{}, index{};
    };

    template <typename Value>
    class Cache {
    public:
        // Each line has its own slots, so an answer lasts until the next for that line.
        template <typename Find>
        const Value& get(int line, std::uint64_t key, Find find) {
            Slot& slot = slot_of(line, key);
            if (slot.key != key) slot = {key, find()};
            return slot.value;
        }
        void prefetch(int line, std::uint64_t key) {
            const char* bytes = reinterpret_cast<const char*>(&slot_of(line, key));
            for (std::size_t at = 0; at < sizeof(Slot); at += 64) __builtin_prefetch(bytes + at);
        }

    private:
        struct Slot {
            std::uint64_t key;
            Value value;
        };
        Slot& slot_of(int line, std::uint64_t key) {
            return slots_[line * kSlotsPerLine + key % kSlotsPerLine];
        }

        std::vector<Slot> slots_ = std::vector<Slot>(kLines * kSlotsPerLine);
    };
    static constexpr int kSlotsPerLine = 1 << 11;  // 16 MiB in all.

    Fits find_fits(const TileLines::Line& tiles, const Rack& rack) const;
    Shares find_shares(int line, const TileLines::Line& tiles, const Rack& rack,
                       const Fits& fits) const;
    template <typename Visit>
    void spell(Draft& word, int at, Node node, const Rack& rack, Subrack left, const Fits& fits,
               Visit& visit) const;
    int best_in_stages(int line, const Draft& word) const;

    const Lexicon& lexicon_;
    const Rules& rules_;
    Cache<Fits> fits_;
    Cache<Shares> shares_;
};

}  // namespace crossword
