// The hand that a player holds so far, which some options need.
#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "eval/hand.hpp"
#include "solve/problem.hpp"

namespace dh::solve {

// Entries 0 to 2: the hand of the V with that hole card as its point. Entry kNoPoint: that of any
// two hole cards, which is what counts before the point is set, or with only two.
using HandsSoFar = std::array<Value, 4>;

// Joins value_of(a, b), for two places among the hole cards, into the hand of each V.
template <class ValueOf>
HandsSoFar best_by_point(std::size_t hole_cards, const ValueOf& value_of) {
    const Value ab = value_of(0, 1);
    if (hole_cards == 2) return {ab, ab, ab, ab};
    const Value ac = value_of(0, 2), bc = value_of(1, 2);
    return {std::max(ab, ac), std::max(ab, bc), std::max(ac, bc), std::max({ab, ac, bc})};
}

// Before the flop.
inline HandsSoFar hands_so_far(std::span<const Card> hole) {
    return best_by_point(hole.size(), [&](int a, int b) {
        return two_card_value(rank_of(hole[a]), rank_of(hole[b]));
    });
}

// With three to five board cards.
inline HandsSoFar hands_so_far(std::span<const Card> hole, Hand board) {
    return best_by_point(hole.size(), [&](int a, int b) {
        return evaluate(board + Hand::of(hole[a]) + Hand::of(hole[b]));
    });
}

// The one that counts for a choice on a street. `point` is ignored if it is not set by then.
inline Value hand_with(const Problem& problem, int street, const HandsSoFar& hands, int point) {
    return hands[problem.point_street <= street ? point : kNoPoint];
}

}  // namespace dh::solve
