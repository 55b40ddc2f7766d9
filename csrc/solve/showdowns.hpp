// Every showdown of some families. The dealer is tallied board by board, but decisions are made
// holding by holding; this table turns the one order into the other.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "eval/parallel.hpp"
#include "solve/layout.hpp"

namespace dh::solve {

// Pairs of a real board and a dealer's hand, by layer.
struct DealerCounts {
    Count hands = 0;
    std::vector<Count> unqualified;
};

// How many rows an aspect has: one for each river board that it meets.
std::size_t showdown_rows(const KindBoards& rivers, const Aspect& aspect);

class ShowdownTable {
  public:
    // Splits a run of families into as few even batches as fit in `memory` bytes. Each batch
    // tallies every board again, so fewer is faster. The memory of an earlier plan is used again.
    void plan(const Layout& layout, std::size_t first_family, std::size_t end, std::size_t memory);

    std::size_t batches() const { return batch_start_.size() - 1; }
    std::size_t first_family(std::size_t batch) const { return batch_start_[batch]; }

    // Replaces the batch before it.
    void fill(const Layout& layout, std::size_t batch, int threads, const Progress& progress);

    // The rows of an aspect, by its number among all, in the order of the boards.
    const Showdown* of(std::size_t aspect, std::size_t layer) const {
        return rows_.get() + layer * layer_rows_ + (first_row_[aspect] - first_row_[first_aspect_]);
    }

    // For one real choice of the seen cards, once the first batch of all families is filled.
    const DealerCounts& dealer() const { return dealer_; }

  private:
    class Filler;
    struct Free {
        void operator()(Showdown* memory) const;
    };

    std::vector<std::size_t> batch_start_;
    std::vector<std::size_t> first_row_;  // by aspect, as if in one batch
    std::size_t first_aspect_ = 0, layer_rows_ = 0, capacity_ = 0;
    std::unique_ptr<Showdown[], Free> rows_;
    DealerCounts dealer_;
};

}  // namespace dh::solve
