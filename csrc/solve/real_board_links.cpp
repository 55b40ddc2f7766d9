#include "solve/real_board_links.hpp"

#include <algorithm>

namespace dh::solve {
namespace {

// Calls link(first number of the real boards, how many, the same numbers in each of their views)
// for each pattern, as far as it lies among some boards.
template <class ViewTables, class Link>
void link_view_rows(const DistinctBoards& boards, std::size_t first, std::size_t end,
                    const Holding& holding, std::size_t width, ViewTables& by_view, Link link) {
    const auto from_first = std::ranges::upper_bound(boards.patterns, first, {}, &SuitPattern::end);
    for (const SuitPattern& pattern : std::span(from_first, boards.patterns.end())) {
        const std::size_t from = std::max(first, pattern.first), to = std::min(end, pattern.end);
        if (from >= to) break;
        const auto numbers = [&](int holding_view, std::size_t first_place) {
            return by_view[holding_view].data() + width * (first_place + from - pattern.first);
        };
        std::array<decltype(numbers(0, 0)), 1 + kSuits> views{
            numbers(0, pattern.first_ranks_only_place)};
        std::size_t count = 1;
        for (const auto& [suit, first_place] : pattern.flush_suits)
            views[count++] = numbers(holding.holding_view[suit], first_place);
        link(width * (from - first), width * (to - from), std::span(views).first(count));
    }
}

// Calls link(flop, turn) for each turn that can follow each flop.
template <class Link>
void link_turns(const BoardTables& board_tables, const Holding& holding, Link link) {
    const RealBoards& boards = board_tables.boards(holding.suits_used);
    const std::uint64_t unknown = mask_of(board_tables.problem.deck.cards()) & ~holding.known;
    for (std::size_t flop = 0; flop < boards.flops.size(); ++flop) {
        if (boards.flops.masks[flop] & ~unknown) continue;
        if (boards.turn_after.empty()) {
            link(flop, flop);
            continue;
        }
        const std::uint32_t* turn_after = boards.turn_after[flop].data();
        for (auto cards = unknown & ~boards.flops.masks[flop]; cards; cards &= cards - 1)
            link(flop, turn_after[std::countr_zero(cards)]);
    }
}

}  // namespace

void to_view_order(std::span<const RowNumber> order, int width, const Pay* by_row, Pay* by_place) {
    vectorized(width, [=]<int Width> {
        auto* out = rows_of<Width>(by_place);
        for (const RowNumber row : order) row.in(rows_of<Width>(by_row)).store_to(out++);
    });
}

void from_view_order(std::span<const RowNumber> order, int width, const ReachCount* by_place,
                     ReachCount* by_row) {
    vectorized(width, [=]<int Width> {
        const auto* in = rows_of<Width>(by_place);
        for (const RowNumber row : order) row.in(rows_of<Width>(by_row)) = *in++;
    });
}

// The last vector of a pattern spills into the next pattern, which then writes over it.
void views_to_real(const DistinctBoards& boards, std::size_t first, std::size_t rows,
                   const Holding& holding, int width, const ByHoldingView<Pay>& by_view,
                   Pay* real) {
    vectorized([=, &boards, &holding, &by_view]<int Bytes> {
        const auto link = [real](std::size_t from, std::size_t size, std::span<const Pay*> views) {
            with_count(static_cast<int>(views.size()), [&]<int Views> {
                std::array<const Pay*, Views> in;
                std::copy_n(views.begin(), Views, in.begin());
                for (std::size_t i = 0; i < size; i += Bytes / sizeof(Pay)) {
                    SomeRows<Count, 1, Bytes> sum{};
                    for (const Pay* view : in) sum.add_from(view + i);
                    sum.store_to(real + from + i);
                }
            });
        };
        link_view_rows(boards, first, first + rows, holding, width, by_view, link);
    });
}

void real_to_views(const DistinctBoards& boards, const Holding& holding, int width,
                   const ReachCount* real, ByHoldingView<ReachCount>& by_view) {
    vectorized([=, &boards, &holding, &by_view] {
        const auto link = [real](std::size_t from, std::size_t size, std::span<ReachCount*> views) {
            const ReachCount* __restrict const reach = real + from;
            for (ReachCount* __restrict const view : views) {
                DH_UNROLL
                for (std::size_t i = 0; i < size; ++i) view[i] += reach[i];
            }
        };
        link_view_rows(boards, 0, boards.size(), holding, width, by_view, link);
    });
}

void turns_to_flops(const BoardTables& board_tables, const Holding& holding, int width,
                    const Pay* turns, Pay* flops) {
    vectorized(width, [=, &board_tables, &holding]<int Width> {
        link_turns(board_tables, holding, [&](std::size_t flop, std::size_t turn) {
            rows_of<Width>(flops)[flop].add(rows_of<Width>(turns)[turn]);
        });
    });
}

void flops_to_turns(const BoardTables& board_tables, const Holding& holding, int width,
                    const ReachCount* flops, ReachCount* turns) {
    vectorized(width, [=, &board_tables, &holding]<int Width> {
        link_turns(board_tables, holding, [&](std::size_t flop, std::size_t turn) {
            rows_of<Width>(turns)[turn].add(rows_of<Width>(flops)[flop]);
        });
    });
}

}  // namespace dh::solve
