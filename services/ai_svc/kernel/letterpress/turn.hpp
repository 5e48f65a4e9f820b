// One position and the questions that the policy asks of it. For one thread at a time.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "../stopwatch.hpp"
#include "generator.hpp"
#include "network.hpp"

namespace letterhall::letterpress {

// A position in the rules' own terms. See _letterpress.pyi.
struct Setup {
    std::vector<std::string> owners;
    std::vector<int> order;
    std::vector<int> taken;
    std::vector<std::string> played;
    Repeats repeats;
    int passes;
    int idle_turns;
    int idle_limit;
    std::optional<int> turns_left;
};

struct Play {
    std::string word;  // empty for a pass
    std::vector<Cell> cells;
    float value;
};

struct Effort {
    int depth;        // in turns, the root's included
    Breadth own;      // of the searching player's later turns
    Breadth replies;  // of everyone else's
    bool by_margin;   // a finished game is worth its place and margin, rather than its length
};

class Turn {
public:
    Turn(std::shared_ptr<const Deal> deal, const Setup& setup, const std::vector<float>& weights);
    Turn(const Turn&) = delete;

    std::shared_ptr<const Deal> deal() const { return deal_; }
    int word_count() const;
    int best_lead() const;
    std::vector<std::vector<float>> features() const;

    // The words that the methods below choose from: at first, all that are playable and polite.
    std::vector<std::string> choices() const;
    void restrict_to(std::vector<std::string> words);

    std::optional<Play> greedy();
    std::optional<Play> win();
    std::optional<Play> finish();
    std::vector<Play> candidates(int shortlisted, int kept);
    Play play_at(const std::vector<Cell>& cells);

    // Searches `plays` in order until time is up, and returns those it finished, best first.
    // The best `exact` of them have true values; the others, upper bounds.
    std::vector<Play> search(const std::vector<Play>& plays, const Effort& effort, int exact,
                             double cpu_seconds, double wall_seconds);

    bool is_duel() const { return Duel::describes(root_) && !root_.is_over(); }
    // These two need a duel.
    std::vector<Play> search_duel(const Network& network, int visits, int kept, float rashness,
                                  double cpu_seconds, double wall_seconds);
    std::pair<std::vector<Network::TileInputs>, Network::GameInputs> inputs(const Network& network) const;

private:
    struct OutOfTime {};

    Duel duel_for(const Network& network) const;
    Play spell(const Candidate& candidate) const;
    std::string codes_at(const std::vector<Cell>& cells) const;
    Tiles tiles_at(const std::vector<Cell>& cells) const;
    float alpha_beta(const State& state, int depth, float alpha, float beta, const Effort& effort,
                     Stopwatch& stopwatch);

    std::shared_ptr<const Deal> deal_;
    State root_;
    Vocabulary vocabulary_;
    WordSet choices_;
    Evaluation evaluate_;
    Generator generator_;
};

}  // namespace letterhall::letterpress
