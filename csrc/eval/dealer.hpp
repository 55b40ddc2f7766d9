// Which of the dealer's cards play in one deal. Cards are always in the order dealt.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <span>
#include <utility>

#include "eval/hand.hpp"

namespace dh {

enum class DealerRule {
    kBestTwo,     // any two of three cards
    kFirstPoint,  // a V whose point is the first card dealt
    kHighPoint,   // a V whose point is the highest card, the first dealt among equals
    kTwoCards,    // both of two cards
};

constexpr int dealer_cards(DealerRule rule) { return rule == DealerRule::kTwoCards ? 2 : 3; }

// Whether the point is fixed by the deal, so that the order of dealing can matter.
constexpr bool has_fixed_point(DealerRule rule) {
    return rule == DealerRule::kFirstPoint || rule == DealerRule::kHighPoint;
}

// The place of that point among three cards with these ranks.
constexpr int fixed_point(DealerRule rule, const std::array<int, 3>& ranks) {
    assert(has_fixed_point(rule));
    if (rule == DealerRule::kFirstPoint) return 0;
    return static_cast<int>(std::ranges::max_element(ranks) - ranks.begin());
}

// The best that the dealer may play, where value_of(i, j) rates the cards at two places.
template <class ValueOf>
Value dealer_value(DealerRule rule, const std::array<int, 3>& ranks, const ValueOf& value_of) {
    if (rule == DealerRule::kTwoCards) return value_of(0, 1);
    if (rule == DealerRule::kBestTwo)
        return std::max({value_of(0, 1), value_of(0, 2), value_of(1, 2)});
    const int point = fixed_point(rule, ranks);
    return std::max(value_of(point, (point + 1) % 3), value_of(point, (point + 2) % 3));
}

// The ranks of two or three cards. Two cards repeat the second.
inline std::array<int, 3> ranks_of_hole(std::span<const Card> hole) {
    return {rank_of(hole[0]), rank_of(hole[1]), rank_of(hole.back())};
}

// The value of the dealer's hand on a board.
inline Value dealer_value(DealerRule rule, std::span<const Card> hole, Hand board) {
    assert(std::ssize(hole) == dealer_cards(rule));
    return dealer_value(rule, ranks_of_hole(hole), [&](int i, int j) {
        return evaluate(board + Hand::of(hole[i]) + Hand::of(hole[j]));
    });
}

// The place of the point that a dealer with three cards shows. A dealer who plays the best two
// takes the highest card that gives the best hand, and the first dealt among equals.
inline int dealer_point(DealerRule rule, std::span<const Card> hole, Hand board) {
    assert(hole.size() == 3 && dealer_cards(rule) == 3);
    if (has_fixed_point(rule)) return fixed_point(rule, ranks_of_hole(hole));
    return std::ranges::max(std::array{0, 1, 2}, {}, [&](int point) {
        return std::pair(
            evaluate_v(board, hole[point], hole[(point + 1) % 3], hole[(point + 2) % 3]),
            rank_of(hole[point]));
    });
}

}  // namespace dh
