#include "plain.hpp"

namespace crossword {
namespace {

struct Walk {
    const Board& board;
    const Rack& rack;
    const Squares anchors = board.anchors();
    std::vector<Move> found{};

    void extend(const Move& play, int start, int at, Node node) {
        const Board::Line& line = board.line(play.line);
        if (at < kSize && line[at].tile) {
            node = board.lexicon().follow(node, letter_of(line[at].tile));
            if (node.edges) extend(play, start, at + 1, node);
            return;
        }
        if (node.ends_word() && play.touches(anchors)) record(play, start, at);
        if (at == kSize) return;
        for (int i = 0; i < rack.size; ++i) {
            const Tile tile = rack.tiles[i];
            const bool twin_waits =
                i > 0 && tile == rack.tiles[i - 1] && !(play.used >> (i - 1) & 1);
            if (play.used >> i & 1 || twin_waits) continue;
            LetterSet letters = node.letters() & line[at].allowed;
            if (tile != kBlank) letters &= 1u << tile;
            for (; letters; letters &= letters - 1) {
                const int letter = lowest_bit(letters);
                Move longer = play;
                longer.tiles[count_bits(play.used)] = tile == kBlank ? letter | kBlankFlag : letter;
                longer.used |= 1u << i;
                longer.squares |= 1u << at;
                extend(longer, start, at + 1, board.lexicon().follow(node, letter));
            }
        }
    }

    void record(Move play, int start, int end) {
        const Rules& rules = board.rules();
        int word = 0, word_bonus = 1, laid = 0;
        bool crosses = false;
        for (int at = start; at < end; ++at) {
            const Board::Square& square = board.line(play.line)[at];
            if (square.tile) {
                word += rules.value[square.tile];
                continue;
            }
            const int points = rules.value[play.tiles[laid++]] * rules.letter_bonus[play.line][at];
            word += points;
            word_bonus *= rules.word_bonus[play.line][at];
            if (square.crossed) {
                play.score += (square.cross_score + points) * rules.word_bonus[play.line][at];
            }
            crosses |= square.crossed;
        }
        play.score += word * word_bonus + (laid == kRackSize ? rules.bingo : 0);
        const bool found_along_its_row = laid == 1 && crosses && play.line >= kSize;
        if (!found_along_its_row) found.push_back(play);
    }
};

}  // namespace

std::vector<Move> plain_moves(const Board& board, const Rack& rack) {
    Walk walk{board, rack};
    for (int line = 0; line < kLines; ++line) {
        for (int start = 0; start < kSize; ++start) {
            if (start > 0 && board.filled().has(line, start - 1)) continue;
            if (walk.anchors.on[line] >> start == 0 && !board.filled().has(line, start)) continue;
            Move play;
            play.line = line;
            walk.extend(play, start, start, board.lexicon().root());
        }
    }
    return std::move(walk.found);
}

}  // namespace crossword
