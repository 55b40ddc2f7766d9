#include "general/hands.hpp"

#include <functional>
#include <tuple>

namespace dh::general {
namespace {

using Three = std::array<Card, 3>;

std::array<Value, 3> values_by_point(const Problem& problem, const Three& cards, Hand board) {
    return by_point(cards, board, [&](Hand all) { return evaluate_best(problem.ranking, all); });
}

// Of three cards that were dealt in this order of their places.
Value house_way(DealerWay way, const Three& cards, const std::array<Value, 3>& values,
                const std::array<int, 3>& order) {
    if (way == DealerWay::kBestTwo) return std::ranges::max(values);
    if (way == DealerWay::kFirstPoint) return values[order[0]];
    return values[*std::ranges::max_element(order, {}, [&](int at) { return rank_of(cards[at]); })];
}

}  // namespace

std::uint32_t partial_strength(CardSet cards) {
    constexpr CardSet kDeuces = 0x0001000100010001;
    std::array<std::uint32_t, kSuits + 1> digits{}, groups{};  // by the copies of a rank
    for (int rank = kRanks; rank--;) {
        const auto copies = (cards >> rank & kDeuces) * kDeuces >> 48;
        digits[copies] = digits[copies] << 4 | (rank + 1);
        ++groups[copies];
    }
    std::uint32_t strength = groups[4] ? 4 : groups[3] ? 3 : groups[2], places = 0;
    for (int copies = kSuits; copies; --copies) {
        strength = strength << 4 * groups[copies] | digits[copies];
        places += groups[copies];
    }
    return strength << 4 * (5 - places);
}

Holding::Holding(const Problem& problem, CardSet cards) : hand(hand_of(cards)) {
    if (!problem.has_v()) return;
    CardSet left = cards;
    for (Card& point : points) {
        point = first_of(left);
        left &= left - 1;
    }
    std::ranges::sort(points, std::greater{}, [&](Card card) {
        const bool suited = !std::has_single_bit(ranks_in(cards, suit_of(card)));
        return std::tuple{rank_of(card), suited, suit_of(card)};
    });
}

std::vector<Card> Holding::in_order(const Problem& problem) const {
    if (problem.has_v()) return {points.begin(), points.end()};
    return cards_of(cards());
}

Value dealer_value(const Problem& problem, std::span<const Card> cards, Hand board) {
    if (problem.dealer_way == DealerWay::kAll)
        return evaluate_best(problem.ranking, board + Hand::of(cards));
    const Three three{cards[0], cards[1], cards[2]};
    return house_way(problem.dealer_way, three, values_by_point(problem, three, board), {0, 1, 2});
}

bool calls(const RankPairs& range, CardSet cards) {
    unsigned earlier = 0;
    for (; cards; cards &= cards - 1) {
        const int rank = rank_of(first_of(cards));
        if (range[rank] & earlier) return true;
        earlier |= 1u << rank;
    }
    return false;
}

int Dealer::two_of_three(CardSet hidden, std::array<Value, 6>& values) const {
    Three cards{};
    for (std::size_t place = 0; place < cards.size(); ++place) {
        cards[place] = place < seen_.size() ? seen_[place] : first_of(hidden);
        hidden &= ~set_of(cards[place]);
    }
    const auto with_point = values_by_point(problem_, cards, board_);
    std::array order{0, 1, 2};
    int count = 0;
    do {
        values[count++] = house_way(problem_.dealer_way, cards, with_point, order);
    } while (problem_.dealer_has_point() &&
             std::next_permutation(order.begin() + std::ssize(seen_), order.end()));
    return count;
}

}  // namespace dh::general
