#include "deal.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>

namespace letterhall::letterpress {

Dictionary::Dictionary(std::string text, const std::vector<std::string>& offensive,
                       Alphabet alphabet)
    : alphabet_(std::move(alphabet)), text_(alphabet_.encode(std::move(text))) {
    if (text_.size() > std::numeric_limits<std::int32_t>::max())
        throw std::invalid_argument("the word list is too large");
    entries_.reserve(std::count(text_.begin(), text_.end(), '\n'));
    Entry entry{0, 0, 0};
    bool is_spelled = true;
    for (std::uint32_t at = 0; at < text_.size(); ++at) {
        if (is_upper_code(text_[at])) {
            entry.letters |= 1u << (text_[at] - 'A');
        } else if (text_[at] == '\n') {
            if (is_spelled && at - entry.start >= 2) entries_.push_back(entry);
            entry = {at + 1, 0, 0};
            is_spelled = true;
        } else {
            is_spelled = false;
        }
    }
    const auto precedes = [&](const Entry& a, const std::string& b) { return this->text(a) < b; };
    for (const std::string& word : alphabet_.encode(offensive)) {
        const auto found = std::lower_bound(entries_.begin(), entries_.end(), word, precedes);
        if (found != entries_.end() && this->text(*found) == word) found->offensive = 1;
    }
}

Deal::Deal(std::shared_ptr<const Dictionary> dictionary, const std::vector<std::string>& rows)
    : dictionary_(std::move(dictionary)) {
    lay_tiles(alphabet().encode(rows));
    find_words();
    rate_tiles();
}

int Deal::tile_at(Cell cell) const {
    const auto found = std::find(cells_.begin(), cells_.end(), cell);
    if (found == cells_.end()) throw std::invalid_argument("there is no tile at that cell");
    return static_cast<int>(found - cells_.begin());
}

bool Deal::spells_every_letter() const {
    Tiles used = 0;
    for (Tiles form : forms_) used |= form;
    return std::all_of(showing_.begin(), showing_.end(),
                       [&](Tiles tiles) { return !tiles || (tiles & used); });
}

void Deal::lay_tiles(const std::vector<std::string>& rows) {
    std::vector<std::pair<char, Cell>> tiles;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        if (row >= kMaxSide || rows[row].size() > kMaxSide)
            throw std::invalid_argument("a board is at most 9 by 9");
        for (std::size_t column = 0; column < rows[row].size(); ++column) {
            const char letter = rows[row][column];
            if (letter == '#') continue;
            if (!is_upper_code(letter))
                throw std::invalid_argument("a board holds # and letters, such as A to Z");
            tiles.push_back({letter, {static_cast<int>(row), static_cast<int>(column)}});
        }
    }
    if (tiles.empty() || tiles.size() > kMaxTiles)
        throw std::invalid_argument("a board has 1 to 64 tiles");
    std::sort(tiles.begin(), tiles.end());
    for (const auto& [letter, cell] : tiles) {
        showing_[letter - 'A'] |= bit(tile_count());
        all_ |= bit(tile_count());
        letters_ += letter;
        cells_.push_back(cell);
    }
    PerTile<Touching> neighbours{};
    for (int a : Each{all_})
        for (int b : Each{all_})
            if (std::abs(cells_[a].first - cells_[b].first) +
                    std::abs(cells_[a].second - cells_[b].second) == 1)
                neighbours[a].once |= bit(b);
    touching_.fill(neighbours, tile_count());
}

void Deal::find_words() {
    std::uint32_t dealt = 0;
    for (char letter : letters_) dealt |= 1u << (letter - 'A');

    struct Found {
        Tiles form;
        const char* start;
        bool offensive;
        int richness;
    };
    std::vector<Found> found;
    PerTile<int> uses{};
    for (const Dictionary::Entry& entry : dictionary_->entries()) {
        if (entry.letters & ~dealt) continue;
        const std::string_view word = dictionary_->text(entry);
        Tiles form = 0;
        for (char letter : word) form |= lowest(showing(letter) & ~form);
        if (static_cast<std::size_t>(count(form)) != word.size()) continue;
        found.push_back({form, word.data(), entry.offensive != 0, 0});
        for (int tile : Each{form}) ++uses[tile];
    }

    PerTile<int> rarity{};
    for (int tile : Each{all_})
        rarity[tile] = 24 + static_cast<int>(8 * std::log((1.0 + found.size()) / (1 + uses[tile])));
    for (Found& word : found)
        for (int tile : Each{word.form}) word.richness += rarity[tile];
    std::stable_sort(found.begin(), found.end(),
                     [](const Found& a, const Found& b) { return a.richness > b.richness; });

    words_ = offensive_words_ = WordSet(found.size());
    users_.fill(words_);
    forms_.reserve(found.size());
    form_groups_.resize((found.size() + 31) / 32 * group_count());
    starts_.reserve(found.size());
    for (const Found& word : found) {
        for (int group = 0; group < group_count(); ++group)
            form_groups_[word_count() / 32 * group_count() + group].of[word_count() % 32] =
                (word.form >> 4 * group) & 15;
        for (int tile : Each{word.form}) users_[tile].add(word_count());
        words_.add(word_count());
        if (word.offensive) offensive_words_.add(word_count());
        longest_ = std::max(longest_, count(word.form));
        forms_.push_back(word.form);
        starts_.push_back(word.start);
    }
}

void Deal::rate_tiles() {
    const int sample = std::min(word_count(), 100 + word_count() / 20);
    for (int tile : Each{all_}) {
        int uses = 0;
        for (int word = 0; word < sample; ++word) uses += count(forms_[word] & alike(tile));
        // A player picks which of the like tiles to use, so each is more exposed than its share.
        const float share = static_cast<float>(uses) / std::max(1, sample * count(alike(tile)));
        hardness_[tile] = 1 - std::sqrt(share);
    }
}

}  // namespace letterhall::letterpress
