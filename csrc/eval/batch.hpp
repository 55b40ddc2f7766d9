// The values of many hands at once.
#pragma once

#include <cstddef>
#include <span>

#include "eval/cards.hpp"
#include "eval/cpu.hpp"

namespace dh {

// Hands stored one after another. A plain hand is five to seven cards in any order. A V is the
// point, the two outer cards, and then a board of three to five.
struct Batch {
    const Card* cards;
    std::size_t rows;
    std::size_t width;
    bool v = false;

    constexpr bool has_legal_width() const { return width >= 5u + v && width <= 7u + v; }
    constexpr std::span<const Card> row(std::size_t index) const {
        return {cards + index * width, width};
    }
    constexpr Batch slice(std::size_t first, std::size_t count) const {
        return {cards + first * width, count, width, v};
    }
};

enum class Check : bool { kNo, kYes };

// This needs a legal width. It writes one value for each row before the first that is at fault, and
// returns how many that is. Without the check, no row may be at fault.
std::size_t evaluate_many(Batch batch, Check check, Value* values, CpuPath path = fastest_path());

// The vector paths, where they are built. They also stop short of the last rows, fewer than
// kMostRowsLeft, or of the block that holds a fault.
inline constexpr std::size_t kMostRowsLeft = 69;
std::size_t evaluate_blocks_simd128(Batch batch, Check check, Value* values);
std::size_t evaluate_blocks_neon(Batch batch, Check check, Value* values);
std::size_t evaluate_blocks_sse41(Batch batch, Check check, Value* values);
std::size_t evaluate_blocks_avx2(Batch batch, Check check, Value* values);
std::size_t evaluate_blocks_avx512(Batch batch, Check check, Value* values);

// Calls kernel.operator()<width, v, check>(), so that its loops have fixed lengths.
template <class Kernel>
std::size_t specialize(Batch batch, Check check, Kernel kernel) {
    const auto by_width = [&]<bool kV, Check kCheck>() {
        if (batch.width == 7u + kV) return kernel.template operator()<7 + kV, kV, kCheck>();
        if (batch.width == 6u + kV) return kernel.template operator()<6 + kV, kV, kCheck>();
        return kernel.template operator()<5 + kV, kV, kCheck>();
    };
    const auto by_check = [&]<bool kV>() {
        return check == Check::kYes ? by_width.template operator()<kV, Check::kYes>()
                                    : by_width.template operator()<kV, Check::kNo>();
    };
    return batch.v ? by_check.template operator()<true>() : by_check.template operator()<false>();
}

}  // namespace dh
