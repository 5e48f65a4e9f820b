#include "ceiling.hpp"

namespace crossword {

int Replies::best_after(const Move& move) {
    for (int index = 0; index < std::min(kPassing, guesser_.threat_count()); ++index) {
        const Guesser::Threat& threat = guesser_.threat(index);
        if (!threat.goes_out && !move.touches(threat.reach)) return index;
    }
    return kPassing;
}

int LastTiles::ceiling(const Move& move, int floor) {
    const EndgameRack& rack = mover_.rack;
    const Subrack leave = rack.after(mover_.held, move.used);
    if (!move.is_play() || count_bits(leave) > 2 || floor < -kInfinite / 2) return kInfinite;
    const Subrack one = leave & -leave, other = rack.after(leave, one);
    const int index = replies_.best_after(move);
    const int so_far = move.score - replies_[index].score;
    const int unplayed = rival_.value() - rival_.rack.value[replies_[index].used];
    const int enough = floor - so_far - 2 * unplayed;

    sketch_.lay(replies_[index]);
    const Prospect &first = prospect(index, one), &second = prospect(index, other ? other : one);
    int pair = other ? prospect(index, leave).best : kNoScore;
    sketch_.lay(move);
    // Each tile's best, and its best away from the square where it could score most before.
    const auto alone = [&](const Prospect& known, Subrack kept) {
        const int elsewhere = sketch_.best_single(move, tile(kept), known.second_best);
        const bool is_free = known.square != kNoSquare && sketch_.is_empty(known.square);
        return std::pair{is_free ? std::max(known.best, elsewhere) : elsewhere, elsewhere};
    };
    const auto [one_score, one_elsewhere] = alone(first, one);
    const auto [other_score, other_elsewhere] = other ? alone(second, other) : std::pair{0, 0};
    int out = first.square == second.square
                  ? std::max({pair, one_score + other_elsewhere, one_elsewhere + other_score})
                  : std::max(pair, one_score + other_score);
    if (other && out <= std::max(enough, 0)) {
        out = sketch_.best_pair(move, tile(one), tile(other), out, enough);
    } else if (other) {
        out = kInfinite;
    }
    sketch_.lift(move);
    sketch_.lift(replies_[index]);

    const int stuck = std::max({one_score - rack.value[other], other_score - rack.value[one],
                                -rack.value[leave]});
    return so_far + unplayed + std::max(out + unplayed, stuck);
}

// The reply is the last move on the sketch.
const LastTiles::Prospect& LastTiles::prospect(int index, Subrack leave) {
    Prospect& found = prospects_[index][leave];
    if (is_known_[index][leave]) return found;
    is_known_[index][leave] = true;

    const Squares blocked = replies_.reach(index);
    const Subrack second = leave & (leave - 1);
    const Move& reply = replies_[index];
    const int opened = second ? sketch_.best_pair(reply, tile(leave), tile(second), kNoScore, 0)
                              : sketch_.best_single(reply, tile(leave), kNoScore);
    found = {opened, kNoSquare, opened};
    for (const Move& play : mover_.plays) {
        if (play.used & ~leave || play.touches(blocked)) continue;
        if (play.used == leave) {
            found.second_best = std::max(found.second_best, std::min(found.best, play.score));
            if (play.score <= found.best) continue;
            found.best = play.score;
            found.square = square_of(play.line, lowest_bit(play.squares));
            continue;
        }
        sketch_.lay(play);
        found.best = play.score +
                     sketch_.best_single(play, tile(leave ^ play.used), found.best - play.score);
        sketch_.lift(play);
    }
    return found;
}

int SlowPlay::ceiling() {
    const Survey* survey = survey_before(Replies::kPassing);
    return survey ? spread(survey->most_score(), kPass) : kInfinite;
}

int SlowPlay::rough_ceiling(const Move& move) {
    const int reply = replies_.best_after(move);
    const Survey* survey = move.is_play() ? survey_before(reply) : nullptr;
    return survey ? spread(survey->most_score_from(move), replies_[reply]) : kInfinite;
}

int SlowPlay::close_ceiling(const Move& move) {
    const Rack leave = mover_.rack.rack.only(mover_.held ^ move.used);
    if (!move.is_play() || leave.size <= 2 || !Surveyor::is_quick(leave)) return kInfinite;
    const Move& reply = replies_[replies_.best_after(move)];
    TileLines after = tiles_;
    after.lay(move);
    after.lay(reply);
    return spread(move.score + surveyor_.survey(after, leave).most_score(), reply);
}

// A move that leaves a reply standing could as well be made after it.
const Survey* SlowPlay::survey_before(int reply) {
    if (!surveys_[reply]) {
        const Rack rack = mover_.rack.rack.only(mover_.held);
        if (!Surveyor::is_quick(rack)) return nullptr;
        TileLines after = tiles_;
        after.lay(replies_[reply]);
        surveys_[reply] = surveyor_.survey(after, rack);
    }
    return &*surveys_[reply];
}

int SlowPlay::spread(int score, const Move& reply) const {
    return score - reply.score + 2 * (rival_.value() - rival_.rack.value[reply.used]);
}

}  // namespace crossword
