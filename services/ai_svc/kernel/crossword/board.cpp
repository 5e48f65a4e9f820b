#include "board.hpp"

namespace crossword {
namespace {

constexpr bool on_board(int at) { return at >= 0 && at < kSize; }

// Calls visit(line, at) with one new tile of each run that a play makes, even a run of one.
template <typename Visit>
void for_each_run(const Move& play, Visit visit) {
    if (!play.is_play()) return;
    visit(play.line, lowest_bit(play.squares));
    for (unsigned left = play.squares; left; left &= left - 1) {
        visit(Squares::crossing_line(play.line, lowest_bit(left)),
              Squares::crossing_place(play.line));
    }
}

}  // namespace

Board::Board(const Lexicon& lexicon, const Rules& rules, const Grid& grid)
    : lexicon_(&lexicon), rules_(&rules) {
    for (int row = 0; row < kSize; ++row) {
        for (int column = 0; column < kSize; ++column) {
            if (grid[row][column]) set_tile(row, column, grid[row][column]);
        }
    }
    for (int line = 0; line < kLines; ++line) {
        const unsigned filled = filled_.on[line];
        const unsigned beside = (filled << 1 | filled >> 1) & ~filled;
        for (int at = 0; at < kSize; ++at) {
            if (beside >> at & 1) update_gap(line, at);
        }
    }
}

Squares Board::anchors() const {
    Squares anchors;
    if (is_empty()) anchors.add(kSize / 2, kSize / 2);
    for (int line = 0; line < kLines; ++line) {
        const unsigned filled = filled_.on[line];
        unsigned near = filled << 1 | filled >> 1;
        if (Squares::crossing_place(line) > 0) near |= filled_.on[line - 1];
        if (Squares::crossing_place(line) < kSize - 1) near |= filled_.on[line + 1];
        anchors.on[line] |= near & ~filled & ((1u << kSize) - 1);
    }
    return anchors;
}

Squares Board::reach(const Move& play) const {
    Squares reach;
    for (unsigned left = play.squares; left; left &= left - 1) {
        reach.add(play.line, lowest_bit(left));
    }
    for_each_run(play, [&](int line, int at) {
        const unsigned filled = filled_.on[line] | (line == play.line ? play.squares : 0);
        for (int step : {-1, 1}) {
            int end = at + step;
            while (on_board(end) && filled >> end & 1) end += step;
            if (on_board(end)) reach.add(line, end);
        }
    });
    return reach;
}

void Board::place(const Move& play) {
    int laid = 0;
    for (unsigned left = play.squares; left; left &= left - 1) {
        set_tile(play.line, lowest_bit(left), play.tiles[laid++]);
    }
    for_each_run(play, [&](int line, int at) {
        for (int step : {-1, 1}) {
            const int end = next_gap(line, at + step, step);
            if (on_board(end)) update_gap(line, end);
        }
    });
}

int Board::next_gap(int line, int at, int step) const {
    while (on_board(at) && filled_.has(line, at)) at += step;
    return at;
}

void Board::set_tile(int line, int at, Tile tile) {
    const Square square{1u << letter_of(tile), 0, 0, false, tile};
    lines_[line][at] = square;
    lines_[Squares::crossing_line(line, at)][Squares::crossing_place(line)] = square;
    filled_.add(line, at);
}

// For an empty square beside tiles of `word_line`. They constrain both lines that meet there.
CROSSWORD_HOT void Board::update_gap(int word_line, int at) {
    Line& word = lines_[word_line];
    const int first = next_gap(word_line, at - 1, -1) + 1;
    const int end = next_gap(word_line, at + 1, 1);
    const auto spell = [&](Node node, int from, int to) {
        for (; from < to && node.edges; ++from) {
            node = lexicon_->follow(node, letter_of(word[from].tile));
        }
        return node;
    };

    const auto extensions = [&](int from, int to) {
        Key key = 0;
        for (; from < to; ++from) key += kLetterKeys[letter_of(word[from].tile)];
        return lexicon_->extensions(key);
    };
    word[at].extending = extensions(first, at).after & extensions(at + 1, end).before;

    Square& square =
        lines_[Squares::crossing_line(word_line, at)][Squares::crossing_place(word_line)];
    square = {0, square.extending, 0, true, 0};
    for (int i = first; i < end; ++i) square.cross_score += rules_->value[word[i].tile];
    const Node before = spell(lexicon_->root(), first, at);
    for (LetterSet left = before.letters() & word[at].extending; left; left &= left - 1) {
        const int letter = lowest_bit(left);
        square.allowed |=
            LetterSet{spell(lexicon_->follow(before, letter), at + 1, end).ends_word()} << letter;
    }
}

}  // namespace crossword
