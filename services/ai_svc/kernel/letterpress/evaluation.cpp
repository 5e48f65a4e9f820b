#include "evaluation.hpp"

#include <cmath>
#include <stdexcept>

namespace letterhall::letterpress {
namespace {

// An advantage fades by this much as a stalemate runs its course, so its holder makes progress.
constexpr float kStalemateFade = 0.6f;
constexpr float kMaxEstimate = kWin / 4;

Evaluation::Role role_of(const State& state, int seat) {
    const int follower = seat + 1 == state.seats ? 0 : seat + 1;
    return follower == state.mover ? Evaluation::kJustMoved : Evaluation::kWaiting;
}

// Over the mover, so that a position is worth the same whoever is searching it.
float taken_lead(const State& state, int seat) {
    return static_cast<float>(state.taken[seat] - state.taken[state.mover]);
}

// With fixed rounds, a seat that has yet to move in this round is a whole turn's tiles better off.
float tempo(const State& state, int seat) {
    if (!state.has_fixed_rounds()) return 1;
    const int wait = (seat - state.mover + state.seats) % state.seats;
    return wait <= (state.turns_left - 1) % state.seats ? 1 : 0;
}

}  // namespace

Evaluation::Evaluation(const Deal& deal, const std::vector<float>& weights)
    : deal_(deal), sums_(kRoles * kRegions) {
    const auto is_sane = [](float weight) { return std::abs(weight) <= 100; };
    if (weights.size() != kWeightCount || !std::all_of(weights.begin(), weights.end(), is_sane))
        throw std::invalid_argument("the evaluation's weights are malformed");

    for (int tile : Each{deal.all()}) {
        const Tiles neighbours = deal.touching(bit(tile)).once;
        float guard = 1;
        for (int neighbour : Each{neighbours}) guard = std::min(guard, deal.hardness(neighbour));
        traits_[tile] = {1, deal.hardness(tile), guard, (4 - count(neighbours)) / 2.0f};
    }
    for (int role = 0; role < kRoles; ++role) {
        for (int term = 0; term < kTerms; ++term) {
            const int at = 2 * (role * kTerms + term);
            weights_[role][term] = {weights[at], weights[at + 1]};
        }
        for (int region = 0; region < kRegions; ++region) {
            PerTile<Phased> worth{};
            for (int tile : Each{deal.all()})
                for (int trait = 0; trait < kTraits; ++trait)
                    worth[tile] = worth[tile] +
                                  weights_[role][region * kTraits + trait] * traits_[tile][trait];
            sums_[role * kRegions + region].fill(worth, deal.tile_count());
        }
    }
}

float Evaluation::outcome(const State& state, int seat) {
    const int lead = state.lead(seat);
    if (lead == 0) return 0;
    const float margin = std::clamp(lead, -99, 99) / 100.0f;
    return (lead > 0 ? kWin - state.ply : state.ply - kWin) + margin;
}

float Evaluation::final_standing(const State& state, int seat) {
    const float margin = std::clamp<float>(state.lead(seat), 1 - kPlace, kPlace - 1);
    if (margin == 0) return 0;
    const float length = state.ply / 256.0f;
    if (margin > 0) return kWin + margin - length;
    int ahead = 0;
    for (int other = 0; other < state.seats; ++other) ahead += state.score(other) > state.score(seat);
    return -kWin - kPlace * (ahead - 1) + margin + length;
}

inline Evaluation::Surroundings Evaluation::surroundings(const State& state) const {
    const Tiles beside = deal_.touching(state.neutral).once;
    const float left = state.has_fixed_rounds() ? static_cast<float>(state.turns_left) / state.seats
                                                : static_cast<float>(count(state.neutral));
    return {beside, deal_.touching(beside).once & ~beside, left / (left + 5)};
}

inline std::array<Tiles, Evaluation::kRegions> Evaluation::regions(
    Tiles owned, const Surroundings& around) const {
    const Touching foreign = deal_.touching(deal_.all() & ~owned);
    const Tiles blocked = owned & ~foreign.once;
    return {owned,
            blocked,
            blocked ? deal_.blocked(blocked) : 0,
            owned & foreign.once & ~foreign.twice,
            owned & around.beside_neutral,
            owned & around.near_neutral};
}

inline float Evaluation::strength(const State& state, int seat, const Surroundings& around) const {
    const Role role = role_of(state, seat);
    const auto tiles = regions(state.owned[seat], around);
    Phased sum = weights_[role][kTempo] * tempo(state, seat) +
                 weights_[role][kTaken] * taken_lead(state, seat);
    for (int region = 0; region < kRegions; ++region)
        sum = sum + sums_[role * kRegions + region](tiles[region]);
    return sum.opening * around.openness + sum.ending * (1 - around.openness);
}

float Evaluation::estimate(const State& state, int seat) const {
    const Surroundings around = surroundings(state);
    float rivals = strength(state, seat == 0 ? 1 : 0, around);
    for (int other = seat == 0 ? 2 : 1; other < state.seats; ++other) {
        if (other == seat) continue;
        const float rival = strength(state, other, around);
        rivals = std::max(rivals, rival) + std::log1p(std::exp(-std::abs(rivals - rival)));
    }
    float value = strength(state, seat, around) - rivals;
    if (!state.has_fixed_rounds()) value *= 1 - kStalemateFade * state.idle_turns / state.idle_limit;
    return std::clamp(value, -kMaxEstimate, kMaxEstimate);
}

std::vector<float> Evaluation::features(const State& state, int seat) const {
    const Surroundings around = surroundings(state);
    const auto tiles = regions(state.owned[seat], around);
    std::array<float, kTerms> terms{};
    terms[kTempo] = tempo(state, seat);
    terms[kTaken] = taken_lead(state, seat);
    for (int region = 0; region < kRegions; ++region)
        for (int tile : Each{tiles[region]})
            for (int trait = 0; trait < kTraits; ++trait)
                terms[region * kTraits + trait] += traits_[tile][trait];

    std::vector<float> features(kWeightCount);
    for (int term = 0; term < kTerms; ++term) {
        const int at = 2 * (role_of(state, seat) * kTerms + term);
        features[at] = terms[term] * around.openness;
        features[at + 1] = terms[term] * (1 - around.openness);
    }
    return features;
}

}  // namespace letterhall::letterpress
