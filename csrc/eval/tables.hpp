// The look-up tables behind the value of one hand.
//
// Without a flush only the ranks matter. Each card adds a weight to two keys. The high key tells
// how many cards there are and which of them are nines to aces, and picks a row of values. The low
// key tells which are threes to eights, and picks a column. The cards left over are deuces.
#pragma once

#include <array>
#include <cstdint>

#include "eval/cards.hpp"

namespace dh {

// Each is the least that keeps all sums of up to seven weights, at most four alike, distinct.
inline constexpr std::array<unsigned, 6> kWeights{1, 5, 24, 112, 521, 2247};
inline constexpr unsigned kKeys = 4 * kWeights[5] + 3 * kWeights[4] + 1;
inline constexpr unsigned kLeastHighKey = 5 * kKeys;
inline constexpr int kFirstLowRank = 1, kFirstHighRank = 7;

constexpr std::uint64_t low_weight(int rank) {
    return rank >= kFirstLowRank && rank < kFirstHighRank ? kWeights[rank - kFirstLowRank] : 0;
}

constexpr std::uint64_t high_weight(int rank) {
    return kKeys + (rank >= kFirstHighRank ? kWeights[rank - kFirstHighRank] : 0);
}

struct Tables {
    std::array<Value, 1 << kRanks> flush;
    std::array<std::uint16_t, kKeys> column;
    std::array<std::uint16_t, 3 * kKeys> row;  // half of where it starts, so as to fit 16 bits
    std::array<Value, 76016> ranked;
};
static_assert(sizeof(Tables) <= 255 * 1024);

extern Tables tables;

void fill_tables();

// Fills the tables, once. Only code that may run before this header's variables are initialised,
// as a caller of the C interface may, has to call it.
inline bool prepare_tables() {
    static const bool filled = (fill_tables(), true);
    return filled;
}

inline const bool kTablesPrepared = prepare_tables();

}  // namespace dh
