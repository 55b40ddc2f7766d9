// house._core.general

#include "bindings/python.hpp"
#include "general/listing.hpp"
#include "general/play.hpp"

namespace dh::general {
namespace {

template <class T>
T field(nb::handle from, const char* name) {
    return nb::cast<T>(from.attr(name));
}

Clause read_clause(nb::handle from) {
    return {field<Facts>(from, "asked"), field<Facts>(from, "wanted")};
}

Node read_node(nb::handle from) {
    Node node;
    for (const nb::handle option : from.attr("options"))
        node.options.push_back({field<int>(option, "next"), field<Pay>(option, "fold_pay"),
                                field<std::uint32_t>(option, "needs")});
    node.highest_point = field<bool>(from, "highest_point");
    node.best_play = field<int>(from, "best_play");
    if (const nb::object clauses = from.attr("preferences"); !clauses.is_none()) {
        node.preferences.emplace();
        for (const nb::handle clause : clauses) node.preferences->push_back(read_clause(clause));
    }
    if (const nb::object rules = from.attr("rules"); !rules.is_none()) {
        node.rules.emplace();
        for (const nb::handle rule : rules)
            node.rules->push_back({read_clause(rule[0]), nb::cast<int>(rule[1])});
    }
    return node;
}

// From the Problem of house/analysis/solver/general_problem.py.
Problem read_problem(nb::handle from) {
    Problem problem;
    const auto read = [&]<class T>(T& into, const char* name) { into = field<T>(from, name); };
    read(problem.ranks, "ranks");
    read(problem.suits, "suits");
    read(problem.ranking, "ranking");
    read(problem.board_cards, "board_cards");
    read(problem.hole_cards, "hole_cards");
    read(problem.point_stage, "point_stage");
    read(problem.dealer_cards, "dealer_cards");
    read(problem.dealer_way, "dealer_way");
    read(problem.qualifier, "qualifier");
    read(problem.calls, "calls");
    read(problem.dealer_seen, "dealer_seen");
    read(problem.board_seen, "board_seen");
    read(problem.lines, "lines");
    read(problem.root, "root");
    read(problem.conditions, "conditions");
    for (const nb::handle stage : from.attr("stages")) {
        problem.stages.push_back({field<int>(stage, "face_up"), {}});
        for (const nb::handle node : stage.attr("nodes"))
            problem.stages.back().nodes.push_back(read_node(node));
    }
    for (const nb::handle table : from.attr("payoffs"))
        problem.payoffs.push_back(
            {field<std::vector<ByOutcome<Pay>>>(table, "by_line"), field<int>(table, "calls")});
    return problem;
}

// Calls run(work) without the GIL.
template <class Run>
auto working(int threads, const Progress& progress, Run run) {
    const Work work{std::max(threads, 1), progress};
    const nb::gil_scoped_release without_gil;
    return run(work);
}

nb::object as_int(const Total& total) {
    return (nb::int_(total.high) << nb::int_(32)) + nb::int_(total.low);
}

nb::dict as_dict(const Solution& solution) {
    nb::list values, folds, showdowns, hands, costs;
    for (const Total& value : solution.values) values.append(as_int(value));
    for (const auto& row : solution.folds) folds.append(row);
    for (const auto& row : solution.showdowns) showdowns.append(row);
    for (const auto& [cards, holdings, options] : solution.hands)
        hands.append(nb::make_tuple(cards, holdings, options));
    for (const auto& [line, cost] : solution.costs) {
        nb::list mistakes;
        for (const Mistake& one : cost.mistakes)
            mistakes.append(nb::make_tuple(one.loss, one.continuations, one.hole, one.shown,
                                           one.board, one.path, one.lane, one.chosen, one.best));
        const nb::object place = line.place == kOpenLine ? nb::none() : nb::cast(line.place);
        costs.append(nb::make_tuple(line.stage, line.about_point, place, cost.deals,
                                    as_int(cost.loss), mistakes));
    }
    nb::dict all;
    all["deals"] = solution.deals;
    all["values"] = values;
    all["unqualified"] = solution.unqualified;
    all["folds"] = folds;
    all["showdowns"] = showdowns;
    all["hands"] = hands;
    all["costs"] = costs;
    return all;
}

void bind_solving(nb::module_& module) {
    module.def("solve", [](nb::handle from, int threads, const Progress& progress) {
        const Problem problem = read_problem(from);
        return as_dict(working(threads, progress, [&](const Work& work) {
            return general::solve(problem, Starts(problem), work);
        }));
    });
    module.def("advise", [](nb::handle from, int stage, int node, CardList hole, CardList board,
                            CardList seen, int threads, const Progress& progress) {
        const Problem problem = read_problem(from);
        const Advice advice = working(threads, progress, [&](const Work& work) {
            return advise(problem, {stage, node, hole, board, seen}, work);
        });
        return nb::make_tuple(advice.options, advice.continuations);
    });
    module.def(
        "value_deals", [](nb::handle from, nb::handle rows, int threads, const Progress& progress) {
            const NumpyCards deals = rows_of_cards(rows);
            const Problem problem = read_problem(from);
            const std::span cards = span_of(deals);
            auto stages = working(threads, progress, [&](const Work& work) {
                return value_deals(problem, cards, work);
            });
            nb::list arrays;
            for (int stage = 0; auto& [options, values] : stages) {
                const std::size_t nodes = problem.nodes(stage++), points = 3;
                const std::size_t count = values.size() / (nodes * options * points);
                arrays.append(to_numpy<double>(std::move(values), {count, nodes, options, points}));
            }
            return arrays;
        });
    module.def("list_play", [](nb::handle from, nb::handle stages, std::optional<nb::handle> write,
                               int threads, const Progress& progress) {
        const Problem problem = read_problem(from);
        std::vector<StageNames> names;
        for (const nb::handle stage : stages)
            names.push_back({field<std::string>(stage, "street"), field<Count>(stage, "orders"),
                             field<decltype(StageNames::moves)>(stage, "moves")});
        const auto writing = python_writer(write);
        return working(threads, progress,
                       [&](const Work& work) { return list_play(problem, names, writing, work); });
    });
}

void bind_play(nb::module_& module) {
    nb::class_<Play>(module, "Play")
        .def("__init__",
             [](Play* self, nb::handle from, int threads, const Progress& progress) {
                 const Problem problem = read_problem(from);
                 working(threads, progress,
                         [&](const Work& work) { new (self) Play(problem, work); });
             })
        .def("solution", [](const Play& play) { return as_dict(play.solution()); })
        .def("simulate",
             [](const Play& play, std::uint64_t seed, Count first_block, Count deals, int seats,
                int threads, const Progress& progress) {
                 return working(threads, progress, [&](const Work& work) {
                     return play.simulate(seed, first_block, deals, seats, work);
                 });
             })
        .def("nets_of",
             [](const Play& play, nb::handle rows, int seats) {
                 const NumpyCards deals = rows_of_cards(rows);
                 std::vector<Pay> nets = play.nets_of(span_of(deals), seats);
                 const std::size_t count = nets.size();
                 return to_numpy<Pay>(std::move(nets), {count});
             })
        .def("sharing_gains",
             [](const Play& play, std::uint64_t seed, Count first, std::size_t deals, int seats,
                int threads, const Progress& progress) {
                 return working(threads, progress, [&](const Work& work) {
                     return play.sharing_gains(seed, first, deals, seats, work);
                 });
             })
        .def("sharing_gain", [](const Play& play, const CardList& cards, int seats) {
            return play.sharing_gain(cards, seats);
        });
}

}  // namespace

void bind(nb::module_ module) {
    nb::enum_<DealerWay>(module, "DealerWay")
        .value("ALL", DealerWay::kAll)
        .value("BEST_TWO", DealerWay::kBestTwo)
        .value("FIRST_POINT", DealerWay::kFirstPoint)
        .value("HIGH_POINT", DealerWay::kHighPoint);
    bind_solving(module);
    bind_play(module);
}

}  // namespace dh::general
