// Sets of cards, and a number for each.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "eval/hand.hpp"

namespace dh::general {

using Count = std::uint64_t;

// Sixteen bits for each suit, as in Hand::bits.
using CardSet = std::uint64_t;

constexpr CardSet set_of(Card card) { return CardSet{1} << (16 * suit_of(card) + rank_of(card)); }

constexpr CardSet set_of(std::span<const Card> cards) {
    CardSet set = 0;
    for (const Card card : cards) set |= set_of(card);
    return set;
}

constexpr RankSet ranks_in(CardSet set, int suit) { return static_cast<RankSet>(set >> 16 * suit); }

constexpr Card first_of(CardSet set) {
    const int bit = std::countr_zero(set);
    return make_card(bit % 16, bit / 16);
}

constexpr Hand hand_of(CardSet set) {
    Hand hand;
    for (; set; set &= set - 1) hand += Hand::of(first_of(set));
    return hand;
}

// The highest first.
inline std::vector<Card> cards_of(CardSet set) {
    std::vector<Card> cards;
    for (Card card = kCards; card--;)
        if (set & set_of(card)) cards.push_back(card);
    return cards;
}

// The ways to deal k of n cards in order.
constexpr Count arrangements(int n, int k) {
    Count ways = 1;
    for (int dealt = 0; dealt < k; ++dealt) ways *= n - dealt;
    return ways;
}

constexpr Count factorial(int n) { return arrangements(n, n); }
constexpr Count choose(int n, int k) { return n < k ? 0 : arrangements(n, k) / factorial(k); }

// Numbers the sets of up to five of some cards from 0: by size, and then by their last card, the
// one before, and so on. A set's number is a sum with one term for each card.
class Numbering {
  public:
    static constexpr int kLargest = 5;
    using Terms = std::array<std::uint32_t, kLargest + 1>;

    explicit Numbering(CardSet cards) {
        const int count = std::popcount(cards);
        for (int size = 0; size <= kLargest; ++size)
            first_[size + 1] = first_[size] + static_cast<std::uint32_t>(choose(count, size));
        Terms terms{};
        for (int place = 0; place < kLargest; ++place)
            terms[place] = first_[place + 1] - first_[place];
        std::array<std::uint32_t, kLargest + 1> pascal{1};
        for (; cards; cards &= cards - 1) {
            Terms& own = terms_[std::countr_zero(cards)];
            for (int place = kLargest; place--;) {
                own[place] = terms[place] + pascal[place + 1];
                pascal[place + 1] += pascal[place];
            }
        }
    }

    // The number of the first set of a size.
    std::uint32_t first(int size) const { return first_[size]; }

    // What a set's first card adds, by how many cards have come before it.
    const Terms& terms(CardSet set) const { return terms_[std::countr_zero(set)]; }

    std::uint32_t of(CardSet set) const {
        std::uint32_t number = 0;
        for (int place = 0; set; set &= set - 1) number += terms(set)[place++];
        return number;
    }

  private:
    std::array<Terms, 64> terms_{};
    std::array<std::uint32_t, kLargest + 2> first_{};
};

}  // namespace dh::general
