// How often each value occurs, with the checks of proof.hpp, on any number of threads.
#pragma once

#include <cstdint>
#include <vector>

#include "eval/parallel.hpp"
#include "eval/proof.hpp"

namespace dh {

struct Census {
    std::vector<std::uint64_t> counts;  // by value; entry 0 counts the values out of range
    std::uint64_t checksum = 0, disagreements = 0;  // as in HandWalk
};

// All hands of `size` cards, five to seven.
Census take_census(int size, const CardWeights& weights, int threads, const Progress& progress);

}  // namespace dh
