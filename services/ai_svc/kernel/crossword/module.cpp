// The Python face of the kernel. _crossword.pyi documents it.
#include <nanobind/nanobind.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <cstring>

#include "../alarm.hpp"
#include "plain.hpp"
#include "ranking.hpp"
#include "text.hpp"
#include "training.hpp"

namespace nb = nanobind;
using namespace nb::literals;

namespace crossword {
namespace {

using WithoutGil = nb::call_guard<nb::gil_scoped_release>;

// Holding an object's buffer keeps it alive, and stops a mapped file from being closed.
class Buffer {
public:
    explicit Buffer(nb::handle owner) {
        if (PyObject_GetBuffer(owner.ptr(), &view_, PyBUF_SIMPLE) != 0) throw nb::python_error();
    }
    Buffer(const Buffer&) = delete;
    ~Buffer() { PyBuffer_Release(&view_); }
    std::string_view bytes() const {
        return {static_cast<const char*>(view_.buf), std::size_t(view_.len)};
    }

private:
    Py_buffer view_;
};

struct HeldLexicon {
    explicit HeldLexicon(nb::handle image) : buffer(image), lexicon(buffer.bytes()) {}
    Buffer buffer;
    Lexicon lexicon;
};

const Alphabet& alphabet_of(const Position& position) { return *position.board.rules().alphabet; }

BySubrack worth_in(const Position& position) {
    return StaticPlayer(&position.strategy)
        .worth(position.board.rules(), position.rack, position.outlook());
}

DescribedMove describe(const Position& position, const BySubrack& worth, const Move& move) {
    return {position, {move, move.score * kPoint + worth[move.used]}};
}

std::tuple<std::size_t, std::int64_t, int> count_plays(const Position& position) {
    const std::vector<Move> plays = position.plays();
    std::int64_t sum = 0;
    int best = 0;
    for (const Move& play : plays) {
        sum += play.score;
        best = std::max(best, play.score);
    }
    return {plays.size(), sum, best};
}

std::vector<DescribedMove> all_plays(const Position& position, bool plain) {
    const BySubrack worth = worth_in(position);
    std::vector<DescribedMove> described;
    for (const Move& play :
         plain ? plain_moves(position.own_board, position.rack) : position.plays()) {
        described.push_back(describe(position, worth, play));
    }
    return described;
}

std::vector<DescribedMove> best_moves(const Position& position, int count, bool by_score) {
    require(count >= 1 && count <= 10'000, "ask for 1 to 10,000 moves");
    StaticPlayer player(by_score ? nullptr : &position.strategy);
    const BySubrack worth = by_score ? worth_in(position) : BySubrack{};
    std::vector<DescribedMove> described;
    for (const Choice& choice :
         player.best(position.own_board, position.rack, position.outlook(), count)) {
        described.push_back(by_score ? describe(position, worth, choice.move)
                                     : DescribedMove(position, choice));
    }
    return described;
}

double worth_of_using(const Position& position, const std::string& tiles) {
    const Rack used = parse_rack(alphabet_of(position), tiles);
    return double(worth_in(position)[position.rack.find(used)]) / kPoint;
}

std::vector<double> worths_of_using(const Position& position) {
    const BySubrack worth = worth_in(position);
    std::vector<double> points(worth.begin(), worth.begin() + position.rack.whole() + 1);
    for (double& each : points) each /= kPoint;
    return points;
}

std::vector<std::pair<double, double>> weigh_leaves(const Position& position,
                                                    const std::vector<std::string>& leaves) {
    StaticPlayer player(&position.strategy);
    const Outlook outlook = position.outlook();
    const Alphabet& alphabet = alphabet_of(position);
    std::vector<std::pair<double, double>> weighed;
    for (const std::string& leave : leaves) {
        const Rack rack = parse_rack(alphabet, text_of(alphabet, position.rack) + leave);
        const int worth =
            player.worth(position.board.rules(), rack, outlook)[rack.find(position.rack)];
        const int best = player.best(position.board, rack, outlook, 1)[0].equity;
        weighed.emplace_back(double(worth) / kPoint, double(best) / kPoint);
    }
    return weighed;
}

DescribedMove any_move(const Position& position, const LaidTiles& tiles, const std::string& used,
                       int score) {
    return describe(position, worth_in(position), parse_move(position, tiles, used, score));
}

using Trials = std::vector<std::pair<double, double>>;  // Each a win chance and a lead.

std::vector<Trials> trials(const Position& position, const std::vector<DescribedMove>& moves,
                           std::uint64_t seed, int first_deal, int deals, int plies,
                           int endgame_width, double cpu_seconds, double wall_seconds,
                           const std::vector<std::string>& leaves) {
    require(first_deal >= 0 && deals >= 0 && first_deal <= 1 << 29 && deals <= 1 << 20,
            "too many deals");
    require(endgame_width >= 1, "an endgame search needs a width of at least 1");
    Stopwatch clock(cpu_seconds, wall_seconds);
    Simulator simulator(position, plies, endgame_width, clock);
    std::vector<Trials> results(moves.size());
    for (int done = 0; done < deals; ++done) {
        const int number = first_deal + done;
        const std::string kept = leaves.empty() ? "" : leaves[number % leaves.size()];
        const Game deal = position.sample(seed, number, parse_rack(alphabet_of(position), kept));
        for (std::size_t i = 0; i < moves.size(); ++i) {
            const Outcome outcome = simulator.trial(deal, checked_choice(position, moves[i]));
            results[i].emplace_back(outcome.win_chance, outcome.lead);
            if (!clock.expired()) continue;
            for (auto& result : results) result.resize(done);
            return results;
        }
    }
    return results;
}

std::vector<std::vector<double>> simulate(const Position& position,
                                          const std::vector<DescribedMove>& moves,
                                          std::uint64_t seed, int first_deal, int deals, int plies,
                                          int endgame_width, double lead_weight, double cpu_seconds,
                                          double wall_seconds,
                                          const std::vector<std::string>& leaves) {
    std::vector<std::vector<double>> results;
    for (const Trials& of_move : trials(position, moves, seed, first_deal, deals, plies,
                                        endgame_width, cpu_seconds, wall_seconds, leaves)) {
        std::vector<double>& result = results.emplace_back();
        for (const auto& [chance, lead] : of_move) result.push_back(chance + lead_weight * lead);
    }
    return results;
}

int most_score_alone(const Position& position) {
    require(Surveyor::is_quick(position.rack), "that rack has too many blanks to survey");
    Surveyor surveyor(position.board.lexicon(), position.board.rules());
    return surveyor.survey(TileLines(position.board), position.rack).most_score();
}

std::tuple<DescribedMove, int, bool> solve_endgame(const Position& position, double cpu_seconds,
                                                   double wall_seconds) {
    Stopwatch clock(cpu_seconds, wall_seconds);
    require(position.seats() == 2 && position.bag == 0 &&
                int(position.unseen.size()) == position.hidden_tiles(),
            "an endgame has two players, an empty bag and both racks known");
    require(position.rack.size > 0, "the game is over: the mover has no tiles");
    const Endgame endgame{position.board, position.rack, position.sample(0, 0).racks[1],
                          position.stall.pass_ends()};
    const EndgameResult result = EndgameSolver().solve(endgame, position.plays(), clock);
    return {describe(position, worth_in(position), result.move), result.spread, result.exact};
}

std::tuple<std::vector<int>, int> play_game(const HeldLexicon& held, const Rules& rules,
                                            const std::vector<const Strategy*>& strategies,
                                            Stall stall, std::uint64_t seed) {
    require(strategies.size() >= 2 && strategies.size() <= kMaxSeats, "a game has 2 to 5 players");
    for (const Strategy* strategy : strategies) {
        if (strategy) strategy->check_fits(rules);
    }
    std::vector<StaticPlayer> players(strategies.begin(), strategies.end());
    Game game = Game::deal(held.lexicon, rules, players.size(), stall, seed);
    int turns = 0;
    for (; !game.over; ++turns) game.apply(players[game.turn].choose(game));
    return {{game.scores.begin(), game.scores.begin() + game.seats}, turns};
}

nb::bytes build_lexicon(std::string words, const std::string& alphabet) {
    std::string image;
    {
        nb::gil_scoped_release released;
        image = build_image(Alphabet(alphabet).encode(std::move(words)));
    }
    return nb::bytes(image.data(), image.size());
}

nb::bytes image_without(const HeldLexicon& held, std::string words, const std::string& alphabet) {
    std::string image;
    {
        nb::gil_scoped_release released;
        image = held.lexicon.image_without(Alphabet(alphabet).encode(std::move(words)));
    }
    return nb::bytes(image.data(), image.size());
}

void bind_data(nb::module_& module) {
    module.attr("IMAGE_FORMAT") = ImageHeader::kFormat;
    module.attr("ODDS_ENTRIES") = 2 * Strategy::kBagSizes;
    module.def(
        "strategy_entries", [](int letters) { return Strategy::table_size(Groups(letters)); },
        "letters"_a);
    module.def("build_lexicon", build_lexicon, "words"_a, "alphabet"_a = Alphabet::kEnglish);
    nb::class_<HeldLexicon>(module, "Lexicon")
        .def(nb::init<nb::handle>(), "image"_a)
        .def("image_without", image_without, "words"_a, "alphabet"_a);
    nb::class_<Rules>(module, "Rules")
        .def(nb::new_(&make_rules), "layout"_a, "values"_a, "bingo"_a, "tiles"_a, "random_tiles"_a,
             "game_tiles"_a, "swap_needs"_a, "alphabet"_a = Alphabet::kEnglish);
    nb::class_<Stall>(module, "Stall")
        .def(nb::new_(&make_stall), "passes_left"_a, "wordless_left"_a, "passes"_a, "wordless"_a);
    nb::class_<Strategy>(module, "Strategy")
        .def(nb::new_([](nb::handle entries, int letters) {
                 const Buffer buffer(entries);
                 Strategy::Table table(buffer.bytes().size() / sizeof(std::int16_t));
                 std::copy_n(buffer.bytes().data(), table.size() * sizeof(std::int16_t),
                             reinterpret_cast<char*>(table.data()));
                 return Strategy(std::move(table), letters);
             }),
             "entries"_a, "letters"_a)
        .def(
            "win_chance",
            [](const Strategy& strategy, double lead, int bag) {
                require(bag >= 0, "a bag cannot hold fewer than 0 tiles");
                return 1 / (1 + strategy.odds_against(lead * kPoint + strategy.tempo(bag), bag));
            },
            "lead"_a, "bag"_a);
}

void bind_position(nb::module_& module) {
    nb::class_<DescribedMove>(module, "Move")
        .def_prop_ro("score", [](const DescribedMove& move) { return move.choice.move.score; })
        .def_prop_ro("equity",
                     [](const DescribedMove& move) { return double(move.choice.equity) / kPoint; })
        .def_prop_ro("tiles", &DescribedMove::tiles)
        .def_prop_ro("used", &DescribedMove::used)
        .def_prop_ro("leave", &DescribedMove::leave)
        .def_prop_ro("word", &DescribedMove::word)
        .def_ro("crossings", &DescribedMove::crossings);
    nb::class_<Position>(module, "Position")
        .def(
            "__init__",
            [](Position* self, const HeldLexicon& words, const HeldLexicon& own_words,
               const Rules& rules, const Strategy& strategy, const Rows& board,
               const std::string& rack, std::vector<int> scores, std::vector<int> rival_rack_sizes,
               int bag, const std::string& unseen, Stall stall) {
                new (self) Position(make_position(words.lexicon, own_words.lexicon, rules, strategy,
                                                  board, rack, std::move(scores),
                                                  std::move(rival_rack_sizes), bag, unseen, stall));
            },
            "words"_a, "own_words"_a, "rules"_a, "strategy"_a, "board"_a, "rack"_a, "scores"_a,
            "rival_rack_sizes"_a, "bag"_a, "unseen"_a, "stall"_a, nb::keep_alive<1, 2>(),
            nb::keep_alive<1, 3>(), nb::keep_alive<1, 4>(), nb::keep_alive<1, 5>())
        .def("count", count_plays, WithoutGil())
        .def("plays", all_plays, "plain"_a = false, WithoutGil())
        .def("best", best_moves, "count"_a, "by_score"_a = false, WithoutGil())
        .def(
            "passing",
            [](const Position& position) { return describe(position, worth_in(position), Move{}); })
        .def("worth_of_using", worth_of_using, "tiles"_a)
        .def("worths_of_using", worths_of_using)
        .def("weigh_leaves", weigh_leaves, "leaves"_a, WithoutGil())
        .def("simulate", simulate, "moves"_a, "seed"_a, "first_deal"_a, "deals"_a, "plies"_a,
             "endgame_width"_a, "lead_weight"_a, "cpu_seconds"_a, "wall_seconds"_a,
             "leaves"_a = std::vector<std::string>(), WithoutGil())
        .def("trials", trials, "moves"_a, "seed"_a, "first_deal"_a, "deals"_a, "plies"_a,
             "endgame_width"_a, "cpu_seconds"_a, "wall_seconds"_a, "leaves"_a, WithoutGil())
        .def("any_move", any_move, "tiles"_a, "used"_a, "score"_a)
        .def("most_score_alone", most_score_alone, WithoutGil())
        .def("solve_endgame", solve_endgame, "cpu_seconds"_a, "wall_seconds"_a, WithoutGil());
}

void bind_ranking(nb::module_& module) {
    nb::class_<Ranking>(module, "Ranking")
        .def(nb::init<const Position&, const std::vector<double>&, bool, double, std::uint64_t>(),
             "position"_a, "liking"_a, "with_score"_a, "love_of_room"_a, "seed"_a,
             nb::keep_alive<1, 2>(), WithoutGil())
        .def("__iter__", [](nb::object self) { return self; })
        .def("__next__", [](Ranking& ranking) {
            if (ranking.empty()) throw nb::stop_iteration();
            return DescribedMove(ranking.position(), ranking.take());
        });
}

void bind_self_play(nb::module_& module) {
    module.def("play_game", play_game, "words"_a, "rules"_a, "strategies"_a, "stall"_a, "seed"_a,
               WithoutGil());
    nb::class_<Trainer>(module, "Trainer")
        .def(
            "__init__",
            [](Trainer* self, const HeldLexicon& words, const Strategy& strategy, Stall stall) {
                new (self) Trainer(words.lexicon, strategy, stall);
            },
            "words"_a, "strategy"_a, "stall"_a, nb::keep_alive<1, 2>(), nb::keep_alive<1, 3>())
        .def("play", &Trainer::play, "rules"_a, "seed"_a)
        .def("table", [](const Trainer& trainer) {
            const Strategy::Table table = trainer.table();
            return nb::bytes(table.data(), table.size() * sizeof table[0]);
        });
}

}  // namespace
}  // namespace crossword

NB_MODULE(_crossword, module) {
    letterhall::bind_alarm<crossword::Position>(module);
    crossword::bind_data(module);
    crossword::bind_position(module);
    crossword::bind_ranking(module);
    crossword::bind_self_play(module);
}
