// The value of every option in some given deals, for whoever is looking for a simple strategy.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "solve/solver.hpp"

namespace dh::solve {

// For each street, [deal][node][option][point]: a mean over the continuations, or NaN if the node
// has no such option or its needed hand is not held. Points are in tie-breaking order, and all the
// same until the point is set. A street on which nothing is decided has none.
struct Sample {
    std::array<std::vector<double>, kStreets> values;
    std::array<std::size_t, kStreets> options{};
};

// A deal is the hole cards, those of the dealer's that are seen, and the five of the board.
Sample value_deals(const Problem& problem, std::span<const Card> deals, Settings settings);

}  // namespace dh::solve
