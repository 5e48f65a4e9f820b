#include "network.hpp"

#include <cmath>
#include <cstring>
#include <stdexcept>

namespace letterhall::letterpress {
namespace {

constexpr int kBestWords = 40;

}  // namespace

Network::Network(std::shared_ptr<const Deal> deal, const std::vector<float>& weights, bool portable)
    : deal_(std::move(deal)), avx2_(!portable && has_avx2()), tile_count_(deal_->tile_count()),
      around_(tile_count_), digits_(256 * (tile_count_ > 32 ? 8 : 4)),
      table_(new Sums[tile_count_ * kColourings]) {
    const auto is_sane = [](float weight) { return std::abs(weight) <= 100; };
    if (weights.size() * sizeof(float) != sizeof weights_ ||
        !std::all_of(weights.begin(), weights.end(), is_sane))
        throw std::invalid_argument("the network's weights are malformed");
    std::memcpy(&weights_, weights.data(), sizeof weights_);
    run(avx2_, [&] {
        survey();
        number_colourings();
        tabulate();
    });
}

std::vector<Network::TileInputs> Network::tile_inputs(const Duel& duel) const {
    Colourings colourings;
    colour(duel.mover, duel.rival, colourings);
    std::vector<TileInputs> inputs;
    for (int tile : Each{deal_->all()})
        inputs.push_back(inputs_of(tile, colourings.halves[tile / 32][tile % 32]));
    return inputs;
}

void Network::survey() {
    const Deal& deal = *deal_;
    const int best_words = std::min(deal.word_count(), kBestWords);
    const float log_words = std::log(2.0f + deal.word_count());
    const auto scaled = [&](int words) { return std::log(1.0f + words) / log_words; };
    wealth_ = log_words - 9;
    for (int word = 0; word < best_words; ++word) long_word_ += count(deal.form(word));
    long_word_ = (long_word_ / kBestWords - 11) / 2;

    for (int tile : Each{deal.all()}) {
        Neighbourhood& around = around_[tile];
        around.tiles = {tile};
        for (int neighbour : Each{deal.touching(bit(tile)).once}) around.tiles.push_back(neighbour);
        for (std::uint64_t subset = 0; subset < bit(around.tiles.size()); ++subset) {
            Tiles tiles = 0;
            for (int place : Each{subset}) tiles |= bit(around.tiles[place]);
            const auto [words, richest] = deal.count_covering(tiles);
            around.reach[subset] = scaled(words);
            around.richest[subset] = words ? 1 - scaled(richest) : 0;
        }
        const Tiles twins = deal.alike(tile);
        float uses = 0;
        for (int word = 0; word < best_words; ++word) uses += count(deal.form(word) & twins);
        letters_[tile] = {deal.hardness(tile), 3 * (1 - around.reach[1]), (count(twins) - 1) / 2.0f,
                          scaled(deal.count_covering(twins).first), uses / kBestWords / count(twins)};
    }
}

void Network::number_colourings() {
    PerTile<Colourings> digit{};
    for (int tile : Each{deal_->all()}) {
        std::uint8_t power = 1;
        for (int member : around_[tile].tiles) {
            digit[member].halves[tile / 32][tile % 32] = power;
            power *= kOwners;
        }
    }
    for (std::size_t at = 0; at < digits_.size(); ++at) {
        const int tiles = at % 256;
        if (!tiles) continue;
        for (int half : {0, 1})
            digits_[at].halves[half] = digits_[at - lowest(tiles)].halves[half] +
                                       digit[at / 256 * 8 + first(tiles)].halves[half];
    }
}

void Network::tabulate() {
    for (int tile : Each{deal_->all()}) {
        const int colourings = std::lround(std::pow(+kOwners, around_[tile].tiles.size()));
        for (int colouring = 0; colouring < colourings; ++colouring) {
            const TileInputs inputs = inputs_of(tile, colouring);
            Floats8 first_layer[kFirst / 8] = {};
            for (int i = 0; i < kTileInputs; ++i)
                for (int part = 0; part < kFirst / 8; ++part)
                    first_layer[part] += weights_.tile[i][part] * (inputs[i] * (1.0f / kUnit));
            for (Floats8& part : first_layer) rectify(part);
            Sums sums = {};
            for (int i = 0; i < kFirst; ++i) sums.add(weights_.pooled[i], first_layer[i / 8][i % 8]);
            table_[tile * kColourings + colouring] = sums;
        }
    }
}

Network::TileInputs Network::inputs_of(int tile, int colouring) const {
    const Neighbourhood& around = around_[tile];
    const int size = static_cast<int>(around.tiles.size()), whole = (1 << size) - 1;
    const int owner = colouring % kOwners;
    std::array<int, kOwners> held{};
    std::array<float, kOwners> neighbours{}, ease{}, hardest{}, in_best_words{};
    for (int place = 0; place < size; ++place, colouring /= kOwners) {
        const int by = colouring % kOwners;
        held[by] |= 1 << place;
        if (place == 0) continue;
        const Letter& neighbour = letters_[around.tiles[place]];
        neighbours[by] += 0.5f;
        ease[by] += 1 - neighbour.hardness;
        hardest[by] = std::max(hardest[by], neighbour.hardness);
        in_best_words[by] += neighbour.in_best_words;
    }

    TileInputs inputs;
    auto next = inputs.begin();
    const auto put = [&](auto... values) {
        ((*next++ = static_cast<std::uint8_t>(std::min(values * float{kUnit} + 0.5f, 255.0f))), ...);
    };
    const Letter& letter = letters_[tile];
    put(letter.hardness, letter.rarity, letter.twins, letter.all_twins, letter.in_best_words);
    for (int by : {kNobody, kMover, kRival})
        put(owner == by, neighbours[by], ease[by], hardest[by], in_best_words[by]);
    for (int by : {kMover, kRival}) {
        const int to_block = whole & ~held[by];
        put(!to_block, around.reach[to_block], around.richest[to_block], around.reach[held[by]]);
    }
    return inputs;
}

}  // namespace letterhall::letterpress
