// Turns a span and a subrack into plays, by looking their letters up in the word map.
//
// A look-up is two reads from memory that the cache seldom holds, and waiting for them would be
// most of the work. So look-ups queue, and go through each step together, their waits overlapping.
#pragma once

#include "spans.hpp"

namespace crossword {

// Passes each play to emit(play), at the latest when flushed. Sites must last until then.
template <typename Emit>
class SpanFiller {
public:
    SpanFiller(const Board& board, const Hand& hand, Emit emit)
        : board_(board), lexicon_(board.lexicon()), hand_(hand), emit_(emit) {}

    void fill(const Site& site, Subrack subrack) {
        const Key key = site.through + hand_.key[subrack];
        if (subrack & hand_.blanks) {
            name_blanks(site, subrack, key, count_bits(subrack & hand_.blanks), 0);
        } else {
            enqueue(site, subrack, key, 0);
        }
    }

    void flush() {
        for (int i = 0; i < queued_; ++i) lexicon_.prefetch_anagrams(queue_[i].key);
        for (int i = 0; i < queued_; ++i) {
            __builtin_prefetch(queue_[i].words = lexicon_.anagrams(queue_[i].key));
        }
        for (int i = 0; i < queued_; ++i) {
            if (queue_[i].words) try_anagrams(queue_[i]);
        }
        queued_ = 0;
    }

private:
    // The letters that blanks stand for, a byte each, the last in the alphabet lowest.
    using BlankLetters = std::uint64_t;
    // How many times each new tile's value counts.
    using Weights = std::array<int, kRackSize>;

    struct LookUp {
        const Site* site;
        Key key;
        BlankLetters blanks;
        Subrack used;
        const Word* words;
    };

    // Gives the blanks letters in alphabetical order, so that each choice comes up once.
    void name_blanks(const Site& site, Subrack used, Key key, int unnamed, BlankLetters named) {
        LetterSet letters = unnamed == 1 ? lexicon_.completions(key) : lexicon_.letters();
        for (letters &= ~0u << (named & 0xff); letters; letters &= letters - 1) {
            const int letter = lowest_bit(letters);
            if (unnamed == 1) {
                enqueue(site, used, key + kLetterKeys[letter], named << 8 | letter);
            } else {
                name_blanks(site, used, key + kLetterKeys[letter], unnamed - 1,
                            named << 8 | letter);
            }
        }
    }

    void enqueue(const Site& site, Subrack used, Key key, BlankLetters blanks) {
        queue_[queued_] = {&site, key, blanks, used, nullptr};
        queued_ += lexicon_.may_spell(key);  // Not an `if`, which would often be mispredicted.
        if (queued_ == int(queue_.size())) flush();
    }

    void try_anagrams(const LookUp& look_up) {
        const Site& site = *look_up.site;
        const Board::Square* squares = &board_.line(site.line)[site.start];
        const Word* word = look_up.words;
        do {
            LetterSet fits = 1;
            for (int i = 0; i < site.end - site.start; ++i) {
                fits &= squares[i].allowed >> word->letters[i];
            }
            if (fits) lay(look_up, *word);
        } while (word++->anagram_follows);
    }

    void lay(const LookUp& look_up, const Word& word) {
        const Rules& rules = board_.rules();
        const Site& site = *look_up.site;
        Move play{site.fixed_score,
                  std::uint16_t(site.squares),
                  std::uint8_t(site.line),
                  std::uint8_t(look_up.used),
                  {}};
        Weights weights;
        int laid = 0;
        for (unsigned left = site.squares; left; left &= left - 1, ++laid) {
            const int at = lowest_bit(left);
            const int cross_bonus =
                board_.line(site.line)[at].crossed * rules.word_bonus[site.line][at];
            weights[laid] = rules.letter_bonus[site.line][at] * (site.word_bonus + cross_bonus);
            play.tiles[laid] = word.letters[at - site.start];
            play.score += rules.value[play.tiles[laid]] * weights[laid];
        }
        if (look_up.blanks) {
            place_blanks(play, weights, look_up.blanks, 0);
        } else {
            emit_(play);
        }
    }

    // Where a blank's letter is laid twice, the blank may be either.
    void place_blanks(const Move& play, const Weights& weights, BlankLetters blanks, int from) {
        const Tile letter = blanks, next_letter = blanks >> 8;
        for (int i = from; play.tiles[i]; ++i) {
            if (play.tiles[i] != letter) continue;
            Move blanked = play;
            blanked.tiles[i] |= kBlankFlag;
            blanked.score -= board_.rules().value[letter] * weights[i];
            if (next_letter) {
                place_blanks(blanked, weights, blanks >> 8, next_letter == letter ? i + 1 : 0);
            } else {
                emit_(blanked);
            }
        }
    }

    const Board& board_;
    const Lexicon& lexicon_;
    const Hand& hand_;
    Emit emit_;
    std::array<LookUp, 32> queue_;
    int queued_ = 0;
};

}  // namespace crossword
