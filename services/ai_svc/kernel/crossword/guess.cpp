#include "guess.hpp"

namespace crossword {

EndgameRack::EndgameRack(const Rules& rules, const Rack& rack) : rack(rack) {
    const Subrack repeats = rack.repeats();
    for (Subrack subrack = 1; subrack <= rack.whole(); ++subrack) {
        const Subrack rest = subrack & (subrack - 1);
        const Tile tile = rack.tiles[lowest_bit(subrack)];
        value[subrack] = value[rest] + rules.value[tile];
        letters[subrack] = letters[rest] | (tile == kBlank ? kAllLetters : 1u << tile);
        // Moving a tile onto the free twin before it gives a lower subrack, which is already done.
        const Subrack free_twins = (subrack & repeats) >> 1 & ~subrack;
        first_twins[subrack] =
            free_twins ? first_twins[subrack - (free_twins & -free_twins)] : subrack;
    }
}

Subrack EndgameSide::stuck() const {
    Subrack playable = 0;
    for (const Move& play : plays) playable |= play.used;
    return held & ~playable & ~rack.rack.repeats();
}

Guesser::Guesser(const Board& board, const EndgameSide& mover, const EndgameSide& rival)
    : board_(board), mover_(mover), rival_(rival), stuck_(mover.stuck()) {
    find_threats();
    plan_leaves();
}

void Guesser::find_threats() {
    constexpr int kGoingOut = 1 << 28;  // Above any gain.
    std::array<std::pair<int, const Move*>, kMaxThreats> top;
    for (const Move& play : rival_.plays) {
        const int rank = play.score + 2 * rival_.rack.value[play.used] +
                         (play.used == rival_.held ? kGoingOut : 0);
        if (threat_count_ == kMaxThreats && rank <= top.back().first) continue;
        // Of plays on the same squares, one blocks them all, so only the best is worth a place.
        int at = 0;
        while (at < threat_count_ &&
               (top[at].second->squares != play.squares || top[at].second->line != play.line))
            ++at;
        if (at < threat_count_ && rank <= top[at].first) continue;
        if (at == kMaxThreats) --at;
        threat_count_ = std::max(threat_count_, at + 1);
        for (; at > 0 && top[at - 1].first < rank; --at) top[at] = top[at - 1];
        top[at] = {rank, &play};
    }
    for (int i = 0; i < threat_count_; ++i) {
        threats_[i].play = top[i].second;
        threats_[i].gain = top[i].first % kGoingOut;
        threats_[i].goes_out = top[i].first >= kGoingOut;
    }
}

void Guesser::plan_leaves() {
    const bool rival_stuck = rival_.stuck();

    best_score_.fill(-1);
    for (const Move& play : mover_.plays) {
        best_score_[play.used] = std::max(best_score_[play.used], play.score);
    }

    const Subrack held = mover_.held;
    plan_[0] = 2 * rival_.value();
    for (Subrack leave = held & -held; leave; leave = (leave - held) & held) {
        if (mover_.rack.first_twins[leave] != leave) continue;
        int plan = -2 * mover_.rack.value[leave];
        for (Subrack used = leave; used; used = (used - 1) & leave) {
            if (best_score_[used] < 0) continue;
            // A rival with a stuck tile leaves all the time in the world. Any other soon goes out.
            const Subrack rest = mover_.rack.after(leave, used);
            const int caught = -2 * mover_.rack.value[rest];
            const int later =
                rest == 0 || rival_stuck ? plan_[rest] : caught + (plan_[rest] - caught) / 3;
            plan = std::max(plan, best_score_[used] + later);
        }
        plan_[leave] = plan;
    }
}

Guess Guesser::guess(const Move& move) {
    const Subrack leave = mover_.rack.after(mover_.held, move.used);
    // A pass can always be answered with another.
    const int ceiling = move.is_play() ? kInfinite : rival_.value() - mover_.value();
    // With every listed threat blocked, suppose a lesser one.
    int gain = threat_count_ == kMaxThreats ? threats_.back().gain * 3 / 4 : 0;
    for (int i = 0; i < threat_count_; ++i) {
        const Threat& reply = threat(i);
        if (move.touches(reply.reach)) continue;
        if (reply.goes_out) {
            const int caught = move.score - reply.play->score - 2 * mover_.rack.value[leave];
            return {caught, caught};
        }
        gain = reply.gain;
        break;
    }
    return {std::min(ceiling, move.score + plan_[leave] - gain), ceiling};
}

int Guesser::promise(const Move& move, int margin) const {
    constexpr int kSafeMargin = 4, kPointsPerTileKept = 6, kPointsForAWayOut = 20;
    const Subrack leave = mover_.rack.after(mover_.held, move.used);
    // With a stuck tile no end is near, and it is the margin that shortens the proof.
    if (leave & stuck_) return margin - kPointsPerTileKept / 2 * count_bits(leave);
    return std::min(margin, (margin + kSafeMargin) / 2) - kPointsPerTileKept * count_bits(leave) +
           kPointsForAWayOut * (best_score_[leave] >= 0);
}

}  // namespace crossword
