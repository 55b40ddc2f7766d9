// The batch kernel on 128 bits, for 64-bit Arm and for 32-bit Arm built with NEON.
#include "eval/batch.hpp"

#if DH_HAS_NEON

#include <arm_neon.h>

#define DH_TARGET
#define DH_LANES 16
#include "eval/vector/narrow.hpp"

namespace dh {
namespace {

DH_STEP uint8x16_t raw(Bytes a) { return uint8x16_t(a); }

DH_STEP Bytes load(const Card* first, std::size_t) { return Bytes(vld1q_u8(first)); }
DH_STEP Bytes shuffle(Bytes table, Bytes at) {
#ifdef __aarch64__
    return Bytes(vqtbl1q_u8(raw(table), raw(at)));
#else
    const uint8x8x2_t halves{{vget_low_u8(raw(table)), vget_high_u8(raw(table))}};
    return Bytes(vcombine_u8(vtbl2_u8(halves, vget_low_u8(raw(at))),
                             vtbl2_u8(halves, vget_high_u8(raw(at)))));
#endif
}
DH_STEP Bytes select(Mask mask, Bytes yes, Bytes no) {
    return Bytes(vbslq_u8(raw(mask), raw(yes), raw(no)));
}
DH_STEP bool any(Mask mask) { return uint64x2_t(mask)[0] | uint64x2_t(mask)[1]; }
DH_STEP Bytes pips_if(Bytes cards, Bytes suit, Bytes playing) {
    return ((cards >> 2) + kDeuce) & Mask(vtstq_u8(raw(suit), raw(playing)));
}
DH_STEP Words weigh(Bytes pairs) { return (Words(pairs) & 0xff) + (Words(pairs) >> 8) * kHighStep; }

}  // namespace
}  // namespace dh

#include "eval/vector/kernel.hpp"

std::size_t dh::evaluate_blocks_neon(Batch batch, Check check, Value* values) {
    return evaluate_blocks(batch, check, values);
}

#endif
