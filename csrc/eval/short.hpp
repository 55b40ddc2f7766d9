// Hands of three and of four cards, and any ranking behind one call.
//
// A ranking is named by how many cards make a hand: 3, 4 or 5. Its values count up from 1, as in
// game/ranking.py. Nothing here allocates or needs the C++ runtime, so the C kit uses it too.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstdint>

#include "eval/cards.hpp"
#include "eval/hand.hpp"
#include "eval/numbering.hpp"

namespace dh {

// The lowest value of each category. The best straight flush is the mini royal.
namespace three_card {
inline constexpr Value kHighCard = 1;
inline constexpr Value kPair = kHighCard + 274;
inline constexpr Value kFlush = kPair + 13 * 12;
inline constexpr Value kStraight = kFlush + 274;
inline constexpr Value kTrips = kStraight + 12;
inline constexpr Value kStraightFlush = kTrips + 13;
inline constexpr Value kBestValue = kStraightFlush + 11;
static_assert(kBestValue == 741);
}  // namespace three_card

namespace four_card {
inline constexpr Value kHighCard = 1;
inline constexpr Value kPair = kHighCard + 704;
inline constexpr Value kTwoPair = kPair + 13 * 66;
inline constexpr Value kStraight = kTwoPair + 78;
inline constexpr Value kFlush = kStraight + 11;
inline constexpr Value kTrips = kFlush + 704;
inline constexpr Value kStraightFlush = kTrips + 13 * 12;
inline constexpr Value kQuads = kStraightFlush + 11;
inline constexpr Value kBestValue = kQuads + 12;
static_assert(kBestValue == 2535);
}  // namespace four_card

namespace short_detail {

// The set is never empty. The extra bit tells the compiler so.
constexpr int highest(unsigned ranks) { return 31 - std::countl_zero(ranks | 1); }

// The ranks that are held at least once, twice, three times and four times.
struct Copies {
    constexpr explicit Copies(Hand hand) {
        const unsigned c = hand.ranks_in(0), d = hand.ranks_in(1);
        const unsigned h = hand.ranks_in(2), s = hand.ranks_in(3);
        one = c | d | h | s;
        two = (c & d) | (h & s) | ((c | d) & (h | s));
        three = (c & d & (h | s)) | (h & s & (c | d));
        four = c & d & h & s;
    }

    unsigned one, two, three, four;
};

// Bit n is set if some suit holds the nth straight, counted from the one where the ace is low.
template <int kSize>
constexpr unsigned straights(std::uint64_t suits) {
    const std::uint64_t ranks = suits << 1 | (suits >> 12 & 0x0001000100010001);
    std::uint64_t runs = ranks;
    for (int step = 1; step < kSize; ++step) runs &= ranks >> step;
    runs |= runs >> 32;
    return static_cast<std::uint16_t>(runs | runs >> 16);
}

template <int kSize>
inline constexpr auto kSetsBelow = [] {
    std::array<std::uint16_t, kRanks> sets{};
    for (int rank = 0; rank < kRanks; ++rank)
        sets[rank] = static_cast<std::uint16_t>(sets_below(rank, kSize));
    return sets;
}();

// The place of the highest kSize of these ranks among all sets of that size.
template <int kSize>
constexpr int place_of(unsigned ranks) {
    const int top = highest(ranks);
    if constexpr (kSize == 1) {
        return top;
    } else {
        return kSetsBelow<kSize>[top] + place_of<kSize - 1>(ranks ^ 1u << top);
    }
}

// The same among the sets that are not straights.
template <int kSize>
constexpr int unconnected(unsigned ranks) {
    const int top = highest(ranks);
    return place_of<kSize>(ranks) - (top - (kSize - 1) + (top == kRanks - 1));
}

// The place of a group of equal cards, the highest of `groups`, with its best kickers.
template <int kKickers>
constexpr int with_kickers(unsigned groups, unsigned ranks) {
    const int group = highest(groups);
    const unsigned lower = (1u << group) - 1;
    const unsigned others = (ranks & lower) | (ranks >> 1 & ~lower);
    return group * sets_below(kRanks - 1, kKickers) + place_of<kKickers>(others);
}

// One more than the place of the best flush, or 0. Seven cards can hold two flushes of three.
template <int kSize>
constexpr int best_flush(Hand hand) {
    // A suit counts in sevens, so a head start makes its flag rise at kSize cards and not at five.
    constexpr std::uint64_t kHeadStart = std::uint64_t{32 - 7 * kSize} * 0x41041 << 16;
    int best = 0;
    auto flags = static_cast<std::uint32_t>(dh_flush_flags_(hand.key() + kHeadStart) >> 21);
    for (; flags; flags &= flags - 1)
        best = std::max(best, 1 + unconnected<kSize>(hand.ranks_in(std::countr_zero(flags) / 6)));
    return best;
}

constexpr Value at(Value lowest, int place) { return static_cast<Value>(lowest + place); }

}  // namespace short_detail

// The best three of three to seven cards.
constexpr Value evaluate_three(Hand hand) {
    using namespace short_detail;
    assert(hand.size() >= 3 && hand.size() <= 7);
    const Copies held(hand);
    if (const unsigned runs = straights<3>(hand.bits()))
        return at(three_card::kStraightFlush, highest(runs));
    if (held.three) return at(three_card::kTrips, highest(held.three));
    if (const unsigned runs = straights<3>(held.one))
        return at(three_card::kStraight, highest(runs));
    if (const int flush = best_flush<3>(hand)) return at(three_card::kFlush, flush - 1);
    if (held.two) return at(three_card::kPair, with_kickers<1>(held.two, held.one));
    return at(three_card::kHighCard, unconnected<3>(held.one));
}

// The best four of four to seven cards.
constexpr Value evaluate_four(Hand hand) {
    using namespace short_detail;
    assert(hand.size() >= 4 && hand.size() <= 7);
    const Copies held(hand);
    if (held.four) return at(four_card::kQuads, highest(held.four));
    if (const unsigned runs = straights<4>(hand.bits()))
        return at(four_card::kStraightFlush, highest(runs));
    if (held.three) return at(four_card::kTrips, with_kickers<1>(held.three, held.one));
    if (const int flush = best_flush<4>(hand)) return at(four_card::kFlush, flush - 1);
    if (const unsigned runs = straights<4>(held.one))
        return at(four_card::kStraight, highest(runs));
    if (held.two & (held.two - 1)) return at(four_card::kTwoPair, place_of<2>(held.two));
    if (held.two) return at(four_card::kPair, with_kickers<2>(held.two, held.one));
    return at(four_card::kHighCard, unconnected<4>(held.one));
}

// The best `size` of `size` to seven cards, where the size is 3, 4 or 5.
inline Value evaluate_best(int size, Hand hand) {
    if (size == 5) return evaluate(hand);
    return size == 4 ? evaluate_four(hand) : evaluate_three(hand);
}

// The highest value of a ranking.
constexpr Value best_value(int size) {
    if (size == 5) return kBestValue;
    return size == 4 ? four_card::kBestValue : three_card::kBestValue;
}

}  // namespace dh
