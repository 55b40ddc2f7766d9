// Real cards, shuffled and dealt, played by the solved strategy and shown down by the evaluator.
// It shares none of the solver's counting, so it checks it.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "solve/solver.hpp"

namespace dh::solve {

inline constexpr int kMaxSeats = 7;

// Deals are numbered, and each block of them has its own random stream. So a run gives the same
// result however it is cut into pieces, if every piece starts on a block.
inline constexpr Count kDealsPerBlock = 1 << 16;

struct Run {
    std::uint64_t seed = 0;
    Count first_block = 0, deals = 0;
    int seats = 1;
    int threads = 1;
    Progress progress;
};

struct Played {
    Path path{};
    int point = 0;  // the card, once it is set
    Pay net = 0;
};

// How many deals gave each net, summed over the seats. `solution` must have kept its strategy.
std::map<Pay, Count> simulate(const Solution& solution, const Run& run);

// One deal from given cards: each seat's, then the dealer's, then the board.
std::vector<Played> play(const Solution& solution, std::span<const Card> cards, int seats);

// The net of each of many such deals, summed over the seats.
std::vector<Pay> nets_of(const Solution& solution, std::span<const Card> cards, int seats);

}  // namespace dh::solve
