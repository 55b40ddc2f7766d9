#include "side/bet.hpp"

#include <algorithm>
#include <limits>

namespace dh::side {

Ranges::Ranges(const List& ranges) : size_(static_cast<int>(ranges.size())) {
    require(ranges.size() <= std::numeric_limits<RangeSet>::digits, "too many ranges");
    for (std::size_t n = 0; n < ranges.size(); ++n)
        for (const auto& [a, b] : ranges[n]) {
            require(a < kCards && b < kCards && a != b, "a range holds two different cards");
            of_[a][b] = of_[b][a] |= RangeSet{1} << n;
        }
}

bool Ranges::treat_alike(int suit, int other) const {
    const auto swapped = [&](Card card) {
        const int own = suit_of(card);
        return make_card(rank_of(card), own == suit || own == other ? suit + other - own : own);
    };
    for (Card a = 0; a < kCards; ++a)
        for (Card b = 0; b < a; ++b)
            if (of(a, b) != of(swapped(a), swapped(b))) return false;
    return true;
}

std::vector<std::uint8_t> lines_by_value(const std::vector<Value>& lines, Value best) {
    require(!lines.empty() && lines.size() <= kMostLines && lines[0] == 1 &&
                std::ranges::is_sorted(lines),
            "bad hand lines");
    std::vector<std::uint8_t> by_value(best + 1);
    for (Value value = 1; value <= best; ++value)
        by_value[value] =
            static_cast<std::uint8_t>(std::ranges::upper_bound(lines, value) - lines.begin() - 1);
    return by_value;
}

Bet::Bet(Deck deck, int hole_cards, int board_cards, Uses uses, PaidOn paid_on, DealerRule dealer,
         const std::vector<Value>& lines, const Ranges::List& hole_ranges,
         const Ranges::List& dealer_ranges)
    : deck(deck),
      hole_cards(hole_cards),
      board_cards(board_cards),
      uses(uses),
      paid_on(paid_on),
      dealer(dealer),
      lines(static_cast<int>(lines.size())),
      hole_ranges(hole_ranges),
      dealer_ranges(dealer_ranges),
      line_of_value_(lines_by_value(lines, kBestValue)) {
    require(deck.ranks < 1 << kRanks && deck.suits >= 1 && deck.suits <= kSuits, "no such deck");
    require(hole_cards == 2 || hole_cards == 3, "a player holds two or three cards");
    require(deck.size() >= hole_cards + dealer_cards() + kBoardCards,
            "the deck is too small to deal");
    require(board_cards == kFlopCards || board_cards == kBoardCards,
            "the bet cannot use that many board cards");
    require(lines.size() <= solve::kMaxLines, "too many hand lines");
    require(uses != Uses::kBothHands || own_cards() == 3, "two cards make only one hand");
}

Bet Bet::paying_from(Value least, bool in_ranges) const {
    require(least == 1 || (compares() && least > 1 && least <= kBestValue), "bad least hand");
    require(!in_ranges || compares(), "only a compared hand can be left out");
    Bet bet = *this;
    bet.least = least;
    bet.in_ranges = in_ranges;
    return bet;
}

}  // namespace dh::side
