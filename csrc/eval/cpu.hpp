// The choice between the AVX2 and the portable path, made at run time.
#pragma once

#if defined(__x86_64__) && defined(__GNUC__)
#define DH_HAS_AVX2 1
#else
#define DH_HAS_AVX2 0
#endif

namespace dh {

// True where the processor has AVX2, BMI1, BMI2 and POPCNT, unless DOUBLE_HOLDEM_PORTABLE=1.
bool use_avx2();

}  // namespace dh
