// Payoff::value in AVX2, for eight showdowns at once and in 32 bits. Read the portable form, `pay`
// in payoffs.cpp, first.
#include <cstring>

#include "solve/payoffs.hpp"

#if DH_HAS_AVX2
#include <immintrin.h>

namespace dh::solve {
namespace {

using Eight = std::uint32_t __attribute__((vector_size(32)));
using Sixteen = std::int16_t __attribute__((vector_size(32)));

// Only the low three bits of each place count.
DH_FOR_AVX2 Eight pick(Eight from, Eight places) {
    return Eight(_mm256_permutevar8x32_epi32(__m256i(from), __m256i(places)));
}

// Lane 0 of x, lane 1 of y, lane 2 of z, lane 3 of x, and so on.
DH_FOR_AVX2 Eight in_turn(__m256i x, __m256i y, __m256i z) {
    return Eight(_mm256_blend_epi32(_mm256_blend_epi32(x, y, 0b10010010), z, 0b00100100));
}

// Widens each half to four values, which are written or added.
DH_FOR_AVX2 void put_halves(__m256i eight, bool adds, Pay* low, Pay* high) {
    for (int half = 0; half < 2; ++half) {
        auto* const four = reinterpret_cast<__m256i*>(half ? high : low);
        const __m256i wide = _mm256_cvtepi32_epi64(half ? _mm256_extracti128_si256(eight, 1)
                                                        : _mm256_castsi256_si128(eight));
        _mm256_storeu_si256(four, adds ? _mm256_add_epi64(wide, _mm256_loadu_si256(four)) : wide);
    }
}

// Writes eight rows of four lanes. Lane i of each argument is of row 3i, modulo 8.
DH_FOR_AVX2 void put_rows(Eight strong, Eight weak, Eight weak_point, bool adds, Pay* rows) {
    const auto a = __m256i(weak_point == 0 ? weak : strong),
               b = __m256i(weak_point == 1 ? weak : strong),
               c = __m256i(weak_point == 2 ? weak : strong), d = __m256i(strong);
    const __m256i twos[]{_mm256_unpacklo_epi32(a, b), _mm256_unpacklo_epi32(c, d),
                         _mm256_unpackhi_epi32(a, b), _mm256_unpackhi_epi32(c, d)};
    for (int i = 0; i < 4; ++i)
        put_halves(i % 2 ? _mm256_unpackhi_epi64(twos[i - 1], twos[i])
                         : _mm256_unpacklo_epi64(twos[i], twos[i + 1]),
                   adds, rows + 3 * i % 8 * kPointLanes, rows + 3 * (i + 4) % 8 * kPointLanes);
}

}  // namespace

// There are three short loops, since one long one would keep the processor waiting. Each fetches a
// third of the rows ahead, so that memory is read at an even pace.
[[gnu::flatten]] DH_FOR_AVX2 std::size_t Payoff::value_by_eights(
    std::span<const Showdown> showdowns, int width, Pay* values) const {
    constexpr std::size_t kMostEights = 24;
    constexpr Eight kPlaces{0, 1, 2, 3, 4, 5, 6, 7};
    const std::size_t eights = std::min(kMostEights, showdowns.size() / 8);
    const auto* const in = reinterpret_cast<const __m256i*>(showdowns.data());

    // A showdown's three numbers, and both hands' prices. Lane i has row 3i, modulo 8.
    Eight hands[2][kMostEights], middle[kMostEights], price[kMostEights];
    Sixteen last_class[kMostPrices - 1];
    for (int n = 0; n < kMostPrices - 1; ++n) last_class[n] = Sixteen{} + last_class_[n];
    for (std::size_t n = 0; n < eights; ++n) {
        prefetch(in + n, kBytesAhead);
        const __m256i a = _mm256_loadu_si256(in + 3 * n), b = _mm256_loadu_si256(in + 3 * n + 1),
                      c = _mm256_loadu_si256(in + 3 * n + 2);
        hands[0][n] = in_turn(a, b, c);
        middle[n] = pick(in_turn(c, a, b), kPlaces + 1);
        hands[1][n] = pick(in_turn(b, c, a), kPlaces + 2);
        const auto pay_classes = Sixteen((middle[n] >> 18 & 127) | middle[n] >> 25 << 16);
        Sixteen both{};
        for (const Sixteen& last : last_class) both -= pay_classes > last;
        price[n] = Eight(both);
    }

    Eight prices[4];
    std::memcpy(prices, &prices_, sizeof prices);
    for (std::size_t n = 0; n < eights; ++n) {
        prefetch(in + eights + n, kBytesAhead);
        for (int hand = 0; hand < 2 && hand < width; ++hand) {
            const Eight own = price[n] >> 16 * hand, standing = hands[hand][n];
            hands[hand][n] = pick(prices[0], own) * (standing & 0xffff) +
                             pick(prices[1], own) * (standing >> 16) +
                             pick(prices[2], own) * (middle[n] & 0xffff) + pick(prices[3], own);
        }
    }

    const bool adds = corrects_;
    for (std::size_t n = 0; n < eights; ++n, values += 8 * width) {
        prefetch(in + 2 * eights + n, kBytesAhead);
        if (width == 1) {
            put_halves(__m256i(pick(hands[0][n], 3 * kPlaces)), adds, values, values + 4);
        } else {
            put_rows(hands[0][n], hands[1][n], middle[n] >> 16 & 3, adds, values);
        }
    }
    return 8 * eights;
}

}  // namespace dh::solve
#endif
