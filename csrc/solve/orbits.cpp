#include "solve/orbits.hpp"

#include <algorithm>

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

Parts parts_of(const Deck& deck, const KindSpace& space, std::span<const Card> board,
               std::size_t number) {
    const auto size = static_cast<int>(board.size());
    const KindBoards& suited = space.of(size, kSuited);
    Parts parts{space.of(size, kRanksOnly).index(KindSet::of(board, kNoSuit)), {}, 0, 0};
    for (std::uint8_t suit = 0; suit < kSuits; ++suit) {
        const auto cards = static_cast<std::uint8_t>(std::ranges::count(board, suit, suit_of));
        parts.suited[suit] =
            size - cards <= 2 && suit < deck.suits
                ? suited.index(KindSet::of(board, suit))
                : static_cast<std::uint16_t>(suited.size() + (kSuits * number + suit) % kSpareRows);
        if (cards > parts.longest_suit_cards)
            parts.longest_suit = suit, parts.longest_suit_cards = cards;
    }
    return parts;
}

}  // namespace

Orbits::Orbits(const Deck& deck, const KindSpace& space, int cards, int suits_used)
    : index_(kChoose[kCards][cards]) {
    each_combination(deck, cards, [&](std::span<const Card> board) {
        const std::uint64_t mask = mask_of(board);
        if (representative(mask, suits_used) != mask) return;
        index_[colex(mask)] = static_cast<std::uint32_t>(masks.size());
        masks.push_back(mask);
        parts.push_back(parts_of(deck, space, board, parts.size()));
    });
    members.resize(size());
    each_combination(deck, cards, [&](std::span<const Card> board) {
        const std::uint64_t mask = mask_of(board);
        ++members[index_[colex(mask)] = index(representative(mask, suits_used))];
    });
}

RealBoards::RealBoards(const Problem& problem, const KindSpace& space, int suits_used)
    : flops(problem.deck, space, problem.fresh_cards(kFlop), suits_used) {
    if (!problem.has_turn_decision()) return;
    turns = Orbits(problem.deck, space, problem.fresh_cards(kTurn), suits_used);
    if (problem.sees >> kSeenTurn & 1) return;
    turn_after.resize(flops.size());
    const std::vector<Card> cards = problem.deck.cards();
    for (std::size_t flop = 0; flop < flops.size(); ++flop)
        for (const Card card : cards)
            if (!(flops.masks[flop] >> card & 1))
                turn_after[flop][card] = turns.index(flops.masks[flop] | std::uint64_t{1} << card);
}

}  // namespace dh::solve
