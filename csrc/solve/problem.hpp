// What the solver is asked. It knows cards and counting; the payoffs arrive as whole numbers.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "eval/board.hpp"
#include "eval/dealer.hpp"
#include "solve/conditions.hpp"

namespace dh::solve {

// Raise this when a solution's meaning changes, so that cached ones are not read.
inline constexpr int kSolverVersion = 2;

using Count = std::uint64_t;
using Pay = std::int64_t;

// How many times each set of dealer's cards counts: once for each order, if order can matter.
constexpr int dealing_orders(DealerRule rule) { return has_fixed_point(rule) ? 6 : 1; }

// Hands are counted by the caller's hand lines, and against the dealer by these results.
inline constexpr int kMaxLines = 64;
enum Result : int { kWin, kTie, kLoss, kResults };

template <class T>
using ByOutcome = std::array<std::array<T, kResults>, 2>;  // [dealer qualified][result]

template <class T>
using ByShowdown = std::vector<ByOutcome<T>>;  // [hand line][dealer qualified][result]

constexpr Count choose(int n, int k) {
    Count ways = n >= k;
    for (int i = 0; ways && i < k; ++i) ways = ways * (n - i) / (i + 1);
    return ways;
}

// The full deck, or a small one for checking against plain enumeration.
struct Deck {
    RankSet ranks = (1 << kRanks) - 1;
    int suits = kSuits;

    bool has_rank(int rank) const { return ranks >> rank & 1; }
    int size() const { return std::popcount(ranks) * suits; }
    std::vector<Card> cards() const;
    bool operator==(const Deck&) const = default;
};

// The order of two cards alone: by the higher and then the lower, and pairs above all those.
constexpr Value two_card_value(int rank, int other) {
    if (rank == other) return static_cast<Value>(kRanks * kRanks + rank);
    return static_cast<Value>(kRanks * std::max(rank, other) + std::min(rank, other));
}

// One thing that a player may do: go on to a node of the next street (after the river, to a
// payoff table), or fold.
struct Option {
    int next = -1;
    Pay fold_pay = 0;
    // The least hand so far with which it may be taken (so_far.hpp). Before the flop that is a
    // two_card_value.
    Value needs = 0;

    bool folds() const { return next < 0; }
};

inline constexpr int kMaxOptions = 8;

// Some of the problem's conditions, each of which must hold or must fail.
struct Clause {
    ConditionBits asked = 0, wanted = 0;

    bool holds(ConditionBits facts) const { return (facts & asked) == wanted; }
};

struct Rule {
    Clause when;
    int option = 0;
};

inline constexpr int kMaxClauses = 63;  // preferences, or the rules of one street

// A decision. Of equal options the first is taken. A street without a decision has one option.
struct Node {
    std::vector<Option> options;
    bool highest_point = false;  // on the point's street: only a card of the top rank may be it

    // A fixed strategy. What it leaves open is chosen as well as can be.
    //
    // Each preference in turn keeps the points that meet it, if any do. The first point left is
    // set.
    std::optional<std::vector<Clause>> preferences = {};
    // The first rule that holds, and whose option may be taken, gives the option. If there is none,
    // the last option is taken.
    std::optional<std::vector<Rule>> rules = {};
    // The same decision in best play, against which this one's cost is measured.
    int best_play_node = -1;

    bool needs_a_hand() const {
        return std::ranges::any_of(options, [](const Option& option) { return option.needs > 0; });
    }
};

// Bit b of entry a stands for two cards of ranks a and b, and so does bit a of entry b.
using RankPairs = std::array<RankSet, kRanks>;

// The most cards that a player can know from the start, besides their own.
inline constexpr int kMaxSeen = 3;

struct Problem {
    Deck deck;
    int hole_cards = 3;
    int point_street = kFlop;  // kStreets with two cards
    DealerRule dealer = DealerRule::kBestTwo;
    Value qualifier = 1;
    std::vector<Value> lines;  // the lowest value of each hand line, rising from 1

    // The pre-flop node `root` is the game. Any others are other ways to play it, which are only
    // valued; they cost little where they share later nodes.
    std::array<std::vector<Node>, kStreets> nodes;
    std::vector<ByShowdown<Pay>> payoffs;
    int root = 0;

    // In place of a qualifier: for each payoff table, the hole cards with which the dealer calls.
    std::vector<RankPairs> calls = {};
    // What the player sees from the start. Lists of seen cards are in this order.
    int dealer_seen = 0;      // so many of the dealer's cards, from the first dealt
    unsigned board_seen = 0;  // bit n: the first card of street n
    std::vector<Condition> conditions = {};

    // Throws std::invalid_argument if the problem is malformed or could overflow.
    void check() const;
    void check_cards(std::span<const Card> cards, std::size_t size) const;

    int line_of(Value value) const;
    bool qualifies(int table, std::span<const Card> dealer_hole, Value value) const;
    bool decides(int street, const Node& node) const {
        return street == point_street || node.options.size() > 1;
    }
    bool has_decision(int street) const;
    bool needs_a_hand(int street) const {
        return std::ranges::any_of(nodes[street], &Node::needs_a_hand);
    }

    int dealer_cards() const { return dh::dealer_cards(dealer); }
    bool shows() const { return dealer_seen > 0; }
    bool sees(int street) const { return board_seen >> street & 1; }
    int seen_count() const { return dealer_seen + std::popcount(board_seen); }
    int hidden_cards() const { return dealer_cards() - dealer_seen; }

    // Fills `seen` with those of a deal's cards that are seen. Both lists are in the order dealt.
    void list_seen(const Card* dealer, const Card* board, std::vector<Card>& seen) const {
        seen.assign(dealer, dealer + dealer_seen);
        for (int street = kFlop; street < kStreets; ++street)
            if (sees(street)) seen.push_back(board[first_place_of(street)]);
    }

    // How many board cards have come by a street that were not seen from the start.
    int unseen_board_cards(int street) const {
        const unsigned seen_by_then = board_seen & ((2u << street) - 1);
        return board_size(street) - std::popcount(seen_by_then);
    }

    // The orders in which the dealer's hidden cards are counted.
    int dealing_orders() const {
        if (!has_fixed_point(dealer) || hidden_cards() < 2) return 1;
        return hidden_cards() == 2 ? 2 : solve::dealing_orders(dealer);
    }

    // The ways that a deal can go on from a street. The turn and river count in both orders. Every
    // value in the solver is a sum over these, never a mean, so that it stays a whole number.
    Count continuations(int street) const;
};

// Whether any two of some ranks are among the pairs.
inline bool any_two(const RankPairs& pairs, std::span<const int> ranks) {
    for (std::size_t i = 0; i < ranks.size(); ++i)
        for (std::size_t j = 0; j < i; ++j)
            if (pairs[ranks[i]] >> ranks[j] & 1) return true;
    return false;
}

// The option taken on each street, up to a fold.
using Path = std::array<std::uint8_t, kStreets>;

}  // namespace dh::solve
