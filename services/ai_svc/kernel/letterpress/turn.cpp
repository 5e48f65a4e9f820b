#include "turn.hpp"

#include <functional>
#include <limits>
#include <stdexcept>

#include "duel_tree.hpp"

namespace letterhall::letterpress {
namespace {

constexpr float kInfinity = std::numeric_limits<float>::infinity();
constexpr int kMaxCount = 1'000'000;
constexpr int kMaxDepth = 64;
constexpr int kMaxBreadth = 100'000;

void require(bool condition, const char* message) {
    if (!condition) throw std::invalid_argument(message);
}

bool is_count(int number) { return number >= 0 && number <= kMaxCount; }

void check(Breadth breadth) {
    require(breadth.kept > 0 && breadth.kept <= kMaxBreadth && breadth.shortlisted > 0 &&
                breadth.shortlisted <= kMaxBreadth && breadth.scanned >= 0,
            "the search's breadth is out of range");
}

// The mover becomes seat 0.
State read_state(const Deal& deal, const Setup& setup) {
    const std::vector<int>& order = setup.order;
    require(order.size() >= 2 && order.size() <= kMaxSeats, "a game has 2 to 6 players");
    require(setup.taken.size() == order.size(), "each player has one score");
    require(std::all_of(setup.taken.begin(), setup.taken.end(), is_count) && is_count(setup.passes) &&
                is_count(setup.idle_turns) && is_count(setup.idle_limit) && setup.idle_limit > 0 &&
                is_count(setup.turns_left.value_or(0)),
            "a count is out of range");

    State state;
    state.seats = static_cast<int>(order.size());
    state.passes = setup.passes;
    state.idle_turns = setup.idle_turns;
    state.idle_limit = setup.idle_limit;
    state.turns_left = setup.turns_left.value_or(-1);
    if (state.has_fixed_rounds()) std::copy(setup.taken.begin(), setup.taken.end(), state.taken.begin());
    for (int tile : Each{deal.all()}) {
        const std::size_t row = deal.cell(tile).first, column = deal.cell(tile).second;
        require(row < setup.owners.size() && column < setup.owners[row].size(),
                "the owners do not cover the board");
        const char owner = setup.owners[row][column];
        require(owner == '.' || (owner >= '0' && owner < '0' + kMaxSeats),
                "a tile's owner is . or a seat from 0 to 5");
        const auto seat = std::find(order.begin(), order.end(), owner - '0');
        if (owner == '.') state.neutral |= bit(tile);
        else if (seat == order.end()) state.abandoned |= bit(tile);
        else state.owned[seat - order.begin()] |= bit(tile);
    }
    return state;
}

std::vector<std::string> checked(std::vector<std::string> played) {
    for (const std::string& word : played)
        require(word.size() <= kMaxTiles && std::all_of(word.begin(), word.end(), is_upper_code),
                "a played word is up to 64 letters of the alphabet");
    return played;
}

void sort_best_first(std::vector<Play>& plays) {
    std::stable_sort(plays.begin(), plays.end(),
                     [](const Play& a, const Play& b) { return a.value > b.value; });
}

}  // namespace

Turn::Turn(std::shared_ptr<const Deal> deal, const Setup& setup, const std::vector<float>& weights)
    : deal_(std::move(deal)), root_(read_state(*deal_, setup)),
      vocabulary_(*deal_, setup.repeats, checked(deal_->alphabet().encode(setup.played))),
      choices_(vocabulary_.at_root()), evaluate_(*deal_, weights), generator_(*deal_, evaluate_, vocabulary_) {
    choices_.remove(deal_->offensive_words());
}

int Turn::word_count() const {
    int words = 0;
    for (std::uint64_t chunk : vocabulary_.at_root().chunks) words += count(chunk);
    return words;
}

int Turn::best_lead() const {
    State in_tiles = root_;
    in_tiles.turns_left = -1;
    const Move best = largest_lead(*deal_, in_tiles, vocabulary_.at_root(), 0).value_or(Move{});
    return in_tiles.after(best.used, *deal_).lead(0);
}

std::vector<std::vector<float>> Turn::features() const {
    std::vector<std::vector<float>> by_seat;
    for (int seat = 0; seat < root_.seats; ++seat) by_seat.push_back(evaluate_.features(root_, seat));
    return by_seat;
}

std::vector<std::string> Turn::choices() const {
    std::vector<std::string> words;
    choices_.for_each([&](int word) {
        words.push_back(deal_->alphabet().decode(std::string(deal_->text(word))));
    });
    return words;
}

void Turn::restrict_to(std::vector<std::string> words) {
    words = deal_->alphabet().encode(std::move(words));
    std::sort(words.begin(), words.end());
    choices_.for_each([&](int word) {
        if (!std::binary_search(words.begin(), words.end(), deal_->text(word))) choices_.remove(word);
    });
}

std::optional<Play> Turn::greedy() {
    const auto best = largest_lead(*deal_, root_, choices_, 0);
    if (!best) return std::nullopt;
    const int lead = root_.after(best->used, *deal_).lead(0);
    const auto finish = largest_lead(*deal_, root_, choices_, root_.neutral);
    const bool wins = finish && lead > 0 && root_.after(finish->used, *deal_).lead(0) == lead;
    return spell(generator_.assess(root_, wins ? *finish : *best));
}

std::optional<Play> Turn::win() {
    const Tiles required = root_.has_fixed_rounds() ? 0 : root_.neutral;
    for (const Move move : {largest_lead(*deal_, root_, choices_, required).value_or(Move{}), Move{}}) {
        const State next = root_.after(move.used, *deal_);
        if (next.is_over() && next.lead(0) > 0) return spell(generator_.assess(root_, move));
    }
    return std::nullopt;
}

std::optional<Play> Turn::finish() {
    const auto move = largest_lead(*deal_, root_, choices_, root_.neutral);
    if (!move) return std::nullopt;
    return spell(generator_.assess(root_, *move));
}

std::vector<Play> Turn::candidates(int shortlisted, int kept) {
    const Breadth breadth{deal_->word_count(), shortlisted, kept};
    check(breadth);
    std::vector<Candidate> found = generator_.generate(root_, choices_, breadth);
    // Prices know nothing of how a game ends, so make sure of the moves that end it best.
    for (Tiles required : {root_.neutral, Tiles{0}}) {
        const auto move = largest_lead(*deal_, root_, choices_, required);
        if (!move) continue;
        const Candidate extra = generator_.assess(root_, *move);
        const auto is_same = [&](const Candidate& other) { return other.next.owned == extra.next.owned; };
        if (std::none_of(found.begin(), found.end(), is_same)) found.push_back(extra);
    }
    std::vector<Play> plays;
    for (const Candidate& candidate : found) plays.push_back(spell(candidate));
    sort_best_first(plays);
    if (plays.size() > static_cast<std::size_t>(kept)) plays.resize(kept);
    return plays;
}

Play Turn::play_at(const std::vector<Cell>& cells) {
    const Tiles used = tiles_at(cells);
    const std::string codes = codes_at(cells);
    Play play{deal_->alphabet().decode(codes), cells, 0};
    const Vocabulary::Playing playing(vocabulary_, codes);
    play.value = evaluate_(generator_.settle(root_.after(used, *deal_)), 0);
    return play;
}

std::vector<Play> Turn::search(const std::vector<Play>& plays, const Effort& effort, int exact,
                               double cpu_seconds, double wall_seconds) {
    require(effort.depth >= 1 && effort.depth <= kMaxDepth && exact > 0, "the depth is out of range");
    check(effort.own);
    check(effort.replies);
    Stopwatch stopwatch(cpu_seconds, wall_seconds);
    std::vector<Play> searched;
    std::vector<float> values;  // in descending order
    try {
        for (Play play : plays) {
            const float bar = values.size() < static_cast<std::size_t>(exact) ? -kInfinity : values[exact - 1];
            const Tiles used = tiles_at(play.cells);
            const std::string codes = codes_at(play.cells);
            const Vocabulary::Playing playing(vocabulary_, codes);
            const State next = generator_.settle(root_.after(used, *deal_), effort.by_margin);
            const float value = alpha_beta(next, effort.depth - 1, bar, kInfinity, effort, stopwatch);
            values.insert(std::upper_bound(values.begin(), values.end(), value, std::greater<>()), value);
            searched.push_back({play.word, play.cells, value});
        }
    } catch (const OutOfTime&) {
        // The plays that were searched to the end still count.
    }
    sort_best_first(searched);
    return searched;
}

// With three or more players each rival picks among the moves that suit it best, and of those
// the one that suits the searching player least.
float Turn::alpha_beta(const State& state, int depth, float alpha, float beta, const Effort& effort,
                       Stopwatch& stopwatch) {
    if (effort.by_margin && state.is_over()) return Evaluation::final_standing(state, 0);
    if (depth == 0 || state.is_over()) return evaluate_(state, 0);
    if (stopwatch.expired()) throw OutOfTime{};

    const bool own_turn = state.mover == 0;
    Breadth breadth = own_turn ? effort.own : effort.replies;
    if (depth == 1) breadth.kept = 1;
    const WordSet& words = own_turn ? choices_ : vocabulary_.at_root();
    float best = own_turn ? -kInfinity : kInfinity;
    for (const Candidate& candidate : generator_.generate(state, words, breadth)) {
        const Vocabulary::Playing playing(vocabulary_, candidate.move);
        const State next = effort.by_margin && candidate.next.is_over()
                               ? generator_.settle(state.after(candidate.move.used, *deal_), true)
                               : candidate.next;
        const float value = alpha_beta(next, depth - 1, alpha, beta, effort, stopwatch);
        if (own_turn) alpha = std::max(alpha, best = std::max(best, value));
        else beta = std::min(beta, best = std::min(best, value));
        if (alpha >= beta) break;
    }
    return best;
}

std::vector<Play> Turn::search_duel(const Network& network, int visits, int kept, float rashness,
                                    double cpu_seconds, double wall_seconds) {
    require(visits >= 0 && kept > 0, "the search's size is out of range");
    require(rashness >= 0 && rashness <= 1, "the rashness is out of range");
    const Stopwatch stopwatch(cpu_seconds, wall_seconds);
    DuelMoves moves(network, vocabulary_, choices_);
    DuelTree tree(moves, duel_for(network), visits, rashness);
    tree.grow(stopwatch, std::min(cpu_seconds, wall_seconds));

    std::vector<Play> plays;
    for (const DuelMove& move : tree.best_first()) {
        if (static_cast<int>(plays.size()) == kept) break;
        // The letters that take nothing go on tiles that cannot be taken.
        Tiles used = move.taken;
        for (int tile : Each{move.word == kPass ? 0 : deal_->all() & ~root_.takeable(*deal_)})
            if (count(used & deal_->alike(tile)) < count(deal_->form(move.word) & deal_->alike(tile)))
                used |= bit(tile);
        plays.push_back(spell({{move.word, used}, move.value, {}}));
    }
    return plays;
}

std::pair<std::vector<Network::TileInputs>, Network::GameInputs> Turn::inputs(
    const Network& network) const {
    const Duel duel = duel_for(network);
    const Finish finish = DuelMoves(network, vocabulary_, choices_).finish(duel, deal_->word_count());
    return {network.tile_inputs(duel), network.game_inputs(duel, finish)};
}

Duel Turn::duel_for(const Network& network) const {
    require(is_duel(), "the position is not a duel in play");
    require(&network.deal() == deal_.get(), "the network is for another deal");
    return Duel::of(root_);
}

Play Turn::spell(const Candidate& candidate) const {
    Play play{"", {}, candidate.value};
    if (candidate.move.word == kPass) return play;
    const std::string_view codes = deal_->text(candidate.move.word);
    play.word = deal_->alphabet().decode(std::string(codes));
    Tiles left = candidate.move.used;
    for (char letter : codes) {
        const int tile = first(left & deal_->showing(letter));
        play.cells.push_back(deal_->cell(tile));
        left &= ~bit(tile);
    }
    return play;
}

std::string Turn::codes_at(const std::vector<Cell>& cells) const {
    std::string codes;
    for (const Cell& cell : cells) codes += deal_->letter(deal_->tile_at(cell));
    return codes;
}

Tiles Turn::tiles_at(const std::vector<Cell>& cells) const {
    Tiles tiles = 0;
    for (const Cell& cell : cells) tiles |= bit(deal_->tile_at(cell));
    require(static_cast<std::size_t>(count(tiles)) == cells.size(), "a word uses each tile once");
    return tiles;
}

}  // namespace letterhall::letterpress
