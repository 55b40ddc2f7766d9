#include "equity/groups.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>

#include "eval/hand.hpp"

namespace dh {
namespace {

CardSet swap_suits(CardSet cards, int first, int second) {
    const CardSet differing = (cards >> 16 * first ^ cards >> 16 * second) & 0xffff;
    return cards ^ differing << 16 * first ^ differing << 16 * second;
}

// Whether swapping the two suits turns the holdings, with their points, into the same ones.
bool treats_alike(const std::vector<Holding>& holdings, bool v, int first, int second) {
    const auto swapped = [=](Card card) {
        const bool moves = suit_of(card) == first || suit_of(card) == second;
        return moves ? card ^ first ^ second : card;
    };
    // By all cards but the last, the cards that complete a holding in either order.
    std::vector<std::uint64_t> lasts(v ? kCards * kCards : kCards);
    const auto after = [&](int point, int card) -> auto& {
        return lasts[v * kCards * point + card];
    };
    for (const Holding& holding : holdings) {
        const Card point = holding.cards[0], a = holding.cards[v], b = holding.cards[2];
        after(point, a) |= std::uint64_t{1} << b;
        after(point, b) |= std::uint64_t{1} << a;
    }
    return std::ranges::all_of(holdings, [&](const Holding& holding) {
        const auto& cards = holding.cards;
        return after(swapped(cards[0]), swapped(cards[v])) >> swapped(cards[2]) & 1;
    });
}

std::array<int, kSuits> count_suits(const Matchup& matchup,
                                    const std::vector<std::vector<Holding>>& seats) {
    const Hand board = Hand::of(matchup.board);
    CardSet dead = 0;
    for (const Card card : matchup.dead) dead |= Hand::of(card).bits();
    const auto are_alike = [&](int first, int second) {
        return board.ranks_in(first) == board.ranks_in(second) &&
               swap_suits(dead, first, second) == dead &&
               std::ranges::all_of(seats, [&](const auto& holdings) {
                   return treats_alike(holdings, matchup.hole_size == 3, first, second);
               });
    };
    std::array<int, kSuits> stands_for{};
    for (int suit = 0; suit < kSuits; ++suit) {
        if (board.size() - std::popcount(board.ranks_in(suit)) > 2) continue;
        int like = 0;
        while (like < suit && !(stands_for[like] && are_alike(like, suit))) ++like;
        ++stands_for[like];
    }
    return stands_for;
}

void add(Kind& kind, CardSet holding) {
    kind.holdings.reserve(kSuits * kSuits);
    kind.holdings.push_back(holding);
    kind.any |= holding;
}

std::vector<Group> group(const std::vector<Holding>& holdings,
                         const std::array<int, kSuits>& stands_for) {
    std::vector<Group> groups;
    groups.reserve(std::min<std::size_t>(holdings.size(), 91));
    std::array<std::uint16_t, kRanks * kRanks * kRanks> numbers{};  // from 1
    for (const auto& [cards, bits] : holdings) {
        const Card point = cards[0], left = std::max(cards[1], cards[2]),
                   right = std::min(cards[1], cards[2]);
        const BothHands<Hand> hands{Hand::of(point) + Hand::of(left),
                                    Hand::of(point) + Hand::of(right)};
        auto& number = numbers[(rank_of(point) * kRanks + rank_of(left)) * kRanks + rank_of(right)];
        if (!number) {
            Group& made = groups.emplace_back();
            made.keys = {hands[0].key(), hands[1].key()};
            std::ranges::transform(cards, made.ranks.begin(), rank_of);
            number = static_cast<std::uint16_t>(groups.size());
        }
        Group& own = groups[number - 1];
        add(own.whole, bits);
        for (int suit = 0; suit < kSuits; ++suit) {
            if (!stands_for[suit]) continue;
            const BothHands<RankSet> in_suit{hands[0].ranks_in(suit), hands[1].ranks_in(suit)};
            auto& kinds = own.kinds[suit];
            kinds.reserve(4);
            const auto found = std::ranges::find(kinds, in_suit, &Kind::in_suit);
            add(found == kinds.end() ? kinds.emplace_back(Kind{{}, 0, in_suit}) : *found, bits);
        }
    }
    return groups;
}

}  // namespace

Seating seat_in_groups(const Matchup& matchup, const std::vector<std::vector<Holding>>& seats) {
    Seating seating;
    seating.stands_for = count_suits(matchup, seats);
    for (std::size_t seat = 0; seat < seats.size(); ++seat) {
        int twin = static_cast<int>(seat) - 1;
        while (twin >= 0 && seats[twin] != seats[seat]) --twin;
        seating.twin.push_back(twin);
        seating.groups.push_back(group(seats[seat], seating.stands_for));
    }
    return seating;
}

}  // namespace dh
