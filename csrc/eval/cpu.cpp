#include "eval/cpu.hpp"

#include <atomic>
#include <bit>
#include <cstdlib>
#include <cstring>

namespace dh {
namespace {

constexpr unsigned bit(CpuPath path) { return 1u << static_cast<int>(path); }

unsigned supported_paths() {
    unsigned paths = bit(CpuPath::kPortable) | (DH_HAS_NEON ? bit(CpuPath::kNeon) : 0);
    if (DH_HAS_SIMD128) paths |= bit(CpuPath::kSimd128);
#if DH_HAS_AVX2
#define DH_CPU __builtin_cpu_supports
    __builtin_cpu_init();
    if (!DH_CPU("sse4.1")) return paths;
    paths |= bit(CpuPath::kSse41);
    if (!(DH_CPU("avx2") && DH_CPU("bmi") && DH_CPU("bmi2") && DH_CPU("popcnt"))) return paths;
    paths |= bit(CpuPath::kAvx2);
    if (DH_CPU("avx512f") && DH_CPU("avx512bw") && DH_CPU("avx512dq") && DH_CPU("avx512vl") &&
        DH_CPU("avx512vbmi"))
        paths |= bit(CpuPath::kAvx512);
#endif
    return paths;
}

unsigned allowed_paths() {
#ifndef __wasm__  // which has no environment
    const char* const portable = std::getenv("DOUBLE_HOLDEM_PORTABLE");
    if (portable && *portable && std::strcmp(portable, "0")) return bit(CpuPath::kPortable);
    if (const char* const name = std::getenv("DOUBLE_HOLDEM_PATH"))
        for (const CpuPath path : kCpuPaths)
            if (!std::strcmp(name, name_of(path))) return 2 * bit(path) - 1;
#endif
    return ~0u;
}

// Threads that race here store the same answer. A guarded static would need the C++ runtime.
unsigned paths() {
    static constinit std::atomic<unsigned> known{0};
    if (!known.load(std::memory_order_relaxed))
        known.store(supported_paths() & allowed_paths(), std::memory_order_relaxed);
    return known.load(std::memory_order_relaxed);
}

}  // namespace

const char* name_of(CpuPath path) {
    static constexpr const char* kNames[]{"portable", "simd128", "neon",
                                          "sse4.1",   "avx2",    "avx512"};
    return kNames[static_cast<int>(path)];
}

bool can_take(CpuPath path) { return paths() & bit(path); }

CpuPath fastest_path() { return static_cast<CpuPath>(std::bit_width(paths()) - 1); }

}  // namespace dh
