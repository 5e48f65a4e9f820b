#include "survey.hpp"

#include <cstring>

#include "guess.hpp"
#include "sketch.hpp"

namespace crossword {
namespace {

constexpr int kSharesPerPoint = 12;
constexpr int kTooLargeAShare = 16'000;  // Two still fit in 16 bits.

std::uint64_t hash_of(std::uint64_t seed, const std::array<std::uint8_t, kSize + 1>& bytes) {
    std::uint64_t halves[2];
    std::memcpy(halves, bytes.data(), sizeof halves);
    return scramble(scramble(seed ^ halves[0]) ^ halves[1]);
}

// The first of the tiles that equal this one.
int first_twin(const Rack& rack, int index) {
    while (index > 0 && rack.tiles[index - 1] == rack.tiles[index]) --index;
    return index;
}

}  // namespace

TileLines::TileLines(const Board& board) {
    for (int line = 0; line < kLines; ++line) {
        for (int at = 0; at < kSize; ++at) lines[line][at] = board.line(line)[at].tile;
    }
}

void TileLines::lay(const Move& move) {
    int laid = 0;
    for (unsigned left = move.squares; left; left &= left - 1) {
        const int at = lowest_bit(left);
        lines[Squares::crossing_line(move.line, at)][Squares::crossing_place(move.line)] =
            lines[move.line][at] = move.tiles[laid++];
    }
}

int Survey::most_score() const { return most_score_from(kPass); }

int Survey::most_score_from(const Move& first_play) const {
    int sum = 0, laid = 0;
    for (int i = 0; i < rack.size; ++i) {
        if (best[i] >= kTooLargeAShare) return kInfinite;
        sum += best[first_twin(rack, i)];
    }
    for (unsigned left = first_play.squares; left; left &= left - 1) {
        const Tile tile = first_play.tiles[laid++];
        int i = 0;
        while (rack.tiles[i] != (tile & kBlankFlag ? kBlank : tile)) ++i;
        sum += shares[square_of(first_play.line, lowest_bit(left))][i] - best[i];
    }
    return sum / kSharesPerPoint;
}

Survey Surveyor::survey(const TileLines& board, const Rack& rack) {
    const std::uint64_t rack_key = rack.key();
    std::array<std::uint64_t, kLines> keys;
    for (int line = 0; line < kLines; ++line) {
        fits_.prefetch(line, keys[line] = hash_of(rack_key, board.lines[line]));
    }
    std::array<Fits, kLines> fits;
    for (int line = 0; line < kLines; ++line) {
        const auto find = [&] { return find_fits(board.lines[line], rack); };
        fits[line] = fits_.get(line, keys[line], find);
    }
    for (int row = 0; row < kSize; ++row) {
        for (int column = 0; column < kSize; ++column) {
            fits[kSize + column][row] = fits[row][column] &= fits[kSize + column][row];
        }
    }

    for (int line = 0; line < kLines; ++line) {
        shares_.prefetch(line, keys[line] = hash_of(keys[line], fits[line]));
    }
    std::array<const Shares*, kLines> shares;
    for (int line = 0; line < kLines; ++line) {
        const auto find = [&] { return find_shares(line, board.lines[line], rack, fits[line]); };
        shares[line] = &shares_.get(line, keys[line], find);
    }

    Survey found;
    found.rack = rack;
    TileShares best{};
    for (int row = 0; row < kSize; ++row) {
        for (int column = 0; column < kSize; ++column) {
            const TileShares both = (*shares[row])[column] + (*shares[kSize + column])[row];
            found.shares[square_of(row, column)] = both;
            best = both > best ? both : best;
        }
    }
    found.best = best;
    return found;
}

// Calls visit(word) for each way to go on from `at` with some of the tiles `left`.
template <typename Visit>
void Surveyor::spell(Draft& word, int at, Node node, const Rack& rack, Subrack left,
                     const Fits& fits, Visit& visit) const {
    for (; word.tiles[at]; ++at) node = lexicon_.follow(node, letter_of(word.tiles[at]));
    word.end = at;
    if (word.laid && node.ends_word()) visit(word);
    if (!node.letters() || !fits[at]) return;
    for (Subrack untried = left; untried; untried &= untried - 1) {
        const int i = lowest_bit(untried), first = first_twin(rack, i);
        if (!(fits[at] >> first & 1) || (i > first && left >> (i - 1) & 1)) continue;
        const bool is_blank = rack.tiles[i] == kBlank;
        LetterSet letters = node.letters() & (is_blank ? kAllLetters : 1u << rack.tiles[i]);
        for (; letters; letters &= letters - 1) {
            word.tiles[at] = lowest_bit(letters) + is_blank * kBlankFlag;
            word.at[word.laid] = at;
            word.index[word.laid++] = first;
            spell(word, at + 1, lexicon_.follow(node, lowest_bit(letters)), rack, left ^ 1u << i,
                  fits, visit);
            --word.laid;
        }
        word.tiles[at] = 0;
    }
}

// A tile beside those on the line must end up in a word with them. Any other may stand alone.
Surveyor::Fits Surveyor::find_fits(const TileLines::Line& tiles, const Rack& rack) const {
    Fits anywhere{}, fits{};
    for (int at = 0; at < kSize; ++at) {
        if (tiles[at]) continue;
        anywhere[at] = rack.whole();
        if (!tiles[at + 1] && (at == 0 || !tiles[at - 1])) fits[at] = rack.whole();
    }
    const auto visit = [&](const Draft& word) {
        for (int i = 0; i < word.laid; ++i) fits[word.at[i]] |= 1u << word.index[i];
    };
    Draft word{tiles};
    for (int start = kSize - 1, to_a_tile = kSize; start >= 0; --start) {
        to_a_tile = tiles[start] ? 0 : to_a_tile + 1;
        if (to_a_tile > rack.size || (start > 0 && tiles[start - 1])) continue;
        spell(word, start, lexicon_.root(), rack, rack.whole(), anywhere, visit);
    }
    return fits;
}

Surveyor::Shares Surveyor::find_shares(int line, const TileLines::Line& tiles, const Rack& rack,
                                       const Fits& fits) const {
    Shares shares{};
    const auto visit = [&](const Draft& word) {
        const int whole = best_in_stages(line, word) * kSharesPerPoint;
        const int share = std::min((whole + word.laid - 1) / word.laid, kTooLargeAShare);
        for (int i = 0; i < word.laid; ++i) {
            TileShares& square = shares[word.at[i]];
            if (share > square[word.index[i]]) square[word.index[i]] = share;
        }
    };
    for (Draft word{tiles}; word.start < kSize; ++word.start) {
        if (word.start > 0 && tiles[word.start - 1]) continue;
        spell(word, word.start, lexicon_.root(), rack, rack.whole(), fits, visit);
    }
    return shares;
}

// The most that a word and the shorter ones within it could score along its line.
int Surveyor::best_in_stages(int line, const Draft& word) const {
    // For the part with the new tiles from one number up to another. 0 if that is no word.
    std::array<std::array<int, kRackSize + 1>, kRackSize> best{};
    for (int first = word.laid - 1; first >= 0; --first) {
        Node node = lexicon_.root();
        int at = first ? word.at[first - 1] + 1 : word.start, plain = 0;
        for (int end = first + 1; end <= word.laid && node.edges; ++end) {
            for (; at < (end < word.laid ? word.at[end] : word.end); ++at) {
                node = lexicon_.follow(node, letter_of(word.tiles[at]));
                plain += rules_.value[word.tiles[at]];
            }
            if (!node.ends_word()) continue;
            // Each new tile is laid in the last stage, or begins an earlier part that is a word.
            const auto from = [&](auto& self, int i, bool after_part, int sum, int bonus) -> int {
                if (i == end) return sum * bonus;
                const int square = word.at[i], value = rules_.value[word.tiles[square]];
                const int extra = value * (rules_.letter_bonus[line][square] - 1);
                int most =
                    self(self, i + 1, false, sum + extra, bonus * rules_.word_bonus[line][square]);
                for (int j = i + 1; j <= end && !after_part; ++j) {
                    if (!best[i][j]) continue;
                    most = std::max(most, best[i][j] + self(self, j, true, sum, bonus));
                }
                return most;
            };
            best[first][end] = from(from, first, false, plain, 1);
        }
    }
    return best[0][word.laid];
}

}  // namespace crossword
