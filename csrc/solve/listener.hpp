// A solve passes through every decision twice, and keeps little. A listener takes what it needs on
// the way: the choices, a listing of them, or the values of some deals.
#pragma once

#include <atomic>
#include <memory>
#include <span>

#include "solve/decide.hpp"
#include "solve/layout.hpp"

namespace dh::solve {

// The rows that a solve is working on: a chunk of one holding's boards or, on the river, of one
// holding view's.
struct Situations {
    const TableLayout& layout;
    int thread, street;
    std::size_t family;
    std::size_t index;  // of the holding, or of the holding view within its family
    std::size_t all_rows, first_row, rows;
    std::span<const std::uint16_t> river_boards;  // for all the rows

    const RankFamily& rank_family() const { return layout.holdings.families[family]; }
    const Holding& holding() const { return layout.holdings.all[index]; }
    const HoldingView& holding_view() const { return rank_family().holding_views[index]; }
    const DistinctBoards& distinct_boards() const {
        return layout.board_tables->boards(holding().suits_used).on(street);
    }

    // Rows count from the first of the chunk.
    TableRow place(std::size_t row) const {
        if (street < kRiver) return {index, first_row + row};
        return {rank_family().first_view + index, river_boards[first_row + row]};
    }
    const KindCounts& river(std::size_t row) const {
        return layout.board_tables->board_list(kRiver, holding_view().view).sets[place(row).board];
    }
};

// Several threads call one listener at once, each for a family of its own.
class SolveListener {
  public:
    virtual ~SolveListener() = default;

    // Before each case of seen cards, while no other thread runs.
    virtual void begin(const std::shared_ptr<const TableLayout>&) {}

    // Backwards, at every node of a street that has a decision.
    virtual void valued(const Situations&, int /*node*/, const OptionValues<Pay>&) {}
    virtual void valued(const Situations&, int /*node*/, const OptionValues<Int128>&) {}

    // Forwards, at each decision that play comes to, once for each path that leads there.
    virtual void reached(const Situations&, int /*node*/, Path, const Choice*, const ReachCount*) {}

    // After each family. It may wait for other threads, until the solve is cancelled.
    virtual void finish(std::size_t /*family*/, int /*thread*/, const std::atomic<bool>&) {}
};

}  // namespace dh::solve
