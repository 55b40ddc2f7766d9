// The values that two cards can make on one board, about a hundred, numbered in order: its levels.
//
// A pair's value is the better of what its ranks make and what its suited cards do. Many boards
// have the same ranks, and neighbours have the same suited cards, so each part is worked out only
// once.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "solve/kinds.hpp"

namespace dh::solve {

// A grade is 2 * the hand line + whether the hand would itself qualify.
inline constexpr int kGrades = 2 * kMaxLines;

inline constexpr int kMaxLevels = 160;  // 91 pairs of ranks and 45 flushes, with padding

template <int Rows, int Columns>
using ByteTable = std::array<std::array<std::uint8_t, Columns>, Rows>;

class Levels {
  public:
    // Above all levels. It is that of a suited card with itself, and of any card with kNoKind.
    static constexpr std::uint8_t kNever = 255;
    static constexpr Kind kNoKind = 31;

    explicit Levels(const Problem& problem);

    // A whole board. Level 0 is no hand's, and there may be others that no two cards left can make.
    void set(const KindSet& board);

    int size() const { return size_; }
    int unqualified() const { return unqualified_; }
    // The levels of a kind with each other kind.
    const std::uint8_t* with(int kind) const { return of_kinds_[kind].data(); }
    std::uint8_t grade(int level) const { return grades_[level]; }

  private:
    static constexpr int kMostInPart = 96;

    // The values of one part, numbered from 1. Flushes lie between the low and high values of
    // ranks, and straight flushes, which are their high ones, above all.
    struct Part {
        // By two ranks. For a flush, one rank twice is that card alone, and column kRanks no card.
        ByteTable<kRanks, 16> numbers{};
        std::array<std::uint8_t, kMostInPart> grades{};
        std::uint8_t size = 0, low = 0, unqualified = 0;
    };

    template <class ValueOf>
    Part number(const ValueOf& value_of, int last_column) const;
    const Part& part_of_ranks(const KindSet& board);
    const Part& part_of_suit(RankSet suited);

    std::vector<std::uint8_t> grade_of_value_;
    std::vector<std::uint16_t> known_ranks_;  // by five_card_slot: one more than the place below
    std::vector<Part> of_ranks_;
    RankSet suited_ = 0;
    Part of_suit_;

    int size_ = 0, unqualified_ = 0;
    alignas(64) ByteTable<kKinds, kNoKind + 1> of_kinds_{};
    std::array<std::uint8_t, kMaxLevels> grades_{};
};

}  // namespace dh::solve
