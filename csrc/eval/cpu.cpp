#include "eval/cpu.hpp"

#include <cstdlib>
#include <string_view>

namespace dh {

bool use_avx2() {
#if DH_HAS_AVX2
    static const bool chosen = [] {
        const char* portable = std::getenv("DOUBLE_HOLDEM_PORTABLE");
        if (portable && *portable && std::string_view(portable) != "0") return false;
        return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
               __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
    }();
    return chosen;
#else
    return false;
#endif
}

}  // namespace dh
