// The small types that every part of the core speaks in.
#pragma once

#include <cstdint>

namespace dh {

inline constexpr int kRanks = 13;
inline constexpr int kSuits = 4;
inline constexpr int kCards = kRanks * kSuits;

// 4 * rank + suit: the deuce is rank 0, and suits run clubs, diamonds, hearts, spades.
using Card = std::uint8_t;

// Bit r stands for rank r.
using RankSet = std::uint16_t;

// A hand's strength, from 1 (7-5-4-3-2) to 7,462 (a royal flush). Higher wins.
using Value = std::uint16_t;

inline constexpr Value kBestValue = 7462;

constexpr int rank_of(Card card) { return card >> 2; }
constexpr int suit_of(Card card) { return card & 3; }
constexpr Card make_card(int rank, int suit) { return static_cast<Card>(4 * rank + suit); }

// The lowest value of each category.
inline constexpr Value kHighCard = 1;
inline constexpr Value kPair = kHighCard + 1277;
inline constexpr Value kTwoPair = kPair + 13 * 220;
inline constexpr Value kTrips = kTwoPair + 78 * 11;
inline constexpr Value kStraight = kTrips + 13 * 66;
inline constexpr Value kFlush = kStraight + 10;
inline constexpr Value kFullHouse = kFlush + 1277;
inline constexpr Value kQuads = kFullHouse + 13 * 12;
inline constexpr Value kStraightFlush = kQuads + 13 * 12;
static_assert(kStraightFlush + 9 == kBestValue);

}  // namespace dh
