// Between a word list's letters and the kernels' codes, which take one byte each.
//
// The nth letter's code is 'A' + n, and that of its lower-case form 'a' + n. So English is its own
// code, and the 27th to 31st letters take the five characters that follow Z.
#pragma once

#include <algorithm>
#include <array>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace letterhall {

constexpr int kMaxLetters = 31;
constexpr bool is_upper_code(char code) { return code >= 'A' && code < 'A' + kMaxLetters; }
constexpr bool is_lower_code(char code) { return code >= 'a' && code - 'a' < kMaxLetters; }

class Alphabet {
public:
    static constexpr const char* kEnglish = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

    // From UTF-8: every letter in upper case, by code point, and then each in lower case.
    explicit Alphabet(std::string_view forms) : is_own_code_(forms == kEnglish) {
        std::vector<std::string_view> characters;
        for (; !forms.empty(); forms.remove_prefix(characters.back().size()))
            characters.push_back(first_character(forms));
        size_ = static_cast<int>(characters.size() / 2);
        if (size_ < 1 || size_ > kMaxLetters || characters.size() % 2)
            throw std::invalid_argument("an alphabet has 1 to 31 letters, each in both cases");
        for (int byte = 0; byte < 128; ++byte) ascii_codes_[byte] = byte < 'A' ? byte : kForeign;
        for (int n = 0; n < size_; ++n) {
            add(characters[n], 'A' + n);
            add(characters[size_ + n], 'a' + n);
        }
    }

    int size() const { return size_; }

    // Marks such as . ? and # stay. A letter that the alphabet lacks gets a code that is no letter.
    std::string encode(std::string text) const {
        std::size_t length = 0;
        for (std::size_t at = 0; at < text.size(); ++length) {
            const unsigned char byte = text[at];
            if (byte < 128) {
                text[length] = ascii_codes_[byte];
                ++at;
                continue;
            }
            const std::string_view letter = first_character(std::string_view(text).substr(at));
            at += letter.size();
            text[length] = wide_code(letter);
        }
        text.resize(length);
        return text;
    }

    std::vector<std::string> encode(std::vector<std::string> texts) const {
        for (std::string& text : texts) text = encode(std::move(text));
        return texts;
    }

    std::string decode(std::string codes) const {
        if (is_own_code_) return codes;
        std::string text;
        for (char code : codes) {
            if (code < 'A') text += code;
            else text += letters_[code - 'A'];
        }
        return text;
    }

private:
    static constexpr char kForeign = '@';

    static std::string_view first_character(std::string_view text) {
        std::size_t size = 1;
        while (size < text.size() && (text[size] & 0xc0) == 0x80) ++size;
        return text.substr(0, size);
    }

    void add(std::string_view letter, int code) {
        letters_[code - 'A'] = letter;
        if (letter.size() == 1) ascii_codes_[letter[0] & 127] = code;
    }

    char wide_code(std::string_view letter) const {
        const auto found = std::find_if(letters_.begin(), letters_.end(), [&](const auto& known) {
            return known.size() == letter.size() && known.back() == letter.back() && known == letter;
        });
        return found == letters_.end() ? kForeign : char('A' + (found - letters_.begin()));
    }

    int size_;
    bool is_own_code_;
    std::array<char, 128> ascii_codes_;
    std::array<std::string, 128 - 'A'> letters_;  // By code.
};

}  // namespace letterhall
