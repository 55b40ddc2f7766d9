// Cards and boards, reduced to what matters for one showdown.
//
// At most two hole cards play, so only a suit with three cards on the board can make a flush. Seen
// from that suit, a card is its rank and whether it is suited (in that suit) or offsuit. Without
// such a suit every card is offsuit, and only ranks matter. These are the two views, and a card's
// kind is what a view sees of it.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "solve/lanes.hpp"
#include "solve/problem.hpp"

namespace dh::solve {

// 0 to 12 are the offsuit ranks; 13 to 25 are the ranks of the suit in view.
using CardKind = std::uint8_t;
inline constexpr int kKinds = 2 * kRanks;
inline constexpr int kNoSuit = -1;

constexpr CardKind kind_of(Card card, int suit_in_view) {
    return static_cast<CardKind>(rank_of(card) + (suit_of(card) == suit_in_view ? kRanks : 0));
}
constexpr int kind_rank(int kind) { return kind < kRanks ? kind : kind - kRanks; }

enum SuitView : int { kRanksOnly, kFlushSuit, kViews };

constexpr SuitView view_from(int suit) { return suit == kNoSuit ? kRanksOnly : kFlushSuit; }

// How many cards of a kind the deck has.
inline int supply(const Deck& deck, SuitView view, int kind) {
    if (!deck.has_rank(kind_rank(kind))) return 0;
    if (kind >= kRanks) return view == kFlushSuit ? 1 : 0;
    return view == kFlushSuit ? deck.suits - 1 : deck.suits;
}

// choose(n, k) for numbering sets of cards or kinds.
inline constexpr auto kChoose = [] {
    std::array<std::array<std::uint32_t, 6>, kCards + 1> table{};
    for (int n = 0; n <= kCards; ++n)
        for (int k = 0; k < 6; ++k) table[n][k] = static_cast<std::uint32_t>(choose(n, k));
    return table;
}();

// A few cards, as how many there are of each kind.
struct KindCounts {
    std::uint64_t offsuit = 0;  // bits 4r to 4r + 3: the number of offsuit cards of rank r
    RankSet suited = 0;         // bit r: the suited card of rank r

    static KindCounts of(std::span<const Card> cards, int suit_in_view) {
        KindCounts set;
        for (const Card card : cards) set.add(kind_of(card, suit_in_view));
        return set;
    }
    void add(int kind, int copies = 1) {
        if (kind < kRanks) {
            offsuit += static_cast<std::uint64_t>(copies) << 4 * kind;
        } else {
            suited = static_cast<RankSet>(suited + copies * (1 << (kind - kRanks)));
        }
    }
    KindCounts operator+(const KindCounts& other) const {
        return {offsuit + other.offsuit, static_cast<RankSet>(suited | other.suited)};
    }
    int count(int kind) const {
        return kind < kRanks ? offsuit >> 4 * kind & 15 : suited >> (kind - kRanks) & 1;
    }
};

// For one set of offsuit cards, the numbers of the sets that are made by adding a card. A set that
// the deck cannot deal is given as 0.
struct OneCardMore {
    std::array<RowNumber, kRanks> by_rank{};  // by the rank that is added
    std::array<RowNumber, 4> by_own{};  // the same, for the rank of each card already in the set
};

// For one set of offsuit cards, the sets that are made by adding a card no higher than its lowest.
// They have neighbouring numbers, and so do the sets that are left when any one of the older cards
// is taken out again. So a whole run is worked on as one vector.
struct LowerCardRun {
    // Taking out an older card of `rank` leaves the run that begins at `first_parent`. That card
    // can come in `left` ways, less those the player holds. A repeated rank gives one edge; the
    // spare edges have rank kRanks and no ways.
    struct Edge {
        std::uint16_t first_parent = 0;
        std::uint8_t rank = kRanks, left = 0;
    };
    std::uint16_t first = 0;
    std::uint8_t size = 0, lowest_older = kRanks;
    std::array<Edge, 4> edges{};
};

// Every set of one number of offsuit cards.
struct OffsuitSets {
    std::vector<std::uint64_t> counts;  // each set, laid out as KindCounts::offsuit
    std::vector<std::uint16_t> index;   // the place in `counts`, by offsuit_number

