// The value of one hand, by table look-up.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <span>

#include "eval/cards.hpp"
#include "eval/tables.hpp"

namespace dh {

// Up to seven different cards. Partial hands add, so a board is put together once.
class Hand {
  public:
    constexpr Hand() = default;
    static constexpr Hand of(Card card);
    static constexpr Hand of(std::span<const Card> cards) {
        Hand hand;
        for (const Card card : cards) hand += of(card);
        return hand;
    }

    constexpr Hand operator+(Hand other) const { return {key_ + other.key_, bits_ + other.bits_}; }
    constexpr Hand& operator+=(Hand other) { return *this = *this + other; }

    constexpr RankSet ranks_in(int suit) const { return static_cast<RankSet>(bits_ >> 16 * suit); }
    constexpr unsigned low_key() const { return key_ & 0xffff; }
    constexpr std::uint64_t high_key() const { return key_ >> 32; }

    // A count of five or more carries into its top bit when three is added.
    constexpr unsigned flush_flags() const { return (key_ + 0x33330000) & 0x88880000; }
    constexpr int flush_suit() const { return std::countr_zero(flush_flags()) / 4 - 4; }

  private:
    constexpr Hand(std::uint64_t key, std::uint64_t bits) : key_(key), bits_(bits) {}
    static const std::array<Hand, kCards> kSingles;

    std::uint64_t key_ = 0;   // bits 0-15 the low key, 16-31 a count per suit, 32-63 the high key
    std::uint64_t bits_ = 0;  // bit 16 * suit + rank
};

inline constexpr std::array<Hand, kCards> Hand::kSingles = [] {
    std::array<Hand, kCards> singles;
    for (Card card = 0; card < kCards; ++card) {
        const int rank = rank_of(card), suit = suit_of(card);
        singles[card] = {low_weight(rank) | 0x10000u << 4 * suit | high_weight(rank) << 32,
                         std::uint64_t{1} << (16 * suit + rank)};
    }
    return singles;
}();

constexpr Hand Hand::of(Card card) { return kSingles[card]; }

// The best five of five to seven cards, as if flushes did not exist.
inline Value evaluate_ranks(Hand hand) {
    assert(hand.high_key() - kLeastHighKey < tables.row.size());
    const std::size_t row = tables.row[hand.high_key() - kLeastHighKey];
    return tables.ranked[2 * row + tables.column[hand.low_key()]];
}

// The best flush or straight flush among up to seven ranks of one suit; 0 with fewer than five.
inline Value evaluate_flush(RankSet ranks) { return tables.flush[ranks]; }

// The best five of five to seven cards. So few cannot make both a flush and a full house or quads.
inline Value evaluate(Hand hand) {
    if (hand.flush_flags()) [[unlikely]]
        return evaluate_flush(hand.ranks_in(hand.flush_suit()));
    return evaluate_ranks(hand);
}

// A V on a board of three to five cards: the point plays with either outer card.
inline Value evaluate_v(Hand board, Card point, Card left, Card right) {
    const Hand shared = board + Hand::of(point);
    return std::max(evaluate(shared + Hand::of(left)), evaluate(shared + Hand::of(right)));
}

}  // namespace dh
