#include "solve/orbits.hpp"

#include <algorithm>

#include "solve/holdings.hpp"

namespace dh::solve {
namespace {

std::uint64_t representative(std::uint64_t mask, int suits_used) {
    std::array<std::uint64_t, kSuits> suits;
    for (int suit = 0; suit < kSuits; ++suit) suits[suit] = mask >> suit & kClubs;
    for (int i = suits_used; i < kSuits; ++i)
        for (int j = i + 1; j < kSuits; ++j)
            if (suits[i] < suits[j]) std::swap(suits[i], suits[j]);
    return suits[0] | suits[1] << 1 | suits[2] << 2 | suits[3] << 3;
}

Parts parts_of(std::span<const Card> board, const KindSpace& space, int street) {
    const KindBoards& suited = space.at(street, kSuited);
    Parts parts{space.at(street, kRanksOnly).index(KindSet::of(board, kNoSuit)), {}, {}, 0};
    parts.suited.fill(static_cast<std::uint16_t>(suited.size()));
    const std::uint64_t mask = mask_of(board);
    int found = 0;
    for (int cards = street + 2; cards >= street; --cards)
        for (std::uint8_t suit = 0; suit < kSuits; ++suit) {
            if (std::popcount(mask >> suit & kClubs) != cards) continue;
            if (!found) parts.first_suit_cards = static_cast<std::uint8_t>(cards);
            parts.suited.at(found) = suited.index(KindSet::of(board, suit));
            parts.suit.at(found++) = suit;
        }
    return parts;
}

}  // namespace

Orbits::Orbits(const Deck& deck, const KindSpace& space, int street, int suits_used)
    : index_(kChoose[kCards][street + 2]) {
    each_combination(deck, street + 2, [&](std::span<const Card> board) {
        const std::uint64_t mask = mask_of(board);
        if (representative(mask, suits_used) != mask) return;
        index_[colex(mask)] = static_cast<std::uint32_t>(masks.size());
        masks.push_back(mask);
        parts.push_back(parts_of(board, space, street));
    });
    members.resize(size());
    each_combination(deck, street + 2, [&](std::span<const Card> board) {
        const std::uint64_t mask = mask_of(board);
        ++members[index_[colex(mask)] = index(representative(mask, suits_used))];
    });
}

RealBoards::RealBoards(const Problem& problem, const KindSpace& space, int suits_used)
    : flops(problem.deck, space, kFlop, suits_used) {
    if (!problem.has_turn_decision()) return;
    turns = Orbits(problem.deck, space, kTurn, suits_used);
    turn_after.resize(flops.size());
    const std::vector<Card> cards = problem.deck.cards();
    for (std::size_t flop = 0; flop < flops.size(); ++flop)
        for (const Card card : cards)
            if (!(flops.masks[flop] >> card & 1))
                turn_after[flop][card] = turns.index(flops.masks[flop] | std::uint64_t{1} << card);
}

}  // namespace dh::solve
