// Which of a strategy's conditions hold, in any deal. solve/conditions.hpp says what each asks.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solve/conditions.hpp"

namespace dh::general {

using solve::Condition;

// Answers some of a list of conditions, chosen by the bits of `asked`. The others' bits stay 0.
class Conditions {
  public:
    static constexpr std::uint64_t kFullDeck = (std::uint64_t{1} << kCards) - 1;

    // `hand_size` cards make a hand. Unless `all_play`, a hand has two of the hole cards. `deck`
    // has a bit for each card, and `all` must outlive this. Throws std::invalid_argument.
    Conditions(std::span<const Condition> all, std::uint64_t asked, int hand_size, bool all_play,
               std::uint64_t deck = kFullDeck);

    // Bit n tells whether condition n holds. `shown` begins with the dealer's face-up card, if
    // there is one. `point` is a place in `hole`, or -1 if none is set.
    std::uint64_t of(std::span<const Card> hole, std::span<const Card> board,
                     std::span<const Card> shown, int point) const;

  private:
    struct Asked {
        std::uint64_t bit;
        const Condition* condition;
    };
    struct Table;

    // Of the cards that play together. A V's point comes first.
    std::uint64_t of_holding(std::span<const Card> held, const Table& table) const;
    bool cards_meet(const Condition& condition, std::span<const Card> held,
                    const Table& table) const;
    int dealer_outs(Value hand, const Table& table) const;

    // What is decided by ranks or by one suit, and what needs the cards themselves.
    std::vector<Asked> by_parts_, by_cards_;
    int hand_size_;
    bool all_play_;
    std::uint64_t deck_;
};

// The facts of many hands of `size` cards: the hole cards, a face-up card if one is shown, and the
// board. Throws std::invalid_argument if a hand does not fit.
std::vector<solve::ConditionBitsByPoint> facts_of(std::span<const Condition> conditions,
                                                  std::span<const Card> cards, std::size_t size,
                                                  std::size_t hole_cards, bool shown, int hand_size,
                                                  bool all_play);

}  // namespace dh::general
