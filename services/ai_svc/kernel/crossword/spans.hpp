// Spans: the stretches of a line that one word could fill.
//
// A span fixes how many tiles are laid, which letters are played through and which bonuses count.
// Filling it is then a look-up for each subrack, not a walk letter by letter, and the most it can
// score is known before any word is looked up.
#pragma once

#include "board.hpp"
#include "hand.hpp"

namespace crossword {

struct Span {
  SubrackSet subracks;  // Those not yet ruled out.
  Key through;          // The letters already there.
  int word_bonus;
  int fixed_score;  // For the tiles already on the board, and the bingo.
  int most_extra;   // The most that letter bonuses and crossing words can add for the new tiles.
  std::uint16_t squares;
  std::uint8_t line, start, end, laid;

  // No play of tiles with this total value scores more here.
  int most_score(int tile_values) const { return fixed_score + most_extra + word_bonus * tile_values; }
};

// Calls visit(span) for each span of a line that covers an anchor and that the hand might fill.
template <typename Visit>
void for_each_span(const Board& board, const Hand& hand, int line, unsigned anchors, Visit visit) {
  const Rules& rules = board.rules();
  const Board::Line& squares = board.line(line);

  // A step lays one tile on an empty square, then passes the tiles that follow it.
  struct Step {
    Subrack fitting;
    int at, word_bonus, letter_extra, cross_score, cross_extra;
    int run_value = 0, run_start, run_end, run_letter = 0;
    Key run_key = 0;
  };
  std::array<Step, kSize + 1> steps;  // The first is only the run at the start of the line.
  steps[0].run_start = steps[0].run_end = 0;
  int last = 0;
  unsigned anchor_steps = 0;
  for (int at = 0; at < kSize; ++at) {
    const Board::Square& square = squares[at];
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
    step.fitting = square.crossed ? hand.fitting(square.allowed) : hand.held;
    step.word_bonus = rules.word_bonus[line][at];
    const int letter_bonus = rules.letter_bonus[line][at], top = hand.top_value[step.fitting];
    step.letter_extra = (letter_bonus - 1) * top;
    step.cross_score = square.cross_score * step.word_bonus;
    step.cross_extra = square.crossed * letter_bonus * top * step.word_bonus;
    anchor_steps |= (anchors >> at & 1) << last;
  }

  for (int first = 1; anchor_steps >> first; ++first) {
    const int to_anchor = lowest_bit(anchor_steps >> first);
    if (to_anchor >= hand.size) continue;
    const Step& before = steps[first - 1];
    Span span{};
    span.line = line;
    span.start = before.run_start;
    span.through = before.run_key;
    span.word_bonus = 1;
    SubrackSet viable = kHoldingAnyOf[hand.held];
    int through_value = before.run_value, through_letter = before.run_letter;
    int letter_extra = 0, cross_score = 0, cross_extra = 0;
    for (int laid = 1; laid <= hand.size && first + laid - 1 <= last; ++laid) {
      const Step& step = steps[first + laid - 1];
      if (!step.fitting) break;
      viable = viable & kHoldingAnyOf[step.fitting];
      span.squares |= 1u << step.at;
      span.through += step.run_key;
      span.word_bonus *= step.word_bonus;
      through_value += step.run_value;
      through_letter |= step.run_letter;
      letter_extra += step.letter_extra;
      cross_score += step.cross_score;
      cross_extra += step.cross_extra;
      if (laid <= to_anchor) continue;
      if (laid == 1 && line >= kSize && squares[step.at].crossed) continue;  // Found along its row.

      span.subracks = viable & hand.of_size[laid];
      if (span.through >> kKeyLengthShift < 2) {
        span.subracks = span.subracks & hand.spelling_with[through_letter];
      }
      if (!span.subracks.any()) continue;
      span.end = step.run_end;
      span.laid = laid;
      span.fixed_score = through_value * span.word_bonus + cross_score + (laid == kRackSize ? rules.bingo : 0);
      span.most_extra = letter_extra * span.word_bonus + cross_extra;
      visit(span);
    }
  }
}

// Finds the plays that fill one span, and passes each to emit(play).
template <typename Emit>
class SpanFiller {
 public:
  SpanFiller(const Board& board, const Hand& hand, const Span& span, Emit emit)
      : board_(board), hand_(hand), span_(span), emit_(emit) {}

  void fill_with(Subrack subrack) {
    used_ = subrack;
    const Key key = span_.through + hand_.key[subrack];
    if (subrack & hand_.blanks) {
      blanks_ = count_bits(subrack & hand_.blanks);
      name_blanks(key, 0, 1);
    } else {
      blanks_ = 0;
      try_anagrams(key);
    }
  }

 private:
  // Gives the blanks letters in alphabetical order, so that each choice comes up once.
  void name_blanks(Key key, int named, int from_letter) {
    const bool is_last = named + 1 == blanks_;
    LetterSet letters = is_last ? board_.lexicon().completions(key) : kAllLetters;
    for (letters &= ~0u << from_letter; letters; letters &= letters - 1) {
      const int letter = blank_letters_[named] = lowest_bit(letters);
      if (is_last) {
        try_anagrams(key + kLetterKeys[letter]);
      } else {
        name_blanks(key + kLetterKeys[letter], named + 1, letter);
      }
    }
  }

  void try_anagrams(Key key) {
    const Word* word = board_.lexicon().anagrams(key);
    if (!word) return;
    const Board::Square* squares = &board_.line(span_.line)[span_.start];
    const int length = span_.end - span_.start;
    do {
      LetterSet fits = 1;
      for (int i = 0; i < length; ++i) fits &= squares[i].allowed >> word->letters[i];
      if (fits) lay(*word);
    } while (word++->anagram_follows);
  }

  void lay(const Word& word) {
    const Rules& rules = board_.rules();
    Move play{span_.fixed_score, span_.squares, span_.line, std::uint8_t(used_), {}};
    int laid = 0;
    for (unsigned left = span_.squares; left; left &= left - 1, ++laid) {
      const int at = lowest_bit(left);
      const int cross_bonus = board_.line(span_.line)[at].crossed * rules.word_bonus[span_.line][at];
      weights_[laid] = rules.letter_bonus[span_.line][at] * (span_.word_bonus + cross_bonus);
      play.tiles[laid] = word.letters[at - span_.start];
      play.score += rules.value[play.tiles[laid]] * weights_[laid];
    }
    if (blanks_) {
      place_blanks(play, 0, 0);
    } else {
      emit_(play);
    }
  }

  // Where a blank's letter is laid twice, the blank may be either.
  void place_blanks(const Move& play, int placed, int from) {
    const int letter = blank_letters_[placed];
    for (int i = from; i < span_.laid; ++i) {
      if (play.tiles[i] != letter) continue;
      Move blanked = play;
      blanked.tiles[i] |= kBlankFlag;
      blanked.score -= board_.rules().value[letter] * weights_[i];
      if (placed + 1 == blanks_) {
        emit_(blanked);
      } else {
        place_blanks(blanked, placed + 1, blank_letters_[placed + 1] == letter ? i + 1 : 0);
      }
    }
  }

  const Board& board_;
  const Hand& hand_;
  const Span& span_;
  Emit emit_;
  Subrack used_ = 0;
  int blanks_ = 0;
  std::array<int, kRackSize> blank_letters_;
  std::array<int, kRackSize> weights_;  // How many times each new tile's value counts.
};

}  // namespace crossword
