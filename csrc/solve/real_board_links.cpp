#include "solve/real_board_links.hpp"

#include <algorithm>

namespace dh::solve {
namespace {

// Calls link(real board, each), where each(visit) visits the rows whose sum is that board's value.
template <int Width, class ViewTables, class Link>
void link_view_rows(const DistinctBoards& boards, std::size_t first, std::size_t end,
                    const Holding& holding, ViewTables& by_view, Link link) {
    const auto ranks = rows_of<Width>(by_view[0].data());
    const ViewRows* const parts = boards.parts.data();
    for (const SuitPattern& pattern : boards.patterns) {
        const std::size_t from = std::max(first, pattern.first), to = std::min(end, pattern.end);
        if (from >= to) continue;
        with_count(static_cast<int>(pattern.flush_suits.size()), [&]<int Suits> {
            std::array<std::remove_const_t<decltype(ranks)>, Suits> suited;
            for (int n = 0; n < Suits; ++n)
                suited[n] =
                    rows_of<Width>(by_view[holding.holding_view[pattern.flush_suits[n]]].data());
            DH_UNROLL
            for (std::size_t board = from; board < to; ++board)
                link(board, [&](auto visit) {
                    visit(parts[board].ranks_only.in(ranks));
                    for (int n = 0; n < std::min(Suits, kSuits); ++n)
                        visit(parts[board].suited[n].in(suited[n]));
                });
        });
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

void views_to_real(const DistinctBoards& boards, std::size_t first, std::size_t rows,
                   const Holding& holding, int width, const ByHoldingView<Pay>& by_view,
                   Pay* real) {
    vectorized(width, [=, &boards, &holding, &by_view]<int Width> {
        link_view_rows<Width>(boards, first, first + rows, holding, by_view,
                              [first, out = rows_of<Width>(real)](std::size_t board, auto each) {
                                  Lanes<Count, Width> sum{};
                                  each([&](const auto& part) { sum.add(part); });
                                  out[board - first] = sum;
                              });
    });
}

void real_to_views(const DistinctBoards& boards, const Holding& holding, int width,
                   const ReachCount* real, ByHoldingView<ReachCount>& by_view) {
    vectorized(width, [=, &boards, &holding, &by_view]<int Width> {
        link_view_rows<Width>(boards, 0, boards.size(), holding, by_view,
                              [in = rows_of<Width>(real)](std::size_t board, auto each) {
                                  const auto reach = in[board];
                                  each([&](auto& part) { part.add(reach); });
                              });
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
