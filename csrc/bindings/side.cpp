// house._core.side
#include <pybind11/functional.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <tuple>

#include "bindings/progress.hpp"
#include "side/bet.hpp"

namespace py = pybind11;
using namespace pybind11::literals;

namespace dh {

void bind_side(py::module_ module) {
    using namespace side;
    using Row = std::tuple<int, RangeSet, RangeSet, Count>;  // a sighting, and its count or mark

    py::enum_<Uses>(module, "Uses")
        .value("BEST_TWO", Uses::kBestTwo)
        .value("BOTH_HANDS", Uses::kBothHands)
        .value("ALL_CARDS", Uses::kAllCards);
    py::enum_<PaidOn>(module, "PaidOn")
        .value("PLAYER", PaidOn::kPlayer)
        .value("DEALER", PaidOn::kDealer)
        .value("PLAYER_WINNING", PaidOn::kPlayerWinning)
        .value("PLAYER_BEATEN", PaidOn::kPlayerBeaten)
        .value("EITHER_BEATEN", PaidOn::kEitherBeaten);
    py::enum_<Where>(module, "Where")
        .value("NOWHERE", Where::kNowhere)
        .value("DEALER", Where::kDealer)
        .value("FLOP", Where::kFlop)
        .value("AFTER_FLOP", Where::kAfterFlop);
    py::class_<Bet>(module, "Bet")
        .def(py::init<side::Deck, int, int, Uses, PaidOn, DealerRule, std::vector<Value>, HoleLine,
                      Ranges::List, Ranges::List>(),
             "deck"_a, py::kw_only(), "hole_cards"_a, "board_cards"_a, "uses"_a, "paid_on"_a,
             "dealer"_a, "lines"_a, "hole_line"_a, "hole_ranges"_a, "dealer_ranges"_a)
        .def("paying_from", &Bet::paying_from, "least"_a, "in_ranges"_a = false);
    module.attr("DEALS_PER_BLOCK") = kDealsPerBlock;

    module.def(
        "count",
        [](const Bet& bet, Where seen, int rank, int threads, py::handle progress) {
            std::vector<Row> rows;
            for (const auto& [s, n] : count(bet, {seen, rank}, threads, python_progress(progress)))
                rows.emplace_back(s.line, s.hole, s.dealer, n);
            return rows;
        },
        "bet"_a, py::kw_only(), "seen"_a = Where::kNowhere, "rank"_a = 0, "threads"_a,
        "progress"_a = py::none(), py::call_guard<py::gil_scoped_release>());
    module.def(
        "deal",
        [](const Bet& bet, const std::vector<Row>& rows, std::uint64_t seed, Count first_block,
           std::size_t deals, int threads) {
            std::map<Outcome, std::uint8_t> marks;
            for (const auto& [line, hole, dealer, mark] : rows)
                marks[{line, hole, dealer}] = static_cast<std::uint8_t>(mark);
            std::vector<std::uint8_t> marked;
            {
                const py::gil_scoped_release without_gil;
                marked =
                    deal(bet, marks, seed, first_block, deals, threads, python_progress(Py_None));
            }
            return py::bytes(reinterpret_cast<const char*>(marked.data()), marked.size());
        },
        "bet"_a, "marks"_a, py::kw_only(), "seed"_a, "first_block"_a, "deals"_a, "threads"_a);
}

}  // namespace dh
