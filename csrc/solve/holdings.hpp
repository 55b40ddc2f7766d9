// The player's holdings up to suits, grouped so that each group can be solved on its own.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "solve/tally.hpp"

namespace dh::solve {

// Sets of cards are masks, with bit n for card n.
inline constexpr std::uint64_t kClubs = 0x1111111111111;

inline std::uint64_t mask_of(std::span<const Card> cards) {
    std::uint64_t mask = 0;
    for (const Card card : cards) mask |= std::uint64_t{1} << card;
    return mask;
}

// A holding's cards in the order that breaks ties between points, and the renaming of suits that
// numbers them by first appearance in that order.
struct Arranged {
    std::array<Card, 3> cards{};
    std::array<std::uint8_t, kSuits> new_suit{};
    std::uint8_t suits_used = 0;
    std::uint16_t holding = 0;

    Card renamed(Card card) const { return make_card(rank_of(card), new_suit[suit_of(card)]); }
};

// A holding as one view sees it.
struct Aspect {
    View view;
    HoleKinds kinds;
    KindSet set;
};

// One starting hand: the holdings that differ only in the names of suits.
struct Holding {
    std::array<Card, 3> cards{};  // arranged and renamed
    std::uint64_t mask = 0;
    std::uint32_t count = 0;
    int suits_used = 0;
    int family = 0;
    std::array<int, kSuits> aspect{};  // in its family, as seen from each suit
};

inline constexpr std::size_t kMaxAspects = 9;  // ranks only, and each card in the suit or not

// The starting hands with the same ranks. They share their aspects, the ranks-only one first.
struct Family {
    std::vector<int> holdings;
    std::vector<Aspect> aspects;
    unsigned highest = 0;  // the points of the top rank, as bits
};

class Holdings {
  public:
    Holdings(const Deck& deck, int hole_cards);

    const Arranged& find(std::span<const Card> hole) const { return real_[colex(mask_of(hole))]; }

    std::vector<Holding> all;
    std::vector<Family> families;

  private:
    std::vector<Arranged> real_;
};

// Calls visit(cards) for each set of `size` cards, up to five, of the deck.
template <class Visit>
void each_combination(const Deck& deck, int size, const Visit& visit) {
    const std::vector<Card> cards = deck.cards();
    std::array<Card, 5> chosen{};
    const auto extend = [&](const auto& self, int have, std::size_t from) -> void {
        if (have == size) return visit(std::span<const Card>(chosen.data(), size));
        for (std::size_t i = from; i < cards.size(); ++i) {
            chosen[have] = cards[i];
            self(self, have + 1, i + 1);
        }
    };
    extend(extend, 0, 0);
}

}  // namespace dh::solve
