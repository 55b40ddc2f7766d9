// The player's holdings up to suits, grouped so that each group can be solved on its own.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "solve/tally.hpp"

namespace dh::solve {

// The cards that are seen from the start, with their suits numbered by first appearance.
using Glimpse = std::vector<Card>;

// One with no cards; or 13 with one card, and 325 with two.
std::vector<Glimpse> all_glimpses(const Problem& problem);
Glimpse glimpse_of(std::span<const Card> seen);

// A glimpse as one view sees it. Scene 0 is the ranks-only one.
struct Scene {
    View view = kRanksOnly;
    KindSet seen, board;  // all the seen cards, and those of the board
    int shown = kNotShown;
    int most_plain = kBoardCards;  // unseen offsuit board cards; with more, there is no flush
    int suits = 1;                 // the real ones from which it looks like this
};

// A holding's cards in the order that breaks ties between points, and the renaming of suits that
// numbers them by first appearance: among the seen cards, and then in that order.
struct Arranged {
    std::array<Card, 3> cards{};
    std::array<std::uint8_t, kSuits> new_suit{};
    std::uint8_t suits_used = 0;
    std::uint16_t holding = 0;

    Card renamed(Card card) const { return make_card(rank_of(card), new_suit[suit_of(card)]); }
};

// A holding as one view sees it.
struct Aspect {
    int scene;
    View view;
    HoleKinds kinds;
    KindSet known;  // with the seen cards
    int most_plain;

    // Two cards of a pair may have just changed places. If nothing is decided on the river, this
    // aspect then needs no showdowns: it is an earlier one, with the lanes in another order.
    int mirrors = -1;
    std::array<std::uint8_t, 3> lane_there{0, 1, 2};  // or its own first lane of that kind

    bool meets(const Group& group) const {
        return !(group.suited & known.suited) & (group.plain_cards <= most_plain);
    }
};

// One starting hand: the holdings that differ only in the names of suits.
struct Holding {
    std::array<Card, 3> cards{};  // arranged and renamed
    std::uint64_t known = 0;      // those and the seen cards
    std::uint32_t count = 0;      // of real holdings, each with real seen cards
    int suits_used = 0;
    int family = 0;
    std::array<int, kSuits> aspect{};  // in its family, as seen from each suit

    PointFacts facts{};                            // of the hole cards alone
    std::array<std::uint8_t, kSuits> real_suit{};  // undoes the renaming, for one real holding
};

// The starting hands with the same ranks. They share their aspects, the ranks-only one first. A
// view does not see all suits, so a range that is asked about on the river divides a family.
struct Family {
    std::vector<int> holdings;
    std::vector<Aspect> aspects;
    std::size_t first_aspect = 0;  // in a numbering of all families' aspects
    unsigned highest = 0;          // the points of the top rank, as bits
};

// The conditions that a fixed strategy asks about on a street.
Facts asked_on(const Problem& problem, int street);

class Holdings {
  public:
    Holdings(const Problem& problem, const Glimpse& glimpse);

    // `seen` is the real cards of this glimpse.
    const Arranged& find(std::span<const Card> hole, std::span<const Card> seen) const {
        return real_[suits_code(seen)][colex(mask_of(hole))];
    }
    std::size_t aspects() const {
        return families.back().first_aspect + families.back().aspects.size();
    }

    std::vector<Scene> scenes;
    std::vector<Holding> all;
    std::vector<Family> families;

  private:
    static std::size_t suits_code(std::span<const Card> seen) {
        std::size_t code = 0;
        for (const Card card : seen) code = code * kSuits + suit_of(card);
        return code;
    }
    int find_aspect(Family& family, std::span<const Card> hole, int suit) const;

    std::vector<std::vector<Arranged>> real_;
};

}  // namespace dh::solve
