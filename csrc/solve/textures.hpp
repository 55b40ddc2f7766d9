// What a holding has on the flop, in the few classes that a summary of best play speaks of.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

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
    void set_family(const Family& family, const KindBoards& flops, int hole_cards);
    void set_holding(const Holding& holding, int hole_cards);

    Texture of(const Parts& flop) const {
        return std::max(by_ranks_[flop.ranks_only],
                        by_suit_[flop.longest_suit][flop.longest_suit_cards]);
    }

  private:
    std::array<std::vector<Texture>, kRanks * kRanks> by_two_ranks_;
    std::vector<Texture> by_ranks_;
    std::array<std::array<Texture, 4>, kSuits> by_suit_{};
};

}  // namespace dh::solve
