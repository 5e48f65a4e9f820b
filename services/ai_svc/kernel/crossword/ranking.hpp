// Every play of a position, handed out one at a time in the order of a player's own liking.
//
// An amateur takes the first play that it happens to think of, so most are never sorted, and never
// described to Python.
#pragma once

#include <cmath>
#include <tuple>

#include "position.hpp"

namespace crossword {

// How many tiles lie within two squares of each square, diagonals included.
class Crowding {
public:
    explicit Crowding(const Squares& filled) {
        for (int row = 0; row < kSize; ++row) {
            for (int column = 0; column < kSize; ++column) {
                const unsigned columns = ((2u << 2 * kReach) - 1) << column >> kReach;
                const int last = std::min(row + kReach, kSize - 1);
                for (int other = std::max(row - kReach, 0); other <= last; ++other) {
                    near_[row][column] += count_bits(filled.on[other] & columns);
                }
            }
        }
    }

    // The mean over the squares that the play fills.
    double around(const Move& play) const {
        int sum = 0;
        for (unsigned left = play.squares; left; left &= left - 1) {
            const int at = lowest_bit(left);
            sum += play.line < kSize ? near_[play.line][at] : near_[at][play.line - kSize];
        }
        return double(sum) / count_bits(play.squares);
    }

private:
    static constexpr int kReach = 2;
    std::array<std::array<int, kSize>, kSize> near_{};
};

class Ranking {
public:
    // In points: `liking` is what using each subrack adds to a play's score, or stands in for it,
    // and each tile that crowds the play takes off `love_of_room`. The seed breaks ties.
    Ranking(const Position& position, const std::vector<double>& liking, bool with_score,
            double love_of_room, std::uint64_t seed)
        : position_(position), plays_(position.plays()) {
        require(liking.size() == position.rack.whole() + 1, "each part of the rack needs a liking");
        require(is_modest(love_of_room) && std::all_of(liking.begin(), liking.end(), is_modest),
                "a liking is at most 1,000,000 points");
        const Crowding crowding(position.board.filled());
        order_.reserve(plays_.size());
        for (const Move& play : plays_) {
            const double points = liking[play.used] - love_of_room * crowding.around(play);
            const int equity = with_score * play.score * kPoint + int(points * kPoint);
            order_.emplace_back(equity, scramble(seed + order_.size()), order_.size());
        }
        std::make_heap(order_.begin(), order_.end());
    }

    const Position& position() const { return position_; }
    bool empty() const { return order_.empty(); }

    // The most liked of those left. Its equity is what it was ranked by.
    Choice take() {
        std::pop_heap(order_.begin(), order_.end());
        const auto [equity, lot, index] = order_.back();
        order_.pop_back();
        return {plays_[index], equity};
    }

private:
    static bool is_modest(double points) { return std::abs(points) <= 1'000'000; }

    const Position& position_;
    std::vector<Move> plays_;
    // A heap of each play's equity, lot and index.
    std::vector<std::tuple<int, std::uint64_t, std::size_t>> order_;
};

}  // namespace crossword
