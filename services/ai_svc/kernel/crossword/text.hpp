// Between Python's text and the kernel's types. Everything that comes in is checked here.
//
// A board is 15 rows: `.` for an empty square, upper case for a tile, lower case for a blank.
// In racks and bags `?` is a blank.
#pragma once

#include <string>
#include <tuple>

#include "position.hpp"

namespace crossword {

using Rows = std::vector<std::string>;
using LaidTiles = std::vector<std::tuple<int, int, std::string>>;  // Row, column and letter.

std::string text_of(const Alphabet& alphabet, const Rack& rack);
std::vector<Tile> parse_tiles(const Alphabet& alphabet, const std::string& text);
Rack parse_rack(const Alphabet& alphabet, const std::string& text);

Rules make_rules(const Rows& layout, const std::vector<int>& values, int bingo,
                 const std::string& tiles, bool random_tiles, int game_tiles, int swap_needs,
                 const std::string& alphabet);

Stall make_stall(int passes_left, int wordless_left, int passes, int wordless);

Position make_position(const Lexicon& lexicon, const Lexicon& own_lexicon, const Rules& rules,
                       const Strategy& strategy, const Rows& board, const std::string& rack,
                       std::vector<int> scores, std::vector<int> rival_rack_sizes, int bag,
                       const std::string& unseen, Stall stall);

// Tiles in reading order, which need form no word. Without any, a swap of `used`, or a pass.
Move parse_move(const Position& position, const LaidTiles& tiles, const std::string& used,
                int score);

// A move as Python sees it, which stays meaningful apart from its position.
struct DescribedMove {
    DescribedMove(const Position& position, const Choice& choice);

    LaidTiles tiles() const;
    std::string used() const;
    std::string leave() const;
    std::string word() const { return alphabet->decode(word_codes); }

    std::shared_ptr<const Alphabet> alphabet;
    Choice choice;
    Rack rack;
    std::string word_codes;  // Along its line, with the tiles played through.
    int crossings = 0;
};

// The move, if it was made for this rack and fits this board and bag.
const Choice& checked_choice(const Position& position, const DescribedMove& move);

}  // namespace crossword
