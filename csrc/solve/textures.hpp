// What a holding has on the flop, in the few classes that a summary of best play speaks of.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "solve/decide.hpp"
#include "solve/holdings.hpp"
#include "solve/orbits.hpp"

namespace dh::solve {

// The best that any two hole cards make. A hand that the flop makes alone does not count.
enum Texture : std::uint8_t {
    kNothing,
    kStraightDraw,
    kFlushDraw,
    kMadePair,
    kMadeTwoPair,
    kMadeTrips,
    kStraightOrBetter,
    kTextures
};

class Textures {
  public:
    using Counts = std::array<std::array<Count, 32>, kTextures>;  // [texture][choice]

    explicit Textures(int hole_cards) : hole_cards_(hole_cards) {}

    void set_family(const Family& family, const KindBoards& flops);

    // Adds the reach of each of a holding's flops. Choices and reach lie `stride` apart.
    void count(const Holding& holding, const Orbits& flops, const Choice* choices,
               const Reach* reach, std::size_t stride, Counts& counts) const;

  private:
    int hole_cards_;
    std::array<std::vector<Texture>, kRanks * kRanks> by_two_ranks_;
    std::vector<Texture> by_ranks_;
};

}  // namespace dh::solve
