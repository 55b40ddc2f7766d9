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

#include "solve/lanes.hpp"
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
    KindSet operator+(const KindSet& other) const {
        return {plain + other.plain, static_cast<RankSet>(suited | other.suited)};
    }
    int count(int kind) const {
        return kind < kRanks ? plain >> 4 * kind & 15 : suited >> (kind - kRanks) & 1;
    }
};

// What some plain cards become with one more. A choice that the deck does not allow is given as 0.
struct Children {
    std::array<RowNumber, kRanks> by_rank{};
    std::array<RowNumber, 4> by_own{};  // with another of each card that they have
};

// The children of some plain cards in which the new card is the lowest. They lie side by side, and
// so do their parents without any one of the older cards.
struct ChildRun {
    // That card can come in `left` ways, less those the player holds. A repeated rank gives one
    // edge; the spare ones have rank kRanks and no ways.
    struct Edge {
        std::uint16_t first_parent = 0;
        std::uint8_t rank = kRanks, left = 0;
    };
    std::uint16_t first = 0;
    std::uint8_t size = 0, lowest_older = kRanks;
    std::array<Edge, 4> edges{};
};

// Every choice of some number of plain cards.
struct Plains {
    std::vector<std::uint64_t> counts;
    std::vector<std::uint16_t> index;  // by plain_number

    // For each choice of one card fewer:
    std::vector<Children> children;
    std::vector<ChildRun> runs;
};

// The boards with the same suited cards: one for each choice of plain cards, in the order of
// Plains.
struct Group {
    RankSet suited;
    std::uint16_t first, size;
    std::uint8_t suited_cards, plain_cards;

    // The first board of the groups with one card fewer:
    std::array<std::uint16_t, 5> less_suited;  // without each suited card
    std::uint16_t less_plain;

    // And of those with two cards fewer:
    std::array<std::uint16_t, 10> less_two_suited;
    std::array<std::uint16_t, 4> less_one_of_each;
    std::uint16_t less_two_plain;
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

// Every board of one size in one view. The suited view has those that can reach three suited.
class KindBoards {
  public:
    KindBoards() = default;
    // `fewer` has the boards of one card and of two cards fewer, or null.
    using Smaller = std::array<const KindBoards*, 2>;
    KindBoards(const Deck& deck, View view, int cards, const Smaller& fewer);

    std::size_t size() const { return sets.size(); }
    std::uint16_t index(const KindSet& set) const {
        const Plains& plain = plains[cards_ - std::popcount(set.suited)];
        return static_cast<std::uint16_t>(first_[set.suited] +
                                          plain.index[plain_number(set.plain)]);
    }

    std::vector<Plains> plains;  // by the number of cards
    std::vector<Group> groups;
    // A group's last board is repeated where that starts the next on an even row, as vectors like.
    std::vector<KindSet> sets;
    std::vector<RowNumber> unsuited;  // the same board in the ranks-only view

  private:
    void add_group(RankSet suited, const Smaller& fewer);

    int cards_ = 0;
    std::vector<std::uint16_t> first_;  // by the suited cards
};

class KindSpace {
  public:
    explicit KindSpace(const Deck& deck);

    // Boards of two to five cards. Cards that were seen from the start are no part of them.
    const KindBoards& of(int cards, View view) const { return boards_[cards - 2][view]; }

  private:
    std::array<std::array<KindBoards, kViews>, 4> boards_;
};

// How many sets of real cards a board stands for, once some cards are gone.
std::uint32_t real_boards(const Deck& deck, View view, const KindSet& board, const KindSet& gone);

// Sets of cards are masks, with bit n for card n.
inline constexpr std::uint64_t kClubs = 0x1111111111111;

inline std::uint64_t mask_of(std::span<const Card> cards) {
    std::uint64_t mask = 0;
    for (const Card card : cards) mask |= std::uint64_t{1} << card;
    return mask;
}

// Calls visit(cards) for each set of `size` cards, up to five, of the deck.
template <class Visit>
void each_combination(const Deck& deck, int size, const Visit& visit) {
    const std::vector<Card> cards = deck.cards();
    std::array<Card, kBoardCards> chosen{};
    const auto extend = [&](const auto& self, int have, std::size_t from) -> void {
        if (have == size) return visit(std::span<const Card>(chosen.data(), size));
        for (std::size_t i = from; i < cards.size(); ++i) {
            chosen[have] = cards[i];
            self(self, have + 1, i + 1);
        }
    };
    extend(extend, 0, 0);
}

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
