// What players gain by showing each other their cards.
//
// There are too many deals to count, so they are sampled. On each, a seat plays as it would alone.
// At each of its decisions, from the first, all choices are valued exactly, with every seat's cards
// out of the deck and best play afterwards, and the gain is the best value less that of the choice
// made. The mean of those gains is what sharing adds to the return, and they vary far less than a
// round's net.
//
// Most of the work is to count the dealer's hands, which depends on what cards the seats hold and
// not on who holds which. So a sampled deal also values other holdings that could have been made
// from the same cards. Each is as likely as a seat's own, so their mean has no bias, and it varies
// less again.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solve/simulator.hpp"

namespace dh::share {

// Each seat's gain, in the problem's units of pay. The cards are as `solve::play` takes them.
std::vector<double> gains(const solve::Solution& solution, std::span<const Card> cards, int seats);

// A seat's mean gain on each of some numbered deals. A deal depends only on its number and the
// seed. `solution` must have kept its strategy.
std::vector<double> sample_gains(const solve::Solution& solution, int seats, std::uint64_t seed,
                                 solve::Count first, std::size_t deals, int threads,
                                 const Progress& progress);

}  // namespace dh::share
