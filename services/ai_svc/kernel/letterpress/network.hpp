// A small neural network that gives the log-odds that the mover wins a duel.
//
// Its first layer looks at one tile and its neighbours: who owns them, and how readily this deal's
// words take them, alone and together. The second adds that up over the board, with a few inputs
// about the whole game. A neighbourhood has at most 243 colourings, so both layers are worked out
// for each of them in advance, and a position costs one look-up a tile.
#pragma once

#include <memory>
#include <vector>

#include "duel.hpp"
#include "vectors.hpp"

namespace letterhall::letterpress {

class Network {
public:
    static constexpr int kTileInputs = 28, kGameInputs = 17, kFirst = 32, kSecond = 16;
    // Tile inputs are bytes, so that the tuner can hold millions of them. This one stands for 1.
    static constexpr int kUnit = 64;
    using TileInputs = std::array<std::uint8_t, kTileInputs>;
    using GameInputs = std::array<float, kGameInputs>;

    // What the second layer adds up.
    struct Sums {
        Floats8 low, high;
        void add(const Sums& other) { low += other.low, high += other.high; }
        void add(const Sums& other, float times) { low += other.low * times, high += other.high * times; }
    };

    Network(std::shared_ptr<const Deal> deal, const std::vector<float>& weights, bool portable);

    bool uses_avx2() const { return avx2_; }
    const Deal& deal() const { return *deal_; }
    std::vector<TileInputs> tile_inputs(const Duel& duel) const;

    GameInputs game_inputs(const Duel& duel, const Finish& finish) const {
        const float neutral = count(duel.neutral), can_end = finish.words > 0;
        const float stalled = static_cast<float>(duel.idle_turns) / duel.idle_limit;
        const float nearly_over = stalled * stalled * stalled * stalled;
        const float last_word = (duel.idle_limit - duel.idle_turns) % 2 ? 1 : -1;
        return {1,
                neutral / 10,
                1 / std::max(neutral, 1.0f),
                can_end,
                finish.words / (finish.words + 4.0f),
                finish.words / (finish.words + 60.0f),
                can_end * std::max(finish.lead, -12) / 6,
                can_end * std::clamp(finish.threat, -12, 18) / 6,
                finish.threat > 0 ? 1.0f : 0.0f,
                stalled,
                nearly_over,
                last_word / 2,
                last_word * stalled,
                last_word * nearly_over,
                wealth_,
                long_word_,
                deal_->tile_count() / 25.0f - 1};
    }

    void weigh(const GameInputs& inputs, Sums& game) const {
        game = Sums{};
        for (int i = 0; i < kGameInputs; ++i) game.add(weights_.game[i], inputs[i]);
    }

    float operator()(Tiles mover, Tiles rival, const Sums& game) const {
        Colourings colourings;
        colour(mover, rival, colourings);
        Sums sums = game, others = {};
        const Sums* row = table_.get();
        const auto* colouring = reinterpret_cast<const std::uint8_t*>(colourings.halves);
        int tile = 0;
        for (; tile + 1 < tile_count_; tile += 2, row += 2 * kColourings) {
            sums.add(row[colouring[tile]]);
            others.add(row[kColourings + colouring[tile + 1]]);
        }
        if (tile < tile_count_) sums.add(row[colouring[tile]]);
        sums.add(others);
        rectify(sums.low), rectify(sums.high);
        const Floats8 out = sums.low * weights_.out.low + sums.high * weights_.out.high;
        return ((out[0] + out[4]) + (out[1] + out[5])) + ((out[2] + out[6]) + (out[3] + out[7]));
    }

private:
    enum Owner { kNobody, kMover, kRival, kOwners };
    static constexpr int kAround = 5, kColourings = 243;

    // In the order of the tuner's list.
    struct Weights {
        Floats8 tile[kTileInputs][kFirst / 8];
        Sums pooled[kFirst];
        Sums game[kGameInputs];
        Sums out;
    };
    // A byte for each tile: the owners of its neighbourhood, as digits in base 3.
    struct Colourings {
        Bytes32 halves[2];
    };
    struct Letter {
        float hardness, rarity, twins, all_twins, in_best_words;
    };
    struct Neighbourhood {
        std::vector<int> tiles;  // the tile itself comes first
        // For each subset of them: how many words take it whole, and how rich the richest is.
        std::array<float, 1 << kAround> reach, richest;
    };

    static void rectify(Floats8& values) {
        const Floats8 zero{};
        values = values > zero ? values : zero;
    }

    void colour(Tiles mover, Tiles rival, Colourings& colourings) const {
        for (int half = 0; 32 * half < tile_count_; ++half) {
            Bytes32 movers{}, rivals{};
            for (int byte = 0; byte < (tile_count_ > 32 ? 8 : 4); ++byte) {
                const Colourings* digits = &digits_[256 * byte];
                movers += digits[(mover >> 8 * byte) & 0xff].halves[half];
                rivals += digits[(rival >> 8 * byte) & 0xff].halves[half];
            }
            colourings.halves[half] = movers + rivals + rivals;
        }
    }

    void survey();
    void number_colourings();
    void tabulate();
    TileInputs inputs_of(int tile, int colouring) const;

    std::shared_ptr<const Deal> deal_;
    bool avx2_;
    int tile_count_;
    Weights weights_;
    float wealth_ = 0, long_word_ = 0;
    PerTile<Letter> letters_;
    std::vector<Neighbourhood> around_;
    std::vector<Colourings> digits_;  // for each byte of a set of tiles, and each value of it
    std::unique_ptr<Sums[]> table_;   // by tile, then colouring
};

}  // namespace letterhall::letterpress
