#include "eval/hand.hpp"

#include <array>
#include <bit>

namespace dh {
namespace {

constexpr unsigned kSets = 1u << kRanks;

int top(unsigned ranks) { return std::bit_width(ranks) - 1; }

unsigned keep_highest(unsigned ranks, int count) {
    while (std::popcount(ranks) > count) ranks &= ranks - 1;
    return ranks;
}

// Takes one rank out of the scale, so that kickers are numbered without a gap.
unsigned without(unsigned ranks, int rank) {
    return (ranks & ((1u << rank) - 1)) | (ranks >> (rank + 1) << rank);
}

// 0 for the wheel up to 9 for broadway, or -1.
int straight_in(unsigned ranks) {
    const unsigned r = ranks << 1 | ranks >> 12;
    return top(r & r >> 1 & r >> 2 & r >> 3 & r >> 4);
}

struct Tables {
    std::array<Value, kSets> place{};     // among the sets of the same size
    std::array<Value, kSets> unpaired{};  // the best straight or high card

    Tables() {
        std::array<Value, kRanks + 1> seen{};
        Value next = kHighCard;
        for (unsigned ranks = 0; ranks < kSets; ++ranks) {
            const int size = std::popcount(ranks), straight = straight_in(ranks);
            place[ranks] = seen[size]++;
            if (straight >= 0) {
                unpaired[ranks] = static_cast<Value>(kStraight + straight);
            } else if (size >= 5) {
                unpaired[ranks] = size == 5 ? next++ : unpaired[keep_highest(ranks, 5)];
            }
        }
    }
};

const Tables tables;

int kickers(unsigned ranks, int count) { return tables.place[keep_highest(ranks, count)]; }

int ranked(Hand hand) {
    const unsigned c = hand.ranks_in(0), d = hand.ranks_in(1);
    const unsigned h = hand.ranks_in(2), s = hand.ranks_in(3);
    const unsigned any = c | d | h | s, twice = (c & d) | (h & s) | ((c | d) & (h | s));
    const unsigned thrice = (c & d & (h | s)) | (h & s & (c | d)), all = c & d & h & s;
    if (all) return kQuads + 12 * top(all) + top(without(any, top(all)));
    if (thrice && std::popcount(twice) > 1)
        return kFullHouse + 12 * top(thrice) + top(without(twice, top(thrice)));
    if (!twice || tables.unpaired[any] >= kStraight) return tables.unpaired[any];
    if (thrice) return kTrips + 66 * top(thrice) + kickers(without(any, top(thrice)), 2);
    const int high = top(twice), low = top(twice ^ 1u << high);
    if (low < 0) return kPair + 220 * high + kickers(without(any, high), 3);
    return kTwoPair + 11 * kickers(twice, 2) + top(without(without(any, high), low));
}

}  // namespace

Value evaluate_ranks(Hand hand) { return static_cast<Value>(ranked(hand)); }

Value evaluate_flush(RankSet ranks) {
    const Value value = tables.unpaired[ranks];
    if (!value) return 0;
    return static_cast<Value>(value >= kStraight ? value - kStraight + kStraightFlush
                                                 : value - kHighCard + kFlush);
}

Value evaluate(Hand hand) {
    for (int suit = 0; suit < kSuits; ++suit)
        if (const Value flush = evaluate_flush(hand.ranks_in(suit))) return flush;
    return evaluate_ranks(hand);
}

}  // namespace dh
