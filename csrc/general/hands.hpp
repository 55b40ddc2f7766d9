// The hands that the two sides make.
#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "eval/short.hpp"
#include "general/problem.hpp"

namespace dh::general {

// For fewer cards than make a hand. From the top: 0 to 4 for no pair, a pair, two pair, trips and
// quads; then five digits of four bits, each a rank plus one, the most telling first.
std::uint32_t partial_strength(CardSet cards);

// How good some cards are so far: their value, once there are enough to make a hand.
inline std::uint32_t strength(int ranking, Hand cards) {
    return cards.size() < ranking ? partial_strength(cards.bits()) : evaluate_best(ranking, cards);
}

// With each of three cards as the point, the better of what `rate` makes of its two hands.
template <class Rate>
auto by_point(std::span<const Card, 3> three, Hand board, Rate rate) {
    const Hand a = Hand::of(three[0]), b = Hand::of(three[1]), c = Hand::of(three[2]);
    const auto ab = rate(board + a + b), ac = rate(board + a + c), bc = rate(board + b + c);
    return std::array{std::max(ab, ac), std::max(ab, bc), std::max(ac, bc)};
}

// The player's hole cards.
struct Holding {
    Holding(const Problem& problem, CardSet cards);

    CardSet cards() const { return hand.bits(); }

    // In the order of `points` for a V, and otherwise the highest first.
    std::vector<Card> in_order(const Problem& problem) const;

    // What `rate` makes of the cards that play with a board, in each lane.
    template <class Rate>
    auto rated(const Problem& problem, Hand board, Rate rate) const {
        if (problem.has_v()) return by_point(points, board, rate);
        const auto only = rate(board + hand);
        return std::array{only, only, only};
    }

    std::array<Value, 3> values(const Problem& problem, Hand board) const {
        return rated(problem, board, [&](Hand all) { return evaluate_best(problem.ranking, all); });
    }

    Hand hand;
    std::array<Card, 3> points{};  // a V's cards, in the order that breaks ties
};

// The dealer's hand, from the cards in the order dealt.
Value dealer_value(const Problem& problem, std::span<const Card> cards, Hand board);

// Whether any two of the cards are in a range.
bool calls(const RankPairs& range, CardSet cards);

// The dealer on one board, with some cards seen.
class Dealer {
  public:
    Dealer(const Problem& problem, std::span<const Card> seen, Hand board)
        : problem_(problem), seen_(seen), board_(board), with_seen_(board + Hand::of(seen)) {}

    // Calls visit(value) for some hidden cards: once, or once for each of their orders if the
    // dealer has a point.
    template <class Visit>
    void each_value(Hand hidden, Visit visit) const {
        if (problem_.dealer_way == DealerWay::kAll)
            return visit(evaluate_best(problem_.ranking, with_seen_ + hidden));
        std::array<Value, 6> values;
        for (int order = two_of_three(hidden.bits(), values); order--;) visit(values[order]);
    }

  private:
    // Returns how many values there are.
    int two_of_three(CardSet hidden, std::array<Value, 6>& values) const;

    const Problem& problem_;
    std::span<const Card> seen_;
    Hand board_, with_seen_;
};

}  // namespace dh::general
