#include "duel_tree.hpp"

#include <cmath>
#include <limits>
#include <tuple>

#include "evaluation.hpp"

namespace letterhall::letterpress {
namespace {

constexpr int kAll = 1 << 30;
constexpr std::size_t kMostNodes = 1'500'000;  // 60 MB
constexpr std::size_t kMostOpened = 1 << 17;

// How widely a position is looked at, once it has had so many visits.
constexpr int kWidenings = 3;
constexpr int kVisitsToWiden[kWidenings] = {0, 10, 150};
constexpr Width kWidths[kWidenings + 1] = {{2048, 12, 3, 4, 1, 150, false},
                                           {16384, 40, 10, 10, 1, 600, false},
                                           {kAll, 120, 30, 24, 2, kAll, true},
                                           {kAll, 600, 150, 100, 3, kAll, true}};  // the root

constexpr float kCuriosity = 1;
constexpr float kTemperature = 0.25f;
constexpr float kSureLogOdds = 4;
constexpr int kRashSight = 2;  // Even a rash player sees a win within so many turns.
constexpr int kVisitsAfterWin = 500;
constexpr int kVisitsPerCheck = 16;
constexpr int kSpells = 8;  // The time is cut into so many, and the search may stop after each.

// Near 0 it is in proportion to the log-odds, and it still tells a big lead from a bigger one.
float squashed(float log_odds) {
    return log_odds / std::sqrt(log_odds * log_odds + kSureLogOdds * kSureLogOdds);
}

float log_odds_of(float value) {
    return kSureLogOdds * value / std::sqrt(std::max(1 - value * value, 0.01f));
}

std::uint64_t scrambled(std::uint64_t bits) {
    bits = (bits ^ bits >> 31) * 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 29) * 0xbf58476d1ce4e5b9;
    return bits ^ bits >> 32;
}

}  // namespace

DuelTree::DuelTree(DuelMoves& moves, const Duel& root, int most_visits, float rashness)
    : moves_(moves), root_(root), most_visits_(most_visits), rashness_(rashness),
      opened_(std::min<std::size_t>(kMostOpened, 1 + 2 * std::size_t(most_visits))) {
    nodes_.reserve(std::min(kMostNodes, 8 * std::size_t(most_visits)) + 1000);
    nodes_.push_back({0, kPass, 0, 0, 0});
    const bool is_brief = most_visits < kVisitsToWiden[kWidenings - 1];
    const Children children = widened({}, root_, is_brief ? 1 : kWidenings);
    nodes_[0].children = children;
    review(nodes_[0], false);
}

void DuelTree::grow(Stopwatch stopwatch, double seconds) {
    for (int spell = 1, visits = 0, most = most_visits_; spell <= kSpells; ++spell) {
        for (Stopwatch part(seconds / kSpells, seconds); !part.expired();) {
            if (stopwatch.expired()) return;
            for (int i = 0; i < kVisitsPerCheck; ++i, ++visits) {
                // After a win has been found, a few more visits look for a quicker one.
                if (nodes_[0].result == kLost) most = std::min(most, visits + kVisitsAfterWin);
                if (visits == most || nodes_.size() > kMostNodes || nodes_[0].result == kWon) return;
                visit();
            }
        }
        if (!could_change_within(static_cast<double>(visits) / spell * (kSpells - spell))) return;
    }
}

void DuelTree::visit() {
    Duel duel = root_;
    path_.assign(1, 0);
    moves_.line.clear();
    for (int at = 0; at == 0 || nodes_[at].result == kOpen;) {
        if (wants_more_moves(nodes_[at])) {
            const Children known = nodes_[at].children;
            const std::uint64_t key = key_of(duel);
            Opened& opened = opened_[key % opened_.size()];
            const bool is_new = opened.key != key || opened.children.widenings <= known.widenings;
            if (is_new) opened = {key, widened(known, duel, known.widenings)};
            nodes_[at].children = opened.children;
            if (is_new) break;
        }
        const bool is_rash = moves_.line.size() % 2 && scrambled(++rolls_) % 1000 < 1000 * rashness_;
        const Children children = nodes_[at].children;
        at = is_rash ? choose_rashly(children) : choose(children);
        if (at == 0) break;
        path_.push_back(at);
        moves_.line.push_back(nodes_[at].word);
        duel = duel.after(nodes_[at].word, nodes_[at].taken);
    }
    for (std::size_t ply = path_.size(); ply--;) {
        Node& node = nodes_[path_[ply]];
        if (node.result == kOpen) review(node, ply % 2 && rashness_ > 0);
        ++node.visits;
    }
}

bool DuelTree::wants_more_moves(const Node& node) const {
    const int widenings = node.children.widenings;
    const bool all_lose = node.minimax == 1;
    return widenings < kWidenings && (all_lose || node.visits >= kVisitsToWiden[widenings]);
}

// The words that have been played are part of a position, but their order is not.
std::uint64_t DuelTree::key_of(const Duel& duel) const {
    std::uint64_t key = 2 * duel.idle_turns + duel.passes;
    for (int word : moves_.line) key += scrambled(word + 2);
    return scrambled(scrambled(scrambled(key) + duel.mover) + duel.rival);
}

