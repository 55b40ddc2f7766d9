// Between real flops and turns, on which decisions are made, and the holding views' tables that
// hold their values. Each function that brings values back is followed by its reverse, which takes
// reach forward.
#pragma once

#include <span>
#include <vector>

#include "solve/layout.hpp"
#include "solve/payoffs.hpp"

namespace dh::solve {

// One street's numbers, as a column for each holding view of a family. A real board's value is its
// row in the ranks-only column plus, for each suit, a correction for the flushes that the suit can
// still make. Its rows are in DistinctBoards::view_order.
template <class T>
using ByHoldingView = std::vector<Column<T>>;

// Between the order of a view's boards and their view_order.
void to_view_order(std::span<const RowNumber> order, int width, const Pay* by_row, Pay* by_place);
void from_view_order(std::span<const RowNumber> order, int width, const ReachCount* by_place,
                     ReachCount* by_row);

// Between a holding's real boards, or `rows` of them from `first` on, and the views' rows.
void views_to_real(const DistinctBoards& boards, std::size_t first, std::size_t rows,
                   const Holding& holding, int width, const ByHoldingView<Pay>& by_view, Pay* real);
void real_to_views(const DistinctBoards& boards, const Holding& holding, int width,
                   const ReachCount* real, ByHoldingView<ReachCount>& by_view);

// Between real turns and real flops, over each card that can follow each flop.
void turns_to_flops(const BoardTables& board_tables, const Holding& holding, int width,
                    const Pay* turns, Pay* flops);
void flops_to_turns(const BoardTables& board_tables, const Holding& holding, int width,
                    const ReachCount* flops, ReachCount* turns);

}  // namespace dh::solve
