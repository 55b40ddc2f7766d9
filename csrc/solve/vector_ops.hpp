// Arithmetic and shuffles on `Lanes`, for loops that a compiler would not vectorize by itself. Each
// is one or two instructions in AVX2, AVX-512 and NEON. Without GCC or Clang they are plain loops.
#pragma once

#include <bit>
#include <cstring>
#include <utility>

#include "solve/lanes.hpp"

#if DH_HAS_AVX2
#include <immintrin.h>
#elif DH_HAS_NEON
#include <arm_neon.h>
#endif

namespace dh::solve {

static_assert(std::endian::native == std::endian::little, "narrow lanes are read as wide ones");

template <class T, int Bytes>
using Vector = Lanes<T, Bytes / sizeof(T)>;

// DH_EACH_LANE(result, what) sets every lane of `result`. In `what`, DH_LANE(v) is that lane of v.
#ifdef __GNUC__
#define DH_VECTOR_OP [[gnu::always_inline]] inline
#define DH_LANE(vector) (vector).lanes
#define DH_EACH_LANE(result, what) (result).lanes = (what)
#else
#define DH_VECTOR_OP inline
#define DH_LANE(vector) (vector).lanes[lane]
#define DH_EACH_LANE(result, what) \
    for (int lane = 0; lane < N; ++lane) (result).lanes[lane] = static_cast<T>(what)
#endif

#define DH_LANEWISE(name, Second, what)                             \
    template <class T, int N>                                       \
    DH_VECTOR_OP Lanes<T, N> name(const Lanes<T, N>& a, Second b) { \
        Lanes<T, N> result;                                         \
        DH_EACH_LANE(result, what);                                 \
        return result;                                              \
    }
#define DH_SAME const Lanes<T, N>&
DH_LANEWISE(operator+, DH_SAME, DH_LANE(a) + DH_LANE(b))
DH_LANEWISE(operator-, DH_SAME, DH_LANE(a) - DH_LANE(b))
DH_LANEWISE(operator*, DH_SAME, DH_LANE(a) * DH_LANE(b))
DH_LANEWISE(operator&, DH_SAME, DH_LANE(a) & DH_LANE(b))
DH_LANEWISE(operator+, std::type_identity_t<T>, DH_LANE(a) + b)
DH_LANEWISE(operator&, std::type_identity_t<T>, DH_LANE(a) & b)
DH_LANEWISE(operator<<, int, DH_LANE(a) << b)
DH_LANEWISE(operator>>, int, DH_LANE(a) >> b)
#undef DH_SAME
#undef DH_LANEWISE

// The bytes need not be aligned.
template <class V>
DH_VECTOR_OP V load(const void* bytes) {
    V vector;
    std::memcpy(&vector.lanes, bytes, sizeof vector.lanes);
    return vector;
}

// The same bytes, in lanes of another size.
template <class To, class T, int N>
DH_VECTOR_OP Vector<To, sizeof(T) * N> as(const Lanes<T, N>& vector) {
    return load<Vector<To, sizeof(T) * N>>(&vector.lanes);
}

// A mask: all ones, which is -1, in the lanes where a < b, and 0 in the rest. The lanes are
// compared as signed numbers, since AVX2 has no other way.
template <class T, int N>
DH_VECTOR_OP Lanes<T, N> less(const Lanes<T, N>& a, const Lanes<T, N>& b) {
    Lanes<T, N> mask;
#ifdef __GNUC__
    using Signed = typename LaneStorage<std::make_signed_t<T>, N>::Type;
    mask.lanes = reinterpret_cast<decltype(mask.lanes)>(reinterpret_cast<Signed>(a.lanes) <
                                                        reinterpret_cast<Signed>(b.lanes));
#else
    using Signed = std::make_signed_t<T>;
    DH_EACH_LANE(mask, -int{static_cast<Signed>(DH_LANE(a)) < static_cast<Signed>(DH_LANE(b))});
#endif
    return mask;
}

// The lanes of `a` and `b` in turn, from the lower (0) or the upper (1) `Half` of both.
template <int Half, class T, int N>
DH_VECTOR_OP Lanes<T, N> interleave(const Lanes<T, N>& a, const Lanes<T, N>& b) {
    return [&]<int... I>(std::integer_sequence<int, I...>) -> Lanes<T, N> {
#if defined(__clang__)
        return {__builtin_shufflevector(a.lanes, b.lanes, (I % 2 * N + (Half * N + I) / 2)...)};
#elif defined(__GNUC__)
        return {__builtin_shuffle(a.lanes, b.lanes,
                                  decltype(a.lanes){(I % 2 * N + (Half * N + I) / 2)...})};
#else
        return {{(I % 2 ? b : a)[(Half * N + I) / 2]...}};
#endif
    }(std::make_integer_sequence<int, N>{});
}

// Whether look_up_bytes is one instruction here. Without one, it is too slow to be of use.
#if DH_HAS_NEON && defined(__aarch64__)
inline bool can_look_up_bytes() { return true; }
#else
inline bool can_look_up_bytes() { return use_avx2(); }
#endif

// Replaces each number, from 0 to 15, with that entry of a table. Each sixteen bytes of `table` are
// a copy of it.
template <int N>
void look_up_bytes(const Lanes<std::uint8_t, N>& table, Lanes<std::uint8_t, N>& numbers) {
#if DH_HAS_NEON && defined(__aarch64__)
    vst1q_u8(&numbers[0], vqtbl1q_u8(vld1q_u8(&table[0]), vld1q_u8(&numbers[0])));
#else
    DH_KEEP_LOOP
    for (int i = 0; i < N; ++i) numbers[i] = table[numbers[i]];
#endif
}

#if DH_HAS_AVX2
DH_FOR_AVX2 inline void look_up_bytes(const Lanes<std::uint8_t, 32>& table,
                                      Lanes<std::uint8_t, 32>& numbers) {
    numbers.lanes = reinterpret_cast<decltype(numbers.lanes)>(_mm256_shuffle_epi8(
        reinterpret_cast<__m256i>(table.lanes), reinterpret_cast<__m256i>(numbers.lanes)));
}

DH_FOR_AVX512 inline void look_up_bytes(const Lanes<std::uint8_t, 64>& table,
                                        Lanes<std::uint8_t, 64>& numbers) {
    numbers.lanes = reinterpret_cast<decltype(numbers.lanes)>(_mm512_shuffle_epi8(
        reinterpret_cast<__m512i>(table.lanes), reinterpret_cast<__m512i>(numbers.lanes)));
}
#endif

#undef DH_EACH_LANE
#undef DH_LANE

}  // namespace dh::solve
