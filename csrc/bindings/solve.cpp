// house._core.solve

#include "bindings/python.hpp"
#include "solve/advice.hpp"
#include "solve/listing.hpp"
#include "solve/sample.hpp"
#include "solve/simulator.hpp"
#include "solve/solver.hpp"

template <>
struct nanobind::detail::type_caster<dh::solve::Int128> {
    NB_TYPE_CASTER(dh::solve::Int128, const_name("int"))

    static handle from_cpp(const Value& wide, rv_policy, cleanup_list*) noexcept {
        return ((int_(wide.high) << int_(64)) + int_(wide.low)).release();
    }
};

namespace dh::solve {
namespace {

// A list cannot be the key of a dict.
template <class T>
std::vector<std::pair<Path, T>> items(const std::map<Path, T>& by_path) {
    return {by_path.begin(), by_path.end()};
}

void bind_conditions(nb::module_& module) {
    nb::enum_<Test> tests(module, "Test");
    for (std::size_t n = 0; n < kTestNames.size(); ++n)
        tests.value(kTestNames[n], static_cast<Test>(n));
    nb::class_<Condition>(module, "Condition")
        .def(
            "__init__",
            [](Condition* self, Test test, int number,
               const std::vector<std::array<Card, 2>>& hands, int second) {
                Condition condition{test, number, {}, second};
                for (const auto& [a, b] : hands) {
                    if (a >= kCards || b >= kCards) throw nb::value_error("no such card");
                    condition.partners[a] |= std::uint64_t{1} << b;
                    condition.partners[b] |= std::uint64_t{1} << a;
                }
                new (self) Condition(condition);
            },
            "test"_a, "number"_a = 0, "hands"_a = nb::tuple(), "second"_a = 0);
    nb::class_<Clause>(module, "Clause")
        .def(nb::init<ConditionBits, ConditionBits>(), "asked"_a, "wanted"_a);
    nb::class_<Rule>(module, "Rule").def(nb::init<Clause, int>(), "when"_a, "option"_a);

    module.def(
        "facts",
        [](const std::vector<Condition>& conditions, nb::handle rows, std::size_t hole_cards,
           bool shown) {
            const NumpyCards cards = rows_of_cards(rows);
            return to_numpy<ConditionBits>(
                facts_of(conditions, span_of(cards), cards.shape(1), hole_cards, shown),
                {cards.shape(0), 4});
        },
        "conditions"_a, "cards"_a, nb::kw_only(), "hole_cards"_a, "shown"_a = false);
}

void bind_problem(nb::module_& module) {
    nb::enum_<DealerRule>(module, "DealerRule")
        .value("BEST_TWO", DealerRule::kBestTwo)
        .value("FIRST_POINT", DealerRule::kFirstPoint)
        .value("HIGH_POINT", DealerRule::kHighPoint)
        .value("TWO_CARDS", DealerRule::kTwoCards);
    nb::class_<Deck>(module, "Deck").def(nb::init<RankSet, int>(), "ranks"_a, "suits"_a);
    nb::class_<Option>(module, "Option")
        .def(nb::init<int, Pay, Value>(), "next"_a, "fold_pay"_a, "needs"_a = 0);
    module.def("two_card_value", two_card_value);
    nb::class_<Node>(module, "Node")
        .def(nb::init<std::vector<Option>, bool, decltype(Node::preferences), decltype(Node::rules),
                      int>(),
             "options"_a, "highest_point"_a, "preferences"_a = nb::none(), "rules"_a = nb::none(),
             "twin"_a = -1);
    nb::class_<Problem>(module, "Problem")
        .def(nb::init<Deck, int, int, DealerRule, Value, std::vector<Value>,
                      std::array<std::vector<Node>, kStreets>, std::vector<ByShowdown<Pay>>, int,
                      std::vector<RankPairs>, int, unsigned, std::vector<Condition>>(),
             nb::kw_only(), "deck"_a, "hole_cards"_a, "point_street"_a, "dealer"_a, "qualifier"_a,
             "lines"_a, "nodes"_a, "payoffs"_a, "root"_a = 0, "calls"_a = nb::tuple(),
             "dealer_seen"_a = 0, "board_seen"_a = 0, "conditions"_a = nb::tuple())
        .def("continuations", &Problem::continuations)
        .def_prop_ro("pieces",
                     [](const Problem& problem) { return all_seen_cases(problem).size(); });
}

void bind_results(nb::module_& module) {
    nb::class_<StartingHand>(module, "StartingHand")
        .def_ro("cards", &StartingHand::cards)
        .def_ro("holdings", &StartingHand::holdings)
        .def_ro("options", &StartingHand::options)
        .def_ro("option", &StartingHand::option)
        .def_ro("point", &StartingHand::point);
    nb::class_<Solution>(module, "Solution")
        .def_ro("values", &Solution::values)
        .def_ro("hands", &Solution::hands)
        .def_ro("flop_play", &Solution::flop_play)
        .def_ro("dealer_hands", &Solution::dealer_hands)
        .def_ro("qualifying", &Solution::qualifying)
        .def_prop_ro("folds", [](const Solution& s) { return items(s.outcomes.folds); })
        .def_prop_ro("showdowns", [](const Solution& s) { return items(s.outcomes.showdowns); })
        .def_prop_ro("costs", [](const Solution& s) {
            nb::list lines;
            for (const auto& [line, cost] : s.costs) {
                nb::list mistakes;
                for (const Mistake& m : cost.mistakes)
                    mistakes.append(nb::make_tuple(m.loss, m.hole, m.seen, m.board, m.path, m.point,
                                                   option_of(m.chosen), point_of(m.chosen),
                                                   option_of(m.best), point_of(m.best)));
                const nb::object index =
                    line.index == kOpenLine ? nb::none() : nb::cast(line.index);
                lines.append(nb::make_tuple(line.street, line.about_point, index, cost.deals,
                                            cost.loss, mistakes));
            }
            return lines;
        });
    nb::class_<Played>(module, "Played")
        .def_ro("path", &Played::path)
        .def_ro("point", &Played::point)
        .def_ro("net", &Played::net);
    nb::class_<KeptShowdowns>(module, "KeptShowdowns").def(nb::init<>());
}

Settings working(int threads, KeptShowdowns* kept, const Progress& progress) {
    Settings settings;
    settings.threads = threads;
    settings.kept = kept;
    settings.progress = progress;
    return settings;
}

void bind_listeners(nb::module_& module) {
    module.def(
        "value_deals",
        [](const Problem& problem, nb::handle rows, int threads, KeptShowdowns* kept,
           const Progress& progress) {
            const NumpyCards deals = rows_of_cards(rows);
            const std::span cards = span_of(deals);
            Sample sample = [&] {
                const nb::gil_scoped_release without_gil;
                return value_deals(problem, cards, working(threads, kept, progress));
            }();
            nb::dict by_street;
            const std::size_t count =
                cards.size() / (problem.hole_cards + problem.dealer_seen + kBoardCards);
            for (int street = 0; street < kStreets; ++street)
                if (const std::size_t options = sample.options[street])
                    by_street[nb::int_(street)] =
                        to_numpy<double>(std::move(sample.values[street]),
                                         {count, problem.nodes[street].size(), options, 3});
            return by_street;
        },
        "problem"_a, "deals"_a, nb::kw_only(), "threads"_a, "kept"_a = nb::none(),
        "progress"_a = nb::none());
    module.def(
        "list_play",
        [](const Problem& problem, const MoveNames& names, std::optional<nb::handle> write,
           int threads, KeptShowdowns* kept, const Progress& progress) {
            const ListingSize size =
                list_play(problem, names, python_writer(write), working(threads, kept, progress));
            return std::pair(size.lines, size.bytes);
        },
        "problem"_a, "names"_a, "write"_a, nb::kw_only(), "threads"_a, "kept"_a = nb::none(),
        "progress"_a = nb::none(), WithoutGil());
}

}  // namespace

void bind(nb::module_ module) {
    bind_conditions(module);
    bind_problem(module);
    bind_results(module);
    bind_listeners(module);
    module.attr("VERSION") = kSolverVersion;
    module.attr("DEALS_PER_BLOCK") = kDealsPerBlock;

    module.def(
        "solve",
        [](const Problem& problem, int threads, std::size_t memory, bool keep_strategy,
           decltype(Settings::pieces) pieces, CardList only, CardList seen, KeptShowdowns* kept,
           const Progress& progress, bool counts) {
            return solve::solve(problem,
                                {threads, memory, keep_strategy, std::move(pieces), std::move(only),
                                 std::move(seen), kept, nullptr, progress, counts});
        },
        "problem"_a, nb::kw_only(), "threads"_a, "memory"_a = Settings{}.memory,
        "keep_strategy"_a = false, "pieces"_a = nb::none(), "only"_a = CardList{},
        "seen"_a = CardList{}, "kept"_a = nb::none(), "progress"_a = nb::none(), "counts"_a = true,
        WithoutGil());
    module.def(
        "estimate",
        [](const Problem& problem, int threads, bool keep_strategy) {
            Settings settings;
            settings.threads = threads;
            settings.keep_strategy = keep_strategy;
            const Estimate needs = estimate(problem, settings);
            return std::pair(needs.cpu_seconds, needs.bytes);
        },
        "problem"_a, nb::kw_only(), "threads"_a, "keep_strategy"_a = false, WithoutGil());
    module.def(
        "value_options",
        [](const Problem& problem, int node, const CardList& hole, const CardList& board,
           const CardList& seen) { return value_options(problem, node, hole, board, seen); },
        "problem"_a, "node"_a, "hole"_a, "board"_a, "seen"_a = CardList{}, WithoutGil());
    module.def(
        "simulate",
        [](const Solution& solution, std::uint64_t seed, Count first_block, Count deals, int seats,
           int threads, const Progress& progress) {
            return simulate(solution, {seed, first_block, deals, seats, threads, progress});
        },
        "solution"_a, nb::kw_only(), "seed"_a, "first_block"_a, "deals"_a, "seats"_a, "threads"_a,
        "progress"_a = nb::none(), WithoutGil());
    module.def("play", [](const Solution& solution, const CardList& cards, int seats) {
        return play(solution, cards, seats);
    });
    module.def("nets_of", [](const Solution& solution, nb::handle rows, int seats) {
        const NumpyCards deals = rows_of_cards(rows);
        std::vector<Pay> nets = nets_of(solution, span_of(deals), seats);
        const std::size_t count = nets.size();
        return to_numpy<Pay>(std::move(nets), {count});
    });
}

}  // namespace dh::solve
