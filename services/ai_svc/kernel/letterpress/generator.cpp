#include "generator.hpp"

#include <limits>

#include "lead.hpp"

namespace letterhall::letterpress {
namespace {

constexpr float kShunned = -50;

// Sorts the best `size` to the front and drops the rest. Ties go to the richer word.
template <class T>
void keep_best(std::vector<T>& moves, std::size_t size, bool sorted) {
    const auto better = [](const T& a, const T& b) {
        if (a.value != b.value) return a.value > b.value;
        return std::pair(a.move.word, a.move.used) < std::pair(b.move.word, b.move.used);
    };
    if (moves.size() > size) {
        std::nth_element(moves.begin(), moves.begin() + (size - 1), moves.end(), better);
        moves.resize(size);
    }
    if (sorted) std::sort(moves.begin(), moves.end(), better);
}

// A set of tile sets that may forget: a repeat that slips through only costs time.
class Recent {
public:
    explicit Recent(int expected) {
        while ((1 << bits_) < 8 * expected) ++bits_;
        slots_.assign(bit(bits_), ~Tiles{0} - 1);
    }
    bool has(Tiles key) const { return slots_[slot(key)] == key; }
    void add(Tiles key) { slots_[slot(key)] = key; }

private:
    std::size_t slot(Tiles key) const { return (key * 0x9e3779b97f4a7c15) >> (64 - bits_); }
    int bits_ = 4;
    std::vector<Tiles> slots_;
};

}  // namespace

std::optional<Move> largest_lead(const Deal& deal, const State& state, const WordSet& words,
                                 Tiles required) {
    const LeadFinder finder(deal, state, required);
    int best = kPass, best_lead = std::numeric_limits<int>::min();
    deal.find_covering(required, words, [&](int word) {
        if (const int lead = finder.lead(word); lead > best_lead) best = word, best_lead = lead;
        return false;
    });
    if (best == kPass) return std::nullopt;
    return Move{best, finder.place(best)};
}

State Generator::settle(const State& state, bool widest) {
    if (state.is_over()) return state;
    State settled = state;
    int to_beat = 0;
    if (const State passed = state.after_pass(); passed.is_over() && passed.lead(state.mover) > 0) {
        if (!widest) return passed;
        settled = passed;
        to_beat = passed.lead(state.mover);
    }
    // With fixed rounds only the last turn ends the game, and then every word does.
    if (state.has_fixed_rounds() && !(widest && state.turns_left == 1)) return settled;

    const Tiles required = state.has_fixed_rounds() ? 0 : state.neutral;
    std::optional<LeadFinder> finder;
    deal_.find_covering(required, vocabulary_.at_root(), [&](int word) {
        end_in_sight_ = true;
        if (!finder) finder.emplace(deal_, state, required);
        const int lead = finder->lead(word);
        if (lead <= to_beat || !vocabulary_.line_allows(word)) return false;
        settled = state.after(finder->place(word), deal_);
        to_beat = lead;
        return !widest;
    });
    return settled;
}

Candidate Generator::assess(const State& state, Move move) {
    const Vocabulary::Playing playing(vocabulary_, move);
    const State next = settle(state.after(move.used, deal_));
    return {move, evaluate_(next, state.mover), next};
}

// What a tile adds alone and what it adds last, averaged: blocking takes several tiles at once.
PerTile<float> Generator::price_tiles(const State& state, Tiles takeable) const {
    const auto worth = [&](Tiles taken) {
        State next = state.after_word(taken);
        next.idle_turns = 0;
        return evaluate_.estimate(next, state.mover);
    };
    const Tiles stealable = takeable & ~state.neutral;
    const float nothing = worth(0), everything = worth(stealable);
    PerTile<float> prices{};
    for (int tile : Each{takeable}) {
        const float change = worth(stealable ^ bit(tile)) - everything;
        prices[tile] = (worth(bit(tile)) - nothing + (stealable & bit(tile) ? -change : change)) / 2;
    }
    return prices;
}

std::vector<Generator::Rated> Generator::shortlist(const WordSet& words,
                                                   const PerTile<float>& prices, Breadth breadth) {
    const PerTile<int> tile_for = deal_.dearest_first(prices);
    PerTile<float> price_at{};
    Tiles priced = 0;
    for (int place : Each{deal_.all()}) {
        price_at[place] = prices[tile_for[place]];
        if (price_at[place] != 0) priced |= bit(place);
    }
    price_of_.fill(price_at, deal_.tile_count());

    const std::size_t size = breadth.shortlisted;
    std::vector<Rated> best;
    best.reserve(2 * size);
    Recent seen(breadth.shortlisted);
    float bar = -std::numeric_limits<float>::infinity();
    for (int word = 0, end = std::min(breadth.scanned, deal_.word_count()); word < end; ++word) {
        const Tiles key = deal_.form(word) & priced;
        const float price = price_of_(key);
        if (price <= bar || seen.has(key)) continue;
        if (!words.has(word) || !vocabulary_.line_allows(word)) continue;
        seen.add(key);
        best.push_back({{word, 0}, price});
        if (best.size() == 2 * size) {
            keep_best(best, size, false);
            bar = best.back().value;
        }
    }
    keep_best(best, size, false);
    for (Rated& rated : best)
        for (int place : Each{deal_.form(rated.move.word)}) rated.move.used |= bit(tile_for[place]);
    return best;
}

// Moves single letters to other tiles that show them, wherever that helps.
void Generator::improve(Rated& rated, const State& state, Tiles takeable, Appetite appetite) const {
    for (int from : Each{rated.move.used}) {
        Tiles targets = deal_.alike(from) & ~rated.move.used;
        if (!(takeable & bit(from))) targets &= takeable;
        if (appetite == Appetite::shy && !(state.neutral & bit(from))) targets &= ~state.neutral;
        const Tiles others = rated.move.used & ~bit(from);
        for (int to : Each{targets}) {
            const Tiles used = others | bit(to);
            const float value = evaluate_(state.after_word(used & takeable), state.mover);
            if (value > rated.value) rated = {{rated.move.word, used}, value};
        }
    }
}

std::vector<Candidate> Generator::generate(const State& state, const WordSet& words,
                                           Breadth breadth) {
    const Tiles takeable = state.takeable(deal_);
    PerTile<float> prices = price_tiles(state, takeable);
    std::vector<Candidate> found;
    std::vector<Tiles> captures;
    end_in_sight_ = false;

    for (Appetite appetite : {Appetite::bold, Appetite::shy}) {
        std::vector<Rated> moves = shortlist(words, prices, breadth);
        for (Rated& rated : moves)
            rated.value = evaluate_(state.after_word(rated.move.used & takeable), state.mover);
        keep_best(moves, moves.size(), true);
        const std::size_t polished = std::min<std::size_t>(moves.size(), 2 * breadth.kept + 4);
        for (std::size_t i = 0; i < polished; ++i) improve(moves[i], state, takeable, appetite);
        keep_best(moves, moves.size(), true);

        int safe = 0;
        for (const Rated& rated : moves) {
            const Tiles taken = rated.move.used & takeable;
            if (std::find(captures.begin(), captures.end(), taken) != captures.end()) continue;
            captures.push_back(taken);
            found.push_back(assess(state, rated.move));
            if (found.back().value > -kWin / 2 && ++safe == breadth.kept) break;
        }
        if (!end_in_sight_ && safe > 0) break;
        for (int tile : Each{state.neutral}) prices[tile] = kShunned;
    }

    keep_best(found, breadth.kept, true);
    if (found.empty() || found.front().value < -kWin / 2) {
        found.push_back(assess(state, Move{}));
        keep_best(found, breadth.kept, true);
    }
    return found;
}

}  // namespace letterhall::letterpress
