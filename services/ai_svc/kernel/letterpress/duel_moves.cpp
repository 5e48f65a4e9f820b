#include "duel_moves.hpp"

#include <cmath>
#include <cstring>

#include "evaluation.hpp"

namespace letterhall::letterpress {
namespace {

constexpr int kKnownBits = 12;
constexpr std::size_t kMostFinishers = 1 << 19;
// The prices of the tiles worth having add up to this, so that a word's cost fits a byte.
constexpr float kAllPrices = 230;
constexpr Tiles kNoKey = ~Tiles{0};
constexpr int kShunned = -70;
constexpr int kLooksForEachShortlisted = 12;
// Losing on the next turn is better than losing on this one: the rival may not see the win.
constexpr float kHandedOver = 1 - kWin;

bool loses(const DuelMove& move) { return move.value <= kHandedOver; }

void sort_best_first(std::vector<DuelMove>& moves) {
    std::sort(moves.begin(), moves.end(), [](const DuelMove& a, const DuelMove& b) {
        return a.value != b.value ? a.value > b.value : a.word < b.word;
    });
}

// Whether `more` is `tiles`, perhaps with some of `extras`.
bool includes(Tiles more, Tiles tiles, Tiles extras) { return (more & (tiles | ~extras)) == tiles; }

// How many of `sets` include `tiles` in that way. Their number is a multiple of 8.
int count_including(const std::vector<Tiles>& sets, Tiles tiles, Tiles extras) {
    Sets4 found{};
    for (std::size_t at = 0; at < sets.size(); at += 8)
        for (int half : {0, 4}) {
            Sets4 more;
            std::memcpy(&more, &sets[at + half], sizeof more);
            found -= reinterpret_cast<Sets4>((more & (tiles | ~extras)) == tiles);
        }
    return static_cast<int>(found[0] + found[1] + found[2] + found[3]);
}

}  // namespace

DuelMoves::DuelMoves(const Network& network, const Vocabulary& vocabulary, const WordSet& own)
    : network_(network), deal_(network.deal()), vocabulary_(vocabulary), own_(own),
      costs_(deal_, network.uses_avx2()), known_finishers_(1 << kKnownBits) {}

const std::vector<DuelMove>& DuelMoves::generate(const Duel& duel, const Width& width) {
    run(network_.uses_avx2(), [&] { fill(duel, width); });
    return kept_;
}

void DuelMoves::fill(const Duel& duel, const Width& width) {
    const Tiles stealable = duel.rival & ~deal_.blocked(duel.rival);
    const Tiles takeable = stealable | duel.neutral;
    // Until a move is assessed, the end of the game is taken to be as near as it is now.
    const Finish typical{finishers_of(duel.neutral).size, -5, 3};
    network_.weigh(network_.game_inputs(duel.after_word(0), typical), rough_game_[0]);
    network_.weigh(network_.game_inputs(duel.after_word(lowest(duel.neutral)), typical), rough_game_[1]);
    PerTile<int> prices{};
    price_tiles(duel, stealable, prices);

    kept_.clear();
    // A shy player takes a neutral tile only when the word leaves no choice.
    for (bool is_shy : {false, true}) {
        shortlist(duel, takeable, prices, width);
        sort_best_first(pool_);
        const int polished = std::min<int>(pool_.size(), width.polished);
        for (int i = 0; i < polished; ++i) polish(duel, takeable, pool_[i], is_shy);
        sort_best_first(pool_);
        if (!keep_best(duel, width)) break;
        for (int tile : Each{duel.neutral}) prices[tile] = kShunned;
    }
    sort_best_first(kept_);
    while (kept_.size() > 1 && (static_cast<int>(kept_.size()) > width.kept || loses(kept_.back())))
        kept_.pop_back();

    const bool is_stuck = kept_.empty() || loses(kept_.front());
    if (!is_stuck && !width.passes) return;
    DuelMove pass{kPass, 0, 0};
    pass.value = assess(duel, pass, width);
    if (!is_stuck && !loses(pass)) kept_.push_back(pass);
    if (is_stuck && (kept_.empty() || pass.value > kept_.front().value)) kept_.assign(1, pass);
}

float DuelMoves::rough_value(const Duel& duel, Tiles taken) const {
    return -network_(duel.rival & ~taken, duel.mover | taken, rough_game_[(taken & duel.neutral) != 0]);
}

// What a tile adds alone and what it adds last, together: blocking takes several tiles at once.
void DuelMoves::price_tiles(const Duel& duel, Tiles stealable, PerTile<int>& prices) const {
    const auto worth = [&](Tiles taken) {
        return -network_(duel.rival & ~taken, duel.mover | taken, rough_game_[1]);
    };
    const float nothing = worth(0), everything = worth(stealable);
    PerTile<float> gains;
    float total = 0.01f;
    for (int tile : Each{stealable | duel.neutral}) {
        const float change = worth(stealable ^ bit(tile)) - everything;
        gains[tile] = worth(bit(tile)) - nothing + (stealable & bit(tile) ? -change : change);
        total += std::abs(gains[tile]);
    }
    for (int tile : Each{stealable | duel.neutral}) {
        prices[tile] = static_cast<int>(gains[tile] * kAllPrices / total);
        if (stealable & bit(tile)) prices[tile] = std::max(prices[tile], 1);
    }
}

void DuelMoves::shortlist(const Duel& duel, Tiles takeable, const PerTile<int>& prices,
                          const Width& width) {
    const PerTile<int> tile_for = deal_.dearest_first(prices);
    PerTile<int> gains{};
    Tiles taking = 0, stealing = 0;
    for (int place : Each{deal_.all()}) {
        gains[place] = prices[tile_for[place]];
        taking |= (takeable >> tile_for[place] & 1) << place;
        stealing |= (duel.rival >> tile_for[place] & 1) << place;
    }

    pool_.clear();
    keys_.clear();
    int looks = kLooksForEachShortlisted * width.shortlisted;
    const auto consider = [&](int word) {
        if (word >= deal_.word_count()) return false;
        const Tiles key = deal_.form(word) & taking;
        if (count_including(keys_, key, stealing) >= width.alike) return --looks == 0;
        if (!is_playable(word, line.size())) return false;
        if (pool_.size() == keys_.size()) keys_.resize(keys_.size() + 8, kNoKey);
        keys_[pool_.size()] = key;
        pool_.push_back({word, 0, 0});
        return static_cast<int>(pool_.size()) == width.shortlisted;
    };
    for (int low = costs_.set(gains, width.scanned), span = 8; low <= WordCosts::kHighest;
         low += span + 1, span += span / 2)
        if (costs_.find(low, std::min(low + span, WordCosts::kHighest), consider)) break;

    for (std::size_t i = 0; i < pool_.size(); ++i)
        for (int place : Each{keys_[i]}) pool_[i].taken |= bit(tile_for[place]);
    for (DuelMove& move : pool_) move.value = rough_value(duel, move.taken);
}

// Adds the placements that move one letter to another tile, going on from any that is better.
void DuelMoves::polish(const Duel& duel, Tiles takeable, DuelMove move, bool is_shy) {
    const Tiles form = deal_.form(move.word);
    const auto attempt = [&](Tiles taken) {
        pool_.push_back({move.word, taken, rough_value(duel, taken)});
        if (pool_.back().value > move.value) move = pool_.back();
    };
    for (int from : Each{move.taken}) {
        const Tiles twins = deal_.alike(from), others = move.taken & ~bit(from);
        const Tiles open = is_shy && !(duel.neutral & bit(from)) ? takeable & ~duel.neutral : takeable;
        for (int to : Each{twins & open & ~move.taken}) attempt(others | bit(to));
        const bool can_spare = count(form & twins) <= count(twins & (others | ~takeable));
        if (can_spare && (duel.neutral & bit(from))) attempt(others);
    }
}

// Moves the best of the pool to those kept, and says whether shy moves should be tried as well.
bool DuelMoves::keep_best(const Duel& duel, const Width& width) {
    int safe = 0, fatal = 0;
    bool any_idle = false;
    for (const DuelMove& move : pool_) {
        int better = 0;
        for (const DuelMove& other : kept_)
            if (includes(other.taken, move.taken, duel.rival))
                better += other.word == move.word ? width.alike : 1;
        if (better >= width.alike) continue;
        kept_.push_back({move.word, move.taken, assess(duel, move, width)});
        if (loses(kept_.back())) {
            if (++fatal == 2 * width.kept) break;
            continue;
        }
        any_idle |= !(move.taken & duel.neutral);
        if (++safe == width.kept) break;
    }
    return fatal > 0 && (!any_idle || safe < width.kept);
}

float DuelMoves::assess(const Duel& duel, const DuelMove& move, const Width& width) {
    const Duel next = duel.after(move.word, move.taken);
    if (next.is_over()) return next.lead() == 0 ? 0 : next.lead() < 0 ? kWin : -kWin;
    if (next.after_pass().is_over() && next.lead() > 0) return kHandedOver;
    line.push_back(move.word);
    const Finish end = finish(next, width.finishers);
    const bool hands_over = end.lead > 0 || wins_the_last_turn(next);
    line.pop_back();
    if (hands_over) return kHandedOver;
    Network::Sums game;
    network_.weigh(network_.game_inputs(next, end), game);
    return std::clamp(-network_(next.mover, next.rival, game), -kWin / 4, kWin / 4);
}

// It stops at a win for the mover, since nothing else matters then.
Finish DuelMoves::finish(const Duel& duel, int finishers) {
    const Finishers& known = finishers_of(duel.neutral);
    if (!known.size) return {};
    const auto reach = [&](Tiles owned) {
        return deal_.canonical(duel.neutral | (owned & ~deal_.blocked(owned)));
    };
    const Tiles movers = reach(duel.rival), rivals = reach(duel.mover);
    // A stolen tile counts twice, and a neutral one once.
    const int lead = duel.lead() - count(duel.neutral), threat = -duel.lead() - count(duel.neutral);
    int most = 0, rivals_most = 0;
    const Finisher* word = &finishers_[known.start];
    for (const Finisher* end = word + std::min(known.size, finishers); word != end; ++word) {
        const int taken = count(word->form & movers), by_rival = count(word->form & rivals);
        if (taken <= most && by_rival <= rivals_most) continue;
        if (taken > most && is_playable(word->word, line.size())) most = taken;
        if (lead + 2 * most > 0 && most) break;
        if (by_rival > rivals_most && is_playable(word->word, line.size() + 1)) rivals_most = by_rival;
    }
    if (!most) return {};
    return {known.size, lead + 2 * most, threat + 2 * rivals_most};
}

// Whether the mover has a word that brings on the stalemate while ahead.
bool DuelMoves::wins_the_last_turn(const Duel& duel) const {
    if (duel.idle_turns + 1 < duel.idle_limit) return false;
    const Tiles owned = deal_.canonical(duel.mover | duel.rival);
    const Tiles stealable = deal_.canonical(duel.rival & ~deal_.blocked(duel.rival));
    if (duel.lead() + 2 * count(stealable) <= 0) return false;
    for (int word = 0; word < deal_.word_count(); ++word) {
        const Tiles form = deal_.form(word);
        const bool wins = duel.lead() + 2 * count(form & stealable) > 0;
        if (wins && !(form & ~owned) && is_playable(word, line.size())) return true;
    }
    return false;
}

const DuelMoves::Finishers& DuelMoves::finishers_of(Tiles neutral) {
    Finishers& known = known_finishers_[(neutral * 0x9e3779b97f4a7c15) >> (64 - kKnownBits)];
    if (known.neutral == neutral) return known;
    if (finishers_.size() > kMostFinishers) {
        finishers_.clear();
        std::fill(known_finishers_.begin(), known_finishers_.end(), Finishers{});
    }
    known = {neutral, static_cast<int>(finishers_.size()), 0};
    deal_.find_covering(neutral, vocabulary_.at_root(), [&](int word) {
        finishers_.push_back({deal_.form(word), word});
        ++known.size;
        return false;
    });
    return known;
}

bool DuelMoves::is_playable(int word, std::size_t ply) const {
    if (!(ply % 2 ? vocabulary_.at_root() : own_).has(word)) return false;
    return std::none_of(line.begin(), line.end(), [&](int earlier) {
        return earlier != kPass && vocabulary_.rules_out(earlier, word);
    });
}

}  // namespace letterhall::letterpress
