// Cards up to what matters on one board.
//
// At most two hole cards play, so only a suit with three cards on the board can make a flush.
// Seen from that suit, a card is its rank and whether it is in the suit. Without such a suit it
// is just its rank. These are the two views, and a card's kind is what a view sees of it.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "solve/problem.hpp"

namespace dh::solve {

// 0 to 12 are plain ranks; 13 to 25 are the ranks of the suit in view.
using Kind = std::uint8_t;
inline constexpr int kKinds = 2 * kRanks;
inline constexpr int kNoSuit = -1;

constexpr Kind kind_of(Card card, int suit_in_view) {
    return static_cast<Kind>(rank_of(card) + (suit_of(card) == suit_in_view ? kRanks : 0));
}
constexpr int kind_rank(int kind) { return kind < kRanks ? kind : kind - kRanks; }

enum View : int { kRanksOnly, kSuited, kViews };

constexpr View view_from(int suit) { return suit == kNoSuit ? kRanksOnly : kSuited; }

// How many cards of a kind the deck has.
inline int supply(const Deck& deck, View view, int kind) {
    if (!deck.has_rank(kind_rank(kind))) return 0;
    return kind < kRanks ? deck.suits - (view == kSuited) : view == kSuited;
}

// choose(n, k) for numbering sets of cards or kinds.
inline constexpr auto kChoose = [] {
    std::array<std::array<std::uint32_t, 6>, kCards + 1> table{};
    for (int n = 0; n <= kCards; ++n)
        for (int k = 0; k < 6; ++k) table[n][k] = static_cast<std::uint32_t>(choose(n, k));
    return table;
}();

// A few kinds, with repeats.
struct KindSet {
    std::uint64_t plain = 0;  // four bits of count for each rank
    RankSet suited = 0;

    static KindSet of(std::span<const Card> cards, int suit_in_view) {
        KindSet set;
        for (const Card card : cards) set.add(kind_of(card, suit_in_view));
        return set;
    }
    void add(int kind, int copies = 1) {
        if (kind < kRanks) {
            plain += static_cast<std::uint64_t>(copies) << 4 * kind;
        } else {
            suited = static_cast<RankSet>(suited + copies * (1 << (kind - kRanks)));
        }
    }
    int count(int kind) const {
        return kind < kRanks ? plain >> 4 * kind & 15 : suited >> (kind - kRanks) & 1;
    }
};

// What a holding leaves of the deck, in a form that tests a board in a few instructions.
class Room {
  public:
    Room(const Deck& deck, View view, const KindSet& held)
        : plain_(held.plain + kEachRank * (7 - deck.suits + (view == kSuited))),
          suited_(held.suited) {}

    // A count above the supply carries into the top bit of its four.
    bool fits(const KindSet& board) const {
        return !(((plain_ + board.plain) & kEachRank * 8) | (suited_ & board.suited));
    }

  private:
    static constexpr std::uint64_t kEachRank = 0x1111111111111;
    std::uint64_t plain_, suited_;
};

// Plain cards less one card of `rank`. That card can come in `left` ways, less those the player
// holds. A repeated rank gives one edge; the spare ones have rank kRanks and no ways.
struct Edge {
    std::uint16_t parent = 0;
    std::uint8_t rank = kRanks;
    std::uint8_t left = 0;
};

// Every choice of some number of plain cards.
struct Plains {
    std::vector<std::uint64_t> counts;
    std::vector<std::array<Edge, 5>> edges;
    std::vector<std::uint16_t> index;  // by plain_number
};

// The boards with the same suited cards: one for each choice of plain cards, in the order of
// Plains.
struct Group {
    RankSet suited;
    std::uint16_t first, size;

    // The first board of the groups on the street before:
    std::array<std::uint16_t, 5> less_suited;  // without each suited card
    std::uint16_t less_plain;
};

// The place of some plain cards among all choices of as many.
inline std::size_t plain_number(std::uint64_t counts) {
    std::size_t place = 0;
    for (int seen = 0; counts; ++seen) {
        const int rank = std::countr_zero(counts) / 4;
        place += kChoose[rank + seen][seen + 1];
        counts -= std::uint64_t{1} << 4 * rank;
    }
    return place;
}

// Every board of one street in one view. The suited view has those that can reach three suited.
class KindBoards {
  public:
    KindBoards() = default;
    KindBoards(const Deck& deck, View view, int cards, const KindBoards* before);

    std::size_t size() const { return sets.size(); }
    std::uint16_t index(const KindSet& set) const {
        const Plains& plain = plains[cards_ - std::popcount(set.suited)];
        return static_cast<std::uint16_t>(first_[set.suited] +
                                          plain.index[plain_number(set.plain)]);
    }

    std::vector<Plains> plains;  // by the number of cards
    std::vector<Group> groups;
    std::vector<KindSet> sets;
    std::vector<std::uint16_t> unsuited;  // the same board in the ranks-only view

    // The real boards that each stands for, if no more cards come: a board with three of a suit
    // counts in the suited view, and any other in the ranks-only view.
    std::vector<std::uint32_t> real;

  private:
    void add_group(const Deck& deck, View view, RankSet suited, const KindBoards* before);

    int cards_ = 0;
    std::vector<std::uint16_t> first_;  // by the suited cards
};

class KindSpace {
  public:
    explicit KindSpace(const Deck& deck);

    const KindBoards& at(int street, View view) const { return boards_[street - kFlop][view]; }

  private:
    std::array<std::array<KindBoards, kViews>, 3> boards_;
};

// The suit with three or more cards on a board of up to five, or kNoSuit.
inline int flush_suit(std::span<const Card> board) {
    unsigned counts = 0x5555;
    for (const Card card : board) counts += 1u << 4 * suit_of(card);
    return counts & 0x8888 ? std::countr_zero(counts & 0x8888) / 4 : kNoSuit;
}

// The place of a set of bits among all sets of its size.
inline std::uint32_t colex(std::uint64_t bits) {
    std::uint32_t place = 0;
    for (int k = 1; bits; bits &= bits - 1) place += kChoose[std::countr_zero(bits)][k++];
    return place;
}

}  // namespace dh::solve
