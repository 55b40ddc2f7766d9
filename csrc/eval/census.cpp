#include "eval/census.hpp"

#include <algorithm>
#include <mutex>

namespace dh {

Census take_census(int size, const CardWeights& weights, int threads, const Progress& progress) {
    Census total{std::vector<std::uint64_t>(kBestValue + 1)};
    std::mutex adding;
    constexpr std::size_t kTasks = kCards * kCards;
    parallel_for(kTasks, threads, progress, [&](std::size_t task, int) {
        // A stride with no factor in common with 52 spreads the long tasks over the whole run.
        const std::size_t pair = task * 1669 % kTasks;
        const auto top = static_cast<Card>(pair / kCards),
                   second = static_cast<Card>(pair % kCards);
        if (second >= top) return;
        std::vector<std::uint64_t> counts(kBestValue + 1);
        const HandWalk walk(size, top, second, weights,
                            [&](Value value) { ++counts[value <= kBestValue ? value : 0]; });
        const std::scoped_lock lock(adding);
        std::ranges::transform(total.counts, counts, total.counts.begin(), std::plus());
        total.checksum += walk.checksum;
        total.disagreements += walk.disagreements;
    });
    return total;
}

}  // namespace dh
