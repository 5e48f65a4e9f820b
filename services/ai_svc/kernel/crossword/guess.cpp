#include "guess.hpp"

namespace crossword {

EndgameRack::EndgameRack(const Rules& rules, const Rack& rack) : rack(rack) {
    const Subrack repeats = rack.repeats();
    for (Subrack subrack = 1; subrack <= rack.whole(); ++subrack) {
        value[subrack] =
            value[subrack & (subrack - 1)] + rules.value[rack.tiles[lowest_bit(subrack)]];
        // Moving a tile onto the free twin before it gives a lower subrack, which is already done.
        const Subrack free_twins = (subrack & repeats) >> 1 & ~subrack;
        first_twins[subrack] =
            free_twins ? first_twins[subrack - (free_twins & -free_twins)] : subrack;
    }
}

Guesser::Guesser(const Board& board, const EndgameSide& mover, const EndgameSide& rival)
    : mover_(mover), rival_(rival) {
    find_threats(board);
    plan_leaves();
}

void Guesser::find_threats(const Board& board) {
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
        threats_[i] = {board.reach(*top[i].second), top[i].first % kGoingOut,
                       top[i].first >= kGoingOut};
    }
}

void Guesser::plan_leaves() {
    Subrack rival_playable = 0;
    for (const Move& play : rival_.plays) rival_playable |= play.used;
    const Subrack rival_stuck = rival_.held & ~rival_playable & ~rival_.rack.rack.repeats();

    BySubrack best_score;
    best_score.fill(-1);
    for (const Move& play : mover_.plays) {
        best_score[play.used] = std::max(best_score[play.used], play.score);
    }

    const Subrack held = mover_.held;
    plan_[0] = 2 * rival_.value();
    for (Subrack leave = held & -held; leave; leave = (leave - held) & held) {
        if (mover_.rack.first_twins[leave] != leave) continue;
        int plan = -2 * mover_.rack.value[leave];
        for (Subrack used = leave; used; used = (used - 1) & leave) {
            if (best_score[used] < 0) continue;
            // A rival with a stuck tile leaves all the time in the world. Any other soon goes out.
            const Subrack rest = mover_.rack.after(leave, used);
            const int caught = -2 * mover_.rack.value[rest];
            const int later =
                rest == 0 || rival_stuck ? plan_[rest] : caught + (plan_[rest] - caught) / 3;
            plan = std::max(plan, best_score[used] + later);
        }
        plan_[leave] = plan;
    }
}

Guess Guesser::guess(const Move& move) const {
    const Subrack leave = mover_.rack.after(mover_.held, move.used);
    for (int i = 0; i < threat_count_; ++i) {
        const Threat& threat = threats_[i];
        if (move.touches(threat.reach)) continue;
        if (!threat.goes_out) return {move.score + plan_[leave] - threat.gain, false};
        const int reply_score = threat.gain - 2 * rival_.value();
        return {move.score - reply_score - 2 * mover_.rack.value[leave], true};
    }
    // With every listed threat blocked, suppose a lesser one.
    const int lesser_gain = threat_count_ == kMaxThreats ? threats_.back().gain * 3 / 4 : 0;
    return {move.score + plan_[leave] - lesser_gain, false};
}

}  // namespace crossword
