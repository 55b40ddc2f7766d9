#include "equity/holdings.hpp"

#include <algorithm>
#include <bit>
#include <span>

#include "eval/hand.hpp"

namespace dh {
namespace {

constexpr CardSet bit(Card card) { return Hand::of(card).bits(); }

CardSet known_cards(const Matchup& matchup) {
    CardSet known = 0;
    for (const auto& hole : matchup.holes) known |= Hand::of(hole).bits();
    for (const auto& cards : {std::span(matchup.board), std::span(matchup.dead)})
        for (const Card card : cards) known |= bit(card);
    return known;
}

// For each range, its pairs. Any deal of those leaves room for third cards and random hands.
using Choices = std::vector<std::vector<CardSet>>;

// Whether each seat can be given a pair with no card twice. Also true if the search gives up.
bool find_deal(std::span<const std::vector<CardSet>> seats, CardSet used, long& steps) {
    if (seats.empty()) return true;
    for (const CardSet pair : seats.front())
        if (--steps < 0 || (!(pair & used) && find_deal(seats.subspan(1), used | pair, steps)))
            return true;
    return false;
}

// Whether the seats need more of these cards than their ranges have between them.
bool run_short(const Choices& seats, CardSet cards) {
    int needed = 0;
    CardSet held = 0;
    for (const auto& pairs : seats) {
        int least = 2;
        CardSet any = 0;
        for (auto pair = pairs.begin(); least && pair != pairs.end(); any |= *pair++)
            least = std::min(least, std::popcount(*pair & cards));
        needed += least;
        if (least) held |= any;
    }
    return needed > std::popcount(held & cards);
}

}  // namespace

std::vector<Holding> holdings_of(const Matchup& matchup, std::size_t seat) {
    if (const auto& hole = matchup.holes[seat]; !hole.empty())
        return {{{hole[0], hole[1], hole.back()}, Hand::of(hole).bits()}};
    std::array<CardSet, kCards> partners;
    partners.fill(matchup.ranges[seat].empty() ? ~CardSet{0} : 0);
    for (const auto& [a, b] : matchup.ranges[seat]) {
        partners[a] |= bit(b);
        partners[b] |= bit(a);
    }

    const CardSet known = known_cards(matchup);
    std::vector<Holding> holdings;
    const auto add = [&](Card a, Card b, Card c) {
        const CardSet bits = bit(a) | bit(b) | bit(c);
        if (!(bits & known) && (partners[a] & (bits ^ bit(a)) || (b != c && partners[b] & bit(c))))
            holdings.push_back({{a, b, c}, bits});
    };
    for (Card a = 0; a < kCards; ++a) {
        if (matchup.hole_size == 2 && !partners[a]) continue;
        for (Card b = 0; b < a; ++b) {
            if (matchup.hole_size == 2) add(a, b, b);
            for (Card c = 0; matchup.hole_size == 3 && c < b; ++c) add(a, b, c);
        }
    }
    return holdings;
}

bool may_be_dealt(const Matchup& matchup) {
    const CardSet known = known_cards(matchup);
    Choices seats;
    for (const Range& range : matchup.ranges) {
        if (range.empty()) continue;
        seats.emplace_back();
        for (const auto& [a, b] : range)
            if (!((bit(a) | bit(b)) & known)) seats.back().push_back(bit(a) | bit(b));
    }
    std::ranges::sort(seats, {}, [](const auto& pairs) { return pairs.size(); });
    long steps = 20'000'000;
    if (!find_deal(seats, 0, steps)) return false;
    for (CardSet ranks = 1; steps < 0 && ranks < 1 << kRanks; ++ranks)
        if (run_short(seats, ranks * 0x0001000100010001)) return false;
    return true;
}

}  // namespace dh
