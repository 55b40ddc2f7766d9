// Which of a strategy's conditions hold, in any deal. solve/conditions.hpp says what each asks.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "solve/conditions.hpp"

namespace dh::general {

using solve::Condition;

// What the ranks of a hand, or one of its suits, were lately found to meet. Many hands share those.
class RecentFacts {
  public:
    using Key = std::array<std::uint64_t, 2>;  // never all zero

    explicit RecentFacts(std::size_t room) : entries_(std::bit_ceil(room)) {}

    template <class Find>
    std::uint64_t of(const Key& key, const Find& find) {
        const std::uint64_t hash = (key[0] * kSpread + key[1]) * kSpread;
        Entry& entry = entries_[hash >> 40 & (entries_.size() - 1)];
        if (entry.key[0] != key[0] || entry.key[1] != key[1]) entry = {key, find()};
        return entry.facts;
    }

  private:
    static constexpr std::uint64_t kSpread = 0x9e3779b97f4a7c15;
    struct Entry {
        Key key;
        std::uint64_t facts;
    };
    std::vector<Entry> entries_;
};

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
                     std::span<const Card> shown, int point, RecentFacts* recent = nullptr) const;

  private:
    struct Asked {
        std::uint64_t bit;
        const Condition* condition;
    };
    struct Table;

    // Of the cards that play together. A V's point comes first.
    std::uint64_t of_holding(std::span<const Card> held, const Table& table) const;
    std::uint64_t of_parts(std::span<const Card> held, const Table& table) const;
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
