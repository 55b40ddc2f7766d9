// Every showdown of some families. The dealer's hands are counted board by board, but decisions are
// made holding by holding. This table is written in the first order and read in the second.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "eval/parallel.hpp"
#include "solve/layout.hpp"

namespace dh::solve {

// Pairs of a real board and a dealer's hand: in all, and by subset those that do not qualify.
struct DealerCounts {
    Count hands = 0;
    std::vector<Count> unqualified;
};

// How many rows a holding view has: one for each river board that it meets.
std::size_t showdown_rows(const BoardList& rivers, const HoldingView& holding_view);

class ShowdownTable {
  public:
    // Splits a run of families into as few even batches as fit in `memory` bytes. Each batch
    // tallies every board again, so fewer is faster. The memory of an earlier plan is used again.
    void plan(const TableLayout& layout, std::size_t first_family, std::size_t end,
              std::size_t memory);

    std::size_t batches() const { return batch_start_.size() - 1; }
    std::size_t first_family(std::size_t batch) const { return batch_start_[batch]; }

    // Fills the table with one batch, in place of the batch before.
    void fill(const TableLayout& layout, std::size_t batch, int threads, const Progress& progress);

    // The rows of a holding view, by its number among all, in the order of the boards.
    const Showdown* of(std::size_t holding_view, std::size_t subset) const {
        return rows_.get() + subset * subset_rows_ +
               (first_row_[holding_view] - first_row_[first_view_]);
    }

    // For one real choice of the seen cards, once the first batch of all families is filled.
    const DealerCounts& dealer() const { return dealer_; }

  private:
    class Filler;
    struct Free {
        void operator()(Showdown* memory) const;
    };

    std::vector<std::size_t> batch_start_;
    std::vector<std::size_t> first_row_;  // by holding view, as if in one batch
    std::size_t first_view_ = 0, subset_rows_ = 0, capacity_ = 0;
    std::unique_ptr<Showdown[], Free> rows_;
    DealerCounts dealer_;
};

}  // namespace dh::solve
