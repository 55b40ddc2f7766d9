// The choice of vector instructions, made at run time.
#pragma once

#include <array>

#if defined(__x86_64__) && defined(__GNUC__)
#define DH_HAS_AVX2 1  // and SSE4.1 and AVX-512: all are built, whatever the compiler's flags
#else
#define DH_HAS_AVX2 0
#endif

#if defined(__ARM_NEON) && defined(__GNUC__) && !defined(__ARM_BIG_ENDIAN)
#define DH_HAS_NEON 1
#else
#define DH_HAS_NEON 0
#endif

#ifdef __wasm_simd128__
#define DH_HAS_SIMD128 1
#else
#define DH_HAS_SIMD128 0
#endif

namespace dh {

// From the slowest. All give the same answers.
enum class CpuPath { kPortable, kSimd128, kNeon, kSse41, kAvx2, kAvx512 };

inline constexpr std::array kCpuPaths{CpuPath::kPortable, CpuPath::kSimd128, CpuPath::kNeon,
                                      CpuPath::kSse41,    CpuPath::kAvx2,    CpuPath::kAvx512};

const char* name_of(CpuPath path);

// Whether this build has the path and this processor can run it. DOUBLE_HOLDEM_PATH=name rules out
// all that are faster than the one named, and DOUBLE_HOLDEM_PORTABLE=1 all but the portable one.
bool can_take(CpuPath path);
CpuPath fastest_path();

// AVX2, with BMI1, BMI2 and POPCNT.
inline bool use_avx2() { return can_take(CpuPath::kAvx2); }

// Those, and AVX-512 F, BW, DQ, VL and VBMI: Ice Lake, Zen 4 and later.
inline bool use_avx512() { return can_take(CpuPath::kAvx512); }

}  // namespace dh
