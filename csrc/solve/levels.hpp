// On one board, two cards can make only about a hundred different hand values. Numbered in rising
// order, those are the board's levels, and they fit a byte.
//
// Two cards make the better of what their ranks make and what their suited cards do. Many boards
// have the same ranks, and neighbouring boards have the same suited cards, so each of those two
// parts is worked out once and then merged.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "solve/card_kinds.hpp"

namespace dh::solve {

// All that a payoff asks about the player's hand is its pay class:
//
// bit 0     whether the hand reaches the dealer's qualifier
// bits 1-6  its line of the paytable
inline constexpr int kPayClasses = 2 * kMaxLines;

inline constexpr int kMaxLevels = 160;  // 91 pairs of ranks and 45 flushes, with padding

template <int Rows, int Columns>
using ByteTable = std::array<std::array<std::uint8_t, Columns>, Rows>;

class HandLevels {
  public:
    // Above all levels: that of a suited card with itself, and of any card with kNoKind.
    static constexpr std::uint8_t kNever = 255;
    static constexpr CardKind kNoKind = 31;

    explicit HandLevels(const Problem& problem);

    // Takes all five cards. No hand has level 0, and other levels may be out of reach too.
    void set(const KindCounts& board);

    int size() const { return size_; }
    int unqualified() const { return unqualified_; }  // how many levels are below the qualifier
    // The levels of a kind with each other kind.
    const std::uint8_t* with(int kind) const { return of_kinds_[kind].data(); }
    std::uint8_t pay_class(int level) const { return pay_classes_[level]; }

  private:
    static constexpr int kMostInPart = 96;

    // The values that come from ranks alone, or from the flush suit alone, numbered from 1. A
    // part's `low` values are those below a full house. In rising order, the merged levels are: the
    // low values of ranks, flushes, the high values of ranks, and straight flushes.
    struct Part {
        // By two ranks. For a flush, one rank twice is that card alone, and column kRanks no card.
        ByteTable<kRanks, 16> numbers{};
        std::array<std::uint8_t, kMostInPart> pay_classes{};
        std::uint8_t size = 0, low = 0, unqualified = 0;
    };

    template <class ValueOf>
    Part number(const ValueOf& value_of, int last_column) const;
    const Part& part_of_ranks(const KindCounts& board);
    const Part& part_of_suit(RankSet suited);

    std::vector<std::uint8_t> pay_class_of_value_;
    std::vector<std::uint16_t> known_ranks_;  // by five_card_slot: 1 + its place in of_ranks_, or 0
    std::vector<Part> of_ranks_;
    RankSet suited_ = 0;
    Part of_suit_;

    int size_ = 0, unqualified_ = 0;
    alignas(64) ByteTable<kKinds, kNoKind + 1> of_kinds_{};
    std::array<std::uint8_t, kMaxLevels> pay_classes_{};
};

}  // namespace dh::solve
