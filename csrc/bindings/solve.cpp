// house._core.solve
#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "bindings/progress.hpp"
#include "solve/advice.hpp"
#include "solve/listing.hpp"
#include "solve/sample.hpp"
#include "solve/simulator.hpp"
#include "solve/solver.hpp"

namespace py = pybind11;
using namespace pybind11::literals;

template <>
struct py::detail::type_caster<dh::solve::Int128> {
    static constexpr auto name = const_name("int");
    static handle cast(const dh::solve::Int128& wide, return_value_policy, handle) {
        return ((py::int_(wide.high) << py::int_(64)) + py::int_(wide.low)).release();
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

using Cards = std::vector<Card>;
using CardArray = py::array_t<Card, py::array::c_style | py::array::forcecast>;

void bind_conditions(py::module_& module) {
    py::enum_<Test> tests(module, "Test");
    for (std::size_t n = 0; n < kTestNames.size(); ++n)
        tests.value(kTestNames[n], static_cast<Test>(n));
    py::class_<Condition>(module, "Condition")
        .def(py::init([](Test test, int number, const std::vector<std::array<Card, 2>>& hands,
                         int second) {
                 Condition condition{test, number, {}, second};
                 for (const auto& [a, b] : hands) {
                     if (a >= kCards || b >= kCards) throw py::value_error("no such card");
                     condition.partners[a] |= std::uint64_t{1} << b;
                     condition.partners[b] |= std::uint64_t{1} << a;
                 }
                 return condition;
             }),
             "test"_a, "number"_a = 0, "hands"_a = py::tuple(), "second"_a = 0);
    py::class_<Clause>(module, "Clause")
        .def(py::init<ConditionBits, ConditionBits>(), "asked"_a, "wanted"_a);
    py::class_<Rule>(module, "Rule").def(py::init<Clause, int>(), "when"_a, "option"_a);

    module.def(
        "facts",
        [](const std::vector<Condition>& conditions, const CardArray& cards, std::size_t hole_cards,
           bool shown) {
            if (cards.ndim() != 2) throw py::value_error("the cards need a row for each hand");
            const auto found =
                facts_of(conditions, {cards.data(), static_cast<std::size_t>(cards.size())},
                         cards.shape(1), hole_cards, shown);
            return py::array_t<ConditionBits>({cards.shape(0), py::ssize_t{4}},
                                              reinterpret_cast<const ConditionBits*>(found.data()));
        },
        "conditions"_a, "cards"_a, py::kw_only(), "hole_cards"_a, "shown"_a = false);
}

void bind_problem(py::module_& module) {
    py::enum_<DealerRule>(module, "DealerRule")
        .value("BEST_TWO", DealerRule::kBestTwo)
        .value("FIRST_POINT", DealerRule::kFirstPoint)
        .value("HIGH_POINT", DealerRule::kHighPoint)
        .value("TWO_CARDS", DealerRule::kTwoCards);
    py::class_<Deck>(module, "Deck").def(py::init<RankSet, int>(), "ranks"_a, "suits"_a);
    py::class_<Option>(module, "Option")
        .def(py::init<int, Pay, Value>(), "next"_a, "fold_pay"_a, "needs"_a = 0);
    module.def("two_card_value", two_card_value);
    py::class_<Node>(module, "Node")
        .def(py::init<std::vector<Option>, bool, decltype(Node::preferences), decltype(Node::rules),
                      int>(),
             "options"_a, "highest_point"_a, "preferences"_a = py::none(), "rules"_a = py::none(),
             "twin"_a = -1);
    py::class_<Problem>(module, "Problem")
        .def(py::init<Deck, int, int, DealerRule, Value, std::vector<Value>,
                      std::array<std::vector<Node>, kStreets>, std::vector<ByShowdown<Pay>>, int,
                      std::vector<RankPairs>, int, unsigned, std::vector<Condition>>(),
             py::kw_only(), "deck"_a, "hole_cards"_a, "point_street"_a, "dealer"_a, "qualifier"_a,
             "lines"_a, "nodes"_a, "payoffs"_a, "root"_a = 0, "calls"_a = py::tuple(),
             "dealer_seen"_a = 0, "board_seen"_a = 0, "conditions"_a = py::tuple())
        .def("continuations", &Problem::continuations)
        .def_property_readonly(
            "pieces", [](const Problem& problem) { return all_seen_cases(problem).size(); });
}

void bind_results(py::module_& module) {
    py::class_<StartingHand>(module, "StartingHand")
        .def_readonly("cards", &StartingHand::cards)
        .def_readonly("holdings", &StartingHand::holdings)
        .def_readonly("options", &StartingHand::options)
        .def_readonly("option", &StartingHand::option)
        .def_readonly("point", &StartingHand::point);
    py::class_<Solution>(module, "Solution")
        .def_readonly("values", &Solution::values)
        .def_readonly("hands", &Solution::hands)
        .def_readonly("flop_play", &Solution::flop_play)
        .def_readonly("dealer_hands", &Solution::dealer_hands)
        .def_readonly("qualifying", &Solution::qualifying)
        .def_property_readonly("folds", [](const Solution& s) { return items(s.outcomes.folds); })
        .def_property_readonly("showdowns",
                               [](const Solution& s) { return items(s.outcomes.showdowns); })
        .def_property_readonly("costs", [](const Solution& s) {
            py::list lines;
            for (const auto& [line, cost] : s.costs) {
                py::list mistakes;
                for (const Mistake& m : cost.mistakes)
                    mistakes.append(py::make_tuple(m.loss, m.hole, m.seen, m.board, m.path, m.point,
                                                   option_of(m.chosen), point_of(m.chosen),
                                                   option_of(m.best), point_of(m.best)));
                const auto index =
                    line.index == kOpenLine ? std::nullopt : std::optional(line.index);
                lines.append(py::make_tuple(line.street, line.about_point, index, cost.deals,
                                            cost.loss, mistakes));
            }
            return lines;
        });
    py::class_<Played>(module, "Played")
        .def_readonly("path", &Played::path)
        .def_readonly("point", &Played::point)
        .def_readonly("net", &Played::net);
    py::class_<KeptShowdowns>(module, "KeptShowdowns").def(py::init<>());
}

Settings working(int threads, KeptShowdowns* kept, py::handle progress) {
    Settings settings;
    settings.threads = threads;
    settings.kept = kept;
    settings.progress = python_progress(progress);
    return settings;
}

void bind_listeners(py::module_& module) {
    module.def(
        "value_deals",
        [](const Problem& problem, const CardArray& deals, int threads, KeptShowdowns* kept,
           py::handle progress) {
            const std::span cards(deals.data(), static_cast<std::size_t>(deals.size()));
            const Sample sample = [&] {
                const py::gil_scoped_release without_gil;
                return value_deals(problem, cards, working(threads, kept, progress));
            }();
            py::dict by_street;
            const std::size_t count =
                cards.size() / (problem.hole_cards + problem.dealer_seen + kBoardCards);
            for (int street = 0; street < kStreets; ++street)
                if (const std::size_t options = sample.options[street])
                    by_street[py::int_(street)] = py::array_t<double>(
                        {count, problem.nodes[street].size(), options, std::size_t{3}},
                        sample.values[street].data());
            return by_street;
        },
        "problem"_a, "deals"_a, py::kw_only(), "threads"_a, "kept"_a = py::none(),
        "progress"_a = py::none());
    module.def(
        "list_play",
        [](const Problem& problem, const MoveNames& names, py::handle write, int threads,
           KeptShowdowns* kept, py::handle progress) {
            std::function<void(std::string_view)> writing;
            if (!write.is_none())
                writing = [write](std::string_view text) {
                    const py::gil_scoped_acquire gil;
                    write(py::bytes(text.data(), text.size()));
                };
            const ListingSize size =
                list_play(problem, names, writing, working(threads, kept, progress));
            return std::pair(size.lines, size.bytes);
        },
        "problem"_a, "names"_a, "write"_a, py::kw_only(), "threads"_a, "kept"_a = py::none(),
        "progress"_a = py::none(), py::call_guard<py::gil_scoped_release>());
}

}  // namespace

void bind_solve(py::module_ module) {
    const py::call_guard<py::gil_scoped_release> without_gil;
    bind_conditions(module);
    bind_problem(module);
    bind_results(module);
    bind_listeners(module);
    module.attr("VERSION") = kSolverVersion;
    module.attr("DEALS_PER_BLOCK") = kDealsPerBlock;

    module.def(
        "solve",
        [](const Problem& problem, int threads, std::size_t memory, bool keep_strategy,
           decltype(Settings::pieces) pieces, Cards only, Cards seen, KeptShowdowns* kept,
           py::handle progress) {
            return solve::solve(problem,
                                {threads, memory, keep_strategy, std::move(pieces), std::move(only),
                                 std::move(seen), kept, nullptr, python_progress(progress)});
        },
        "problem"_a, py::kw_only(), "threads"_a, "memory"_a = Settings{}.memory,
        "keep_strategy"_a = false, "pieces"_a = py::none(), "only"_a = Cards{}, "seen"_a = Cards{},
        "kept"_a = py::none(), "progress"_a = py::none(), without_gil);
    module.def(
        "estimate",
        [](const Problem& problem, int threads, bool keep_strategy) {
            Settings settings;
            settings.threads = threads;
            settings.keep_strategy = keep_strategy;
            const Estimate needs = estimate(problem, settings);
            return std::pair(needs.cpu_seconds, needs.bytes);
        },
        "problem"_a, py::kw_only(), "threads"_a, "keep_strategy"_a = false, without_gil);
    module.def(
        "value_options",
        [](const Problem& problem, int node, const Cards& hole, const Cards& board,
           const Cards& seen) { return value_options(problem, node, hole, board, seen); },
        "problem"_a, "node"_a, "hole"_a, "board"_a, "seen"_a = Cards{}, without_gil);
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
    module.def("nets_of", [](const Solution& solution, const CardArray& deals, int seats) {
        const std::span cards(deals.data(), static_cast<std::size_t>(deals.size()));
        const std::vector<Pay> nets = nets_of(solution, cards, seats);
        return py::array_t<Pay>(std::ssize(nets), nets.data());
    });
}

}  // namespace dh
