// What the solver is asked. It knows cards and counting; the payoffs arrive as whole numbers.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "eval/cards.hpp"

namespace dh::solve {

// Raise this when a solution's meaning changes, so that cached ones are not read.
inline constexpr int kSolverVersion = 1;

using Count = std::uint64_t;
using Pay = std::int64_t;

enum Street : int { kPreflop, kFlop, kTurn, kRiver, kStreets };

enum class DealerRule { kBestTwo, kFirstPoint, kHighPoint, kTwoCards };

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
};

// One thing that a player may do: go on to a node of the next street (after the river, to a
// payoff table), or fold.
struct Option {
    int next = -1;
    Pay fold_pay = 0;

    bool folds() const { return next < 0; }
};

inline constexpr int kMaxOptions = 8;

// A decision. Of equal options the first is taken. A street without a decision has one option.
struct Node {
    std::vector<Option> options;
    bool highest_point = false;  // on the point's street: only a card of the top rank may be it
};

struct Problem {
    Deck deck;
    int hole_cards = 3;
    int point_street = kFlop;  // kStreets with two cards; never kTurn
    DealerRule dealer = DealerRule::kBestTwo;
    Value qualifier = 1;
    std::vector<Value> lines;  // the lowest value of each hand line, rising from 1

    // Pre-flop node 0 is the game. Any others are restricted ways to play it, which are only
    // valued; they cost little where they share later nodes.
    std::array<std::vector<Node>, kStreets> nodes;
    std::vector<ByShowdown<Pay>> payoffs;

    // Throws std::invalid_argument if the problem is malformed or could overflow.
    void check() const;
    void check_cards(std::span<const Card> cards, std::size_t size) const;

    int line_of(Value value) const;
    int dealer_cards() const { return dealer == DealerRule::kTwoCards ? 2 : 3; }
    bool decides(int street, const Node& node) const {
        return street == point_street || node.options.size() > 1;
    }
    bool has_turn_decision() const;

    // The ways that a deal can go on from a street. The turn and river count in both orders.
    Count continuations(int street) const;
};

// How many times each set of dealer's cards counts: once for each order, if order can matter.
constexpr int dealing_orders(DealerRule rule) {
    return rule == DealerRule::kFirstPoint || rule == DealerRule::kHighPoint ? 6 : 1;
}

// The option taken on each street, up to a fold.
using Path = std::array<std::uint8_t, kStreets>;

}  // namespace dh::solve
