// The largest lead that a word can give the mover, exactly, without trying its placements.
//
// Taking one more tile never hurts the lead, so only the choice among rivals matters. A word can
// take a known number of tiles from any group of rivals, which leaves the group's best member
// with at least the group's average. By Hall's theorem the highest such average can be reached.
#pragma once

#include "state.hpp"

namespace letterhall::letterpress {

class LeadFinder {
public:
    // Every word asked about must be able to use all of `required`, which no rival owns.
    LeadFinder(const Deal& deal, const State& state, Tiles required)
        : deal_(deal), state_(state), required_(required), takeable_(state.takeable(deal)),
          takeable_form_(deal.canonical(takeable_)) {
        survey(required);
    }

    int lead(int word) const {
        const Tiles form = deal_.form(word);
        return state_.score(state_.mover) + count(form & takeable_form_) - top_rival(form);
    }

    // Tiles for the word that reach that lead.
    Tiles place(int word) const {
        const Tiles form = deal_.form(word);
        const int target = top_rival(form);
        LeadFinder trial = *this;
        Tiles used = required_;
        const auto fits = [&](int tile) { return !(deal_.canonical(used | bit(tile)) & ~form); };
        for (int tile : Each{takeable_ & ~state_.neutral & ~state_.abandoned}) {
            if (!fits(tile)) continue;
            trial.survey(used | bit(tile));
            if (trial.top_rival(form) == target) used |= bit(tile);
        }
        for (Tiles rest : {takeable_, deal_.all()})
            for (int tile : Each{rest & ~used})
                if (fits(tile)) used |= bit(tile);
        return used;
    }

private:
    struct Group {
        Tiles exposed_form;  // beyond the tiles already chosen
        int total;
        int size;
    };

    void survey(Tiles chosen) {
        const Tiles chosen_form = deal_.canonical(chosen);
        // In a game of fixed rounds a stolen tile costs its owner nothing.
        const Tiles costly = state_.has_fixed_rounds() ? 0 : takeable_;
        group_count_ = 0;
        for (std::uint64_t members = 1; members < bit(state_.seats); ++members) {
            if (members & bit(state_.mover)) continue;
            Tiles exposed = 0;
            int total = 0;
            for (int seat : Each{members}) {
                exposed |= state_.owned[seat] & costly;
                total += state_.score(seat);
            }
            groups_[group_count_++] = {deal_.canonical(exposed | chosen) & ~chosen_form,
                                       total - count(exposed & chosen), count(members)};
        }
    }

    int top_rival(Tiles form) const {
        int top = 0;
        for (int i = 0; i < group_count_; ++i) {
            const Group& group = groups_[i];
            const int left = group.total - count(form & group.exposed_form);
            if (left > top * group.size) top = (left + group.size - 1) / group.size;
        }
        return top;
    }

    const Deal& deal_;
    const State& state_;
    Tiles required_;
    Tiles takeable_;
    Tiles takeable_form_;
    std::array<Group, 1 << (kMaxSeats - 1)> groups_;
    int group_count_ = 0;
};

}  // namespace letterhall::letterpress
