// The batch kernel on 128 bits, for x86-64.
#include "eval/batch.hpp"

#if DH_HAS_AVX2

#include <immintrin.h>

#define DH_TARGET __attribute__((target("sse4.1")))
#define DH_LANES 16
#include "eval/vector/narrow.hpp"

namespace dh {
namespace {

DH_STEP __m128i raw(Bytes a) { return __m128i(a); }

DH_STEP Bytes load(const Card* first, std::size_t) {
    return Bytes(_mm_loadu_si128(reinterpret_cast<const __m128i*>(first)));
}
DH_STEP Bytes shuffle(Bytes table, Bytes at) {
    return Bytes(_mm_shuffle_epi8(raw(table), raw(at)));
}
DH_STEP Bytes select(Mask mask, Bytes yes, Bytes no) {
    return Bytes(_mm_blendv_epi8(raw(no), raw(yes), raw(mask)));
}
DH_STEP bool any(Mask mask) { return _mm_movemask_epi8(raw(mask)); }
DH_STEP Bytes pips_if(Bytes cards, Bytes suit, Bytes playing) {
    // Two rounded means make (card + 8) / 4, where x86 has no shift for bytes.
    const __m128i pips = _mm_avg_epu8(_mm_avg_epu8(raw(cards), raw(all(5))), __m128i{});
    return Bytes(_mm_sign_epi8(pips, raw(suit & playing)));
}
DH_STEP Words weigh(Bytes pairs) {
    return Words(_mm_maddubs_epi16(raw(pairs), _mm_set1_epi16(kHighStep << 8 | 1)));
}

}  // namespace
}  // namespace dh

#include "eval/vector/kernel.hpp"

std::size_t dh::evaluate_blocks_sse41(Batch batch, Check check, Value* values) {
    return evaluate_blocks(batch, check, values);
}

#endif
