// The player's holdings up to the names of suits, in families that can each be solved on their own.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "solve/dealer_tally.hpp"

namespace dh::solve {

// The cards that the player sees from the start, such as the dealer's face-up card, with their
// suits numbered by first appearance. Each choice of them is a case that is solved on its own.
using SeenCards = std::vector<Card>;

// There is one case if no card is seen, 13 with one card, 325 with two, and about 10,000 with
// three.
std::vector<SeenCards> all_seen_cases(const Problem& problem);
SeenCards with_suits_renumbered(std::span<const Card> seen);

// The seen cards as they look in one view. The first view is ranks-only; then comes one from each
// seen card's suit, and one from any other suit.
struct SeenCardsView {
    SuitView view = kRanksOnly;
    KindCounts seen, board;          // all the seen cards, and those of them that are board cards
    int shown = kNotShown;           // the kind of the dealer's first card, if it is seen
    int most_offsuit = kBoardCards;  // unseen offsuit board cards; with more, there is no flush
    int suits = 1;                   // how many real suits give this view
    std::vector<CardKind> dealer = {};  // the kinds of all the dealer's seen cards
};

// A holding's cards in the order that breaks ties between points, and the renaming of suits that
// numbers them by first appearance: among the seen cards, and then in that order.
struct SortedHole {
    std::array<Card, 3> cards{};
    std::array<std::uint8_t, kSuits> new_suit{};
    std::uint8_t suits_used = 0;
    std::uint16_t holding = 0;

    Card renamed(Card card) const { return make_card(rank_of(card), new_suit[suit_of(card)]); }
};

// A holding as it looks in one view: by ranks alone, or from one suit. From spades, Kh Qs 7d and Kc
// Qs 7c look the same, so they share one of these.
struct HoldingView {
    int seen_view;  // its place in Holdings::seen_views
    SuitView view;
    HoleKinds kinds;
    KindCounts known;  // the hole cards and the seen cards
    int most_offsuit;

    // This view may be an earlier one with the two cards of a pair changing places. If nothing is
    // decided on the river, it is then copied from that original, and needs no showdowns.
    int copy_of = -1;  // the original, or -1
    // For each point, the original's lane; in an original, its own first lane with that kind.
    std::array<std::uint8_t, 3> lane_in_original{0, 1, 2};

    // Whether a group's boards share no suited card with this, and can make a flush if need be.
    bool meets(const BoardGroup& group) const {
        return !(group.suited & known.suited) & (group.offsuit_cards <= most_offsuit);
    }
};

// One starting hand: the holdings that differ only in the names of suits.
struct Holding {
    std::array<Card, 3> cards{};  // sorted and renamed, as by SortedHole
    std::uint64_t known = 0;      // a bit for each of those and of the seen cards
    std::uint32_t count = 0;  // the real choices of hole cards and seen cards that it stands for
    int suits_used = 0;
    int family = 0;
    // [suit]: which of its family's views it has from there
    std::array<int, kSuits> holding_view{};

    ConditionBitsByPoint facts{};                  // of the hole cards alone
    std::array<std::uint8_t, kSuits> real_suit{};  // undoes the renaming, for one real holding
};

// The starting hands with the same ranks. They share their views, the ranks-only one first. A view
// does not see all suits, so a range that is asked about on the river divides a family.
struct RankFamily {
    std::vector<int> holdings;
    std::vector<HoldingView> holding_views;
    std::size_t first_view = 0;  // in a numbering of all families' holding views
    unsigned highest = 0;        // the points of the top rank, as bits
};

// The conditions that a fixed strategy asks about on a street.
ConditionBits asked_on(const Problem& problem, int street);

class Holdings {
  public:
    Holdings(const Problem& problem, const SeenCards& seen_cards);

    // Looks up real hole cards. `seen` is the real seen cards, which must be of this case.
    const SortedHole& find(std::span<const Card> hole, std::span<const Card> seen) const {
        return real_[suits_code(seen)][colex(mask_of(hole))];
    }
    std::size_t holding_views() const {
        return families.back().first_view + families.back().holding_views.size();
    }

    std::vector<SeenCardsView> seen_views;
    std::vector<Holding> all;
    std::vector<RankFamily> families;

  private:
    static std::size_t suits_code(std::span<const Card> seen) {
        std::size_t code = 0;
        for (const Card card : seen) code = code * kSuits + suit_of(card);
        return code;
    }
    int find_view(RankFamily& family, std::span<const Card> hole, int suit) const;

    std::vector<std::vector<SortedHole>> real_;  // [suits of the seen cards][hole cards]
};

}  // namespace dh::solve
