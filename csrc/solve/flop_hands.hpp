// What a holding has on the flop, in the few classes that a summary of best play speaks of.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "solve/decide.hpp"
#include "solve/distinct_boards.hpp"
#include "solve/holdings.hpp"

namespace dh::solve {

// The best that any two hole cards make. A hand that the flop makes alone does not count.
enum FlopHand : std::uint8_t {
    kNothing,
    kStraightDraw,
    kFlushDraw,
    kMadePair,
    kMadeTwoPair,
    kMadeTrips,
    kStraightOrBetter,
    kFlopHands
};

class FlopHandCounter {
  public:
    using Counts = std::array<std::array<Count, 32>, kFlopHands>;  // [flop hand][choice]

    explicit FlopHandCounter(int hole_cards) : hole_cards_(hole_cards) {}

    // `flops` are by ranks alone, and `order` is their DistinctBoards::view_order.
    void set_family(const RankFamily& family, const BoardList& flops,
                    std::span<const RowNumber> order);

    // Adds the reach of each of a holding's flops. Choices and reach lie `stride` apart.
    void count(const Holding& holding, const DistinctBoards& flops, const Choice* choices,
               const ReachCount* reach, std::size_t stride, Counts& counts) const;

  private:
    int hole_cards_;
    std::array<std::vector<FlopHand>, kRanks * kRanks> by_two_ranks_;
    std::vector<FlopHand> by_ranks_;
};

}  // namespace dh::solve
