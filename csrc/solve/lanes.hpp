// Numbers that move together, one for each point, and the switch to AVX2.
#pragma once

#include <cstdint>
#include <cstring>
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
struct alignas(sizeof(T) * Width) Lanes {
    T lane[Width];

    T& operator[](int i) { return lane[i]; }
    const T& operator[](int i) const { return lane[i]; }

    // this += other * times
    void add(const Lanes& other, std::int32_t times = 1) {
#ifdef __GNUC__
        if constexpr (Width > 1) {
            typedef T Vector __attribute__((vector_size(sizeof(Lanes))));
            Vector sum, term;
            std::memcpy(&sum, lane, sizeof sum);
            std::memcpy(&term, other.lane, sizeof term);
            sum += term * static_cast<T>(times);
            std::memcpy(lane, &sum, sizeof sum);
            return;
        }
#endif
        for (int i = 0; i < Width; ++i) lane[i] += other.lane[i] * static_cast<T>(times);
    }
};

// One row for each situation of a street.
template <class T, int Width>
using Column = std::vector<Lanes<T, Width>>;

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
