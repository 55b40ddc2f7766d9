// The batch kernel on 256 bits.
#include "eval/batch.hpp"

#if DH_HAS_AVX2

#include <immintrin.h>

#define DH_TARGET __attribute__((target("avx2")))
#define DH_LANES 32
#include "eval/vector/narrow.hpp"

namespace dh {
namespace {

DH_STEP __m256i raw(Bytes a) { return __m256i(a); }

DH_STEP Bytes load(const Card* first, std::size_t step) {
    return Bytes(_mm256_loadu2_m128i(reinterpret_cast<const __m128i*>(first + step),
                                     reinterpret_cast<const __m128i*>(first)));
}
DH_STEP Bytes shuffle(Bytes table, Bytes at) {
    return Bytes(_mm256_shuffle_epi8(raw(table), raw(at)));
}
DH_STEP Bytes select(Mask mask, Bytes yes, Bytes no) {
    return Bytes(_mm256_blendv_epi8(raw(no), raw(yes), raw(mask)));
}
DH_STEP bool any(Mask mask) { return _mm256_movemask_epi8(raw(mask)); }
DH_STEP Bytes pips_if(Bytes cards, Bytes suit, Bytes playing) {
    // Two rounded means make (card + 8) / 4, where x86 has no shift for bytes.
    const __m256i pips = _mm256_avg_epu8(_mm256_avg_epu8(raw(cards), raw(all(5))), __m256i{});
    return Bytes(_mm256_sign_epi8(pips, raw(suit & playing)));
}
DH_STEP Words weigh(Bytes pairs) {
    return Words(_mm256_maddubs_epi16(raw(pairs), _mm256_set1_epi16(kHighStep << 8 | 1)));
}

}  // namespace
}  // namespace dh

#include "eval/vector/kernel.hpp"

std::size_t dh::evaluate_blocks_avx2(Batch batch, Check check, Value* values) {
    return evaluate_blocks(batch, check, values);
}

#endif
