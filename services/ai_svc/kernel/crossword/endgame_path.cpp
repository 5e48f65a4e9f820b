#include "endgame_path.hpp"

#include "search.hpp"

namespace crossword {
namespace {

// The same for the same tiles on the same squares, in whatever order and direction they were laid.
std::uint64_t hash_of_tiles(const Move& move) {
    std::uint64_t hash = 0;
    int laid = 0;
    for (unsigned left = move.squares; left; left &= left - 1) {
        hash += scramble(square_of(move.line, lowest_bit(left)) << 8 | move.tiles[laid++]);
    }
    return hash;
}

std::uint64_t key_of(const EndgamePath::Ply& here, int ply) {
    const std::uint64_t state =
        here.held[0] << 9 | here.held[1] << 2 | here.pass_ends << 1 | ply % 2;
    return here.tiles_hash + scramble(~state << 32);
}

}  // namespace

void EndgamePath::start(const Endgame& endgame) {
    const Board& board = endgame.board;
    boards_.resize(kMaxPlies, board);
    hands_ = {};
    sketch_.reset(board);
    Ply& root = plies_[0];
    root.board = &board;
    root.pass_ends = endgame.pass_ends;
    for (int side : {0, 1}) {
        const Rack& rack = side == 0 ? endgame.mover : endgame.rival;
        racks_[side] = EndgameRack(board.rules(), rack);
        root.held[side] = rack.whole();
        root.plays[side].clear();
        list_plays(board, hand(side, rack.whole()), board.anchors(), root.plays[side]);
    }
    root.key = key_of(root, 0);
}

void EndgamePath::name(int ply, const Move& last) {
    const Ply& before = plies_[ply - 1];
    Ply& here = plies_[ply];
    const int side = 1 - ply % 2;
    here.last = &last;
    here.pass_ends = !last.is_play();
    here.held = before.held;
    here.held[side] = racks_[side].after(before.held[side], last.used);
    here.tiles_hash = before.tiles_hash + hash_of_tiles(last);
    here.key = key_of(here, ply);
}

void EndgamePath::inherit_movers_plays(int ply) {
    Ply& here = plies_[ply];
    here.board = plies_[ply - 1].board;
    here.changed = here.board->reach(*here.last);
    inherit_plays(ply, ply % 2);
}

void EndgamePath::add_movers_plays(int ply) {
    Ply& here = plies_[ply];
    if (!here.last->is_play()) return;
    boards_[ply] = *here.board;
    boards_[ply].place(*here.last);
    here.board = &boards_[ply];
    add_plays(ply, ply % 2);
}

void EndgamePath::list_rivals_plays(int ply) {
    inherit_plays(ply, 1 - ply % 2);
    if (plies_[ply].last->is_play()) add_plays(ply, 1 - ply % 2);
}

void EndgamePath::inherit_plays(int ply, int side) {
    Ply& here = plies_[ply];
    std::vector<Move>& plays = here.plays[side];
    plays.clear();
    for (const Move& play : plies_[ply - 1].plays[side]) {
        if (!(play.used & ~here.held[side]) && !play.touches(here.changed)) plays.push_back(play);
    }
}

// Late in the game few of the changed squares will take any tile that is left.
void EndgamePath::add_plays(int ply, int side) {
    Ply& here = plies_[ply];
    const LetterSet letters = racks_[side].letters[here.held[side]];
    Squares anchors;
    for (int line = 0; line < kLines; ++line) {
        for (unsigned left = here.changed.on[line]; left; left &= left - 1) {
            const Board::Square& square = here.board->line(line)[lowest_bit(left)];
            const bool takes_one = square.allowed & square.extending & letters;
            anchors.on[line] |= takes_one << lowest_bit(left);
        }
    }
    if (anchors.on == Squares{}.on) return;
    list_plays(*here.board, hand(side, here.held[side]), anchors, here.plays[side]);
}

const Hand& EndgamePath::hand(int side, Subrack held) {
    std::unique_ptr<Hand>& hand = hands_[side][held];
    const Board& board = *plies_[0].board;
    if (!hand) {
        hand = std::make_unique<Hand>(board.lexicon(), board.rules(), racks_[side].rack, held);
    }
    return *hand;
}

}  // namespace crossword
