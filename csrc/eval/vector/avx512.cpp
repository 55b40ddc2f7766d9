// The batch kernel on 512 bits, where a mask is a bit for each lane.
#include "eval/batch.hpp"

#if DH_HAS_AVX2

#include <immintrin.h>

#define DH_TARGET __attribute__((target("avx512f,avx512bw,avx512dq,avx512vl,avx512vbmi")))
#define DH_LANES 64
#include "eval/vector/bytes.hpp"

namespace dh {
namespace {

using Mask = __mmask64;

DH_STEP __m512i raw(Bytes a) { return __m512i(a); }

DH_STEP Mask equal(Bytes a, Bytes b) { return _mm512_cmpeq_epi8_mask(raw(a), raw(b)); }
DH_STEP Mask greater(Bytes a, Bytes b) { return _mm512_cmpgt_epi8_mask(raw(a), raw(b)); }
DH_STEP Bytes select(Mask mask, Bytes yes, Bytes no) {
    return Bytes(_mm512_mask_blend_epi8(mask, raw(no), raw(yes)));
}
DH_STEP Bytes where(Mask mask, Bytes a) { return Bytes(_mm512_maskz_mov_epi8(mask, raw(a))); }
DH_STEP Bytes unless(Mask mask, Bytes a) { return select(mask, Bytes{}, a); }
DH_STEP Bytes fill(Mask mask, Bytes a) { return select(mask, all(255), a); }
DH_STEP Bytes up_where(Mask mask, Bytes a) {
    return Bytes(_mm512_mask_add_epi8(raw(a), mask, raw(a), raw(all(1))));
}
DH_STEP Bytes down_where(Mask mask, Bytes a) {
    return Bytes(_mm512_mask_sub_epi8(raw(a), mask, raw(a), raw(all(1))));
}

// Where any of several pairs are equal. It is kept the other way round, because a comparison can
// narrow a mask at no cost but cannot widen one.
struct Found {
    Mask not_yet;
};
constexpr Found kNotFound{~0ull};

DH_STEP Found or_equal(Found found, Bytes a, Bytes b) {
    return {_mm512_mask_cmpneq_epi8_mask(found.not_yet, raw(a), raw(b))};
}
DH_STEP Bytes select(Found found, Bytes yes, Bytes no) { return select(found.not_yet, no, yes); }
DH_STEP Bytes where(Found found, Bytes a) { return unless(found.not_yet, a); }
DH_STEP bool any(Found found) { return ~found.not_yet; }

// table[at], across the whole vector.
DH_STEP Bytes permute(Bytes table, Bytes at, __mmask64 kept = ~0ull) {
    return Bytes(_mm512_maskz_permutexvar_epi8(kept, raw(at), raw(table)));
}

// The next three are as in narrow.hpp, but eight rows in a run make one load.
template <int kWidth>
constexpr int kBytesReadPast = 64 - 8 * kWidth;

template <int kWidth>
constexpr int interleave_rows(int lane) {
    return (lane / 16 * 2 + lane % 2) * kWidth + lane % 16 / 2;
}

template <int kWidth>
DH_STEP Bytes load_rows(const Card* cards, int eighth) {
    const Bytes rows = Bytes(_mm512_loadu_si512(cards + 8 * eighth * kWidth));
    return permute(rows, tabulate<interleave_rows<kWidth>>());
}

constexpr int lane_to_zip(int lane) {
    const int row = lane % 16 / 8 * 32 + lane / 16 * 8 + lane % 8;
    return row % 8 / 2 * 16 + row / 8 * 2 + row % 2;
}

DH_STEP Bytes in_row_order(Bytes lanes) { return permute(lanes, tabulate<lane_to_zip>()); }

DH_STEP Bytes shuffle(Bytes table, Bytes at) {
    return Bytes(_mm512_shuffle_epi8(raw(table), raw(at)));
}
constexpr int pips_of(int card) { return card / kSuits + kDeuce; }

DH_STEP Bytes pips_if(Bytes cards, Bytes suit, Bytes playing) {
    return permute(tabulate<pips_of>(), cards, _mm512_test_epi8_mask(raw(suit), raw(playing)));
}
DH_STEP Words weigh(Bytes pairs) {
    return Words(_mm512_maddubs_epi16(raw(pairs), _mm512_set1_epi16(kHighStep << 8 | 1)));
}

}  // namespace
}  // namespace dh

#include "eval/vector/kernel.hpp"

std::size_t dh::evaluate_blocks_avx512(Batch batch, Check check, Value* values) {
    return evaluate_blocks(batch, check, values);
}

#endif
