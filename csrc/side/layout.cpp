#include "side/layout.hpp"

#include <cmath>
#include <tuple>

namespace dh::side {
namespace {

using solve::choose;

constexpr double kSetsInATask = 1 << 19;

// About how many suit patterns there are among the ways to deal so many cards.
double patterns(double ways, int cards, Twins twins) {
    constexpr std::array kWaysToOne{1.0, 4.0, 8.0, 13.0, 16.0, 19.0, 21.0};
    return ways /
           std::min(kWaysToOne[std::min(cards, 6)], static_cast<double>(renamings(twins).size()));
}

}  // namespace

Layout::Layout(const AnyBet& bet, int seen, Role paid)
    : paid(paid), other(paid == kHole ? kDealer : kHole) {
    const Places places = bet.places(seen);
    for (const auto& side : {places.hole, places.dealer, places.board})
        for (const Roles roles : side) {
            if (roles == only(other)) {
                ++met;
            } else if (const auto part = std::ranges::find(first, roles, &Part::roles);
                       part != first.end()) {
                ++part->cards;
            } else if (roles) {
                first.push_back({roles, 1});
            }
        }
    meets = met || bet.compares();

    // The met side must not depend on the asked part. Nor should more than the hand, since
    // the rest is then looked at only once. Of the others, the largest leaves least to repeat.
    constexpr Roles kOfHand = only(kShared) | only(kBoard);
    const Roles of_other = only(kFirst) | only(kSecond) | (other == kHole ? 7 * only(kKnown) : 0);
    const auto may_be_asked = [&](const Part& part) {
        return bet.compares() ? part.roles == only(paid) : !meets || !(part.roles & of_other);
    };
    const auto last = std::ranges::max_element(first, {}, [&](const Part& part) {
        return std::tuple(may_be_asked(part), bet.folds && !(part.roles & ~kOfHand), part.cards);
    });
    if (may_be_asked(*last)) {
        asked = *last;
        first.erase(last);
    }
    only_hand_changes = !(asked.roles & ~kOfHand);
    left = bet.deck.size();
    for (const Part& part : first) {
        first_ways *= static_cast<double>(choose(left, part.cards));
        left -= part.cards;
    }
}

std::vector<Layout> passes_of(const AnyBet& bet, int seen) {
    bet.check();
    std::vector<Layout> passes{Layout(bet, seen, bet.own_side())};
    if (bet.paid_on == PaidOn::kEitherBeaten) passes.emplace_back(bet, seen, kDealer);
    return passes;
}

Twins twins_of(const AnyBet& bet) {
    Twins twins = kNoneAlike;
    for (int suit = 0; suit < bet.deck.suits; ++suit)
        for (int lower = 0; lower < suit; ++lower)
            if (bet.hole_ranges.treat_alike(lower, suit) &&
                bet.dealer_ranges.treat_alike(lower, suit))
                twins[suit] = static_cast<std::int8_t>(lower);
    return twins;
}

std::vector<std::array<int, kSuits>> renamings(Twins twins) {
    std::array<int, kSuits> family{}, names{0, 1, 2, 3};
    for (int suit = 0; suit < kSuits; ++suit)
        family[suit] = twins[suit] < 0 ? suit : family[twins[suit]];
    std::vector<std::array<int, kSuits>> all;
    do {
        if (std::ranges::equal(family, names, {}, {}, [&](int suit) { return family[suit]; }))
            all.push_back(names);
    } while (std::ranges::next_permutation(names).found);
    return all;
}

PassSize::PassSize(const AnyBet& bet, const Layout& layout) {
    const int cards = bet.deck.size() - layout.left;
    const auto ways = static_cast<double>(choose(layout.left, layout.asked.cards));
    firsts = patterns(layout.first_ways, cards, twins_of(bet));
    asked = patterns(layout.first_ways * ways, cards + layout.asked.cards, twins_of(bet)) / firsts;
    met = layout.meets ? static_cast<double>(choose(layout.left, layout.met)) : 0;
    chunks = static_cast<std::size_t>(std::ceil(std::max(asked, met) / kSetsInATask));
}

double seconds_to_count(const AnyBet& bet, int seen) {
    // Nanoseconds.
    const double hand = bet.cards_seen() > 7 || bet.uses != Uses::kAllCards ? 25 : 15;
    const double fold = bet.folds ? 100 : 0, sorting = 30;
    const bool pointed = bet.compares() && bet.dealer && has_fixed_point(*bet.dealer);
    double sum = 0;
    for (const Layout& layout : passes_of(bet, seen)) {
        const PassSize size(bet, layout);
        const auto subsets = [&](int cards) {
            double sets = 0;
            for (int n = 0; n <= layout.most_shared(); ++n)
                sets += static_cast<double>(choose(cards, n));
            return sets * (layout.most_shared() > 4 ? 4 : 2);
        };
        const bool hole_is_met = layout.meets && layout.other == kHole;
        double asked = hand + (layout.only_hand_changes || hole_is_met ? 0 : fold);
        double met = sorting + subsets(layout.met) + (hole_is_met ? fold : 0);
        if (layout.meets) {
            const Ranges& ranges = hole_is_met ? bet.hole_ranges : bet.dealer_ranges;
            const double groups = (1 + ranges.size() * std::max(1, layout.met - 1)) *
                                  (hole_is_met && bet.folds ? 2 : 1);
            asked +=
                (bet.compares() ? sorting : 0) + groups * (hand + 2 * subsets(layout.asked.cards));
            (size.met > size.asked ? asked : met) *= static_cast<double>(size.chunks);
        }
        if (!layout.meets) asked += hand;  // the tally and the walk are then a larger share
        if (pointed) (hole_is_met ? asked : met) *= 6;
        sum += size.firsts * (size.asked * asked + size.met * met);
    }
    return sum / 1e9;
}

}  // namespace dh::side
