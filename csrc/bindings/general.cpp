// house._core.general
#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "bindings/progress.hpp"
#include "general/listing.hpp"
#include "general/play.hpp"

namespace py = pybind11;
using namespace pybind11::literals;

namespace dh {
namespace {

using namespace general;
using Cards = std::vector<Card>;
using CardArray = py::array_t<Card, py::array::c_style | py::array::forcecast>;

template <class T>
T field(py::handle from, const char* name) {
    return from.attr(name).cast<T>();
}

Clause read_clause(py::handle from) {
    return {field<Facts>(from, "asked"), field<Facts>(from, "wanted")};
}

Node read_node(py::handle from) {
    Node node;
    for (const py::handle option : from.attr("options"))
        node.options.push_back({field<int>(option, "next"), field<Pay>(option, "fold_pay"),
                                field<std::uint32_t>(option, "needs")});
    node.highest_point = field<bool>(from, "highest_point");
    node.best_play = field<int>(from, "best_play");
    if (const py::object clauses = from.attr("preferences"); !clauses.is_none()) {
        node.preferences.emplace();
        for (const py::handle clause : clauses) node.preferences->push_back(read_clause(clause));
    }
    if (const py::object rules = from.attr("rules"); !rules.is_none()) {
        node.rules.emplace();
        for (const py::handle rule : rules)
            node.rules->push_back({read_clause(rule[py::int_(0)]), rule[py::int_(1)].cast<int>()});
    }
    return node;
}

// From the Problem of house/analysis/solver/general_problem.py.
Problem read_problem(py::handle from) {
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
    for (const py::handle stage : from.attr("stages")) {
        problem.stages.push_back({field<int>(stage, "face_up"), {}});
        for (const py::handle node : stage.attr("nodes"))
            problem.stages.back().nodes.push_back(read_node(node));
    }
    for (const py::handle table : from.attr("payoffs"))
        problem.payoffs.push_back(
            {field<std::vector<ByOutcome<Pay>>>(table, "by_line"), field<int>(table, "calls")});
    return problem;
}

// Calls run(work) without the GIL.
template <class Run>
auto working(int threads, py::handle progress, Run run) {
    const Work work{std::max(threads, 1), python_progress(progress)};
    const py::gil_scoped_release without_gil;
    return run(work);
}

py::object as_int(const Total& total) {
    return (py::int_(total.high) << py::int_(32)) + py::int_(total.low);
}

py::dict as_dict(const Solution& solution) {
    py::list values, folds, showdowns, hands, costs;
    for (const Total& value : solution.values) values.append(as_int(value));
    for (const auto& row : solution.folds) folds.append(row);
    for (const auto& row : solution.showdowns) showdowns.append(row);
    for (const auto& [cards, holdings, options] : solution.hands)
        hands.append(py::make_tuple(cards, holdings, options));
    for (const auto& [line, cost] : solution.costs) {
        py::list mistakes;
        for (const Mistake& one : cost.mistakes)
            mistakes.append(py::make_tuple(one.loss, one.continuations, one.hole, one.shown,
                                           one.board, one.path, one.lane, one.chosen, one.best));
        const auto place = line.place == kOpenLine ? std::nullopt : std::optional(line.place);
        costs.append(py::make_tuple(line.stage, line.about_point, place, cost.deals,
                                    as_int(cost.loss), mistakes));
    }
    return py::dict("deals"_a = solution.deals, "values"_a = values,
                    "unqualified"_a = solution.unqualified, "folds"_a = folds,
                    "showdowns"_a = showdowns, "hands"_a = hands, "costs"_a = costs);
}

void bind_solving(py::module_& module) {
    module.def("solve", [](py::handle from, int threads, py::handle progress) {
        const Problem problem = read_problem(from);
        return as_dict(working(threads, progress, [&](const Work& work) {
            return general::solve(problem, Starts(problem), work);
        }));
    });
    module.def("advise", [](py::handle from, int stage, int node, Cards hole, Cards board,
                            Cards seen, int threads, py::handle progress) {
        const Problem problem = read_problem(from);
        const Advice advice = working(threads, progress, [&](const Work& work) {
            return advise(problem, {stage, node, hole, board, seen}, work);
        });
        return py::make_tuple(advice.options, advice.continuations);
    });
    module.def("value_deals", [](py::handle from, const CardArray& deals, int threads,
                                 py::handle progress) {
        const Problem problem = read_problem(from);
        const std::span cards(deals.data(), static_cast<std::size_t>(deals.size()));
        auto stages = working(threads, progress,
                              [&](const Work& work) { return value_deals(problem, cards, work); });
        py::list arrays;
        for (int stage = 0; auto& [options, values] : stages) {
            const std::size_t nodes = problem.nodes(stage++), points = 3;
            const auto* kept = new std::vector(std::move(values));
            const py::capsule owner(
                kept, [](void* done) { delete static_cast<std::vector<double>*>(done); });
            arrays.append(py::array_t<double>(
                {kept->size() / (nodes * options * points), nodes, options, points}, kept->data(),
                owner));
        }
        return arrays;
    });
    module.def("list_play", [](py::handle from, py::handle stages, py::handle write, int threads,
                               py::handle progress) {
        const Problem problem = read_problem(from);
        std::vector<StageNames> names;
        for (const py::handle stage : stages)
            names.push_back({field<std::string>(stage, "street"), field<Count>(stage, "orders"),
                             field<decltype(StageNames::moves)>(stage, "moves")});
        std::function<void(std::string_view)> writing;
        if (!write.is_none())
            writing = [write](std::string_view text) {
                const py::gil_scoped_acquire gil;
                write(py::bytes(text.data(), text.size()));
            };
        return working(threads, progress,
                       [&](const Work& work) { return list_play(problem, names, writing, work); });
    });
}

void bind_play(py::module_& module) {
    py::class_<Play>(module, "Play")
        .def(py::init([](py::handle from, int threads, py::handle progress) {
            const Problem problem = read_problem(from);
            return working(threads, progress,
                           [&](const Work& work) { return std::make_unique<Play>(problem, work); });
        }))
        .def("solution", [](const Play& play) { return as_dict(play.solution()); })
        .def("simulate",
             [](const Play& play, std::uint64_t seed, Count first_block, Count deals, int seats,
                int threads, py::handle progress) {
                 return working(threads, progress, [&](const Work& work) {
                     return play.simulate(seed, first_block, deals, seats, work);
                 });
             })
        .def("nets_of",
             [](const Play& play, const CardArray& deals, int seats) {
                 const std::span cards(deals.data(), static_cast<std::size_t>(deals.size()));
                 const std::vector<Pay> nets = play.nets_of(cards, seats);
                 return py::array_t<Pay>(std::ssize(nets), nets.data());
             })
        .def("sharing_gains",
             [](const Play& play, std::uint64_t seed, Count first, std::size_t deals, int seats,
                int threads, py::handle progress) {
                 return working(threads, progress, [&](const Work& work) {
                     return play.sharing_gains(seed, first, deals, seats, work);
                 });
             })
        .def("sharing_gain", [](const Play& play, const Cards& cards, int seats) {
            return play.sharing_gain(cards, seats);
        });
}

}  // namespace

void bind_general(py::module_ module) {
    py::enum_<DealerWay>(module, "DealerWay")
        .value("ALL", DealerWay::kAll)
        .value("BEST_TWO", DealerWay::kBestTwo)
        .value("FIRST_POINT", DealerWay::kFirstPoint)
        .value("HIGH_POINT", DealerWay::kHighPoint);
    bind_solving(module);
    bind_play(module);
}

}  // namespace dh