    // For each set of one card fewer:
    std::vector<OneCardMore> one_more_card;
    std::vector<LowerCardRun> runs;
};

// The boards of a BoardList that have the same suited cards: one for each set of offsuit cards, in
// the order of OffsuitSets. Those of one group are neighbouring rows.
struct BoardGroup {
    RankSet suited;
    std::uint16_t first, size;
    std::uint8_t suited_cards, offsuit_cards;

    // In the list of boards with one card fewer, the first row of the group that is left:
    std::array<std::uint16_t, 5> less_suited;  // without each suited card
    std::uint16_t less_offsuit;                // without an offsuit card

    // And the same in the list with two cards fewer:
    std::array<std::uint16_t, 10> less_two_suited;
    std::array<std::uint16_t, 4> less_one_of_each;
    std::uint16_t less_two_offsuit;
};

// The place of a set of offsuit cards among all sets of that size.
inline std::size_t offsuit_number(std::uint64_t counts) {
    std::size_t place = 0;
    for (int seen = 0; counts; ++seen) {
        const int rank = std::countr_zero(counts) / 4;
        place += kChoose[rank + seen][seen + 1];
        counts -= std::uint64_t{1} << 4 * rank;
    }
    return place;
}

// Every board of one size in one view, each with a row number. The flush suit's view has only those
// that can still come to three suited cards.
class BoardList {
  public:
    BoardList() = default;
    // `fewer` has the boards of one card and of two cards fewer, or null.
    using Smaller = std::array<const BoardList*, 2>;
    BoardList(const Deck& deck, SuitView view, int cards, const Smaller& fewer);

    std::size_t size() const { return sets.size(); }
    std::uint16_t index(const KindCounts& set) const {
        const OffsuitSets& offsuit = offsuit_sets[cards_ - std::popcount(set.suited)];
        return static_cast<std::uint16_t>(first_[set.suited] +
                                          offsuit.index[offsuit_number(set.offsuit)]);
    }

    std::vector<OffsuitSets> offsuit_sets;  // by the number of cards
    std::vector<BoardGroup> groups;
    // The board of each row. A group's last board is repeated where that lets the next group start
    // on an even row, which suits vectors.
    std::vector<KindCounts> sets;
    std::vector<RowNumber> ranks_only_row;  // the same board in the ranks-only view

  private:
    void add_group(RankSet suited, const Smaller& fewer);

    int cards_ = 0;
    std::vector<std::uint16_t> first_;  // by the suited cards
};

// The lists of boards of every size, in both views.
class BoardLists {
  public:
    explicit BoardLists(const Deck& deck);

    // Boards of two to five cards. Cards that were seen from the start are no part of them.
    const BoardList& of(int cards, SuitView view) const { return boards_[cards - 2][view]; }

  private:
    std::array<std::array<BoardList, kViews>, 4> boards_;
};

// How many sets of real cards a board stands for, once some cards are gone.
std::uint32_t real_boards(const Deck& deck, SuitView view, const KindCounts& board,
                          const KindCounts& gone);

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
    assert(board.size() <= kBoardCards);
    // Four bits for each suit, starting at 5, so that the third card sets the top bit.
    unsigned counts = 0x5555;
    for (const Card card : board) counts += 1u << 4 * suit_of(card);
    const unsigned reached_three = counts & 0x8888;
    return reached_three ? std::countr_zero(reached_three) / 4 : kNoSuit;
}

// The place of a set of bits among all sets of its size.
inline std::uint32_t colex(std::uint64_t bits) {
    std::uint32_t place = 0;
    for (int k = 1; bits; bits &= bits - 1) place += kChoose[std::countr_zero(bits)][k++];
    return place;
}

}  // namespace dh::solve
