// house._core.side

#include <nanobind/stl/shared_ptr.h>

#include <tuple>

#include "bindings/python.hpp"
#include "side/any_bet.hpp"

namespace dh::side {
namespace {

nb::bytes as_bytes(const std::vector<std::uint8_t>& bytes) {
    return nb::bytes(bytes.data(), bytes.size());
}

std::span<const Card> cards_in(const nb::bytes& bytes) {
    return {static_cast<const Card*>(bytes.data()), bytes.size()};
}

void bind_tuned(nb::module_& module) {
    nb::enum_<Where>(module, "Where")
        .value("NOWHERE", Where::kNowhere)
        .value("DEALER", Where::kDealer)
        .value("FLOP", Where::kFlop)
        .value("AFTER_FLOP", Where::kAfterFlop);
    nb::class_<Bet>(module, "Bet")
        .def(nb::init<Deck, int, int, Uses, PaidOn, DealerRule, std::vector<Value>, Ranges::List,
                      Ranges::List>(),
             "deck"_a, nb::kw_only(), "hole_cards"_a, "board_cards"_a, "uses"_a, "paid_on"_a,
             "dealer"_a, "lines"_a, "hole_ranges"_a, "dealer_ranges"_a)
        .def("paying_from", &Bet::paying_from, "least"_a, "in_ranges"_a = false);
    module.def(
        "count",
        [](const Bet& bet, Where seen, int rank, int threads, const Progress& progress) {
            std::vector<std::tuple<int, RangeSet, RangeSet, Count>> rows;
            for (const auto& [s, n] : count(bet, {seen, rank}, threads, progress))
                rows.emplace_back(s.line, s.hole, s.dealer, n);
            return rows;
        },
        "bet"_a, nb::kw_only(), "seen"_a = Where::kNowhere, "rank"_a = 0, "threads"_a,
        "progress"_a = nb::none(), WithoutGil());
}

void bind_folds(nb::module_& module) {
    nb::class_<Knowledge>(module, "Knowledge")
        .def(nb::init<int, int, std::vector<int>>())
        .def("list_situations", [](const Knowledge& known, Deck deck, int width) {
            return as_bytes(list_situations(known, deck, width));
        });
    nb::class_<Folds>(module, "Folds")
        .def("__init__", [](Folds* self, const Knowledge& known, const nb::bytes& cards) {
            new (self) Folds(known, cards_in(cards));
        });
}

void make_any_bet(AnyBet* self, Deck deck, int hand_size, int hole_cards, int dealer_cards,
                  int board_size, int board_cards, Holds holds, Uses uses, PaidOn paid_on,
                  std::optional<DealerRule> dealer, const std::vector<Value>& lines,
                  const std::vector<std::uint8_t>& line_of_ranks, const Ranges::List& hole_ranges,
                  const Ranges::List& dealer_ranges, bool asks_colour, bool asks_suited,
                  bool pushes, Value least, bool in_ranges, std::shared_ptr<Folds> folds) {
    new (self) AnyBet{deck,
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

void bind_any(nb::module_& module) {
    nb::class_<AnyBet>(module, "AnyBet")
        .def("__init__", make_any_bet, "deck"_a, nb::kw_only(), "hand_size"_a, "hole_cards"_a,
             "dealer_cards"_a, "board_size"_a, "board_cards"_a, "holds"_a, "uses"_a, "paid_on"_a,
             "dealer"_a, "lines"_a, "line_of_ranks"_a, "hole_ranges"_a, "dealer_ranges"_a,
             "asks_colour"_a, "asks_suited"_a, "pushes"_a, "least"_a, "in_ranges"_a,
             "folds"_a.none())
        .def("seconds_to_count", seconds_to_count)
        .def(
            "count",
            [](const AnyBet& bet, int seen, int threads, const Progress& progress) {
                std::vector<Row> rows;
                for (const auto& [s, n] : count(bet, seen, threads, progress))
                    rows.emplace_back(s.line, s.hole, s.dealer, s.colour, s.suited, s.pushed,
                                      s.folded, s.seen_rank, n);
                return rows;
            },
            WithoutGil())
        .def("mark",
             [](const AnyBet& bet, const std::vector<Row>& rows, const nb::bytes& cards) {
                 return as_bytes(mark(bet, marks_of(rows), cards_in(cards)));
             })
        .def(
            "deal",
            [](const AnyBet& bet, const std::vector<Row>& rows, std::uint64_t seed,
               Count first_block, std::size_t deals, int threads) {
                std::vector<std::uint8_t> marked;
                {
                    const nb::gil_scoped_release without_gil;
                    marked = deal(bet, marks_of(rows), seed, first_block, deals, threads,
                                  python_progress());
                }
                return as_bytes(marked);
            },
            "marks"_a, nb::kw_only(), "seed"_a, "first_block"_a, "deals"_a, "threads"_a);
}

}  // namespace

void bind(nb::module_ module) {
    nb::enum_<Uses>(module, "Uses")
        .value("BEST_TWO", Uses::kBestTwo)
        .value("BOTH_HANDS", Uses::kBothHands)
        .value("ALL_CARDS", Uses::kAllCards);
    nb::enum_<PaidOn>(module, "PaidOn")
        .value("PLAYER", PaidOn::kPlayer)
        .value("DEALER", PaidOn::kDealer)
        .value("PLAYER_WINNING", PaidOn::kPlayerWinning)
        .value("PLAYER_BEATEN", PaidOn::kPlayerBeaten)
        .value("EITHER_BEATEN", PaidOn::kEitherBeaten);
    nb::enum_<Holds>(module, "Holds")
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

}  // namespace dh::side
