// Python's view of the Letterpress kernel. _letterpress.pyi documents it.
#include <nanobind/nanobind.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/shared_ptr.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "../alarm.hpp"
#include "turn.hpp"

namespace nb = nanobind;
using namespace nb::literals;
using namespace letterhall::letterpress;
using letterhall::Alphabet;
using Strings = std::vector<std::string>;

NB_MODULE(_letterpress, module) {
    const nb::call_guard<nb::gil_scoped_release> unlocked;
    // A daemon thread may still hold an engine when the interpreter exits. That is no leak.
    nb::set_leak_warnings(false);
    module.attr("WIN") = kWin;
    module.attr("PLACE") = kPlace;
    letterhall::bind_alarm<Turn>(module);

    nb::class_<Dictionary>(module, "Dictionary")
        .def(
            "__init__",
            [](Dictionary* self, const nb::bytes& text, const Strings& offensive,
               const std::string& alphabet) {
                std::string copy(text.c_str(), text.size());
                const nb::gil_scoped_release release;
                new (self) Dictionary(std::move(copy), offensive, Alphabet(alphabet));
            },
            "text"_a, "offensive"_a, "alphabet"_a = Alphabet::kEnglish);

    nb::class_<Deal>(module, "Deal")
        .def(nb::init<std::shared_ptr<const Dictionary>, const Strings&>(), "dictionary"_a, "rows"_a,
             unlocked)
        .def("spells_every_letter", &Deal::spells_every_letter);

    nb::class_<Network>(module, "Network")
        .def(nb::init<std::shared_ptr<const Deal>, const std::vector<float>&, bool>(), "deal"_a,
             "weights"_a, nb::kw_only(), "portable"_a = false, unlocked);

    nb::class_<Play>(module, "Play")
        .def_ro("word", &Play::word)
        .def_ro("cells", &Play::cells)
        .def_ro("value", &Play::value);

    nb::class_<Breadth>(module, "Breadth")
        .def(nb::init<int, int, int>(), "scanned"_a, "shortlisted"_a, "kept"_a);

    nb::class_<Turn>(module, "Turn")
        .def(
            "__init__",
            [](Turn* self, std::shared_ptr<const Deal> deal, const std::vector<float>& weights,
               const Strings& owners, const std::vector<int>& order, const std::vector<int>& taken,
               const Strings& played, bool prefix_rule, int passes, int idle_turns, int idle_limit,
               std::optional<int> turns_left) {
                const Repeats repeats = prefix_rule ? Repeats::prefix : Repeats::subsequence;
                const Setup setup{owners, order,      taken,      played,    repeats,
                                  passes, idle_turns, idle_limit, turns_left};
                new (self) Turn(std::move(deal), setup, weights);
            },
            "deal"_a, "weights"_a, nb::kw_only(), "owners"_a, "order"_a, "taken"_a, "played"_a,
            "prefix_rule"_a, "passes"_a, "idle_turns"_a, "idle_limit"_a, "turns_left"_a.none(),
            unlocked)
        .def_prop_ro("deal", &Turn::deal)
        .def("word_count", &Turn::word_count)
        .def("best_lead", &Turn::best_lead, unlocked)
        .def("features", &Turn::features)
        .def("choices", &Turn::choices)
        .def("restrict_to", &Turn::restrict_to, "words"_a)
        .def("greedy", &Turn::greedy, unlocked)
        .def("win", &Turn::win, unlocked)
        .def("finish", &Turn::finish, unlocked)
        .def("candidates", &Turn::candidates, "shortlisted"_a, "kept"_a, unlocked)
        .def("play_at", &Turn::play_at, "cells"_a)
        .def("is_duel", &Turn::is_duel)
        .def("search_duel", &Turn::search_duel, "network"_a, nb::kw_only(), "visits"_a, "kept"_a,
             "rashness"_a = 0, "cpu_seconds"_a, "wall_seconds"_a, unlocked)
        .def(
            "inputs",
            [](const Turn& self, const Network& network) {
                const auto [tiles, game] = self.inputs(network);
                return std::pair(nb::bytes(tiles.data(), tiles.size() * sizeof tiles[0]), game);
            },
            "network"_a)
        .def(
            "search",
            [](Turn& self, const std::vector<Play>& plays, int depth, Breadth own, Breadth replies,
               int exact, double cpu_seconds, double wall_seconds, bool by_margin) {
                return self.search(plays, {depth, own, replies, by_margin}, exact, cpu_seconds,
                                   wall_seconds);
            },
            "plays"_a, nb::kw_only(), "depth"_a, "own"_a, "replies"_a, "exact"_a, "cpu_seconds"_a,
            "wall_seconds"_a, "by_margin"_a = false, unlocked);
}
