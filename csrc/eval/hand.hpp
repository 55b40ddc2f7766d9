// The value of one hand: double_holdem_inline.h in the core's own types.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <span>

#include "eval/cards.hpp"
#include "include/double_holdem_inline.h"

namespace dh {

// Up to seven different cards. Partial hands add, so a board is put together once.
class Hand {
  public:
    constexpr Hand() = default;
    static constexpr Hand of(Card card) { return dh_hand_of(card); }
    static constexpr Hand of(std::span<const Card> cards) {
        return dh_hand_of_cards(cards.data(), cards.size());
    }

    constexpr Hand operator+(Hand other) const { return dh_hand_add(sum_, other.sum_); }
    constexpr Hand operator-(Hand part) const { return dh_hand_remove(sum_, part.sum_); }
    constexpr Hand& operator+=(Hand other) { return *this = *this + other; }

    constexpr std::uint64_t key() const { return sum_.key; }
    constexpr std::uint64_t bits() const { return sum_.bits; }
    constexpr int size() const { return static_cast<int>((key() >> 40) / DH_KEYS_); }
    constexpr RankSet ranks_in(int suit) const { return static_cast<RankSet>(bits() >> 16 * suit); }
    constexpr std::uint64_t flush_flags() const { return dh_flush_flags_(key()); }  // 0 without one

  private:
    constexpr Hand(dh_hand sum) : sum_(sum) {}

    dh_hand sum_{};
};

// The best five of five to seven cards, as if flushes did not exist, from the sum of their keys.
inline Value evaluate_ranks(std::uint64_t key) {
    assert((key >> 40) / DH_KEYS_ - 5 < 3);
    return dh_tables_.ranked[dh_slot_(key)];
}

inline Value evaluate_ranks(Hand hand) { return evaluate_ranks(hand.key()); }

// Five cards without their suits have a number of their own, below kFiveCardSlots.
inline constexpr std::size_t kFiveCardSlots = 6600;
inline std::size_t five_card_slot(std::uint64_t key) { return dh_slot_(key); }

// The best flush or straight flush among up to seven ranks of one suit; 0 with fewer than five.
inline Value evaluate_flush(RankSet ranks) { return dh_tables_.flush[ranks]; }

// The best five of five to seven cards.
inline Value evaluate(Hand hand) {
    assert(hand.size() >= 5 && hand.size() <= 7);
    return dh_hand_value({hand.key(), hand.bits()});
}

// A V on a board of three to five cards: the point plays with either outer card.
inline Value evaluate_v(Hand board, Card point, Card left, Card right) {
    assert(board.size() >= 3 && board.size() <= 5);
    return dh_hand_value_v({board.key(), board.bits()}, point, left, right);
}

}  // namespace dh
