// The deals in which the player folds, for a bet that is then lost.
#pragma once

#include <span>
#include <vector>

#include "side/parts.hpp"

namespace dh::side {

// What the player knows at the last decision that can be a fold. A situation lists those cards in
// this order.
struct Knowledge {
    // Throws std::invalid_argument for more than kMostCards.
    Knowledge(int hole_cards, int dealer_cards, const std::vector<int>& board_cards);

    static constexpr int kMostCards = 6;

    std::vector<Part>
        parts;  // the hole cards, each card of the dealer's, and the board's by decision
    int cards = 0;
};

// One situation of each suit pattern, followed by any other cards up to `width`.
std::vector<Card> list_situations(const Knowledge& known, Deck deck, int width);

class Folds {
  public:
    // `situations` are those in which the player folds, whatever the names of their suits.
    Folds(Knowledge known, std::span<const Card> situations);

    const Knowledge& known() const { return known_; }
    bool has(const Dealt& dealt) const;

  private:
    std::uint64_t pattern(const Dealt& dealt) const;

    Knowledge known_;
    std::vector<std::uint64_t> patterns_;  // sorted
};

}  // namespace dh::side
