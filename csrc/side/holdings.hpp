// Holdings as kinds of card: a rank, and whether it is of the one suit in view. The solver's
// card_kinds.hpp explains the views.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "eval/hand.hpp"
#include "solve/card_kinds.hpp"

namespace dh::side {

using solve::kFlushSuit;
using solve::kKinds;
using solve::kNoSuit;
using solve::kRanksOnly;
using solve::SuitView;

// How many cards of each kind are still to be dealt.
using Left = std::array<int, kKinds>;

inline Left whole_deck(const solve::Deck& deck, SuitView view) {
    Left left;
    for (int kind = 0; kind < kKinds; ++kind) left[kind] = solve::supply(deck, view, kind);
    return left;
}

// Numbers that go with a kind, looked up because the loops over holdings are hot: its rank, its bit
// in a RankSet if it is suited, and its parts of pair_index and Holding::index.
struct KindFacts {
    int rank, suited, pairs_before, triples_before;
};
inline constexpr auto kFacts = [] {
    std::array<KindFacts, kKinds> facts{};
    for (int kind = 0, pairs = 0, triples = 0; kind < kKinds; ++kind) {
        facts[kind] = {kind % kRanks, 1 << kind >> kRanks, pairs - kind, triples - pairs};
        pairs += kKinds - kind;
        triples += (kKinds - kind) * (kKinds - kind + 1) / 2;
    }
    return facts;
}();

constexpr int kind_rank(int kind) { return kFacts[kind].rank; }

// The place of two kinds, the lower first, among all such.
constexpr int pair_index(int a, int b) { return kFacts[a].pairs_before + b; }

// A card for `evaluate_ranks`, which does not look at suits.
inline Hand any_card(int kind) { return Hand::of(make_card(kind_rank(kind), 0)); }

// Three kinds, in rising order. Two cards repeat the second.
struct Holding {
    int a, b, c;

    static constexpr Holding sorted(int a, int b, int c) {
        const int low = std::min({a, b, c}), high = std::max({a, b, c});
        return {low, a + b + c - low - high, high};
    }
    static Holding of(std::span<const Card> cards, int suit_in_view) {
        const int a = solve::kind_of(cards[0], suit_in_view),
                  b = solve::kind_of(cards[1], suit_in_view);
        return sorted(a, b,
                      cards.size() == 3 ? solve::kind_of(cards[2], suit_in_view) : std::max(a, b));
    }
    constexpr int index() const { return kFacts[a].triples_before + pair_index(b, c); }
    constexpr Holding ranks() const { return sorted(kind_rank(a), kind_rank(b), kind_rank(c)); }
    constexpr int ranks_index() const {  // in any order
        return (kind_rank(a) * kRanks + kind_rank(b)) * kRanks + kind_rank(c);
    }
    constexpr RankSet suited() const {
        return static_cast<RankSet>(kFacts[a].suited | kFacts[b].suited | kFacts[c].suited);
    }
};

inline constexpr int kHoldings = kKinds * (kKinds + 1) * (kKinds + 2) / 6;

template <class T>
using ByRanks = std::array<T, kRanks * kRanks * kRanks>;

// Sets the entry of a holding's ranks, whichever order they are looked up in.
template <class T>
void set_in_any_order(ByRanks<T>& table, Holding held, int cards, T value) {
    const auto [a, b, c] = held;
    if (cards == 2) {
        table[held.ranks_index()] = table[Holding{b, a, a}.ranks_index()] = value;
        return;
    }
    for (const Holding order : {held, {a, c, b}, {b, a, c}, {b, c, a}, {c, a, b}, {c, b, a}})
        table[order.ranks_index()] = value;
}

// Calls visit(holding, ways) for each holding of two or three cards that can still be dealt, with
// the ways to draw its kinds in their order.
template <class Visit>
void each_holding(const Left& left, int cards, Visit visit) {
    for (int a = 0; a < kKinds; ++a)
        for (int b = a; left[a] > 0 && b < kKinds; ++b) {
            const int seconds = left[b] - (a == b), ways = left[a] * seconds;
            if (seconds <= 0) continue;
            if (cards == 2) {
                visit(Holding{a, b, b}, ways);
                continue;
            }
            if (seconds > 1) visit(Holding{a, b, b}, ways * (seconds - 1));
            for (int c = b + 1; c < kKinds; ++c)
                if (left[c] > 0) visit(Holding{a, b, c}, ways * left[c]);
        }
}

// What every two kinds make with three to five board cards.
struct Pairs {
    // As if flushes did not exist.
    void value_ranks(Hand board, const Left& left) {
        each_holding(left, 2, [&](Holding two, int) {
            set(two, evaluate_ranks(board + any_card(two.a) + any_card(two.b)));
        });
    }

    void add_flushes(const Pairs& ranks, RankSet board, const Left& left) {
        each_holding(left, 2, [&](Holding two, int) {
            set(two, std::max(ranks.of[kind_rank(two.a)][kind_rank(two.b)],
                              evaluate_flush(board | two.suited())));
        });
    }

    void set(Holding two, Value value) { of[two.a][two.b] = of[two.b][two.a] = value; }

    Value best(Holding h) const { return std::max({of[h.a][h.b], of[h.a][h.c], of[h.b][h.c]}); }
    Value middle(Holding h) const {
        const Value ab = of[h.a][h.b], ac = of[h.a][h.c], bc = of[h.b][h.c];
        return std::max(std::min(ab, ac), std::min(std::max(ab, ac), bc));
    }

    // The one point that cannot play the best hand, and plays the middle one: 0 for `a`.
    int weak_point(Holding h) const {
        const Value top = best(h);
        return of[h.b][h.c] == top ? 0 : of[h.a][h.c] == top ? 1 : 2;
    }

    std::array<std::array<Value, kKinds>, kKinds> of{};
};

}  // namespace dh::side
