// The plain move generator, which the tests hold every shortcut to.
//
// From each square where a word could start it walks the word graph along the line, trying every
// tile of the rack on each empty square, and scores what it finds as the rule book would.
#pragma once

#include "board.hpp"

namespace crossword {

std::vector<Move> plain_moves(const Board& board, const Rack& rack);

}  // namespace crossword
