#include "endgame.hpp"

#include <cstring>

#include "search.hpp"

namespace crossword {
namespace {

constexpr int kInfinite = 1 << 29;
constexpr int kAnyWidth = 1 << 30;
constexpr int kMaxPlies = 4 * kRackSize + 2;  // Each tile laid alone, after a pass.
constexpr std::size_t kMaxEntries = 1 << 19;  // 12 MiB.
constexpr int kNodesPerClockCheck = 16;
constexpr Move kPass{};

std::uint32_t fingerprint(const Move& move) {
    std::uint64_t tiles;
    std::memcpy(&tiles, move.tiles.data(), sizeof tiles);
    return (tiles * 0x9e3779b97f4a7c15u >> 32 ^ move.squares << 8 ^ move.line << 1) | 1;
}

// The same for the same tiles on the same squares, in whatever order and direction they were laid.
std::uint64_t hash_of_tiles(const Move& move) {
    std::uint64_t hash = 0;
    int laid = 0;
    for (unsigned left = move.squares; left; left &= left - 1) {
        const int at = lowest_bit(left);
        const int square =
            move.line < kSize ? move.line * kSize + at : at * kSize + move.line - kSize;
        hash += scramble(square << 8 | move.tiles[laid++]);
    }
    return hash;
}

}  // namespace

EndgameResult EndgameSolver::solve(const Endgame& endgame, const std::vector<Move>& first_plays,
                                   Stopwatch& clock) {
    start(endgame, 1);
    first_plays_ = &first_plays;
    for (; !best_.exact && !out_of_time_ && width_ < kAnyWidth; width_ *= 2) {
        grow_table();
        best_.exact = search(0, -kInfinite, kInfinite).proven && !out_of_time_;
        clock_ = &clock;
    }
    return best_;
}

int EndgameSolver::estimate(const Endgame& endgame, int width, Stopwatch& clock) {
    start(endgame, width);
    clock_ = &clock;
    return search(0, -kInfinite, kInfinite).spread;
}

void EndgameSolver::start(const Endgame& endgame, int width) {
    const Board& board = endgame.board;
    plies_.resize(kMaxPlies, Ply{board});
    Ply& root = plies_[0];
    root.board = board;
    root.pass_ends = endgame.pass_ends;
    root.tiles_hash = scramble(~++endgames_);  // So that entries of earlier endgames match nothing.
    for (int side : {0, 1}) {
        const Rack& rack = side == 0 ? endgame.mover : endgame.rival;
        racks_[side] = EndgameRack(board.rules(), rack);
        root.held[side] = rack.whole();
        root.plays[side].clear();
        list_plays(board, Hand(board.lexicon(), board.rules(), rack, rack.whole()), board.anchors(),
                   root.plays[side]);
    }
    first_plays_ = &root.plays[0];
    clock_ = nullptr;
    out_of_time_ = false;
    width_ = width;
    best_ = {};
}

// Answers from the table if it can, and otherwise searches and adds to it.
EndgameSolver::Value EndgameSolver::search(int ply, int alpha, int beta) {
    const Ply& here = plies_[ply];
    const std::uint64_t state =
        here.held[0] << 9 | here.held[1] << 2 | here.pass_ends << 1 | ply % 2;
    const std::uint64_t key = here.tiles_hash + scramble(~state << 32);
    Entry& slot = table_[key & (table_.size() - 1)];
    std::uint32_t best_move = ply == 0 ? (width_ > 1) * fingerprint(best_.move) : 0;
    if (slot.key == key && ply > 0) {
        best_move = slot.best_move;
        if (slot.width >= width_) {
            if (slot.least >= beta || slot.least == slot.most) {
                return {slot.least, slot.width == kAnyWidth};
            }
            if (slot.most <= alpha) return {slot.most, slot.width == kAnyWidth};
        }
    }
    if (++nodes_ % kNodesPerClockCheck == 0 && clock_ && clock_->expired()) out_of_time_ = true;
    if (out_of_time_) return {0, false};

    const Value value = search_options(ply, alpha, beta, best_move);
    if (out_of_time_) return value;
    slot = {key, value.spread > alpha ? value.spread : -kInfinite,
            value.spread < beta ? value.spread : kInfinite, value.proven ? kAnyWidth : width_,
            best_move};
    return value;
}

// `best_move` comes in as the move to try first, and goes out as the best found.
EndgameSolver::Value EndgameSolver::search_options(int ply, int alpha, int beta,
                                                   std::uint32_t& best_move) {
    Ply& here = plies_[ply];
    const int side = ply % 2;
    if (ply > 0) {
        const Board& before = plies_[ply - 1].board;
        here.changed = before.reach(*here.last);
        here.board = before;
        here.board.place(*here.last);
        inherit_plays(ply, side);
    }
    const EndgameSide mover{racks_[side], here.held[side],
                            ply == 0 ? *first_plays_ : here.plays[side]};
    const EndgameSide rival{racks_[1 - side], here.held[1 - side], here.plays[1 - side]};

    // Moves that end the game need no search.
    Value best{here.pass_ends ? rival.value() - mover.value() : -kInfinite, true};
    const Move* chosen = &kPass;
    for (const Move& play : mover.plays) {
        if (play.used != mover.held || play.score + 2 * rival.value() <= best.spread) continue;
        best.spread = play.score + 2 * rival.value();
        chosen = &play;
    }
    if (best.spread >= beta) return best;

    if (ply > 0) inherit_plays(ply, 1 - side);
    const Guesser guesser(here.board, mover, rival);
    std::vector<Option>& options = here.options;
    options.clear();
    const auto consider = [&](const Move& move) {
        Option option{&move, guesser.guess(move)};
        if (option.guess.is_ceiling && option.guess.value <= std::max(alpha, best.spread)) {
            best.spread = std::max(best.spread, option.guess.value);
            return;
        }
        if (best_move && fingerprint(move) == best_move) option.guess = {kInfinite, false};
        options.push_back(option);
    };
    for (const Move& play : mover.plays) {
        if (play.used != mover.held) consider(play);
    }
    if (!here.pass_ends) consider(kPass);

    // A heap, because the first move or two usually settle the matter.
    const auto by_guess = [](const Option& a, const Option& b) {
        return a.guess.value < b.guess.value;
    };
    std::make_heap(options.begin(), options.end(), by_guess);
    for (int tried = 0; !options.empty(); options.pop_back()) {
        std::pop_heap(options.begin(), options.end(), by_guess);
        const auto [move, guess] = options.back();
        const int floor = std::max(alpha, best.spread);
        if (guess.is_ceiling && guess.value <= floor) {
            best.spread = std::max(best.spread, guess.value);
            continue;
        }
        if (tried++ == width_) {
            best.proven = false;
            break;
        }
        // Later moves are expected to be worse, which a window of one point shows most cheaply.
        const int ceiling = tried == 1 ? beta : floor + 1;
        Value value = search_after(ply, *move, floor, ceiling);
        if (value.spread >= ceiling && value.spread < beta) {
            value = search_after(ply, *move, floor, beta);
        }
        if (out_of_time_) return best;
        best.proven &= value.proven;
        if (value.spread > best.spread) {
            best.spread = value.spread;
            chosen = move;
            if (ply == 0) best_ = {*move, value.spread, false};
        }
        if (value.spread >= beta) {
            best.proven = value.proven;
            break;
        }
    }
    if (best.spread > alpha) best_move = fingerprint(*chosen);
    if (ply == 0) best_ = {*chosen, best.spread, false};
    return best;
}

EndgameSolver::Value EndgameSolver::search_after(int ply, const Move& move, int alpha, int beta) {
    const Ply& here = plies_[ply];
    Ply& next = plies_[ply + 1];
    const int side = ply % 2;
    next.held = here.held;
    next.held[side] = racks_[side].after(here.held[side], move.used);
    next.tiles_hash = here.tiles_hash + hash_of_tiles(move);
    next.pass_ends = !move.is_play();
    next.last = &move;
    const Value reply = search(ply + 1, move.score - beta, move.score - alpha);
    return {move.score - reply.spread, reply.proven};
}

void EndgameSolver::inherit_plays(int ply, int side) {
    Ply& here = plies_[ply];
    std::vector<Move>& plays = here.plays[side];
    plays.clear();
    for (const Move& play : plies_[ply - 1].plays[side]) {
        if (!(play.used & ~here.held[side]) && !play.touches(here.changed)) plays.push_back(play);
    }
    if (!here.last->is_play()) return;
    const Hand hand(here.board.lexicon(), here.board.rules(), racks_[side].rack, here.held[side]);
    list_plays(here.board, hand, here.changed, plays);
}

// Small endgames are over before a large table could be cleared, so it grows with the search.
void EndgameSolver::grow_table() {
    std::size_t size = table_.size();
    while (size < kMaxEntries && size < 16 * nodes_) size *= 2;
    if (size == table_.size()) return;
    std::vector<Entry> larger(size);
    for (const Entry& entry : table_) {
        if (entry.key) larger[entry.key & (size - 1)] = entry;
    }
    table_ = std::move(larger);
}

}  // namespace crossword