// The `known` moves keep what has been learned of them.
DuelTree::Children DuelTree::widened(Children known, const Duel& duel, int widening) {
    const int start = static_cast<int>(nodes_.size());
    const Width& width = kWidths[widening];
    for (int at = known.start; at < known.end(); ++at) nodes_.push_back(nodes_[at]);
    for (const DuelMove& move : moves_.generate(duel, width)) {
        const auto is_same = [&](const Node& other) {
            if (other.taken != move.taken || (other.word == kPass) != (move.word == kPass)) return false;
            return width.alike == 1 || other.word == move.word;
        };
        if (std::any_of(nodes_.begin() + start, nodes_.begin() + start + known.size, is_same)) continue;
        const bool is_over = duel.after(move.word, move.taken).is_over();
        const Result result = !is_decided(move.value) ? (is_over ? kDrawn : kOpen)
                              : move.value > 0        ? kWon
                                                      : kLost;
        const float value = is_decided(move.value) ? static_cast<float>(result) : squashed(move.value);
        const std::uint8_t turns_to_end = is_over ? 0 : 1;
        nodes_.push_back({move.taken, move.word, value, value, std::exp(value / kTemperature), 0,
                          result, turns_to_end});
    }
    return {start, static_cast<std::uint8_t>(nodes_.size() - start), static_cast<std::uint8_t>(widening + 1)};
}

// The move to visit, or 0 if all of them are decided.
int DuelTree::choose(Children children) const {
    float appeal = 0;
    int visits = 1;
    for (int at = children.start; at < children.end(); ++at) {
        appeal += nodes_[at].is_decided() ? 0 : nodes_[at].appeal;
        visits += nodes_[at].visits;
    }
    if (appeal == 0) return 0;
    const float curiosity = kCuriosity * std::sqrt(static_cast<float>(visits)) / appeal;
    int best = 0;
    float highest = -std::numeric_limits<float>::infinity();
    for (int at = children.start; at < children.end(); ++at) {
        const Node& child = nodes_[at];
        const float score = child.value() + curiosity * child.appeal / (1 + child.visits);
        if (!child.is_decided() && score > highest) best = at, highest = score;
    }
    return best;
}

// Shares the visits out by how good the moves look at first sight.
int DuelTree::choose_rashly(Children children) const {
    int best = 0;
    float highest = 0;
    for (int at = children.start; at < children.end(); ++at) {
        const float score = nodes_[at].lure() / (1 + nodes_[at].visits);
        if (!nodes_[at].is_decided() && score > highest) best = at, highest = score;
    }
    return best;
}

// Works out what a position's moves say of it.
void DuelTree::review(Node& node, bool is_rash) const {
    float best = -1, total = 0;
    int visits = 0, quickest_win = kAll, slowest_loss = 0, losses = 0;
    for (int at = node.children.start; at < node.children.end(); ++at) {
        const Node& child = nodes_[at];
        best = std::max(best, child.minimax);
        if (child.result == kLost) {
            ++losses;
            slowest_loss = std::max<int>(slowest_loss, child.turns_to_end);
            continue;
        }
        if (child.result == kWon) quickest_win = std::min<int>(quickest_win, child.turns_to_end);
        total += child.visits * child.mean;
        visits += child.visits;
    }
    node.minimax = -best;
    node.mean = -(total + best) / (visits + 1);
    if (is_rash && quickest_win > kRashSight && losses < node.children.size)
        return allow_for_rashness(node);
    // That all the moves of a first, narrow look lose proves little.
    if (quickest_win != kAll) node.result = kLost;
    else if (losses == node.children.size && node.children.widenings > 1) node.result = kWon;
    else return;
    node.mean = node.minimax;
    node.turns_to_end = std::min(255, 1 + (node.result == kLost ? quickest_win : slowest_loss));
}

// Only what the search has found counts as a slip. If what is plain at first sight did too, every
// turn of the rival's would be a gain, and the longest line would look best.
void DuelTree::allow_for_rashness(Node& node) const {
    float lures = 0, minimax = 0, mean = 0, best_at_first = -1;
    for (int at = node.children.start; at < node.children.end(); ++at) {
        const Node& child = nodes_[at];
        const float lure = child.lure(), at_first = kTemperature * std::log(child.appeal);
        lures += lure;
        minimax += lure * (child.minimax - at_first);
        mean += lure * (child.mean - at_first);
        best_at_first = std::max(best_at_first, at_first);
    }
    const auto blended = [&](float sober, float slips) {
        const float rash = -(best_at_first + slips / lures);
        return std::clamp(sober + rashness_ * (rash - sober), -1.0f, 0.999f);
    };
    node.minimax = blended(node.minimax, minimax);
    node.mean = blended(node.mean, mean);
}

bool DuelTree::could_change_within(double visits) const {
    int most = -1, second = -1;
    for (int at = nodes_[0].children.start; at < nodes_[0].children.end(); ++at) {
        if (nodes_[at].result == kLost) continue;
        second = std::max(second, std::min(most, nodes_[at].visits));
        most = std::max(most, nodes_[at].visits);
    }
    return second >= 0 && most - second < visits;
}

// Among lost moves, the one that took the most visits to refute is the likeliest to get by.
std::vector<DuelMove> DuelTree::best_first() const {
    const Children at = nodes_[0].children;
    std::vector<Node> children(nodes_.begin() + at.start, nodes_.begin() + at.end());
    const auto rank = [](const Node& node) {
        const int result = node.result == kDrawn ? kOpen : node.result;
        return std::tuple(result, result == kWon ? -node.turns_to_end : node.visits, node.value());
    };
    std::stable_sort(children.begin(), children.end(),
                     [&](const Node& a, const Node& b) { return rank(a) > rank(b); });
    std::vector<DuelMove> moves;
    for (const Node& child : children) {
        const float value = child.is_decided() ? child.value() * (kWin - 1 - child.turns_to_end)
                                               : log_odds_of(child.value());
        moves.push_back({child.word, child.taken, value});
    }
    return moves;
}

}  // namespace letterhall::letterpress
