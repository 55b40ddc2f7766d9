// The categories of each ranking, and how good any number of cards are.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "eval/short.hpp"
#include "kit/status.hpp"

namespace dh::kit {

struct Category {
    int kind;
    Value lowest;
};

inline bool is_ranking(int ranking) { return ranking >= DH_THREE_CARD && ranking <= DH_FIVE_CARD; }

// The weakest first.
inline std::span<const Category> categories(int ranking) {
    static constexpr Category kThree[]{
        {DH_HIGH_CARD, three_card::kHighCard},    {DH_PAIR, three_card::kPair},
        {DH_FLUSH, three_card::kFlush},           {DH_STRAIGHT, three_card::kStraight},
        {DH_THREE_OF_A_KIND, three_card::kTrips}, {DH_STRAIGHT_FLUSH, three_card::kStraightFlush},
        {DH_ROYAL_FLUSH, three_card::kBestValue}};
    static constexpr Category kFour[]{{DH_HIGH_CARD, four_card::kHighCard},
                                      {DH_PAIR, four_card::kPair},
                                      {DH_TWO_PAIR, four_card::kTwoPair},
                                      {DH_STRAIGHT, four_card::kStraight},
                                      {DH_FLUSH, four_card::kFlush},
                                      {DH_THREE_OF_A_KIND, four_card::kTrips},
                                      {DH_STRAIGHT_FLUSH, four_card::kStraightFlush},
                                      {DH_FOUR_OF_A_KIND, four_card::kQuads}};
    static constexpr Category kFive[]{{DH_HIGH_CARD, kHighCard},
                                      {DH_PAIR, kPair},
                                      {DH_TWO_PAIR, kTwoPair},
                                      {DH_THREE_OF_A_KIND, kTrips},
                                      {DH_STRAIGHT, kStraight},
                                      {DH_FLUSH, kFlush},
                                      {DH_FULL_HOUSE, kFullHouse},
                                      {DH_FOUR_OF_A_KIND, kQuads},
                                      {DH_STRAIGHT_FLUSH, kStraightFlush},
                                      {DH_ROYAL_FLUSH, kBestValue}};
    if (ranking == DH_THREE_CARD) return kThree;
    if (ranking == DH_FOUR_CARD) return kFour;
    return kFive;
}

// As double_holdem_game.h defines it.
using Strength = std::uint32_t;

// Some cards from several places: up to a V with the whole board.
class Pile {
  public:
    Pile(Cards first, Cards second) {
        for (const Cards part : {first, second})
            for (const Card card : part) cards_[size_++] = card;
    }

    Cards cards() const { return {cards_.data(), size_}; }

    Strength strength(int ranking) const {
        if (std::ssize(cards()) < ranking) return strength_of_few();
        const Hand all = Hand::of(cards());
        if (size_ < cards_.size()) return evaluate_best(ranking, all);
        Value best = 0;  // the evaluator takes only seven
        for (const Card card : cards())
            best = std::max(best, evaluate_best(ranking, all - Hand::of(card)));
        return best;
    }

  private:
    Strength strength_of_few() const {
        constexpr Strength kSteps[]{0, 0, 1, 3, 4};  // what a group of each size adds to the kind
        Strength strength = 0;
        int shift = 20;
        for (int copies = kSuits; copies; --copies) {
            for (int rank = kRanks; rank--;) {
                if (std::ranges::count(cards(), rank, rank_of) != copies) continue;
                shift -= 4;
                strength += (kSteps[copies] << 20) + ((rank + 1) << shift);
            }
        }
        return strength;
    }

    std::array<Card, 8> cards_{};
    std::size_t size_ = 0;
};

// The three hands that two of three cards make with a board.
inline std::array<Pile, 3> two_of_three(Cards three, Cards board) {
    const auto with = [&](int a, int b) { return Pile(std::array{three[a], three[b]}, board); };
    return {with(0, 1), with(0, 2), with(1, 2)};
}

// The cards that a V plays: the first of its best hands. With no point yet, any two may.
inline Pile best_of_v(int ranking, Cards three, Card point, Cards board) {
    return std::ranges::max(two_of_three(three, board), {}, [&](const Pile& hand) {
        const bool may_play = point == DH_NO_CARD || std::ranges::count(hand.cards(), point);
        return may_play ? hand.strength(ranking) : 0;
    });
}

}  // namespace dh::kit
