// Every hand there is, put through every path of the evaluator.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "eval/cards.hpp"
#include "eval/parallel.hpp"

namespace dh {

struct Census {
    std::vector<std::uint64_t> counts;  // by value; entry 0 counts the values out of range
    std::uint64_t checksum = 0;         // the sum of each value times its cards' weights, mod 2^64
    std::uint64_t disagreements = 0;    // hands on which the single and the batch calls differ
};

// All hands of `size` cards, five to seven, with the cards in varying order.
Census take_census(int size, const std::array<std::uint64_t, kCards>& weights, int threads,
                   const Progress& progress);

// How many of some random V hands get, on any path, a value other than the better of their two.
std::uint64_t count_v_disagreements(int board_size, std::size_t samples, std::uint64_t seed);

}  // namespace dh
