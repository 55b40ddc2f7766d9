// The vector type of the batch kernel: DH_LANES bytes, in parts of sixteen.
//
// Each instruction set has one file. It includes this, defines the steps declared at the end, which
// the compiler's own vectors cannot spell, and then includes kernel.hpp.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>

#include "eval/numbering.hpp"

// Only functions with this mark may use the instructions. A compiler flag would let them into the
// inline functions of ordinary headers, which the linker shares with the other paths.
#define DH_STEP inline __attribute__((always_inline)) DH_TARGET
#define DH_UNROLL _Pragma("GCC unroll 16")

namespace dh {
namespace {

constexpr std::size_t kLanes = DH_LANES;
constexpr int kHighStep = 32;                // between the two bytes of a value
constexpr bool kShuffleWraps = DH_HAS_AVX2;  // x86 takes a place below 128 modulo 16; Arm does not

// Ranks here are pips, deuce 2 to ace 14, so that 0 is free to mean none.
constexpr int kDeuce = 2, kAce = 14;

template <class Item>
struct VectorOf {
    typedef Item Type __attribute__((vector_size(kLanes)));
};
using Bytes = VectorOf<std::uint8_t>::Type;
using Words = VectorOf<std::uint16_t>::Type;

DH_STEP Bytes all(int byte) { return Bytes{} + static_cast<std::uint8_t>(byte); }

// The vector with function(lane) in each lane.
template <auto kFunction>
DH_STEP Bytes tabulate() {
    alignas(kLanes) static constexpr auto kTable = [] {
        std::array<std::uint8_t, kLanes> table{};
        for (std::size_t lane = 0; lane < kLanes; ++lane)
            table[lane] = static_cast<std::uint8_t>(kFunction(static_cast<int>(lane)));
        return table;
    }();
    Bytes table;
    std::memcpy(&table, &kTable, kLanes);
    return table;
}

template <class Vector>
DH_STEP Vector max(Vector a, Vector b) {
    return a > b ? a : b;
}
DH_STEP Bytes min(Bytes a, Bytes b) { return a < b ? a : b; }

// Takes items from `a` and `b` in turn, out of the first or the second half of each part.
template <class Item, int kHalf, std::size_t... kPlaces>
DH_STEP Bytes zip(Bytes a, Bytes b, std::index_sequence<kPlaces...>) {
    using Items = typename VectorOf<Item>::Type;
    constexpr std::size_t kPart = 16 / sizeof(Item), kAll = sizeof...(kPlaces);
#define DH_SOURCE \
    (kPlaces % 2 * kAll + kPlaces / kPart * kPart + (kHalf * kPart + kPlaces % kPart) / 2)
#ifdef __clang__
    return Bytes(__builtin_shufflevector(Items(a), Items(b), DH_SOURCE...));
#else
    return Bytes(__builtin_shuffle(Items(a), Items(b), Items{DH_SOURCE...}));
#endif
}

template <class Item, int kHalf>
DH_STEP Bytes zip(Bytes a, Bytes b) {
    return zip<Item, kHalf>(a, b, std::make_index_sequence<kLanes / sizeof(Item)>());
}

// table[at], within each part.
DH_STEP Bytes shuffle(Bytes table, Bytes at);

// low + kHighStep * high, for each pair of bytes.
DH_STEP Words weigh(Bytes pairs);

// The pips of each card whose suit bit is among those `playing`, and otherwise 0.
DH_STEP Bytes pips_if(Bytes cards, Bytes suit, Bytes playing);

}  // namespace
}  // namespace dh
