#include "recall.hpp"

namespace crossword {
namespace {

// Whether a rack has the same swaps under both, and each of its moves the same worth.
bool are_alike(const Outlook& one, const Outlook& other, const Rules& rules) {
    const auto swappable = [&](int bag) {
        return bag < rules.swap_needs ? 0 : std::min(bag, kRackSize);
    };
    return (one.bag == 0) == (other.bag == 0) && one.rivals_value == other.rivals_value &&
           swappable(one.bag) == swappable(other.bag);
}

}  // namespace

Choice RecallingPlayer::choose(const Game& game, const Squares& changed) {
    const Board& board = game.board;
    const Rack& rack = game.racks[game.turn];
    const Outlook outlook = game.outlook();
    const std::uint64_t key = rack.key();
    std::optional<Memory>& memory = memories_[key % memories_.size()];
    const bool is_new = !memory || memory->hand.rack.key() != key;
    if (is_new) memory.emplace(board, rack);
    const bool is_comparable = !is_new && are_alike(memory->outlook, outlook, board.rules());
    if (!is_comparable) memory->worths = player_.worth(board.rules(), rack, outlook);

    Squares differing = changed;
    differing |= memory->changed;
    Choice& best = memory->best;
    if (is_comparable && best.move.is_play() && !best.move.touches(differing)) {
        shortlist_.reset(1);
        shortlist_.offer(best.move, best.equity);
        offer_plays(board, memory->hand, memory->worths, board.anchors(), differing, shortlist_);
        best = shortlist_.choices()[0];
    } else {
        best = player_.best(board, memory->hand, memory->worths, outlook.bag, 1)[0];
    }
    memory->outlook = outlook;
    memory->changed = changed;
    return best;
}

}  // namespace crossword
