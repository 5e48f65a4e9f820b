#include "ceiling.hpp"

namespace crossword {

int LastTiles::ceiling(const Move& move, int floor) {
    const EndgameRack& rack = mover_.rack;
    const Subrack leave = rack.after(mover_.held, move.used);
    if (!move.is_play() || count_bits(leave) > 2 || floor < -kInfinite / 2) return kInfinite;
    const Subrack one = leave & -leave, other = rack.after(leave, one);
    const int index = choose_reply(move);
    const int so_far = move.score - reply(index).score;
    const int unplayed = rival_.value() - rival_.rack.value[reply(index).used];
    const int enough = floor - so_far - 2 * unplayed;

    sketch_.lay(reply(index));
    const Prospect &first = prospect(index, one), &second = prospect(index, other ? other : one);
    int pair = other ? prospect(index, leave).best : kNoScore;
    sketch_.lay(move);
    const auto alone = [&](const Prospect& known, Subrack kept) {
        const bool is_taken = known.best_play && !sketch_.has_room_for(*known.best_play);
        return sketch_.best_single(move, tile(kept), is_taken ? known.second_best : known.best);
    };
    const int one_score = alone(first, one), other_score = other ? alone(second, other) : 0;
    int out = std::max(pair, one_score + other_score);
    if (other && out <= std::max(enough, 0)) {
        out = sketch_.best_pair(move, tile(one), tile(other), out, enough);
    } else if (other) {
        out = kInfinite;
    }
    sketch_.lift(move);
    sketch_.lift(reply(index));

    const int stuck = std::max({one_score - rack.value[other], other_score - rack.value[one],
                                -rack.value[leave]});
    return so_far + unplayed + std::max(out + unplayed, stuck);
}

int LastTiles::choose_reply(const Move& play) {
    for (int index = 0; index < std::min(kReplies, guesser_.threat_count()); ++index) {
        const Guesser::Threat& threat = guesser_.threat(index);
        if (!threat.goes_out && !play.touches(threat.reach)) return index;
    }
    return kReplies;
}

const Move& LastTiles::reply(int index) const {
    return index < kReplies ? *guesser_.threat(index).play : kPass;
}

// The reply is the last move on the sketch.
const LastTiles::Prospect& LastTiles::prospect(int index, Subrack leave) {
    Prospect& found = prospects_[index][leave];
    if (is_known_[index][leave]) return found;
    is_known_[index][leave] = true;

    const Squares blocked = index < kReplies ? guesser_.threat(index).reach : Squares{};
    const Subrack second = leave & (leave - 1);
    const int opened = second
                           ? sketch_.best_pair(reply(index), tile(leave), tile(second), kNoScore, 0)
                           : sketch_.best_single(reply(index), tile(leave), kNoScore);
    found = {opened, nullptr, opened};
    for (const Move& play : mover_.plays) {
        if (play.used & ~leave || play.touches(blocked)) continue;
        if (play.used == leave) {
            found.second_best = std::max(found.second_best, std::min(found.best, play.score));
            if (play.score > found.best) found.best = play.score, found.best_play = &play;
            continue;
        }
        sketch_.lay(play);
        found.best = play.score +
                     sketch_.best_single(play, tile(leave ^ play.used), found.best - play.score);
        sketch_.lift(play);
    }
    return found;
}

}  // namespace crossword
