// house._core.side
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <string_view>
#include <tuple>

#include "bindings/progress.hpp"
#include "side/any_bet.hpp"

namespace py = pybind11;
using namespace pybind11::literals;

namespace dh {
namespace {

using namespace side;
using WithoutGil = py::call_guard<py::gil_scoped_release>;

py::bytes as_bytes(const std::vector<std::uint8_t>& bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

void bind_tuned(py::module_& module) {
    py::enum_<Where>(module, "Where")
        .value("NOWHERE", Where::kNowhere)
        .value("DEALER", Where::kDealer)
        .value("FLOP", Where::kFlop)
        .value("AFTER_FLOP", Where::kAfterFlop);
    py::class_<Bet>(module, "Bet")
        .def(py::init<side::Deck, int, int, Uses, PaidOn, DealerRule, std::vector<Value>,
                      Ranges::List, Ranges::List>(),
             "deck"_a, py::kw_only(), "hole_cards"_a, "board_cards"_a, "uses"_a, "paid_on"_a,
             "dealer"_a, "lines"_a, "hole_ranges"_a, "dealer_ranges"_a)
        .def("paying_from", &Bet::paying_from, "least"_a, "in_ranges"_a = false);
    module.def(
        "count",
        [](const Bet& bet, Where seen, int rank, int threads, py::handle progress) {
            std::vector<std::tuple<int, RangeSet, RangeSet, Count>> rows;
            for (const auto& [s, n] : count(bet, {seen, rank}, threads, python_progress(progress)))
                rows.emplace_back(s.line, s.hole, s.dealer, n);
            return rows;
        },
        "bet"_a, py::kw_only(), "seen"_a = Where::kNowhere, "rank"_a = 0, "threads"_a,
        "progress"_a = py::none(), WithoutGil());
}

void bind_folds(py::module_& module) {
    py::class_<Knowledge>(module, "Knowledge")
        .def(py::init<int, int, std::vector<int>>())
        .def("list_situations", [](const Knowledge& known, side::Deck deck, int width) {
            return as_bytes(list_situations(known, deck, width));
        });
    py::class_<Folds, std::shared_ptr<Folds>>(module, "Folds")
        .def(py::init([](const Knowledge& known, std::string_view cards) {
            return Folds(known, {reinterpret_cast<const Card*>(cards.data()), cards.size()});
        }));
}

AnyBet make_any_bet(side::Deck deck, int hand_size, int hole_cards, int dealer_cards,
                    int board_size, int board_cards, Holds holds, Uses uses, PaidOn paid_on,
                    std::optional<DealerRule> dealer, const std::vector<Value>& lines,
                    const std::vector<std::uint8_t>& line_of_ranks, const Ranges::List& hole_ranges,
                    const Ranges::List& dealer_ranges, bool asks_colour, bool asks_suited,
                    bool pushes, Value least, bool in_ranges, std::shared_ptr<Folds> folds) {
    return {deck,
            hand_size,
            hole_cards,
            dealer_cards,
            board_size,
            board_cards,
            holds,
            uses,
            paid_on,
            dealer,
            lines_by_value(lines, best_value(hand_size)),
            line_of_ranks,
            Ranges(hole_ranges),
            Ranges(dealer_ranges),
            asks_colour,
            asks_suited,
            pushes,
            least,
            in_ranges,
            std::move(folds)};
}

// A sighting, and its count or mark.
using Row = std::tuple<int, RangeSet, RangeSet, int, int, bool, bool, int, Count>;

std::map<Sighting, std::uint8_t> marks_of(const std::vector<Row>& rows) {
    using Byte = std::uint8_t;
    std::map<Sighting, Byte> marks;
    for (const auto& [line, hole, dealer, colour, suited, pushed, folded, rank, mark] : rows)
        marks[{hole, dealer, static_cast<std::int8_t>(line), Byte(colour), Byte(suited), pushed,
               folded}] = Byte(mark);
    return marks;
}

void bind_any(py::module_& module) {
    py::class_<AnyBet>(module, "AnyBet")
        .def(py::init(&make_any_bet), "deck"_a, py::kw_only(), "hand_size"_a, "hole_cards"_a,
             "dealer_cards"_a, "board_size"_a, "board_cards"_a, "holds"_a, "uses"_a, "paid_on"_a,
             "dealer"_a, "lines"_a, "line_of_ranks"_a, "hole_ranges"_a, "dealer_ranges"_a,
             "asks_colour"_a, "asks_suited"_a, "pushes"_a, "least"_a, "in_ranges"_a, "folds"_a)
        .def("seconds_to_count", seconds_to_count)
        .def(
            "count",
            [](const AnyBet& bet, int seen, int threads, py::handle progress) {
                std::vector<Row> rows;
                for (const auto& [s, n] : count(bet, seen, threads, python_progress(progress)))
                    rows.emplace_back(s.line, s.hole, s.dealer, s.colour, s.suited, s.pushed,
                                      s.folded, s.seen_rank, n);
                return rows;
            },
            WithoutGil())
        .def("mark",
             [](const AnyBet& bet, const std::vector<Row>& rows, std::string_view cards) {
                 return as_bytes(mark(bet, marks_of(rows),
                                      {reinterpret_cast<const Card*>(cards.data()), cards.size()}));
             })
        .def(
            "deal",
            [](const AnyBet& bet, const std::vector<Row>& rows, std::uint64_t seed,
               Count first_block, std::size_t deals, int threads) {
                std::vector<std::uint8_t> marked;
                {
                    const py::gil_scoped_release without_gil;
                    marked = deal(bet, marks_of(rows), seed, first_block, deals, threads,
                                  python_progress(Py_None));
                }
                return as_bytes(marked);
            },
            "marks"_a, py::kw_only(), "seed"_a, "first_block"_a, "deals"_a, "threads"_a);
}

}  // namespace

void bind_side(py::module_ module) {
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
    py::enum_<Holds>(module, "Holds")
        .value("OWN_SIDE", Holds::kOwnSide)
        .value("NO_SIDE", Holds::kNoSide)
        .value("BOTH_SIDES", Holds::kBothSides);
    module.attr("DEALS_PER_BLOCK") = kDealsPerBlock;
    module.attr("SEES_NOTHING") = kSeesNothing;
    module.attr("SEES_DEALER") = kSeesDealer;
    module.attr("TUNED_LINES") = solve::kMaxLines;
    bind_tuned(module);
    bind_folds(module);
    bind_any(module);
}

}  // namespace dh
