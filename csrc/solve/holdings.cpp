#include "solve/holdings.hpp"

#include <algorithm>
#include <map>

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

}  // namespace

// The higher rank; then the card that shares a suit with another; then the higher suit.
Arranged::Arranged(std::span<const Card> hole) {
    std::array<int, kSuits> in_suit{};
    for (const Card card : hole) ++in_suit[suit_of(card)];
    std::array<int, 3> keys{};
    for (std::size_t i = 0; i < hole.size(); ++i)
        keys[i] = (2 * rank_of(hole[i]) + (in_suit[suit_of(hole[i])] > 1) + 1) << 8 | hole[i];
    const int top = std::ranges::max(keys), bottom = std::ranges::min(keys);
    keys = {top, keys[0] + keys[1] + keys[2] - top - bottom, bottom};

    unsigned named = 0;
    std::uint8_t next = 0;
    const auto name = [&](int suit) {
        const bool fresh = !(named >> suit & 1);
        new_suit[suit] = fresh ? next : new_suit[suit];
        next += fresh;
        named |= 1u << suit;
    };
    for (std::size_t i = 0; i < hole.size(); ++i) name(suit_of(cards[i] = keys[i] & 255));
    suits_used = next;
    for (int suit = 0; suit < kSuits; ++suit) name(suit);
}

Holdings::Holdings(const Deck& deck, int hole_cards) : index_(kChoose[kCards][hole_cards]) {
    std::map<std::array<Card, 3>, int> known;
    std::map<std::uint64_t, int> family_of_ranks;
    each_combination(deck, hole_cards, [&](std::span<const Card> hole) {
        const Arranged arranged(hole);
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
        ++all[index_[colex(mask_of(hole))] = place->second].count;
    });
}

}  // namespace dh::solve
