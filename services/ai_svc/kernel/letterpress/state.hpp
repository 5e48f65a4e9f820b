// What changes from turn to turn, and the rules that change it.
#pragma once

#include <algorithm>
#include <string_view>

#include "deal.hpp"

namespace letterhall::letterpress {

constexpr int kMaxSeats = 6;
constexpr int kPass = -1;

struct Move {
    int word = kPass;
    Tiles used = 0;
};

// Seats are those still playing, in turn order.
struct State {
    std::array<Tiles, kMaxSeats> owned{};
    std::array<int, kMaxSeats> taken{};  // the score of a game of fixed rounds
    Tiles neutral = 0;
    Tiles abandoned = 0;  // of players who have left: not neutral, and never blocked
    int seats = 2;
    int mover = 0;
    int passes = 0;
    int idle_turns = 0;  // since a neutral tile was last taken
    int idle_limit = 0;
    int turns_left = -1;  // or none, when the game lasts until the board is full
    int ply = 0;

    bool has_fixed_rounds() const { return turns_left >= 0; }
    int score(int seat) const { return has_fixed_rounds() ? taken[seat] : count(owned[seat]); }

    bool is_over() const {
        if (passes >= seats) return true;
        return has_fixed_rounds() ? turns_left == 0 : !neutral || idle_turns >= idle_limit;
    }

    int lead(int seat) const {
        int rival = 0;
        for (int other = 0; other < seats; ++other)
            if (other != seat) rival = std::max(rival, score(other));
        return score(seat) - rival;
    }

    // The tiles that become the mover's if used.
    Tiles takeable(const Deal& deal) const {
        Tiles tiles = neutral | abandoned;
        for (int seat = 0; seat < seats; ++seat)
            if (seat != mover) tiles |= owned[seat] & ~deal.blocked(owned[seat]);
        return tiles;
    }

    State after_word(Tiles tiles_taken) const {
        State next = after_pass();
        next.passes = 0;
        if (tiles_taken & neutral) next.idle_turns = 0;
        next.neutral &= ~tiles_taken;
        next.abandoned &= ~tiles_taken;
        for (Tiles& tiles : next.owned) tiles &= ~tiles_taken;
        next.owned[mover] |= tiles_taken;
        if (has_fixed_rounds()) next.taken[mover] += count(tiles_taken);
        return next;
    }

    State after_pass() const {
        State next = *this;
        next.mover = mover + 1 == seats ? 0 : mover + 1;
        next.turns_left -= turns_left > 0;
        ++next.passes;
        ++next.idle_turns;
        ++next.ply;
        return next;
    }

    State after(Tiles used, const Deal& deal) const {
        return used ? after_word(used & takeable(deal)) : after_pass();
    }
};

enum class Repeats { subsequence, prefix };

// A played word, as a test of which words it rules out. It has at most 64 letters.
class PlayedWord {
public:
    PlayedWord(std::string_view text, const Deal& deal) : text_(text) {
        for (std::size_t place = 0; place < text.size(); ++place) {
            form_ |= lowest(deal.showing(text[place]) & ~form_);
            places_[text[place] - 'A'] |= bit(static_cast<int>(place));
        }
    }

    Tiles form() const { return form_; }

    bool rules_out(int word, const Deal& deal, Repeats repeats) const {
        if (deal.form(word) & ~form_) return false;
        const std::string_view text = deal.text(word);
        if (repeats == Repeats::prefix) return text_.substr(0, text.size()) == text;
        std::uint64_t ahead = ~std::uint64_t{0};
        for (char letter : text) {
            const std::uint64_t found = places_[letter - 'A'] & ahead;
            if (!found) return false;
            ahead = ~(found ^ (found - 1));
        }
        return true;
    }

private:
    std::string_view text_;
    Tiles form_ = 0;
    std::array<std::uint64_t, kMaxLetters> places_{};  // where each letter stands in the text
};

// The words that may be played: those left at the root of a search, less the line being searched.
class Vocabulary {
public:
    Vocabulary(const Deal& deal, Repeats repeats, const std::vector<std::string>& played)
        : deal_(deal), repeats_(repeats), at_root_(deal.words()) {
        for (const std::string& text : played) {
            const PlayedWord earlier(text, deal);
            deal.within(earlier.form(), at_root_).for_each([&](int word) {
                if (earlier.rules_out(word, deal, repeats)) at_root_.remove(word);
            });
        }
    }

    const WordSet& at_root() const { return at_root_; }
    bool rules_out(int earlier, int word) const {
        if (deal_.form(word) & ~deal_.form(earlier)) return false;
        return word == earlier || PlayedWord(deal_.text(earlier), deal_).rules_out(word, deal_, repeats_);
    }
    bool line_allows(int word) const {
        return std::none_of(line_.begin(), line_.end(), [&](const PlayedWord& earlier) {
            return earlier.rules_out(word, deal_, repeats_);
        });
    }

    // Counts a word as played for as long as it lives. A pass is the empty word.
    class Playing {
    public:
        Playing(Vocabulary& words, std::string_view text) : words_(words) {
            words.line_.emplace_back(text, words.deal_);
        }
        Playing(Vocabulary& words, Move move)
            : Playing(words, move.word == kPass ? "" : words.deal_.text(move.word)) {}
        Playing(const Playing&) = delete;
        ~Playing() { words_.line_.pop_back(); }

    private:
        Vocabulary& words_;
    };

private:
    const Deal& deal_;
    Repeats repeats_;
    WordSet at_root_;
    std::vector<PlayedWord> line_;
};

}  // namespace letterhall::letterpress
