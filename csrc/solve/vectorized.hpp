// The choice of vector instructions for a loop, and what helps a compiler to use them.
#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "eval/cpu.hpp"

namespace dh::solve {

template <int VectorBytes, class Loop>
void run_loop(Loop& loop) {
    if constexpr (std::is_invocable_v<Loop&>) {
        loop();
    } else {
        loop.template operator()<VectorBytes>();
    }
}

#if !DH_HAS_AVX2
#define DH_FOR_AVX2
#define DH_FOR_AVX512
#else
#define DH_FOR_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))
#define DH_FOR_AVX512 \
    __attribute__((target("avx512f,avx512bw,avx512dq,avx512vl,avx512vbmi,bmi,bmi2,popcnt")))

template <class Loop>
[[gnu::flatten]] DH_FOR_AVX2 void run_avx2(Loop loop) {
    run_loop<32>(loop);
}

template <class Loop>
[[gnu::flatten]] DH_FOR_AVX512 void run_avx512(Loop loop) {
    run_loop<64>(loop);
}
#endif

// Runs a loop that is written once and compiled for AVX-512, AVX2 and the baseline processor. The
// loop may take the bytes in a vector as a template argument.
template <class Loop>
void vectorized(Loop loop) {
#if DH_HAS_AVX2
    static const int bytes = use_avx512() ? 64 : use_avx2() ? 32 : 16;
    if (bytes == 64) return run_avx512(loop);
    if (bytes == 32) return run_avx2(loop);
#endif
    run_loop<16>(loop);
}

// The same for a loop that gains nothing from AVX-512, and is too long to compile for nothing.
template <class Loop>
void vectorized_to_avx2(Loop loop) {
#if DH_HAS_AVX2
    static const bool wide = use_avx2();
    if (wide) return run_avx2(loop);
#endif
    run_loop<16>(loop);
}

// Goes before a long function that a vectorized loop calls, which would else be compiled into the
// loop at every call.
#ifdef __GNUC__
#define DH_KEEP_APART [[gnu::noinline]]
#else
#define DH_KEEP_APART
#endif

// Goes before a loop whose body is so small that the loop's own counting would slow it.
#ifdef __GNUC__
#define DH_UNROLL _Pragma("GCC unroll 4")
#define DH_UNROLL_ALL _Pragma("GCC unroll 16")
#else
#define DH_UNROLL
#define DH_UNROLL_ALL
#endif

// Goes before a loop that fits one vector. GCC would otherwise unroll it, and then not vectorize
// it.
#if defined(__GNUC__) && !defined(__clang__)
#define DH_KEEP_LOOP _Pragma("GCC unroll 1")
#else
#define DH_KEEP_LOOP
#endif

// Unlike std::max and std::min these return values, which lets a loop be vectorized.
template <class T>
T larger(T a, T b) {
    return a < b ? b : a;
}
template <class T>
T smaller(T a, T b) {
    return a < b ? a : b;
}

// Starts to fetch the memory `ahead` bytes after an address. That memory need not exist.
inline void prefetch([[maybe_unused]] const void* address, [[maybe_unused]] std::size_t ahead = 0) {
#ifdef __GNUC__
    __builtin_prefetch(reinterpret_cast<void*>(reinterpret_cast<std::uintptr_t>(address) + ahead),
                       0, 2);
#endif
}

// Calls run.operator()<n>() for a number from 0 to 5, so that loops of n turns are unrolled.
template <class Run>
void with_count(int n, const Run& run) {
    assert(n >= 0 && n <= 5);
    // clang-format off
    switch (n) {
        case 0: return run.template operator()<0>();
        case 1: return run.template operator()<1>();
        case 2: return run.template operator()<2>();
        case 3: return run.template operator()<3>();
        case 4: return run.template operator()<4>();
        case 5: return run.template operator()<5>();
    }
    // clang-format on
}

}  // namespace dh::solve
