// Every showdown of some families. The dealer is tallied board by board, but decisions are made
// holding by holding; this table turns the one order into the other.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "eval/parallel.hpp"
#include "solve/holdings.hpp"

namespace dh::solve {

class ShowdownTable {
  public:
    // Splits `families` into as few even batches as fit in `memory` bytes. Each batch tallies every
    // board again, so fewer is faster.
    ShowdownTable(const Problem& problem, const KindSpace& space, std::span<const Family> families,
                  std::size_t memory, int threads);

    std::size_t batches() const { return batch_start_.size() - 1; }
    std::size_t first_family(std::size_t batch) const { return batch_start_[batch]; }

    // Replaces the batch before it. Returns how many dealer's hands qualify, over all real boards.
    Count fill(std::size_t batch, const Progress& progress);

    // One for each river board whose suited cards the holding does not have, in the boards' order.
    std::span<const Showdown> of(std::size_t family, std::size_t aspect) const;

  private:
    // A few neighbouring boards of one group.
    struct Run {
        View view;
        RankSet suited;
        std::size_t first, size;

        bool takes(const Aspect& aspect) const {
            return (aspect.view == view) & !(aspect.set.suited & suited);
        }
    };
    using Slice = std::vector<Run>;  // one thread's task
    struct Worker;
    struct Free {
        void operator()(Showdown* memory) const;
    };

    void count_rows();
    void split(std::size_t memory);
    void fill_run(const Run& run, std::span<const Aspect> aspects, Worker& worker) const;

    const Problem& problem_;
    const KindSpace& space_;
    const int threads_;
    std::vector<Slice> slices_;
    std::vector<Aspect> aspects_;
    std::vector<std::size_t> first_aspect_, batch_start_;
    std::vector<std::size_t> first_row_;             // by aspect, as if in one batch
    std::vector<std::vector<std::uint32_t>> start_;  // [slice][aspect]: its rows before this slice
    std::size_t batch_first_row_ = 0;
    std::unique_ptr<Showdown[], Free> rows_;
};

}  // namespace dh::solve
