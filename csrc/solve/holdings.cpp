#include "solve/holdings.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <tuple>

namespace dh::solve {
namespace {

int find_aspect(Family& family, std::span<const Card> cards, int suit) {
    const Aspect aspect{view_from(suit), kinds_of(cards, suit), KindSet::of(cards, suit)};
    const auto found = std::ranges::find_if(family.aspects, [&](const Aspect& known) {
        return known.view == aspect.view && known.kinds == aspect.kinds;
    });
    const auto place = static_cast<int>(found - family.aspects.begin());
    if (found == family.aspects.end()) family.aspects.push_back(aspect);
    return place;
}

// The higher rank; then the card that shares a suit with another; then the higher suit.
Arranged arrange(std::span<const Card> hole) {
    std::vector<Card> cards(hole.begin(), hole.end());
    std::ranges::sort(cards, std::greater{}, [&](Card card) {
        return std::tuple{rank_of(card), std::ranges::count(hole, suit_of(card), suit_of), card};
    });
    Arranged arranged;
    std::vector<int> suits;
    const auto name = [&](int suit) {
        if (std::ranges::count(suits, suit)) return;
        arranged.new_suit[suit] = static_cast<std::uint8_t>(suits.size());
        suits.push_back(suit);
    };
    for (std::size_t i = 0; i < cards.size(); ++i) name(suit_of(arranged.cards.at(i) = cards[i]));
    arranged.suits_used = static_cast<std::uint8_t>(suits.size());
    for (int suit = 0; suit < kSuits; ++suit) name(suit);
    return arranged;
}

}  // namespace

Holdings::Holdings(const Deck& deck, int hole_cards) : real_(kChoose[kCards][hole_cards]) {
    std::map<std::array<Card, 3>, int> known;
    std::map<std::uint64_t, int> family_of_ranks;
    each_combination(deck, hole_cards, [&](std::span<const Card> hole) {
        Arranged& arranged = real_[colex(mask_of(hole))] = arrange(hole);
        Holding holding;
        for (int i = 0; i < hole_cards; ++i) holding.cards[i] = arranged.renamed(arranged.cards[i]);
        const auto [place, fresh] = known.try_emplace(holding.cards, static_cast<int>(all.size()));
        if (fresh) {
            const std::span<const Card> cards(holding.cards.data(), hole_cards);
            const std::uint64_t ranks = KindSet::of(cards, kNoSuit).plain;
            holding.mask = mask_of(cards);
            holding.suits_used = arranged.suits_used;
            holding.family =
                family_of_ranks.try_emplace(ranks, static_cast<int>(families.size())).first->second;
            families.resize(family_of_ranks.size());
            Family& family = families[holding.family];
            family.holdings.push_back(place->second);
            for (int i = 0; i < hole_cards; ++i)
                family.highest |= (rank_of(cards[i]) == rank_of(cards[0])) << i;
            find_aspect(family, cards, kNoSuit);
            for (int suit = 0; suit < deck.suits; ++suit)
                holding.aspect[suit] = find_aspect(family, cards, suit);
            all.push_back(holding);
        }
        arranged.holding = static_cast<std::uint16_t>(place->second);
        ++all[arranged.holding].count;
    });
}

}  // namespace dh::solve
