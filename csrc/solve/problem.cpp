#include "solve/problem.hpp"

#include <algorithm>
#include <limits>
#include <stdexcept>

namespace dh::solve {
namespace {

void require(bool holds, const char* what) {
    if (!holds) throw std::invalid_argument(what);
}

}  // namespace

std::vector<Card> Deck::cards() const {
    std::vector<Card> all;
    for (int rank = 0; rank < kRanks; ++rank)
        for (int suit = 0; has_rank(rank) && suit < suits; ++suit)
            all.push_back(make_card(rank, suit));
    return all;
}

void Problem::check() const {
    require(deck.ranks < 1 << kRanks && deck.suits >= 1 && deck.suits <= kSuits, "no such deck");
    require(hole_cards == 2 || hole_cards == 3, "a player holds two or three cards");
    require(deck.size() >= hole_cards + dealer_cards() + 5, "the deck is too small to deal");
    require(hole_cards == 2
                ? point_street == kStreets
                : point_street == kPreflop || point_street == kFlop || point_street == kRiver,
            "the point cannot be set on that street");
    require(!lines.empty() && lines.size() <= kMaxLines && lines[0] == 1, "bad hand lines");
    require(std::ranges::is_sorted(lines), "the hand lines must rise");
    require(!nodes[kPreflop].empty(), "there is nothing to solve");

    // A flop's sum must fit 64 bits, and so must the difference of two.
    const Pay most = std::numeric_limits<Pay>::max() / 2 / static_cast<Pay>(continuations(kFlop));
    const auto require_small = [&](Pay pay) {
        require(-most <= pay && pay <= most, "a payoff is too large");
    };
    for (const auto& table : payoffs) {
        require(table.size() == lines.size(), "a payoff table needs a row for each hand line");
        for (const auto& row : table)
            for (const auto& results : row) std::ranges::for_each(results, require_small);
    }
    for (int street = 0; street < kStreets; ++street) {
        const auto later = street == kRiver ? payoffs.size() : nodes[street + 1].size();
        for (const Node& node : nodes[street]) {
            require(!node.options.empty() && node.options.size() <= kMaxOptions, "bad options");
            require(!node.options[0].folds(), "a fold cannot be the first option");
            for (const Option& option : node.options) {
                require(option.next < static_cast<int>(later), "an option leads nowhere");
                require_small(option.fold_pay);
            }
        }
    }
}

void Problem::check_cards(std::span<const Card> cards, std::size_t size) const {
    require(cards.size() == size, "the wrong number of cards");
    for (const Card card : cards)
        require(card < kCards && deck.has_rank(rank_of(card)) && suit_of(card) < deck.suits &&
                    std::ranges::count(cards, card) == 1,
                "a card is repeated or is not in the deck");
}

int Problem::line_of(Value value) const {
    return static_cast<int>(std::ranges::upper_bound(lines, value) - lines.begin()) - 1;
}

bool Problem::has_turn_decision() const {
    return std::ranges::any_of(nodes[kTurn], [&](const Node& n) { return decides(kTurn, n); });
}

Count Problem::continuations(int street) const {
    const int left = deck.size() - hole_cards;
    Count ways = choose(left - 5, dealer_cards()) * dealing_orders(dealer);
    if (street < kRiver) ways *= left - 4;
    if (street < kTurn) ways *= left - 3;
    if (street < kFlop) ways *= choose(left, 3);
    return ways;
}

}  // namespace dh::solve
