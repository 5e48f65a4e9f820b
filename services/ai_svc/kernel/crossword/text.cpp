#include "text.hpp"

namespace crossword {
namespace {

constexpr int kMaxScore = 10'000'000;
constexpr int kMaxStall = 100;

constexpr bool within(int number, int least, int most) { return number >= least && number <= most; }

bool is_grid(const Rows& rows) {
    return rows.size() == kSize &&
           std::all_of(rows.begin(), rows.end(), [](auto& row) { return row.size() == kSize; });
}

Tile tile_of(char code) {
    const bool is_blank = letterhall::is_lower_code(code);
    require(is_blank || letterhall::is_upper_code(code),
            "a board holds only the alphabet's letters and dots");
    return is_blank ? (code - 'a' + 1) | kBlankFlag : code - 'A' + 1;
}

Grid parse_grid(const Alphabet& alphabet, const Rows& text) {
    const Rows rows = alphabet.encode(text);
    require(is_grid(rows), "a board is 15 rows of 15 squares");
    Grid grid{};
    for (int row = 0; row < kSize; ++row) {
        for (int column = 0; column < kSize; ++column) {
            const char square = rows[row][column];
            if (square != '.') grid[row][column] = tile_of(square);
        }
    }
    return grid;
}

char code_of(Tile tile) {
    return tile == kBlank ? '?' : (tile & kBlankFlag ? 'a' : 'A') + letter_of(tile) - 1;
}

}  // namespace

std::string text_of(const Alphabet& alphabet, const Rack& rack) {
    std::string text;
    for (int i = 0; i < rack.size; ++i) text += code_of(rack.tiles[i]);
    return alphabet.decode(std::move(text));
}

std::vector<Tile> parse_tiles(const Alphabet& alphabet, const std::string& text) {
    const std::string codes = alphabet.encode(text);
    require(codes.size() <= kMaxBag, "a game has at most 1,000 tiles");
    std::vector<Tile> tiles;
    for (char symbol : codes) {
        require(symbol == '?' || letterhall::is_upper_code(symbol),
                "a tile is a letter of the alphabet, such as A to Z, or ? for a blank");
        tiles.push_back(symbol == '?' ? kBlank : symbol - 'A' + 1);
    }
    return tiles;
}

Rack parse_rack(const Alphabet& alphabet, const std::string& text) {
    const std::vector<Tile> tiles = parse_tiles(alphabet, text);
    require(tiles.size() <= kRackSize, "a rack holds at most 7 tiles");
    Rack rack;
    for (Tile tile : tiles) rack.add(tile);
    return rack;
}

Rules make_rules(const Rows& layout, const std::vector<int>& values, int bingo,
                 const std::string& tiles, bool random_tiles, int game_tiles, int swap_needs,
                 const std::string& alphabet) {
    Rules rules;
    rules.alphabet = std::make_shared<const Alphabet>(alphabet);
    require(is_grid(layout), "a layout is 15 rows of 15 squares");
    for (int line = 0; line < kLines; ++line) {
        for (int at = 0; at < kSize; ++at) {
            const char square = line < kSize ? layout[line][at] : layout[at][line - kSize];
            require(std::string_view(".dtDT").find(square) != std::string_view::npos,
                    "a layout's squares are ., d, t, D or T");
            rules.letter_bonus[line][at] = square == 'd' ? 2 : square == 't' ? 3 : 1;
            rules.word_bonus[line][at] = square == 'D' ? 2 : square == 'T' ? 3 : 1;
        }
    }
    require(int(values.size()) == rules.alphabet->size(), "each letter needs a value");
    for (int letter = 1; letter <= rules.alphabet->size(); ++letter) {
        rules.value[letter] = values[letter - 1];
        require(within(rules.value[letter], 0, kMaxTileValue), "a letter is worth 0 to 255 points");
    }
    require(within(bingo, 0, kMaxBingo), "a bingo is worth 0 to 10,000 points");
    require(!tiles.empty(), "a rule set needs some tiles");
    require(within(game_tiles, 0, kMaxBag), "a game has at most 1,000 tiles");
    rules.bingo = bingo;
    rules.tiles = parse_tiles(*rules.alphabet, tiles);
    rules.random_tiles = random_tiles;
    rules.game_tiles = game_tiles;
    rules.swap_needs = swap_needs;
    return rules;
}

Stall make_stall(int passes_left, int wordless_left, int passes, int wordless) {
    for (int turns : {passes_left, wordless_left, passes, wordless}) {
        require(within(turns, 1, kMaxStall), "a game must end after 1 to 100 turns without a word");
    }
    return {passes_left, wordless_left, passes, wordless};
}

Position make_position(const Lexicon& lexicon, const Lexicon& own_lexicon, const Rules& rules,
                       const Strategy& strategy, const Rows& board, const std::string& rack,
                       std::vector<int> scores, std::vector<int> rival_rack_sizes, int bag,
                       const std::string& unseen, Stall stall) {
    require(scores.size() >= 2 && scores.size() <= kMaxSeats, "a game has 2 to 5 players");
    require(rival_rack_sizes.size() == scores.size() - 1, "each rival needs a rack size");
    for (int score : scores) {
        require(within(score, -kMaxScore, kMaxScore), "a score is beyond 10,000,000 points");
    }
    for (int size : rival_rack_sizes) {
        require(within(size, 1, kRackSize), "a rival's rack holds 1 to 7 tiles");
    }
    require(within(bag, 0, kMaxBag), "a bag holds 0 to 1,000 tiles");
    strategy.check_fits(rules);
    const Alphabet& alphabet = *rules.alphabet;
    const Grid grid = parse_grid(alphabet, board);
    const Board full(lexicon, rules, grid);
    Position position{full,
                      &own_lexicon == &lexicon ? full : Board(own_lexicon, rules, grid),
                      strategy,
                      parse_rack(alphabet, rack),
                      std::move(scores),
                      std::move(rival_rack_sizes),
                      bag,
                      parse_tiles(alphabet, unseen),
                      stall};
    require(unseen.empty() || int(position.unseen.size()) >= position.hidden_tiles(),
            "the bag and the other racks hold more tiles than are unseen");
    return position;
}

Move parse_move(const Position& position, const LaidTiles& tiles, const std::string& used,
                int score) {
    const Alphabet& alphabet = *position.board.rules().alphabet;
    const Rack taken = parse_rack(alphabet, used);
    require(within(score, 0, kMaxScore), "a score is from 0 to 10,000,000 points");
    require(tiles.empty() || int(tiles.size()) == taken.size, "a play lays the tiles that it uses");
    Move move;
    move.score = score;
    move.used = position.rack.find(taken);
    int laid = 0;
    for (const auto& [row, column, letter] : tiles) {
        const bool across = std::get<0>(tiles.front()) == std::get<0>(tiles.back());
        require(within(row, 0, kSize - 1) && within(column, 0, kSize - 1), "no such square");
        const int line = across ? row : kSize + column, at = across ? column : row;
        require((laid == 0 || line == move.line) && move.squares >> at == 0,
                "a play's tiles lie in one line, in reading order");
        const std::string code = alphabet.encode(letter);
        require(code.size() == 1, "a square takes one letter");
        move.line = line;
        move.squares |= 1u << at;
        move.tiles[laid++] = tile_of(code[0]);
    }
    require(!move.touches(position.board.filled()), "a play's squares must be empty");
    return move;
}

DescribedMove::DescribedMove(const Position& position, const Choice& choice)
    : alphabet(position.board.rules().alphabet), choice(choice), rack(position.rack) {
    const Move& move = choice.move;
    if (!move.is_play()) return;
    const Board::Line& line = position.board.line(move.line);
    int at = lowest_bit(move.squares), laid = 0;
    while (at > 0 && line[at - 1].tile) --at;
    for (; at < kSize && (line[at].tile || move.squares >> at & 1); ++at) {
        word_codes += code_of(line[at].tile ? line[at].tile : move.tiles[laid++]);
        crossings += line[at].crossed;
    }
}

LaidTiles DescribedMove::tiles() const {
    const Move& move = choice.move;
    LaidTiles tiles;
    for (unsigned left = move.squares; left; left &= left - 1) {
        const int at = lowest_bit(left);
        const bool across = move.line < kSize;
        tiles.emplace_back(across ? move.line : at, across ? at : move.line - kSize,
                           alphabet->decode({code_of(move.tiles[tiles.size()])}));
    }
    return tiles;
}

std::string DescribedMove::used() const { return text_of(*alphabet, rack.only(choice.move.used)); }

std::string DescribedMove::leave() const {
    return text_of(*alphabet, rack.only(~Subrack{choice.move.used}));
}

const Choice& checked_choice(const Position& position, const DescribedMove& described) {
    const Move& move = described.choice.move;
    const bool fits = move.is_play() ? !move.touches(position.board.filled())
                                     : count_bits(move.used) <= position.bag;
    const bool same_rack = described.rack.size == position.rack.size &&
                           described.rack.tiles == position.rack.tiles;
    require(fits && same_rack, "the move is from another position");
    return described.choice;
}

}  // namespace crossword
