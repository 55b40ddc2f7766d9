// Each hand's share of the pot, by counting or sampling the showdowns.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "eval/board.hpp"
#include "eval/cards.hpp"
#include "eval/parallel.hpp"

namespace dh {

inline constexpr int kMaxHands = 10;

// Three cards are in a range if any two of them are.
using Range = std::vector<std::array<Card, 2>>;

// The known cards must all differ, with enough left to deal. Every deal in which no card is held
// twice is equally likely.
struct Matchup {
    int hole_size;                           // 2 or 3
    std::vector<std::vector<Card>> holes;    // empty for a hand that is not known
    std::vector<Range> ranges;               // empty for a known hand, or one dealt at random
    std::vector<std::optional<int>> points;  // places in the holes; choose_point sets the others
    std::vector<Card> board, dead;

    // For sampling only: how likely each pair of a seat's range is, beside its others. A holding
    // has the largest weight of its pairs. Empty, for a seat or for all, if the pairs are alike.
    std::vector<std::vector<double>> weights = {};
};

// Entry n counts the showdowns in which a hand was one of n winners, and entry 0 its losses.
using Splits = std::array<std::uint64_t, kMaxHands + 1>;

struct Tally {
    Splits played{};
    std::array<Splits, 3> by_point{};  // had this known hand alone set that point, if it may choose
};

// False if the ranges cannot all be dealt together. Where a short search settles nothing it is
// true, and counting or sampling finds no deal.
bool may_be_dealt(const Matchup& matchup);

// Nothing if the counts would outgrow 64 bits, or if the work is estimated at more than so many
// seconds of one core. The estimate is the same on every machine.
std::optional<std::vector<Tally>> count_showdowns(const Matchup& matchup, double most_seconds,
                                                  int threads, const Progress& progress);

// About how often hands drawn from the ranges, each by itself, share no card. It is 0 if that is
// too seldom for sampling.
double share_that_fits(const Matchup& matchup);

// Some share must fit. The result depends on the seed, and not on the threads.
std::vector<Tally> sample_showdowns(const Matchup& matchup, std::uint64_t samples,
                                    std::uint64_t seed, int threads, const Progress& progress);

}  // namespace dh
