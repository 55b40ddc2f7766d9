// The batch kernel on 128 bits, for WebAssembly built with -msimd128.
#include "eval/batch.hpp"

#if DH_HAS_SIMD128

#include <wasm_simd128.h>

#define DH_TARGET
#define DH_LANES 16
#include "eval/vector/narrow.hpp"

namespace dh {
namespace {

DH_STEP v128_t raw(Bytes a) { return v128_t(a); }

DH_STEP Bytes load(const Card* first, std::size_t) { return Bytes(wasm_v128_load(first)); }
DH_STEP Bytes shuffle(Bytes table, Bytes at) {
    return Bytes(wasm_i8x16_swizzle(raw(table), raw(at)));
}
DH_STEP Bytes select(Mask mask, Bytes yes, Bytes no) {
    return Bytes(wasm_v128_bitselect(raw(yes), raw(no), raw(mask)));
}
DH_STEP bool any(Mask mask) { return wasm_v128_any_true(raw(mask)); }
DH_STEP Bytes pips_if(Bytes cards, Bytes suit, Bytes playing) {
    // Two rounded means make (card + 8) / 4, as the engine may be on x86, with no shift for bytes.
    const v128_t pips = wasm_u8x16_avgr(wasm_u8x16_avgr(raw(cards), raw(all(5))), v128_t{});
    return unless(equal(suit & playing, Bytes{}), Bytes(pips));
}
DH_STEP Words weigh(Bytes pairs) { return (Words(pairs) & 0xff) + (Words(pairs) >> 8) * kHighStep; }

}  // namespace
}  // namespace dh

#include "eval/vector/kernel.hpp"

std::size_t dh::evaluate_blocks_simd128(Batch batch, Check check, Value* values) {
    return evaluate_blocks(batch, check, values);
}

#endif
