// What the paths of 128 and 256 bits share: masks that are vectors, and loading part by part.
#pragma once

#include "eval/vector/bytes.hpp"

namespace dh {
namespace {

// 255 where a comparison holds and 0 elsewhere, so adding one takes 1 away.
using Mask = Bytes;

DH_STEP Mask equal(Bytes a, Bytes b) { return Mask(a == b); }
DH_STEP Mask greater(Bytes a, Bytes b) {
    using Signed = VectorOf<std::int8_t>::Type;
    return Mask(Signed(a) > Signed(b));
}
DH_STEP Bytes where(Mask mask, Bytes a) { return mask & a; }
DH_STEP Bytes unless(Mask mask, Bytes a) { return ~mask & a; }
DH_STEP Bytes fill(Mask mask, Bytes a) { return mask | a; }
DH_STEP Bytes up_where(Mask mask, Bytes a) { return a - mask; }
DH_STEP Bytes down_where(Mask mask, Bytes a) { return a + mask; }

// Where any of several pairs are equal.
using Found = Mask;
constexpr Found kNotFound{};
DH_STEP Found or_equal(Found found, Bytes a, Bytes b) { return found | equal(a, b); }

DH_STEP Bytes select(Mask mask, Bytes yes, Bytes no);
DH_STEP bool any(Found found);

// Sixteen bytes for each part, `step` bytes apart.
DH_STEP Bytes load(const Card* first, std::size_t step);

template <int kWidth>
constexpr int kBytesReadPast = 16 - 2 * kWidth;

template <int kWidth>
constexpr int interleave_two_rows(int lane) {
    return lane % 16 / 2 + lane % 2 * kWidth;
}

// An eighth of a block: in each part two rows, card by card.
template <int kWidth>
DH_STEP Bytes load_rows(const Card* cards, int eighth) {
    const Card* const first = cards + (eighth % 4 * 2 + eighth / 4 * kLanes / 2) * kWidth;
    return shuffle(load(first, 8 * kWidth), tabulate<interleave_two_rows<kWidth>>());
}

// Arranges lanes so that zipping them to 16 bits gives the rows in order. load_rows has seen to it.
DH_STEP Bytes in_row_order(Bytes lanes) { return lanes; }

}  // namespace
}  // namespace dh
