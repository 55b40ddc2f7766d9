#include "side/bet.hpp"

#include <algorithm>
#include <limits>
#include <stdexcept>

namespace dh::side {
namespace {

void require(bool holds, const char* what) {
    if (!holds) throw std::invalid_argument(what);
}

}  // namespace

Ranges::Ranges(const List& ranges) : empty_(ranges.empty()) {
    require(ranges.size() <= std::numeric_limits<RangeSet>::digits, "too many ranges");
    for (std::size_t n = 0; n < ranges.size(); ++n)
        for (const auto& [a, b] : ranges[n]) {
            require(a < kCards && b < kCards && a != b, "a range holds two different cards");
            of_[a][b] = of_[b][a] |= RangeSet{1} << n;
        }
}

Bet::Bet(Deck deck, int hole_cards, int board_cards, Uses uses, PaidOn paid_on, DealerRule dealer,
         const std::vector<Value>& lines, const HoleLine& hole_line,
         const Ranges::List& hole_ranges, const Ranges::List& dealer_ranges)
    : deck(deck),
      hole_cards(hole_cards),
      board_cards(board_cards),
      uses(uses),
      paid_on(paid_on),
      dealer(dealer),
      lines(static_cast<int>(lines.size())),
      hole_ranges(hole_ranges),
      dealer_ranges(dealer_ranges),
      line_of_value_(kBestValue + 1) {
    require(deck.ranks < 1 << kRanks && deck.suits >= 1 && deck.suits <= kSuits, "no such deck");
    require(hole_cards == 2 || hole_cards == 3, "a player holds two or three cards");
    require(deck.size() >= hole_cards + dealer_cards() + kBoardCards,
            "the deck is too small to deal");
    require(board_cards == kFlopCards || board_cards == kBoardCards ||
                (board_cards == 0 && !compares()),
            "the bet cannot use that many board cards");
    require(uses != Uses::kBothHands || own_cards() == 3, "two cards make only one hand");
    require(!lines.empty() && lines.size() <= solve::kMaxLines && lines[0] == 1 &&
                std::ranges::is_sorted(lines),
            "bad hand lines");
    for (Value value = 1; value <= kBestValue; ++value)
        line_of_value_[value] =
            static_cast<std::uint8_t>(std::ranges::upper_bound(lines, value) - lines.begin() - 1);
    if (board_cards) return;

    constexpr std::uint8_t kNotAsked = 255;
    line_of_holding_.assign(2 * kRanks * kRanks * kRanks, kNotAsked);
    each_real_holding(deck, own_cards(), [&](auto holding) {
        std::uint8_t& known = line_of_holding_[place(holding)];
        if (known == kNotAsked)
            known = static_cast<std::uint8_t>(hole_line({holding.begin(), holding.end()}));
        require(known < lines.size(), "no such line");
    });
}

Bet Bet::paying_from(Value least, bool in_ranges) const {
    require(least == 1 || (compares() && least > 1 && least <= kBestValue), "bad least hand");
    require(!in_ranges || compares(), "only a compared hand can be left out");
    Bet bet = *this;
    bet.least = least;
    bet.in_ranges = in_ranges;
    return bet;
}

std::size_t Bet::place(std::span<const Card> holding) {
    const auto [low, high] = std::ranges::minmax(holding);
    const int middle = holding.size() == 3 ? holding[0] + holding[1] + holding[2] - low - high : 0;
    const bool suited = std::ranges::count(holding, suit_of(low), suit_of) == std::ssize(holding);
    return ((suited * kRanks + rank_of(low)) * kRanks + rank_of(middle)) * kRanks + rank_of(high);
}

}  // namespace dh::side
