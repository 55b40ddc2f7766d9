// One row of cards, of a width known when compiling: the portable path, and the C interface's
// single calls.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "eval/batch.hpp"
#include "eval/hand.hpp"

namespace dh {

// A bit for each card, and none for a byte that is not one.
inline constexpr auto kCardBits = [] {
    std::array<std::uint64_t, 256> bits{};
    for (int card = 0; card < kCards; ++card) bits[card] = std::uint64_t{1} << card;
    return bits;
}();

// A sum of bits has one for each term only if they all differ and none is zero.
template <std::size_t... kPlaces>
inline bool is_sound(const Card* cards, std::index_sequence<kPlaces...>) {
    std::uint64_t sum = (kCardBits[cards[kPlaces]] + ...);
    for (std::size_t cleared = 1; cleared < sizeof...(kPlaces); ++cleared) sum &= sum - 1;
    return sum;
}

// Writes the value, unless the check finds a fault.
template <int kWidth, bool kV, Check kCheck>
inline bool evaluate_row(const Card* cards, Value* value) {
    if (kCheck == Check::kYes && !is_sound(cards, std::make_index_sequence<kWidth>())) return false;
    if constexpr (kV) {
        *value = evaluate_v(Hand::of({cards + 3, kWidth - 3}), cards[0], cards[1], cards[2]);
    } else {
        *value = dh_value(cards, kWidth);
    }
    return true;
}

}  // namespace dh
