#include "game.hpp"

namespace crossword {
namespace {

// With the bag empty, not going out gives the others a turn to score and to go out themselves.
constexpr int kNotGoingOutCost = 10;

// On an empty board with the same bonuses both ways, each play down mirrors one across.
Squares distinct_anchors(const Board& board) {
    Squares anchors = board.anchors();
    const Rules& rules = board.rules();
    constexpr int row = kSize / 2, column = kSize + row;
    if (board.is_empty() && rules.letter_bonus[row] == rules.letter_bonus[column] &&
        rules.word_bonus[row] == rules.word_bonus[column]) {
        anchors.on[column] = 0;
    }
    return anchors;
}

}  // namespace

Game Game::deal(const Lexicon& lexicon, const Rules& rules, int seats, Stall stall,
                std::uint64_t seed) {
    Game game{Board(lexicon, rules), seats, stall, Random(seed)};
    if (rules.random_tiles) {
        for (int seat = 0; seat < seats; ++seat) game.racks[seat].add(kBlank);
        for (int drawn = seats; drawn < rules.game_tiles; ++drawn) {
            game.bag.push_back(rules.tiles[game.random.below(rules.tiles.size())]);
        }
    } else {
        game.bag = rules.tiles;
        game.random.shuffle(game.bag);
    }
    for (int seat = 0; seat < seats; ++seat) game.refill(seat);
    return game;
}

void Game::refill(int seat) {
    const int count = std::min<int>(kRackSize - racks[seat].size, bag.size());
    const auto first = seat == 0 ? bag.begin() : bag.end() - count;
    std::for_each(first, first + count, [&](Tile tile) { racks[seat].add(tile); });
    bag.erase(first, first + count);
}

void Game::apply(const Choice& choice) {
    const Move& move = choice.move;
    const Rack used = racks[turn].only(move.used);
    kept_worth[turn] = bag.empty() ? 0 : choice.equity - move.score * kPoint;
    racks[turn] = racks[turn].only(~Subrack{move.used});
    refill(turn);
    if (move.is_play()) {
        board.place(move);
        scores[turn] += move.score;
    } else {
        for (int i = 0; i < used.size; ++i) {
            bag.insert(bag.begin() + random.below(bag.size() + 1), used.tiles[i]);
        }
    }
    stall.passes_left = move.used ? stall.passes : stall.passes_left - 1;
    stall.wordless_left = move.is_play() ? stall.wordless : stall.wordless_left - 1;
    if (racks[turn].size == 0 || stall.passes_left <= 0 || stall.wordless_left <= 0) finish();
    turn = (turn + 1) % seats;
}

int Game::rivals_value() const {
    int value = 0;
    for (int seat = 0; seat < seats; ++seat) {
        if (seat != turn) value += board.rules().value_of(racks[seat]);
    }
    return value;
}

Outlook Game::outlook() const { return {int(bag.size()), seats, bag.empty() ? rivals_value() : 0}; }

void Game::finish() {
    if (racks[turn].size == 0) scores[turn] += rivals_value();
    for (int seat = 0; seat < seats; ++seat) scores[seat] -= board.rules().value_of(racks[seat]);
    over = true;
}

BySubrack StaticPlayer::worth(const Rules& rules, const Rack& rack, const Outlook& outlook) const {
    BySubrack worth{};
    if (!strategy_) return worth;
    const Subrack whole = rack.whole();
    if (outlook.bag > 0) {
        const BySubrack leaves = strategy_->leaves(rack);
        for (Subrack used = 0; used <= whole; ++used) worth[used] = leaves[whole - used];
        return worth;
    }
    // A tile left over counts twice: against its holder, and for whoever goes out.
    for (Subrack used = 0; used < whole; ++used) {
        worth[used] = -(2 * rules.value_of(rack.only(~used)) + kNotGoingOutCost) * kPoint;
    }
    worth[whole] = outlook.rivals_value * kPoint * outlook.seats / (outlook.seats - 1);
    return worth;
}

const std::vector<Choice>& StaticPlayer::best(const Board& board, const Rack& rack,
                                              const Outlook& outlook, std::size_t count) {
    const Hand hand(board.lexicon(), board.rules(), rack, rack.whole());
    return best(board, hand, worth(board.rules(), rack, outlook), outlook.bag, count);
}

const std::vector<Choice>& StaticPlayer::best(const Board& board, const Hand& hand,
                                              const BySubrack& worths, int bag, std::size_t count) {
    shortlist_.reset(count);
    const auto offer_swaps = [&] {
        if (bag < board.rules().swap_needs) return;
        for (int size = std::min(hand.size, bag); size > 0; --size) {
            hand.of_size[size].for_each([&](Subrack used) {
                shortlist_.offer(Move{0, 0, 0, std::uint8_t(used), {}}, worths[used]);
            });
        }
    };
    if (strategy_) offer_swaps();  // First, since a good swap rules out many spans.
    const Squares anchors = distinct_anchors(board);
    offer_plays(board, hand, worths, anchors, anchors, shortlist_);
    if (shortlist_.choices().empty()) offer_swaps();
    if (shortlist_.choices().empty()) shortlist_.offer(Move{}, worths[0]);
    return shortlist_.choices();
}

Choice StaticPlayer::choose(const Game& game) {
    return best(game.board, game.racks[game.turn], game.outlook(), 1)[0];
}

}  // namespace crossword
