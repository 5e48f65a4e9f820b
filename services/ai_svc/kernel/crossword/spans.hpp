// Spans: the stretches of a line that one word could fill.
//
// A span fixes how many tiles are laid, which letters are played through and which bonuses count.
// Filling it is then a look-up for each subrack, not a walk letter by letter, and the most it can
// score is known before any word is looked up.
#pragma once

#include "board.hpp"
#include "hand.hpp"

namespace crossword {

// What the board alone says of a span.
struct Site {
    Key through;      // The letters already there.
    int fixed_score;  // For the tiles already on the board, and the bingo.
    int word_bonus;
    int squares, line, start, end, laid;
};

struct Span {
    Site site;
    SubrackSet subracks;  // Those not yet ruled out.
    int most_extra;  // The most that letter bonuses and crossing words can add for the new tiles.

    // No play of tiles with this total value scores more here.
    int most_score(int tile_values) const {
        return site.fixed_score + most_extra + site.word_bonus * tile_values;
    }
};

// A line as steps: each lays a tile on one empty square, then passes the run of tiles after it.
struct Steps {
    struct Step {
        Subrack fitting;
        int at, word_bonus, letter_extra, cross_score, cross_extra;
        int run_start, run_end, run_value = 0, run_letter = 0;
        Key run_key = 0;
    };

    Steps(const Board& board, const Hand& hand, int line, unsigned anchor_squares,
          unsigned wanted_squares) {
        const Rules& rules = board.rules();
        steps[0].run_start = steps[0].run_end = 0;
        for (int at = 0; at < kSize; ++at) {
            const Board::Square& square = board.line(line)[at];
            if (square.tile) {
                Step& step = steps[last];
                step.run_letter = letter_of(square.tile);
                step.run_key += kLetterKeys[step.run_letter];
                step.run_value += rules.value[square.tile];
                step.run_end = at + 1;
                continue;
            }
            Step& step = steps[++last];
            step.at = at;
            step.run_start = step.run_end = at + 1;
            const LetterSet letters = square.allowed & square.extending;
            step.fitting = letters == kAllLetters ? hand.held : hand.fitting(letters);
            step.word_bonus = rules.word_bonus[line][at];
            const int letter_bonus = rules.letter_bonus[line][at],
                      top = hand.top_value[step.fitting];
            step.letter_extra = (letter_bonus - 1) * top;
            step.cross_score = square.cross_score * step.word_bonus;
            step.cross_extra = square.crossed * letter_bonus * top * step.word_bonus;
            anchors |= (anchor_squares >> at & 1) << last;
            wanted |= (wanted_squares >> at & 1) << last;
            open |= unsigned{step.fitting != 0} << last;
        }
    }

    std::array<Step, kSize + 1> steps;  // The first is only the run that starts the line.
    int last = 0;
    // Sets of steps. An open one has some tile that fits.
    unsigned anchors = 0, wanted = 0, open = 0;
};

// Calls visit(span) for each span of a line that the hand might fill, and that covers both an
// anchor and a wanted square.
template <typename Visit>
void for_each_span(const Board& board, const Hand& hand, int line, unsigned anchors,
                   unsigned wanted, Visit visit) {
    const Steps walk(board, hand, line, anchors, wanted);
    const unsigned open_anchors = walk.anchors & walk.open, open_wanted = walk.wanted & walk.open;
    for (int first = 1; open_anchors >> first && open_wanted >> first; ++first) {
        const int least_laid =
            std::max(lowest_bit(open_anchors >> first), lowest_bit(open_wanted >> first)) + 1;
        const int most_laid = std::min(hand.size, lowest_bit(~walk.open >> first));
        if (least_laid > most_laid) continue;

        const Steps::Step& before = walk.steps[first - 1];
        SubrackSet viable = kHoldingAnyOf[hand.held];
        Key through = before.run_key;
        int through_value = before.run_value, through_letter = before.run_letter;
        int squares = 0, word_bonus = 1, letter_extra = 0, cross_score = 0, cross_extra = 0;
        for (int laid = 1; laid <= most_laid; ++laid) {
            const Steps::Step& step = walk.steps[first + laid - 1];
            viable = viable & kHoldingAnyOf[step.fitting];
            through += step.run_key;
            through_value += step.run_value;
            through_letter |= step.run_letter;
            squares |= 1 << step.at;
            word_bonus *= step.word_bonus;
            letter_extra += step.letter_extra;
            cross_score += step.cross_score;
            cross_extra += step.cross_extra;
            if (laid < least_laid) continue;
            const bool found_along_its_row =
                laid == 1 && line >= kSize && board.line(line)[step.at].crossed;
            if (found_along_its_row) continue;

            SubrackSet subracks = viable & hand.of_size[laid];
            if (through >> kKeyLengthShift < 2) {
                subracks = subracks & hand.spelling_with[through_letter];
            }
            if (!subracks.any()) continue;
            const int bingo = laid == kRackSize ? board.rules().bingo : 0;
            const Site site{through,      through_value * word_bonus + cross_score + bingo,
                            word_bonus,   squares,
                            line,         before.run_start,
                            step.run_end, laid};
            visit(Span{site, subracks, letter_extra * word_bonus + cross_extra});
        }
    }
}

}  // namespace crossword
