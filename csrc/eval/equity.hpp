// Each hand's share of the pot, by counting or sampling the showdowns.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "eval/cards.hpp"
#include "eval/parallel.hpp"

namespace dh {

inline constexpr int kMaxHands = 10;

// The cards must all differ, with enough left to deal.
struct Matchup {
    int hole_size;                           // 2 or 3
    std::vector<std::vector<Card>> holes;    // empty for a hand dealt at random
    std::vector<std::optional<int>> points;  // places in the holes; choose_point sets the others
    std::vector<Card> board, dead;
};

// Entry n counts the showdowns in which a hand was one of n winners, and entry 0 its losses.
using Splits = std::array<std::uint64_t, kMaxHands + 1>;

struct Tally {
    Splits played{};
    std::array<Splits, 3>
        by_point{};  // had this hand alone set that point; only if it has a choice
};

// About how many hands count_showdowns would have to evaluate.
double cost_to_count(const Matchup& matchup);

std::vector<Tally> count_showdowns(const Matchup& matchup, int threads, const Progress& progress);

// The result depends on the seed, and not on the threads.
std::vector<Tally> sample_showdowns(const Matchup& matchup, std::uint64_t samples,
                                    std::uint64_t seed, int threads, const Progress& progress);

}  // namespace dh
