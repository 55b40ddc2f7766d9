// Numbers that move together, one for each point, and the switch to AVX2.
#pragma once

#include <concepts>
#include <cstdint>
#include <cstring>
#include <limits>
#include <type_traits>
#include <vector>

#include "eval/cpu.hpp"

namespace dh::solve {

#if DH_HAS_AVX2
template <class Loop>
[[gnu::target("avx2,bmi,bmi2,popcnt"), gnu::flatten]] void run_avx2(Loop loop) {
    loop();
}
#endif

// Runs a loop that is written once and compiled twice, for AVX2 and for the baseline processor.
template <class Loop>
void vectorized(Loop loop) {
#if DH_HAS_AVX2
    if (use_avx2()) return run_avx2(loop);
#endif
    loop();
}

// Once the point is set a situation has a number for each of the three points, padded to four so
// that they fill a vector. Before that, and with two hole cards, it has one.
inline constexpr int kPointLanes = 4;

constexpr int lanes_used(int width) { return width == kPointLanes ? 3 : 1; }

template <class T, int Width>
struct LaneStorage {
    using Type = T[Width];
};

#ifdef __GNUC__
template <std::integral T, int Width>
    requires(Width > 1)
struct LaneStorage<T, Width> {
    typedef T Type __attribute__((vector_size(sizeof(T) * Width)));
};
#endif

// Pass these by reference: the two compilations of a loop disagree on how to pass a vector.
template <class T, int Width>
struct alignas(sizeof(T) * Width) Lanes {
    typename LaneStorage<T, Width>::Type lanes;

    T& operator[](int i) { return reinterpret_cast<T*>(&lanes)[i]; }
    const T& operator[](int i) const { return reinterpret_cast<const T*>(&lanes)[i]; }

    // this += other * times
    void add(const Lanes& other, std::int32_t times = 1) {
        if constexpr (kIsVector) {
            lanes += other.lanes * static_cast<T>(times);
        } else {
            for (int i = 0; i < Width; ++i) lanes[i] += other.lanes[i] * static_cast<T>(times);
        }
    }

    // The numbers need not be aligned.
    void add_from(const T* numbers) {
        Lanes other;
        std::memcpy(&other.lanes, numbers, sizeof other.lanes);
        add(other);
    }

    // this = this >> first & mask
    void take_bits(int first, T mask = std::numeric_limits<T>::max()) {
        if constexpr (kIsVector) {
            lanes = lanes >> static_cast<T>(first) & mask;
        } else {
            for (int i = 0; i < Width; ++i) lanes[i] = lanes[i] >> first & mask;
        }
    }

  private:
    static constexpr bool kIsVector = !std::is_array_v<decltype(lanes)>;
};

// One row for each situation of a street.
template <class T, int Width>
using Column = std::vector<Lanes<T, Width>>;

template <std::integral T, int Width>
void zero(Column<T, Width>& column, std::size_t rows) {
    column.resize(rows);
    if (rows) std::memset(column.data(), 0, rows * sizeof column[0]);
}

// A sum over all flops, which can pass 64 bits: high * 2^32 + low.
struct Wide {
    std::int64_t high = 0, low = 0;

    void add(std::int64_t value, std::uint32_t times) {
        high += (value >> 32) * times;
        low += (value & 0xffffffff) * times;
    }
    Wide carried() const { return {high + (low >> 32), low & 0xffffffff}; }
    friend bool operator>(const Wide& left, const Wide& right) {
        const Wide a = left.carried(), b = right.carried();
        return a.high != b.high ? a.high > b.high : a.low > b.low;
    }
};

}  // namespace dh::solve
