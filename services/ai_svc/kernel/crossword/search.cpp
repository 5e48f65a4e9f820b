#include "search.hpp"

namespace crossword {
namespace {

// The most that a number of tiles can bring: their values under a word bonus, and their worth.
class TileBounds {
public:
    TileBounds(const Hand& hand, const BySubrack& worth) {
        for (int laid = 1; laid <= hand.size; ++laid) {
            std::array<int, kTabled> best;
            best.fill(std::numeric_limits<int>::min());
            hand.of_size[laid].for_each([&](Subrack subrack) {
                const int value = hand.value[subrack] * kPoint;
                for (int i = 0; i < kTabled; ++i) {
                    best[i] = std::max(best[i], worth[subrack] + (i + 1) * value);
                }
                most_value_[laid] = std::max(most_value_[laid], value);
            });
            best_[laid] = best;
        }
    }

    int most(int laid, int word_bonus) const {
        const int tabled = std::min(word_bonus, kTabled);
        return best_[laid][tabled - 1] + (word_bonus - tabled) * most_value_[laid];
    }

private:
    static constexpr int kTabled = 3;
    std::array<std::array<int, kTabled>, kRackSize + 1> best_;
    std::array<int, kRackSize + 1> most_value_{};
};

struct Queued {
    Span span;
    int bound;
    int next;  // In the same bucket, or -1.
};

// Spans wait in buckets two points wide, which is order enough and far cheaper than sorting.
constexpr int kBuckets = 128;
constexpr int bucket_of(int equity) {
    return std::clamp(equity / (2 * kPoint) + 16, 0, kBuckets - 1);
}

}  // namespace

CROSSWORD_HOT void list_plays(const Board& board, const Hand& hand, const Squares& anchors,
                              std::vector<Move>& plays) {
    SpanFiller filler(board, hand, [&](const Move& play) { plays.push_back(play); });
    for (int line = 0; line < kLines; ++line) {
        if (!anchors.on[line]) continue;
        std::array<Site, kSize * kRackSize> sites;
        Site* site = sites.data();
        for_each_span(board, hand, line, anchors.on[line], anchors.on[line], [&](const Span& span) {
            *site = span.site;
            span.subracks.for_each([&](Subrack subrack) { filler.fill(*site, subrack); });
            ++site;
        });
        filler.flush();
    }
}

void Shortlist::insert(const Choice& choice) {
    if (choices_.size() == capacity_) choices_.pop_back();
    const auto is_worse = [&](const Choice& other) { return other.equity < choice.equity; };
    choices_.insert(std::find_if(choices_.begin(), choices_.end(), is_worse), choice);
    if (choices_.size() == capacity_) floor_ = choices_.back().equity;
}

CROSSWORD_HOT void offer_plays(const Board& board, const Hand& hand, const BySubrack& worth,
                               const Squares& anchors, const Squares& wanted,
                               Shortlist& shortlist) {
    // Kept, so that a simulation allocates nothing per move.
    thread_local std::vector<Queued> scratch(kLines * kSize * kRackSize);
    Queued* const queue = scratch.data();
    int queued = 0;
    const TileBounds tile_bounds(hand, worth);
    std::array<int, kBuckets> buckets;
    buckets.fill(-1);
    for (int line = 0; line < kLines; ++line) {
        if (!anchors.on[line] || !wanted.on[line]) continue;
        for_each_span(board, hand, line, anchors.on[line], wanted.on[line], [&](const Span& span) {
            const int bound = span.most_score(0) * kPoint +
                              tile_bounds.most(span.site.laid, span.site.word_bonus);
            if (bound <= shortlist.floor()) return;
            int& head = buckets[bucket_of(bound)];
            queue[queued] = {span, bound, head};
            head = queued++;
        });
    }

    SpanFiller filler(board, hand, [&](const Move& play) {
        shortlist.offer(play, play.score * kPoint + worth[play.used]);
    });
    for (int bucket = kBuckets - 1; bucket >= bucket_of(shortlist.floor()); --bucket) {
        for (int index = buckets[bucket]; index >= 0; index = queue[index].next) {
            if (queue[index].bound <= shortlist.floor()) continue;
            const Span& span = queue[index].span;
            span.subracks.for_each([&](Subrack subrack) {
                const int bound = span.most_score(hand.value[subrack]) * kPoint + worth[subrack];
                if (bound > shortlist.floor()) filler.fill(span.site, subrack);
            });
        }
        filler.flush();
    }
}

}  // namespace crossword
