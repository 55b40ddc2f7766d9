// The cards that are still to be dealt, for sampling.
#pragma once

#include <algorithm>
#include <array>
#include <numeric>
#include <span>
#include <utility>

#include "eval/cards.hpp"
#include "eval/random.hpp"

namespace dh {

// Cards that leave go behind the others, so putting them back costs nothing.
class Deck {
  public:
    Deck() { std::iota(cards_.begin(), cards_.end(), Card{0}); }

    unsigned size() const { return size_; }
    std::span<const Card> cards() const { return {cards_.data(), size_}; }

    Card draw(Random& random) { return take(random.below(size_)); }

    // Each card must still be in the deck.
    void remove(std::span<const Card> cards) {
        for (const Card card : cards)
            take(static_cast<unsigned>(std::ranges::find(cards_, card) - cards_.begin()));
    }

    // Puts back every card that has left since the deck had this size.
    void restore(unsigned size) { size_ = size; }

  private:
    Card take(unsigned place) {
        std::swap(cards_[place], cards_[--size_]);
        return cards_[size_];
    }

    std::array<Card, kCards> cards_;
    unsigned size_ = kCards;
};

}  // namespace dh
