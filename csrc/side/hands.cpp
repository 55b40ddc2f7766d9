#include "side/hands.hpp"

namespace dh::side {
namespace {

Weight weigh_orders(DealerRule rule, const std::array<int, 3>& ranks,
                    std::optional<int> seen_rank) {
    Weight weight;
    std::array order{0, 1, 2};
    do {
        const std::array dealt{ranks[order[0]], ranks[order[1]], ranks[order[2]]};
        if (seen_rank && dealt[0] != *seen_rank) continue;
        ++weight.all;
        ++weight.with_point[order[fixed_point(rule, dealt)]];
    } while (std::ranges::next_permutation(order).found);
    return weight;
}

}  // namespace

Side::Side(int cards, DealerRule rule, std::optional<int> seen_rank)
    : cards(cards), has_fixed_point(dh::has_fixed_point(rule)) {
    for (int index = 0; index < std::ssize(weights); ++index) {
        const std::array ranks{index / kRanks / kRanks, index / kRanks % kRanks, index % kRanks};
        if (has_fixed_point) {
            weights[index] = weigh_orders(rule, ranks, seen_rank);
        } else if (seen_rank) {
            weights[index].all = static_cast<std::uint8_t>(
                std::count(ranks.begin(), ranks.begin() + cards, *seen_rank));
        } else {
            weights[index].all = 1;
        }
    }
}

}  // namespace dh::side
