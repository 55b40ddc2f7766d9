// The facts of a fixed strategy's conditions, for the situations that a solve passes through.
#pragma once

#include <array>
#include <vector>

#include "solve/witness.hpp"

namespace dh::solve {

// One thread's tables for one street. Those of ranks serve a family, and those of suits an aspect.
class Observer {
  public:
    Observer(const Problem& problem, int street);

    // One for each row of the spot.
    const PointFacts* facts(const Spot& spot);

  private:
    void set_family(const Spot& spot);
    const std::vector<Facts>& of_ranks(const Spot& spot, int point, int other);
    std::vector<PointFacts> of_suit(const Spot& spot, const Aspect& aspect) const;
    void look_at_real_boards(const Spot& spot);
    void look_at_rivers(const Spot& spot);
    void count_outs(const Spot& spot);
    const std::vector<Value>& values_by_ranks(const Spot& spot, int a, int b);

    const Problem& problem_;
    const int street_;
    const Conditions conditions_;

    // The ranks that a board can have in one suit, and the number of each such set.
    std::vector<RankSet> rank_sets_;
    std::vector<std::uint16_t> set_number_;
    std::array<std::vector<std::array<std::uint16_t, kSuits>>, kSuits>
        orbit_sets_;  // by suits used

    Glimpse glimpse_;
    std::size_t family_ = ~std::size_t{0};
    std::array<std::vector<Facts>, kRanks * kRanks> by_two_ranks_;  // [ranks-only board]
    std::array<std::vector<Value>, kRanks * kRanks> values_;        // [ranks-only board]
    std::vector<PointFacts> by_ranks_;                              // [ranks-only board]
    std::vector<std::vector<PointFacts>> by_suit_;                  // [aspect][set of ranks]
    std::vector<std::vector<std::array<ByKind, 2>>> outs_;  // [scene][board]: cards left, values
    std::vector<PointFacts> facts_;
};

}  // namespace dh::solve
