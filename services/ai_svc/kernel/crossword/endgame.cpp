#include "endgame.hpp"

#include <cstring>

namespace crossword {
namespace {

constexpr int kAnyWidth = 255;
constexpr std::uint64_t kAnyNodes = -1;
// The proof begins once the search has been this wide, or has taken this many positions.
constexpr int kWidestBeforeProof = 32;
constexpr std::uint64_t kNodesBeforeProof = 20'000;
// Until then the first move, which is the one to be played, has so many times the width.
constexpr int kFirstMoveWidths = 4;
// With this many tiles left, a narrow search first shows which moves are worth trying to prove.
constexpr int kLeastTilesToScout = 8;
constexpr int kScoutWidth = 2;
// Only a long search repays the cache of the surveys.
constexpr std::uint64_t kNodesBeforeSurveys = 20'000;
constexpr int kKillerPoints = 8;
constexpr int kNodesPerClockCheck = 16;

std::uint16_t fingerprint(const Move& move) {
    std::uint64_t tiles;
    std::memcpy(&tiles, move.tiles.data(), sizeof tiles);
    const std::uint64_t mixed = tiles * 0x2545f4914f6cdd1du + (move.squares << 5 | move.line);
    return mixed * 0x9e3779b97f4a7c15u >> 48 | 1;
}

// Of the first `count`. The very best usually settles the matter, so the rest are not put in a heap
// until a second is asked for.
template <typename Option>
void move_best_to_back(std::vector<Option>& options, std::size_t count) {
    const auto first = options.begin(), end = first + count;
    if (count == options.size()) return std::iter_swap(std::max_element(first, end), end - 1);
    if (count == options.size() - 1) std::make_heap(first, end);
    std::pop_heap(first, end);
}

}  // namespace

EndgameResult EndgameSolver::solve(const Endgame& endgame, const std::vector<Move>& first_plays,
                                   Stopwatch& clock) {
    start(endgame);
    first_plays_ = &first_plays;
    const auto search_at = [&](int width) {
        stopped_ = false;
        best_.exact = search(0, width, -kInfinite, kInfinite).proven && !stopped_;
    };
    search_at(1);
    clock_ = &clock;
    most_nodes_ = kNodesBeforeProof;
    for (int width = 2; width <= kWidestBeforeProof && !best_.exact && !stopped_; width *= 2) {
        search_at(width);
    }
    most_nodes_ = kAnyNodes;
    if (!best_.exact && !clock.expired()) search_at(kAnyWidth);
    return best_;
}

int EndgameSolver::estimate(const Endgame& endgame, int width, Stopwatch& clock) {
    start(endgame);
    clock_ = &clock;
    return search(0, std::min(width, kAnyWidth), -kInfinite, kInfinite).spread;
}

void EndgameSolver::start(const Endgame& endgame) {
    path_.start(endgame);
    table_.clear();
    killers_ = {};
    first_plays_ = nullptr;
    clock_ = nullptr;
    stopped_ = false;
    nodes_ = 0;
    most_nodes_ = kAnyNodes;
    best_ = {};
}

// Answers from the table if it can, and otherwise searches and adds to it.
EndgameSolver::Value EndgameSolver::search(int ply, int width, int alpha, int beta) {
    const EndgamePath::Ply& here = path_[ply];
    std::uint16_t best_move = 0;
    if (const EndgameTable::Entry* known = table_.find(here.key)) {
        best_move = known->best_move;
        if (ply > 0 && known->width >= width && (known->is_floor || known->spread <= alpha) &&
            (known->is_ceiling || known->spread >= beta)) {
            return {known->spread, known->width == kAnyWidth};
        }
    }
    const std::uint64_t nodes_before = nodes_++;
    if (nodes_ % kNodesPerClockCheck == 0 && must_stop()) return {0, false};

    const Value value = search_position(ply, width, alpha, beta, best_move);
    if (stopped_) return value;
    const std::uint8_t effort = 64 - __builtin_clzll(nodes_ - nodes_before);
    table_.store({here.key, value.spread, best_move, std::uint8_t(value.proven ? kAnyWidth : width),
                  value.spread > alpha, value.spread < beta, effort});
    return value;
}

// Builds no more of the position than it needs. Moves that end the game need no search.
EndgameSolver::Value EndgameSolver::search_position(int ply, int width, int alpha, int beta,
                                                    std::uint16_t& best_move) {
    const EndgameSide mover = path_.side(ply, ply % 2), rival = path_.side(ply, 1 - ply % 2);
    const std::vector<Move>& plays = ply == 0 && first_plays_ ? *first_plays_ : mover.plays;
    const bool pass_ends = path_[ply].pass_ends;
    const int both_passing = rival.value() - mover.value();

    int best = pass_ends ? both_passing : -kInfinite;
    Move chosen = kPass;
    bool can_stay_in = false;
    const auto go_out = [&](std::size_t from) {
        for (; from < plays.size(); ++from) {
            const Move& play = plays[from];
            can_stay_in |= play.used != mover.held;
            if (play.used != mover.held || play.score + 2 * rival.value() <= best) continue;
            best = play.score + 2 * rival.value();
            chosen = play;
        }
    };
    if (ply == 0) {
        go_out(0);
        return search_options(ply, width, alpha, beta, chosen, {best, true}, best_move);
    }

    path_.inherit_movers_plays(ply);
    go_out(0);
    if (best >= beta) return {best, true};
    const std::size_t inherited = plays.size();
    path_.add_movers_plays(ply);
    go_out(inherited);
    if (best >= beta) return {best, true};
    if (!can_stay_in && (pass_ends || both_passing <= std::max(alpha, best))) {
        return {std::max(best, both_passing), true};
    }

    path_.list_rivals_plays(ply);
    path_.sketch().lay(*path_[ply].last);
    const Value value =
        plays.empty() ? search_after(ply, kPass, width, alpha, beta)
                      : search_options(ply, width, alpha, beta, chosen, {best, true}, best_move);
    path_.sketch().lift(*path_[ply].last);
    return value;
}

// For the moves that do not end the game, of which `chosen` is the best.
// `best_move` comes in as the move to try first, and goes out as the best found.
EndgameSolver::Value EndgameSolver::search_options(int ply, int width, int alpha, int beta,
                                                   Move chosen, Value best,
                                                   std::uint16_t& best_move) {
    const EndgameSide mover = path_.side(ply, ply % 2), rival = path_.side(ply, 1 - ply % 2);
    const bool is_choosing = ply == 0 && first_plays_;
    Guesser guesser(*path_[ply].board, mover, rival);
    LastTiles last_tiles(path_.sketch(), guesser, mover, rival);
    const auto floor = [&] { return std::max(alpha, best.spread); };
    const auto rules_out = [&](int ceiling) {
        if (ceiling > floor()) return false;
        best.spread = std::max(best.spread, ceiling);
        return true;
    };

    const std::unique_ptr<SlowPlay> slow_play = slow_play_at(ply, guesser, mover, rival);
    if (slow_play && ply > 0 && rules_out(slow_play->ceiling())) return best;

    std::uint16_t& killer =
        killers_[scramble(mover.held << 8 | rival.held << 1 | ply % 2) % killers_.size()];
    std::vector<Option>& options = options_[ply];
    options.clear();
    const auto consider = [&](const Move& move) {
        const Guess guess = guesser.guess(move);
        if (rules_out(guess.ceiling)) return;
        Option& option = options.emplace_back();
        option = {&move, guess.ceiling, guess.value};
        if (beta - alpha == 1) {
            option.rank = guesser.promise(move, guess.value - beta) +
                          (fingerprint(move) == killer) * kKillerPoints;
        }
        if (best_move && fingerprint(move) == best_move) option.rank = kInfinite;
    };
    for (const Move& play : is_choosing ? *first_plays_ : mover.plays) {
        if (play.used != mover.held) consider(play);
    }
    if (!path_[ply].pass_ends) consider(kPass);

    // Moves that a scout finds wanting wait at the back, and are proven so only if all others fail.
    std::size_t untried = options.size(), first_waiting = options.size();
    const bool is_proof = width == kAnyWidth;
    const bool scouts = is_proof && mover.size() + rival.size() >= kLeastTilesToScout;
    const int most_tries = is_choosing && width > 1 ? kFirstMoveWidths * width : width;
    for (int tried = 0; best.spread < beta && (untried || first_waiting < options.size());) {
        const bool is_new = untried > 0;
        if (is_new) move_best_to_back(options, untried--);
        const Option option = is_new ? options[untried] : options.back();
        if (!is_new) options.pop_back();
        const Move& move = *option.move;
        if (rules_out(option.ceiling)) continue;
        if (is_new && slow_play) {
            if (rules_out(slow_play->rough_ceiling(move))) continue;
            if (must_stop()) return best;
            if (rules_out(slow_play->close_ceiling(move))) continue;
        }
        if (is_new && rules_out(last_tiles.ceiling(move, floor()))) continue;
        if (tried++ == most_tries && !is_proof) {
            best.proven = false;
            break;
        }

        // Later moves are expected to be worse, which a test shows most cheaply.
        const int top = tried == 1 ? beta : floor() + 1;
        if (scouts && is_new && top == floor() + 1) {
            const Value scouted = search_after(ply, move, kScoutWidth, floor(), top);
            if (stopped_) return best;
            if (scouted.spread < top && !scouted.proven) {
                options[--first_waiting] = option;
                continue;
            }
        }
        Value value;
        if (is_choosing && is_proof) {
            value = prove_first_move(move, floor(), tried == 1 ? best_.spread : top);
        } else {
            value = search_after(ply, move, width, floor(), top);
            if (value.spread >= top && value.spread < beta) {
                value = search_after(ply, move, width, floor(), beta);
            }
        }
        if (stopped_) return best;
        best.proven = value.proven && (best.proven || value.spread >= beta);
        if (value.spread <= best.spread) continue;
        best.spread = value.spread;
        chosen = move;
        if (ply == 0) best_ = {move, value.spread, false};
    }
    if (best.spread >= beta) killer = fingerprint(chosen);
    if (best.spread > alpha) best_move = fingerprint(chosen);
    if (ply == 0) best_ = {chosen, best.spread, false};
    return best;
}

EndgameSolver::Value EndgameSolver::search_after(int ply, const Move& move, int width, int alpha,
                                                 int beta) {
    path_.name(ply + 1, move);
    const Value reply = search(ply + 1, width, move.score - beta, move.score - alpha);
    return {move.score - reply.spread, reply.proven};
}

// Null where it would not repay its cost. A rival who can go out has better to do than pass.
std::unique_ptr<SlowPlay> EndgameSolver::slow_play_at(int ply, Guesser& guesser,
                                                      const EndgameSide& mover,
                                                      const EndgameSide& rival) {
    const bool rival_can_go_out = guesser.threat_count() && guesser.threat(0).goes_out;
    if (nodes_ < kNodesBeforeSurveys || mover.size() <= 2 || rival_can_go_out) return nullptr;
    const Board& board = *path_[ply].board;
    if (!surveyor_) surveyor_.emplace(board.lexicon(), board.rules());
    return std::make_unique<SlowPlay>(*surveyor_, board, guesser, mover, rival);
}

bool EndgameSolver::must_stop() {
    return stopped_ = stopped_ || nodes_ >= most_nodes_ || (clock_ && clock_->expired());
}

// Closes in on a move's spread by tests alone (Plaat and others, "Best-first fixed-depth minimax
// algorithms", 1996), unless they show that it is no more than `floor`.
EndgameSolver::Value EndgameSolver::prove_first_move(const Move& move, int floor, int expected) {
    int least = floor, most = kInfinite;
    for (int goal = std::max(expected, floor + 1); least < most;) {
        const int spread = search_after(0, move, kAnyWidth, goal - 1, goal).spread;
        if (stopped_) break;
        if (spread < goal) {
            goal = most = spread;
        } else {
            goal = (least = spread) + 1;
            best_ = {move, spread, false};
        }
    }
    return {most, true};
}

}  // namespace crossword
