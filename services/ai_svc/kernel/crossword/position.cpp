#include "position.hpp"

#include <numeric>

namespace crossword {
namespace {

// In points: how far off a narrow endgame search tends to be, and a mere play-out.
constexpr double kSearchError = 6, kPlayOutError = 13;
// What perfect play gains on a play-out, for the player who is first to move in it.
constexpr int kPlayOutShortfall = 5;

}  // namespace

int Position::hidden_tiles() const {
    return std::accumulate(rival_rack_sizes.begin(), rival_rack_sizes.end(), bag);
}

Outlook Position::outlook() const {
    const Rules& rules = board.rules();
    const std::vector<Tile>& pool = unseen.empty() ? rules.tiles : unseen;
    int total = 0;
    for (Tile tile : pool) total += rules.value[tile];
    return {bag, seats(), total * (hidden_tiles() - bag) / int(pool.size())};
}

std::vector<Move> Position::plays() const {
    std::vector<Move> plays;
    plays.reserve(2048);
    const Hand hand(own_board.lexicon(), own_board.rules(), rack, rack.whole());
    list_plays(own_board, hand, own_board.anchors(), plays);
    return plays;
}

Game Position::sample(std::uint64_t seed, int number, const Rack& kept) const {
    require(kept.size < rival_rack_sizes.back(), "a rival cannot have kept a whole rack");
    Game game{board, seats(), stall, Random(scramble(seed) + number)};
    std::vector<Tile>& hidden = game.bag = unseen;
    if (unseen.empty()) {
        const std::vector<Tile>& odds = board.rules().tiles;
        hidden.resize(hidden_tiles() - kept.size);
        for (Tile& tile : hidden) tile = odds[game.random.below(odds.size())];
    } else {
        for (int i = 0; i < kept.size; ++i) {
            const auto tile = std::find(hidden.begin(), hidden.end(), kept.tiles[i]);
            require(tile != hidden.end(), "a rival can have kept only unseen tiles");
            hidden.erase(tile);
        }
        const int count = hidden.size();
        // One shuffle serves `count` deals, rotated so that each tile comes to each place once.
        // That evens out luck. One tile in the bag is each unseen tile in its order.
        const bool in_order = bag == 1 && count <= kRackSize + 1;
        if (!in_order) Random(~seed + number / count).shuffle(hidden);
        int stride = in_order ? 1 : kRackSize;
        while (std::gcd(stride, count) != 1) ++stride;
        std::rotate(hidden.begin(), hidden.begin() + number % count * stride % count, hidden.end());
        hidden.resize(hidden_tiles() -
                      kept.size);  // The rest lie on the racks of players who have left.
    }
    game.racks[0] = rack;
    game.racks[seats() - 1] = kept;
    std::copy(scores.begin(), scores.end(), game.scores.begin());
    for (int seat = 1; seat < seats(); ++seat) {
        while (game.racks[seat].size < rival_rack_sizes[seat - 1]) {
            game.racks[seat].add(hidden.back());
            hidden.pop_back();
        }
    }
    return game;
}

Outcome Simulator::trial(const Game& deal, const Choice& choice) {
    Game game = deal;
    changed_ = {};
    make(game, choice);
    for (int ply = 0; !game.over && (ply < plies_ || game.bag.empty()); ++ply) {
        if (game.bag.empty() && game.seats == 2) return judge_endgame(game);
        reply(game);
    }
    return judge(game);
}

void Simulator::make(Game& game, const Choice& choice) {
    changed_ |= game.board.reach(choice.move);
    game.apply(choice);
}

Outcome Simulator::judge_endgame(Game& game) {
    const int mover = game.turn;
    const bool plays_out = endgame_width_ == 1;
    if (plays_out) {
        while (!game.over) reply(game);
        game.scores[mover] += kPlayOutShortfall;
    } else {
        const Endgame endgame{game.board, game.racks[mover], game.racks[1 - mover],
                              game.stall.pass_ends()};
        game.scores[mover] += solver_.estimate(endgame, endgame_width_, clock_);
    }
    const double lead = game.scores[0] - game.scores[1];
    return {1 / (1 + logistic_odds_against(lead, plays_out ? kPlayOutError : kSearchError)), lead};
}

Outcome Simulator::judge(const Game& game) const {
    const Strategy& strategy = position_.strategy;
    const int bag = game.bag.size();
    const auto prospects = [&](int seat) {
        if (game.over) return double(game.scores[seat]) * kPoint;
        // Moving later forgoes a share of a turn: with two players, the tempo.
        const int wait = (seat - game.turn + game.seats) % game.seats;
        return double(game.scores[seat]) * kPoint + game.kept_worth[seat] -
               2.0 * strategy.tempo(bag) * wait / game.seats;
    };
    double odds_against = 0, least_lead = std::numeric_limits<double>::infinity();
    for (int seat = 1; seat < game.seats; ++seat) {
        const double lead = prospects(0) - prospects(seat);
        odds_against +=
            game.over ? logistic_odds_against(lead, 1) : strategy.odds_against(lead, bag);
        least_lead = std::min(least_lead, lead);
    }
    return {1 / (1 + odds_against), least_lead / kPoint};
}

}  // namespace crossword
