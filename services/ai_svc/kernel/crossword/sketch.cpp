#include "sketch.hpp"

namespace crossword {
namespace {

int highest_bit(unsigned bits) { return 31 - __builtin_clz(bits); }

}  // namespace

void Sketch::reset(const Board& board) {
    lexicon_ = &board.lexicon();
    rules_ = &board.rules();
    for (int row = 0; row < kSize; ++row) {
        for (int column = 0; column < kSize; ++column) {
            const int at = square_of(row, column);
            Cell& cell = cells_[at] = {};
            cell.letter_bonus = rules_->letter_bonus[row][column];
            cell.word_bonus = rules_->word_bonus[row][column];
            if (column > 0) cell.runs[0][0].gap = at - 1;
            if (column < kSize - 1) cell.runs[0][1].gap = at + 1;
            if (row > 0) cell.runs[1][0].gap = at - kSize;
            if (row < kSize - 1) cell.runs[1][1].gap = at + kSize;
        }
    }
    for (int row = 0; row < kSize; ++row) {
        for (unsigned left = board.filled().on[row]; left; left &= left - 1) {
            lay(square_of(row, lowest_bit(left)), board.line(row)[lowest_bit(left)].tile);
        }
    }
}

void Sketch::lay(int cell, Tile tile) {
    cells_[cell].filled = true;
    for (int axis : {0, 1}) {
        const auto [before, after] = cells_[cell].runs[axis];
        const Key key = before.key + kLetterKeys[letter_of(tile)] + after.key;
        const int value = before.value + rules_->value[tile] + after.value;
        cells_[before.gap].runs[axis][1] = {key, value, after.gap};
        cells_[after.gap].runs[axis][0] = {key, value, before.gap};
    }
}

void Sketch::lay(const Move& move) {
    int laid = 0;
    for (unsigned left = move.squares; left; left &= left - 1) {
        lay(square_of(move.line, lowest_bit(left)), move.tiles[laid++]);
    }
}

void Sketch::lift(const Move& move) {
    for (unsigned left = move.squares; left; left ^= 1u << highest_bit(left)) {
        const int cell = square_of(move.line, highest_bit(left));
        cells_[cell].filled = false;
        for (int axis : {0, 1}) {
            const auto [before, after] = cells_[cell].runs[axis];
            cells_[before.gap].runs[axis][1] = {before.key, before.value, cell};
            cells_[after.gap].runs[axis][0] = {after.key, after.value, cell};
        }
    }
}

template <typename Visit>
void Sketch::for_each_gap(const Move& last, Visit visit) const {
    const int along = last.line >= kSize;
    for (unsigned left = last.squares; left; left &= left - 1) {
        const Cell& cell = cells_[square_of(last.line, lowest_bit(left))];
        const bool is_last = !(left & (left - 1));
        for (int axis : {0, 1}) {
            if (axis == along && !is_last) continue;
            for (const Run& run : cell.runs[axis]) {
                if (run.gap != kEdge) visit(cells_[run.gap]);
            }
        }
    }
}

// Of the word that a tile would make in one direction, or 0 if it would stand alone.
inline int Sketch::word_score(const Cell& cell, int axis, Tile tile) const {
    const auto& [before, after] = cell.runs[axis];
    const int sum = before.value + rules_->value[tile] * cell.letter_bonus + after.value;
    return ((before.key | after.key) != 0) * sum * cell.word_bonus;
}

inline bool Sketch::may_spell(Key letters, int blanks) const {
    if (blanks == 0) return lexicon_->may_spell(letters);
    return blanks > 1 || lexicon_->completions(letters);
}

inline bool Sketch::may_fit(const Cell& cell, int axis, Tile tile) const {
    const Key beside = cell.runs[axis][0].key + cell.runs[axis][1].key;
    return !beside || may_spell(beside + kLetterKeys[tile], tile == kBlank);
}

int Sketch::best_single(const Move& last, Tile tile, int best) const {
    for_each_gap(last, [&](const Cell& gap) {
        const int score = word_score(gap, 0, tile) + word_score(gap, 1, tile);
        if (score > best && may_fit(gap, 0, tile) && may_fit(gap, 1, tile)) best = score;
    });
    return best;
}

// `other` is the empty square that comes next after `one`, this way along this axis.
inline int Sketch::pair_score(const Cell& one, const Cell& other, int axis, int way, Tile first,
                              Tile second, int enough) const {
    const Run &behind = one.runs[axis][1 - way], &between = one.runs[axis][way],
              &beyond = other.runs[axis][way];
    const int first_value = rules_->value[first], second_value = rules_->value[second];
    const int plain = behind.value + first_value + between.value + second_value + beyond.value;
    const int one_extra = first_value * (one.letter_bonus - 1);
    const int other_extra = second_value * (other.letter_bonus - 1);
    const int together = (plain + one_extra + other_extra) * one.word_bonus * other.word_bonus;
    const int one_first = word_score(one, axis, first) + (plain + other_extra) * other.word_bonus;
    const int other_first = word_score(other, axis, second) + (plain + one_extra) * one.word_bonus;
    const int crossing = word_score(one, 1 - axis, first) + word_score(other, 1 - axis, second);
    const int most = crossing + std::max({together, one_first, other_first});
    if (most <= enough) return most;

    const Key word =
        behind.key + kLetterKeys[first] + between.key + kLetterKeys[second] + beyond.key;
    if (!may_spell(word, (first == kBlank) + (second == kBlank)) ||
        !may_fit(one, 1 - axis, first) || !may_fit(other, 1 - axis, second)) {
        return kNoScore;
    }
    return crossing + std::max({together, may_fit(one, axis, first) * one_first,
                                may_fit(other, axis, second) * other_first});
}

int Sketch::best_pair(const Move& last, Tile first, Tile second, int best, int enough) const {
    const Tile dearer = rules_->value[first] > rules_->value[second] ? first : second;
    for_each_gap(last, [&](const Cell& gap) {
        for (int axis : {0, 1}) {
            for (int way : {0, 1}) {
                if (gap.runs[axis][way].gap == kEdge) continue;
                const Cell& next = cells_[gap.runs[axis][way].gap];
                int most = pair_score(gap, next, axis, way, dearer, dearer, -kNoScore);
                if (most > enough) {
                    most = std::max(pair_score(gap, next, axis, way, first, second, enough),
                                    pair_score(gap, next, axis, way, second, first, enough));
                }
                best = std::max(best, most);
            }
        }
    });
    return best;
}

}  // namespace crossword
