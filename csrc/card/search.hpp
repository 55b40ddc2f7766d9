// The search for a short strategy that gives up little, by simulated annealing.
#pragma once

#include <vector>

#include "card/sample.hpp"
#include "eval/parallel.hpp"

namespace dh::card {

struct Found {
    Draft draft;
    std::vector<double> costs;  // on the sample: of the best draft of length 0, 1, 2, ...
    double error = 0;           // the standard error of the last of those
};

// `effort` is the work in all, counted in deals whose regret is looked up: some 50 million a
// second. The result does not depend on `threads`, or on the vector path.
Found search(const Sample& sample, int lines, std::size_t effort, int threads,
             const Progress& progress);

}  // namespace dh::card
