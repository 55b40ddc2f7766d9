// The exact value of each option in one situation, from the flop on, with no prior solve.
#pragma once

#include <span>
#include <vector>

#include "solve/problem.hpp"

namespace dh::solve {

// Sums over the situation's continuations, as [option][point]. Points are in the order of `hole`.
// There is one figure for each option with two cards, or while the point is still to be set later.
// An option is valued whether or not the hand that it needs is held. Later decisions are made as
// well as can be, whatever a fixed strategy says.
std::vector<std::vector<Pay>> value_options(const Problem& problem, int node,
                                            std::span<const Card> hole, std::span<const Card> board,
                                            std::span<const Card> seen = {});

}  // namespace dh::solve
