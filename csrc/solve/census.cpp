#include "solve/census.hpp"

#include <algorithm>
#include <functional>
#include <mutex>
#include <stdexcept>

#include "solve/tally.hpp"

namespace dh::solve {

std::vector<Count> count_values(const Deck& deck, int hole_cards, int street, int threads,
                                const Progress& progress) {
    if ((street != kFlop && street != kRiver) || threads < 1)
        throw std::invalid_argument("hands are counted on the flop or the river");

    // The player's best two cards are counted just as a dealer's are.
    Problem as_dealer;
    as_dealer.deck = deck;
    as_dealer.dealer = hole_cards == 2 ? DealerRule::kTwoCards : DealerRule::kBestTwo;
    as_dealer.lines = {1};

    constexpr std::size_t kTasks = 64;
    const KindSpace space(deck);
    std::vector<Count> total(kBestValue + 1);
    std::mutex adding;
    parallel_for(kTasks, threads, progress, [&](std::size_t task, int) {
        Tally tally(as_dealer);
        std::vector<Count> counts(total.size());
        for (const View view : {kRanksOnly, kSuited}) {
            const KindBoards& boards = space.at(street, view);
            for (std::size_t board = task; board < boards.size(); board += kTasks) {
                if (!boards.real[board]) continue;
                tally.count(boards.sets[board], view);
                for (int level = 0; level < tally.levels(); ++level)
                    counts[tally.value(level)] +=
                        boards.real[board] * (tally.below(level + 1) - tally.below(level));
            }
        }
        const std::scoped_lock lock(adding);
        std::ranges::transform(total, counts, total.begin(), std::plus{});
    });
    return total;
}

}  // namespace dh::solve
