#include "solve/problem.hpp"

#include <algorithm>
#include <limits>
#include <stdexcept>

namespace dh::solve {
namespace {

void require(bool holds, const char* what) {
    if (!holds) throw std::invalid_argument(what);
}

void check_fixed_choices(const Problem& problem, int street, const Node& node) {
    if (node.best_play_node < 0)
        return require(!node.preferences && !node.rules,
                       "a fixed node needs its node in best play");
    const std::vector<Node>& nodes = problem.nodes[street];
    require(node.best_play_node < std::ssize(nodes) &&
                nodes[node.best_play_node].options.size() == node.options.size(),
            "a fixed node must have the options of its node in best play");
    require(!problem.board_seen && problem.dealer_seen <= 1,
            "a fixed strategy can see only one card, the dealer's");
    require(!node.preferences || street == problem.point_street,
            "preferences are for the point's street");
    const auto check = [&](const Clause& clause) {
        for (ConditionBits asked = clause.asked; asked; asked &= asked - 1) {
            const std::size_t number = std::countr_zero(asked);
            require(number < problem.conditions.size(), "no such condition");
            problem.conditions[number].check(board_size(street), problem.shows());
        }
    };
    if (node.preferences) {
        require(node.preferences->size() <= kMaxClauses, "too many preferences");
        std::ranges::for_each(*node.preferences, check);
    }
    if (!node.rules) return;
    require(node.rules->size() <= kMaxClauses, "too many rules");
    for (const Rule& rule : *node.rules) {
        require(rule.option >= 0 && rule.option < std::ssize(node.options), "no such option");
        check(rule.when);
    }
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
    require(deck.size() >= hole_cards + dealer_cards() + kBoardCards,
            "the deck is too small to deal");
    require(hole_cards == 2 ? point_street == kStreets
                            : point_street >= kPreflop && point_street <= kRiver,
            "the point cannot be set on that street");
    require(!lines.empty() && lines.size() <= kMaxLines && lines[0] == 1, "bad hand lines");
    require(std::ranges::is_sorted(lines), "the hand lines must rise");
    require(root >= 0 && root < std::ssize(nodes[kPreflop]), "there is nothing to solve");
    require(calls.empty() || (calls.size() == payoffs.size() && qualifier == 1),
            "a dealer who calls needs a range for each payoff table, and no qualifier");
    require(
        dealer_seen >= 0 && hidden_cards() >= 0 && board_seen < 1 << kStreets && !sees(kPreflop),
        "there is no such card to see");
    require(seen_count() <= kMaxSeen && unseen_board_cards(kRiver) >= 3, "too many cards are seen");
    require(conditions.size() <= kMaxConditions, "too many conditions");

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
            require(node.best_play_node < 0 || !node.options.back().needs,
                    "a fixed node's last option cannot need a hand");
            require(std::ranges::count(node.options, 0, &Option::needs) > 0,
                    "some option must need no hand");
            for (const Option& option : node.options) {
                require(!option.folds() || !option.needs, "a fold cannot need a hand");
                require(option.next < static_cast<int>(later), "an option leads nowhere");
                require_small(option.fold_pay);
            }
            check_fixed_choices(*this, street, node);
        }
    }
}

void Problem::check_cards(std::span<const Card> cards, std::size_t size) const {
    require(cards.size() == size, "the wrong number of cards");
    std::uint64_t held = 0;
    for (const Card card : cards) {
        require(card < kCards && deck.has_rank(rank_of(card)) && suit_of(card) < deck.suits &&
                    !(held >> card & 1),
                "a card is repeated or is not in the deck");
        held |= std::uint64_t{1} << card;
    }
}

int Problem::line_of(Value value) const {
    return static_cast<int>(std::ranges::upper_bound(lines, value) - lines.begin()) - 1;
}

bool Problem::qualifies(int table, std::span<const Card> dealer_hole, Value value) const {
    if (calls.empty()) return value >= qualifier;
    std::array<int, 3> ranks{};
    std::ranges::transform(dealer_hole, ranks.begin(), rank_of);
    return any_two(calls[table], std::span(ranks).first(dealer_hole.size()));
}

bool Problem::has_decision(int street) const {
    return std::ranges::any_of(nodes[street], [&](const Node& n) { return decides(street, n); });
}

Count Problem::continuations(int street) const {
    const int left = deck.size() - hole_cards - seen_count();
    Count ways = choose(left - unseen_board_cards(kRiver), hidden_cards()) * dealing_orders();
    for (int next = street + 1; next < kStreets; ++next)
        ways *= choose(left - unseen_board_cards(next - 1),
                       unseen_board_cards(next) - unseen_board_cards(next - 1));
    return ways;
}

}  // namespace dh::solve
