// The value of one hand.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "eval/cards.hpp"

namespace dh {

// Up to seven different cards. Partial hands add, so a board is put together once.
// Bits 16 * suit + rank.
class Hand {
  public:
    constexpr Hand() = default;
    static constexpr Hand of(Card card) {
        return Hand(std::uint64_t{1} << (16 * suit_of(card) + rank_of(card)));
    }
    static constexpr Hand of(std::span<const Card> cards) {
        Hand hand;
        for (const Card card : cards) hand += of(card);
        return hand;
    }
    constexpr Hand operator+(Hand other) const { return Hand(bits_ + other.bits_); }
    constexpr Hand& operator+=(Hand other) { return *this = *this + other; }
    constexpr RankSet ranks_in(int suit) const { return static_cast<RankSet>(bits_ >> 16 * suit); }

  private:
    constexpr explicit Hand(std::uint64_t bits) : bits_(bits) {}
    std::uint64_t bits_ = 0;
};

// The best five of five to seven cards.
Value evaluate(Hand hand);

// The same, as if flushes did not exist.
Value evaluate_ranks(Hand hand);

// The best flush or straight flush among up to seven ranks of one suit; 0 with fewer than five.
Value evaluate_flush(RankSet ranks);

// A V on a board of three to five cards: the point plays with either outer card.
inline Value evaluate_v(Hand board, Card point, Card left, Card right) {
    const Hand shared = board + Hand::of(point);
    return std::max(evaluate(shared + Hand::of(left)), evaluate(shared + Hand::of(right)));
}

}  // namespace dh
