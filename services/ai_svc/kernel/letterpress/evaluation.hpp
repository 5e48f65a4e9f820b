// How good a position is, as the log-odds of winning it.
//
// A seat's strength is linear in its features: traits of tiles, summed over regions of what it
// owns. Each feature has a weight for the opening and one for the ending, and the seat that has
// just moved has weights of its own, since it must sit through everyone else's turn.
#pragma once

#include <vector>

#include "state.hpp"

namespace letterhall::letterpress {

// A finished game is worth about this much, less the turns it takes to get there.
constexpr float kWin = 1000;
constexpr float kPlace = 1000;  // More than any margin counts for.
constexpr bool is_decided(float value) { return value > kWin / 2 || value < -kWin / 2; }

class Evaluation {
public:
    enum Role { kJustMoved, kWaiting, kRoles };
    enum Region { kOwned, kBlocked, kInterior, kNearlyBlocked, kFrontier, kOutskirts, kRegions };
    enum Trait { kTile, kHardness, kNeighbourHardness, kShelter, kTraits };
    enum Term { kTempo = kRegions * kTraits, kTaken, kTerms };
    // Weights and features are ordered by role, then term, then opening and ending.
    static constexpr int kWeightCount = kRoles * kTerms * 2;

    Evaluation(const Deal& deal, const std::vector<float>& weights);

    float operator()(const State& state, int seat) const {
        return state.is_over() ? outcome(state, seat) : estimate(state, seat);
    }
    // Of a finished game: by place, then margin, and only then length.
    static float final_standing(const State& state, int seat);
    float estimate(const State& state, int seat) const;
    std::vector<float> features(const State& state, int seat) const;

private:
    struct Phased {
        float opening = 0;
        float ending = 0;
        Phased operator+(Phased other) const { return {opening + other.opening, ending + other.ending}; }
        Phased operator*(float factor) const { return {opening * factor, ending * factor}; }
    };
    struct Surroundings {
        Tiles beside_neutral;
        Tiles near_neutral;
        float openness;
    };

    static float outcome(const State& state, int seat);
    Surroundings surroundings(const State& state) const;
    std::array<Tiles, kRegions> regions(Tiles owned, const Surroundings& around) const;
    float strength(const State& state, int seat, const Surroundings& around) const;

    const Deal& deal_;
    PerTile<std::array<float, kTraits>> traits_{};
    std::array<std::array<Phased, kTerms>, kRoles> weights_;
    std::vector<TileSum<Phased>> sums_;  // by role, then region
};

}  // namespace letterhall::letterpress
