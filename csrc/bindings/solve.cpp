// house._core.solve
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "bindings/progress.hpp"
#include "solve/advice.hpp"
#include "solve/census.hpp"
#include "solve/simulator.hpp"
#include "solve/solver.hpp"

namespace py = pybind11;
using namespace pybind11::literals;

template <>
struct py::detail::type_caster<dh::solve::Wide> {
    static constexpr auto name = const_name("int");
    static handle cast(const dh::solve::Wide& wide, return_value_policy, handle) {
        return ((py::int_(wide.high) << py::int_(32)) + py::int_(wide.low)).release();
    }
};

namespace dh {
namespace {

using namespace solve;

// A list cannot be the key of a dict.
template <class T>
std::vector<std::pair<Path, T>> items(const std::map<Path, T>& by_path) {
    return {by_path.begin(), by_path.end()};
}

void bind_problem(py::module_& module) {
    py::enum_<DealerRule>(module, "DealerRule")
        .value("BEST_TWO", DealerRule::kBestTwo)
        .value("FIRST_POINT", DealerRule::kFirstPoint)
        .value("HIGH_POINT", DealerRule::kHighPoint)
        .value("TWO_CARDS", DealerRule::kTwoCards);
    py::class_<Deck>(module, "Deck").def(py::init<RankSet, int>(), "ranks"_a, "suits"_a);
    py::class_<Option>(module, "Option").def(py::init<int, Pay>(), "next"_a, "fold_pay"_a);
    py::class_<Node>(module, "Node")
        .def(py::init<std::vector<Option>, bool>(), "options"_a, "highest_point"_a);
    py::class_<Problem>(module, "Problem")
        .def(py::init<Deck, int, int, DealerRule, Value, std::vector<Value>,
                      std::array<std::vector<Node>, kStreets>, std::vector<ByShowdown<Pay>>>(),
             py::kw_only(), "deck"_a, "hole_cards"_a, "point_street"_a, "dealer"_a, "qualifier"_a,
             "lines"_a, "nodes"_a, "payoffs"_a)
        .def("continuations", &Problem::continuations);
}

void bind_results(py::module_& module) {
    py::class_<StartingHand>(module, "StartingHand")
        .def_readonly("cards", &StartingHand::cards)
        .def_readonly("holdings", &StartingHand::holdings)
        .def_readonly("values", &StartingHand::values)
        .def_readonly("options", &StartingHand::options)
        .def_readonly("option", &StartingHand::option)
        .def_readonly("point", &StartingHand::point);
    py::class_<Solution>(module, "Solution")
        .def_readonly("hands", &Solution::hands)
        .def_readonly("flop_play", &Solution::flop_play)
        .def_readonly("qualifying", &Solution::qualifying)
        .def_property_readonly("folds", [](const Solution& s) { return items(s.outcomes.folds); })
        .def_property_readonly("showdowns",
                               [](const Solution& s) { return items(s.outcomes.showdowns); });
    py::class_<Played>(module, "Played")
        .def_readonly("path", &Played::path)
        .def_readonly("point", &Played::point)
        .def_readonly("net", &Played::net);
}

}  // namespace

void bind_solve(py::module_ module) {
    using Cards = std::vector<Card>;
    const py::call_guard<py::gil_scoped_release> without_gil;
    bind_problem(module);
    bind_results(module);
    module.attr("VERSION") = kSolverVersion;
    module.attr("DEALS_PER_BLOCK") = kDealsPerBlock;

    module.def(
        "solve",
        [](const Problem& problem, int threads, std::size_t memory, bool keep_strategy, Cards only,
           py::handle progress) {
            return solve::solve(problem, {threads, memory, keep_strategy, std::move(only),
                                          python_progress(progress)});
        },
        "problem"_a, py::kw_only(), "threads"_a, "memory"_a = Settings{}.memory,
        "keep_strategy"_a = false, "only"_a = Cards{}, "progress"_a = py::none(), without_gil);
    module.def(
        "count_values",
        [](const Deck& deck, int hole_cards, int street, int threads, py::handle progress) {
            return count_values(deck, hole_cards, street, threads, python_progress(progress));
        },
        "deck"_a, "hole_cards"_a, "street"_a, py::kw_only(), "threads"_a, "progress"_a = py::none(),
        without_gil);
    module.def(
        "value_options",
        [](const Problem& problem, int node, const Cards& hole, const Cards& board) {
            return value_options(problem, node, hole, board);
        },
        without_gil);
    module.def(
        "simulate",
        [](const Solution& solution, std::uint64_t seed, Count first_block, Count deals, int seats,
           int threads, py::handle progress) {
            return simulate(solution,
                            {seed, first_block, deals, seats, threads, python_progress(progress)});
        },
        "solution"_a, py::kw_only(), "seed"_a, "first_block"_a, "deals"_a, "seats"_a, "threads"_a,
        "progress"_a = py::none(), without_gil);
    module.def("play", [](const Solution& solution, const Cards& cards, int seats) {
        return play(solution, cards, seats);
    });
}

}  // namespace dh
