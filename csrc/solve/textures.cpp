#include "solve/textures.hpp"

#include <algorithm>

#include "eval/hand.hpp"

namespace dh::solve {
namespace {

bool has_straight_draw(unsigned ranks) {
    const unsigned with_low_ace = ranks << 1 | ranks >> 12;
    for (int low = 0; low < 10; ++low)
        if (std::popcount(with_low_ace >> low & 31) == 4) return true;
    return false;
}

Texture texture_of_ranks(KindSet cards, int first, int second) {
    const bool flop_has_trips = cards.plain & cards.plain >> 1;
    const Texture flop_alone = flop_has_trips                   ? kMadeTrips
                               : std::popcount(cards.plain) < 3 ? kMadePair
                                                                : kNothing;
    cards.add(first);
    cards.add(second);
    Hand hand;
    unsigned ranks = 0;
    for (int rank = 0; rank < kRanks; ++rank) {
        if (cards.count(rank) > kSuits) return kNothing;
        for (int suit = 0; suit < cards.count(rank); ++suit)
            hand += Hand::of(make_card(rank, suit));
        ranks |= (cards.count(rank) > 0) << rank;
    }
    const Value value = evaluate_ranks(hand);
    const Texture made = value >= kStraight  ? kStraightOrBetter
                         : value >= kTrips   ? kMadeTrips
                         : value >= kTwoPair ? kMadeTwoPair
                         : value >= kPair    ? kMadePair
                                             : kNothing;
    return made > flop_alone ? made : has_straight_draw(ranks) ? kStraightDraw : kNothing;
}

}  // namespace

void Textures::set_family(const Family& family, const KindSpace& space, int hole_cards) {
    const HoleKinds& ranks = family.aspects[0].kinds;
    by_ranks_.clear();
    for (const KindSet& flop : space.at(kFlop, kRanksOnly).sets) {
        Texture best = kNothing;
        for (int i = 0; i < hole_cards; ++i)
            for (int j = 0; j < i; ++j)
                best = std::max(best, texture_of_ranks(flop, ranks[i], ranks[j]));
        by_ranks_.push_back(best);
    }
}

void Textures::set_holding(const Holding& holding) {
    for (int suit = 0; suit < kSuits; ++suit) {
        const int held = std::min(2, std::popcount(holding.mask >> suit & kClubs));
        for (int flop = 0; flop < 4; ++flop)
            by_suit_[suit][flop] = held + flop == 5   ? kStraightOrBetter
                                   : held + flop == 4 ? kFlushDraw
                                                      : kNothing;
    }
}

}  // namespace dh::solve
