#include "training.hpp"

#include <cmath>

namespace crossword {
namespace {

constexpr int kRacksPerBoard = 8;

// By a group's size: the number of samples at which half of its measured weight is believed,
// and the step that the weight is rounded to. Coarse steps turn most noise into zeros.
constexpr std::array<double, kMaxLeave + 1> kDoubt{0, 10, 60, 300, 1000, 2000, 3000};
constexpr std::array<int, kMaxLeave + 1> kStep{1, 1, 1, 2, 4, 8, 8};

std::int16_t to_entry(double equity) { return std::lround(std::clamp(equity, -32000.0, 32000.0)); }

}  // namespace

Trainer::Trainer(const Lexicon& lexicon, const Strategy& strategy, Stall stall)
    : lexicon_(lexicon),
      parent_(strategy),
      stall_(stall),
      player_(&strategy),
      credit_(strategy.groups().count()) {}

void Trainer::play(const Rules& rules, std::uint64_t seed) {
    struct Turn {
        int seat, bag, lead;
    };
    parent_.check_fits(rules);
    std::vector<Turn> turns;
    Random random(~seed);
    Game game = Game::deal(lexicon_, rules, 2, stall_, seed);
    const auto standing = [&](int seat) {
        return game.scores[seat] * kPoint + game.kept_worth[seat];
    };
    while (!game.over) {
        const int bag = std::min<int>(game.bag.size(), Strategy::kBagSizes - 1);
        turns.push_back({game.turn, bag, standing(game.turn) - standing(1 - game.turn)});
        if (bag > 0 && !game.board.is_empty()) try_racks(game, random);
        game.apply(player_.choose(game));
    }
    for (const Turn& turn : turns) {
        const double gain =
            double(game.scores[turn.seat] - game.scores[1 - turn.seat]) * kPoint - turn.lead;
        gain_[turn.bag].add(gain);
        squared_gain_[turn.bag].add(gain * gain);
    }
}

void Trainer::try_racks(const Game& game, Random& random) {
    const Rules& rules = game.board.rules();
    // From the whole set: drawn from what this game has left, racks would resemble one another.
    std::vector<Tile> pool = rules.tiles;
    if (pool.size() < kRackSize) return;
    std::array<Rack, kRacksPerBoard> racks;
    std::array<double, kRacksPerBoard> equities;
    double total = 0;
    for (int i = 0; i < kRacksPerBoard; ++i) {
        for (int drawn = 0; drawn < kRackSize; ++drawn) {
            const int from = rules.random_tiles ? 0 : drawn;
            std::swap(pool[drawn], pool[from + random.below(pool.size() - from)]);
            racks[i].add(pool[drawn]);
        }
        equities[i] = player_.best(game.board, racks[i], {int(game.bag.size()), 2, 0}, 1)[0].equity;
        total += equities[i];
    }
    for (int i = 0; i < kRacksPerBoard; ++i) {
        const double credit = equities[i] - (total - equities[i]) / (kRacksPerBoard - 1);
        for (int group : parent_.groups().numbers(racks[i])) credit_[group].add(credit);
    }
}

// Extends the group in every way to `size` tiles, and weighs each result: what its mean credit
// has beyond the weights of the smaller groups within it.
void Trainer::fit_groups(Rack& group, int size, Strategy::Table& table) const {
    if (group.size < size) {
        const int kinds = parent_.groups().kinds();
        for (Tile tile = group.size ? group.tiles[group.size - 1] : 0; tile < kinds; ++tile) {
            group.tiles[group.size++] = tile;
            fit_groups(group, size, table);
            --group.size;
        }
        return;
    }
    const BySubrack numbers = parent_.groups().numbers(group);
    const Tally& tally = credit_[numbers[group.whole()]];
    int explained = 0;
    for (Subrack part = 1; part < group.whole(); ++part) explained += table[numbers[part]];
    const double weight = (tally.sum - explained * tally.count) / (tally.count + kDoubt[size]);
    table[numbers[group.whole()]] = to_entry(std::round(weight / kStep[size]) * kStep[size]);
}

Strategy::Table Trainer::table() const {
    const Groups& groups = parent_.groups();
    Strategy::Table table(Strategy::table_size(groups));
    Rack group;
    for (int size = 1; size <= kMaxLeave; ++size) fit_groups(group, size, table);

    constexpr double kEnoughTurns = 200;  // A rarer size of bag takes the figures of the one below.
    double mean = 0, deviation = 0;
    for (int bag = 0; bag < Strategy::kBagSizes; ++bag) {
        if (const double turns = gain_[bag].count; turns >= kEnoughTurns) {
            mean = gain_[bag].sum / turns;
            deviation = std::sqrt(std::max(squared_gain_[bag].sum / turns - mean * mean, 0.0));
        }
        table[Strategy::tempo_at(groups, bag)] = to_entry(mean);
        table[Strategy::deviation_at(groups, bag)] = to_entry(deviation);
    }
    return table;
}

}  // namespace crossword
