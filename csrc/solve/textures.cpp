#include "solve/textures.hpp"

#include <algorithm>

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
    unsigned ranks = 0;
    for (int rank = 0; rank < kRanks; ++rank) ranks |= (cards.count(rank) > 0) << rank;
    const Value value = value_of(cards.plain);
    const Texture made = value >= kStraight  ? kStraightOrBetter
                         : value >= kTrips   ? kMadeTrips
                         : value >= kTwoPair ? kMadeTwoPair
                         : value >= kPair    ? kMadePair
                                             : kNothing;
    return made > flop_alone ? made : has_straight_draw(ranks) ? kStraightDraw : kNothing;
}

}  // namespace

void Textures::set_family(const Family& family, const KindBoards& flops) {
    const HoleKinds& ranks = family.aspects[0].kinds;
    by_ranks_.assign(flops.size(), kNothing);
    for (int i = 0; i < hole_cards_; ++i)
        for (int j = 0; j < i; ++j) {
            std::vector<Texture>& of_two = by_two_ranks_[kRanks * ranks[i] + ranks[j]];
            if (of_two.empty())
                for (const KindSet& flop : flops.sets)
                    of_two.push_back(texture_of_ranks(flop, ranks[i], ranks[j]));
            for (std::size_t flop = 0; flop < flops.size(); ++flop)
                by_ranks_[flop] = std::max(by_ranks_[flop], of_two[flop]);
        }
}

void Textures::count(const Holding& holding, const Orbits& flops, const Choice* choices,
                     const Reach* reach, std::size_t stride, Counts& counts) const {
    const std::uint64_t hole = mask_of(std::span(holding.cards).first(hole_cards_));
    const Texture* const by_ranks = by_ranks_.data();
    const Parts* const parts = flops.parts.data();
    for (const Suiting& suiting : flops.suitings) {
        int suited = 0;
        for (int suit = 0; suit < kSuits; ++suit)
            suited = std::max(
                suited, suiting.cards[suit] + std::min(2, std::popcount(hole >> suit & kClubs)));
        const Texture by_suit = suited == 5   ? kStraightOrBetter
                                : suited == 4 ? kFlushDraw
                                              : kNothing;
        for (std::size_t i = suiting.first, end = suiting.end; i < end; ++i)
            counts[std::max(by_ranks[parts[i].ranks_only], by_suit)][choices[i * stride]] +=
                static_cast<Count>(reach[i * stride]);
    }
}

}  // namespace dh::solve
