#include "solve/flop_hands.hpp"

#include <algorithm>

namespace dh::solve {
namespace {

bool has_straight_draw(unsigned ranks) {
    const unsigned with_low_ace = ranks << 1 | ranks >> 12;
    for (int low = 0; low < 10; ++low)
        if (std::popcount(with_low_ace >> low & 31) == 4) return true;
    return false;
}

FlopHand made_hand(Value value) {
    if (value >= kStraight) return kStraightOrBetter;
    if (value >= kTrips) return kMadeTrips;
    if (value >= kTwoPair) return kMadeTwoPair;
    return value >= kPair ? kMadePair : kNothing;
}

FlopHand flop_hand_of_ranks(KindCounts cards, int first, int second) {
    // only a count of 3 has two bits
    const bool flop_has_trips = cards.offsuit & cards.offsuit >> 1;
    FlopHand flop_alone = kNothing;
    if (flop_has_trips) {
        flop_alone = kMadeTrips;
    } else if (std::popcount(cards.offsuit) < kFlopCards) {
        flop_alone = kMadePair;
    }
    cards.add(first);
    cards.add(second);
    unsigned ranks = 0;
    for (int rank = 0; rank < kRanks; ++rank) ranks |= (cards.count(rank) > 0) << rank;
    const FlopHand made = made_hand(value_of(cards.offsuit));
    if (made > flop_alone) return made;
    return has_straight_draw(ranks) ? kStraightDraw : kNothing;
}

}  // namespace

void FlopHandCounter::set_family(const RankFamily& family, const BoardList& flops,
                                 std::span<const RowNumber> order) {
    const HoleKinds& ranks = family.holding_views[0].kinds;
    by_ranks_.assign(order.size(), kNothing);
    for (int i = 0; i < hole_cards_; ++i)
        for (int j = 0; j < i; ++j) {
            std::vector<FlopHand>& of_two = by_two_ranks_[kRanks * ranks[i] + ranks[j]];
            if (of_two.empty())
                for (const RowNumber row : order)
                    of_two.push_back(flop_hand_of_ranks(flops.sets[row], ranks[i], ranks[j]));
            for (std::size_t flop = 0; flop < order.size(); ++flop)
                by_ranks_[flop] = std::max(by_ranks_[flop], of_two[flop]);
        }
}

void FlopHandCounter::count(const Holding& holding, const DistinctBoards& flops,
                            const Choice* choices, const ReachCount* reach, std::size_t stride,
                            Counts& counts) const {
    const std::uint64_t hole = mask_of(std::span(holding.cards).first(hole_cards_));
    // Two of everything, so that an addition need not wait on the one before.
    std::array<Counts::value_type, 2 * kFlopHands> sums{};
    for (const SuitPattern& pattern : flops.patterns) {
        int suited = 0;
        for (int suit = 0; suit < kSuits; ++suit)
            suited = std::max(
                suited, pattern.cards[suit] + std::min(2, std::popcount(hole >> suit & kClubs)));
        FlopHand by_suit = kNothing;
        if (suited == 4) by_suit = kFlushDraw;
        if (suited == 5) by_suit = kStraightOrBetter;
        std::array<Counts::value_type*, kFlopHands> rows;
        for (int hand = 0; hand < kFlopHands; ++hand)
            rows[hand] = &sums[std::max<int>(hand, by_suit)];
        const FlopHand* by_ranks = &by_ranks_[pattern.first_ranks_only_place];
        const auto add = [&](std::size_t i, int copy) {
            rows[*by_ranks++][copy * kFlopHands][choices[i * stride]] +=
                static_cast<std::uint32_t>(reach[i * stride]);
        };
        std::size_t i = pattern.first;
        for (const std::size_t end = pattern.end; i + 2 <= end; i += 2) add(i, 0), add(i + 1, 1);
        if (i < pattern.end) add(i, 0);
    }
    for (int hand = 0; hand < 2 * kFlopHands; ++hand)
        for (std::size_t choice = 0; choice < sums[hand].size(); ++choice) {
            counts[hand % kFlopHands][choice] += sums[hand][choice];
        }
}

}  // namespace dh::solve
