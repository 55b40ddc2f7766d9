// Thirty-two hands at a time, one in each byte of a vector, with no branch and no table in memory.
//
// The cards of each hand are sorted by rank, after which every pattern lies at known places. Where
// there is a flush, the cards of other suits are blanked first, so the same steps rank it too.
#include "eval/batch.hpp"

#if DH_HAS_AVX2

#include <immintrin.h>

#include <array>
#include <cstdint>

#include "eval/numbering.hpp"

// Only this file's own functions may use AVX2. A compiler flag would let it into the inline
// functions of the headers above, which the linker shares with the portable path.
#define DH_AVX2 __attribute__((target("avx2")))
#define DH_INLINE inline __attribute__((always_inline)) DH_AVX2
#define DH_UNROLL _Pragma("GCC unroll 16")

namespace dh {
namespace {

constexpr std::size_t kLanes = 32;

// A comparison gives -1 where it holds and 0 elsewhere, so adding one takes 1 away.
using Bytes = signed char __attribute__((vector_size(kLanes)));

// Ranks here are pips, deuce 2 to ace 14, so that 0 is free to mean none.
constexpr int kDeuce = 2, kAce = 14;

DH_INLINE __m256i raw(Bytes a) { return reinterpret_cast<__m256i>(a); }
DH_INLINE Bytes bytes(__m256i a) { return reinterpret_cast<Bytes>(a); }
DH_INLINE Bytes max(Bytes a, Bytes b) { return bytes(_mm256_max_epu8(raw(a), raw(b))); }
DH_INLINE Bytes min(Bytes a, Bytes b) { return bytes(_mm256_min_epu8(raw(a), raw(b))); }
DH_INLINE Bytes add(Bytes a, Bytes b) { return bytes(_mm256_add_epi8(raw(a), raw(b))); }
DH_INLINE Bytes unless(Bytes mask, Bytes a) {
    return bytes(_mm256_andnot_si256(raw(mask), raw(a)));
}
DH_INLINE Bytes select(Bytes mask, Bytes yes, Bytes no) {
    return bytes(_mm256_blendv_epi8(raw(no), raw(yes), raw(mask)));
}

// A function of the rank, deuce 0, as a table of sixteen bytes in each half of a vector.
template <auto kFunction>
DH_INLINE Bytes look_up(Bytes pips) {
    alignas(kLanes) static constexpr auto kTable = [] {
        std::array<std::uint8_t, kLanes> table{};
        for (int rank = 0; rank < kRanks; ++rank)
            table[rank + kDeuce] = table[rank + kDeuce + 16] =
                static_cast<std::uint8_t>(kFunction(rank));
        return table;
    }();
    const __m256i table = _mm256_load_si256(reinterpret_cast<const __m256i*>(kTable.data()));
    return bytes(_mm256_shuffle_epi8(table, raw(pips)));
}

// The number 32 * high + low, both unsigned. Terms are added to `low` only while it stays a byte.
struct Wide {
    Bytes high, low;
};

DH_INLINE Wide operator+(Wide a, Bytes b) { return {a.high, add(a.low, b)}; }
DH_INLINE Wide operator+(Wide a, Wide b) { return {add(a.high, b.high), add(a.low, b.low)}; }
DH_INLINE Wide select(Bytes mask, Wide yes, Wide no) {
    return {select(mask, yes.high, no.high), select(mask, yes.low, no.low)};
}

DH_INLINE Wide wide(int number) {
    return {bytes(_mm256_set1_epi8(static_cast<char>(number / 32))),
            bytes(_mm256_set1_epi8(static_cast<char>(number % 32)))};
}

template <auto kFunction>
constexpr int high_part(int rank) {
    return kFunction(rank) / 32;
}
template <auto kFunction>
constexpr int low_part(int rank) {
    return kFunction(rank) % 32;
}

template <auto kFunction>
DH_INLINE Wide look_up_wide(Bytes pips) {
    return {look_up<high_part<kFunction>>(pips), look_up<low_part<kFunction>>(pips)};
}

// The terms of a value. A last kicker is added as it is, in pips, so each base takes kDeuce off.
template <int kSize>
constexpr int below(int rank) {
    return sets_below(rank, kSize);
}
template <int kBase, int kStep>
constexpr int scale(int rank) {
    return kBase - kDeuce + kStep * rank;
}
constexpr int high_card_base(int rank) {
    return kHighCard - kDeuce + sets_below(rank, 5) - straights_below(rank);
}
constexpr int two_pair_base(int rank) { return kTwoPair - kDeuce + 11 * sets_below(rank, 2); }
constexpr int straight_value(int rank) { return kStraight + rank - 3; }
constexpr int second_pair(int rank) { return 11 * rank; }

// Turns 32 rows into one vector for each card. It reads 16 bytes from every second row.
template <int kWidth>
DH_INLINE void load_columns(const Card* cards, Bytes (&columns)[8]) {
    constexpr char w = kWidth;
    const __m256i interleave = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(0, w, 1, w + 1, 2, w + 2, 3, w + 3, 4, w + 4, 5, w + 5, 6, w + 6, 7, w + 7));
    __m256i a[8], b[8];
    DH_UNROLL for (int i = 0; i < 8; ++i) {
        // This order of rows is the one that widening the values to 16 bits undoes.
        const Card* const first = cards + (2 * i + i / 4 * 8) * kWidth;
        const __m256i rows =
            _mm256_loadu2_m128i(reinterpret_cast<const __m128i*>(first + 8 * kWidth),
                                reinterpret_cast<const __m128i*>(first));
        a[i] = _mm256_shuffle_epi8(rows, interleave);
    }
    DH_UNROLL for (int i = 0; i < 4; ++i) {
        b[i] = _mm256_unpacklo_epi16(a[2 * i], a[2 * i + 1]);
        b[i + 4] = _mm256_unpackhi_epi16(a[2 * i], a[2 * i + 1]);
    }
    DH_UNROLL for (int i = 0; i < 4; ++i) {
        a[i + i / 2 * 2] = _mm256_unpacklo_epi32(b[2 * i], b[2 * i + 1]);
        a[i + i / 2 * 2 + 2] = _mm256_unpackhi_epi32(b[2 * i], b[2 * i + 1]);
    }
    DH_UNROLL for (int i = 0; i < 4; ++i) {
        columns[2 * i] = bytes(_mm256_unpacklo_epi64(a[2 * i], a[2 * i + 1]));
        columns[2 * i + 1] = bytes(_mm256_unpackhi_epi64(a[2 * i], a[2 * i + 1]));
    }
}

template <int kWidth>
DH_INLINE bool has_fault(const Bytes (&cards)[8]) {
    Bytes highest = cards[0], repeated{};
    DH_UNROLL for (int i = 1; i < kWidth; ++i) {
        highest = max(highest, cards[i]);
        DH_UNROLL for (int j = 0; j < i; ++j) repeated |= cards[i] == cards[j];
    }
    return _mm256_movemask_epi8(raw(repeated) |
                                _mm256_adds_epu8(raw(highest), _mm256_set1_epi8(128 - kCards)));
}

DH_INLINE Bytes pips_of(Bytes cards) {
    return bytes(_mm256_srli_epi16(raw(cards & ~3), 2)) + kDeuce;
}

// Highest first, by the shortest network for seven.
DH_INLINE void sort(Bytes (&r)[7]) {
    constexpr int kNetwork[16][2] = {{0, 6}, {2, 3}, {4, 5}, {0, 2}, {1, 4}, {3, 6},
                                     {0, 1}, {2, 5}, {3, 4}, {1, 2}, {4, 6}, {2, 3},
                                     {4, 5}, {1, 2}, {3, 4}, {5, 6}};
    DH_UNROLL for (const auto& [i, j] : kNetwork) {
        const Bytes higher = max(r[i], r[j]);
        r[j] = min(r[i], r[j]);
        r[i] = higher;
    }
}

// Fills `r` with the sorted ranks that may play, and tells where they are a flush.
template <int kSize>
DH_INLINE Bytes sort_ranks(const Bytes* cards, Bytes (&r)[7]) {
    // A flush holds at least three of any five cards, so its suit wins their vote, bit by bit.
    const Bytes a = cards[0], b = cards[1], c = cards[2], d = cards[3], e = cards[4];
    const Bytes odd = a ^ b ^ c, two = (a & b) | (c & (a ^ b));
    const Bytes suit = ((two & (odd | d | e)) | (odd & d & e)) & 3;
    Bytes suited[kSize], count{};
    DH_UNROLL for (int i = 0; i < kSize; ++i) count += suited[i] = (cards[i] & 3) == suit;
    const Bytes flush = count < -4;
    DH_UNROLL for (int i = 0; i < 7; ++i) r[i] =
        i < kSize ? unless(unless(suited[i], flush), pips_of(cards[i])) : Bytes{};
    sort(r);
    return flush;
}

// Any straight takes in the middle card, so the run of ranks is followed from there both ways.
struct Run {
    Bytes above, below;  // the first rank that is missing on each side
};

DH_INLINE Run middle_run(const Bytes (&r)[7]) {
    Run run{r[3] + 1, r[3] - 1};
    DH_UNROLL for (int step = 1; step <= 3; ++step) {
        run.above -= r[3 - step] == run.above;
        run.below += r[3 + step] == run.below;
    }
    run.below += r[0] - (kAce - 1) == run.below;
    return run;
}

// A kicker, numbered as if the rank `made` did not exist: `over` if that is higher, else `under`.
DH_INLINE Bytes kicker(Bytes over, Bytes made, Bytes under) {
    return select(over > made, over - 1, under);
}

template <int kSize>
DH_INLINE Wide evaluate_columns(const Bytes* cards) {
    Bytes r[7], same[6];
    const Bytes flush = sort_ranks<kSize>(cards, r);
    DH_UNROLL for (int i = 0; i < 6; ++i) same[i] = r[i] == r[i + 1];

    // Any pair takes in place 1, 3 or 5; any three alike, place 2 or 4; any four, place 3.
    const Bytes pair1 = r[1] & (same[0] | same[1]), pair3 = r[3] & (same[2] | same[3]);
    const Bytes pair5 = r[5] & (same[4] | same[5]);
    const Bytes high = max(pair1, max(pair3, pair5));
    const Bytes low = max(unless(pair3 == high, pair3), unless(pair5 == high, pair5));
    const Bytes three2 = (same[1] & (same[0] | same[2])) | (same[2] & same[3]);
    const Bytes trips = max(r[2] & three2, r[4] & same[4] & (same[3] | same[5]));
    const Bytes quads =
        (same[1] & same[2] & (same[0] | same[3])) | (same[3] & same[4] & (same[2] | same[5]));

    Wide value = look_up_wide<high_card_base>(r[0]) + look_up_wide<below<4>>(r[1]) +
                 look_up<below<3>>(r[2]) + look_up<below<2>>(r[3]) + r[4];
    value =
        select(high > 0,
               look_up_wide<scale<kPair, 220>>(high) + look_up<below<3>>(kicker(r[0], high, r[2])) +
                   look_up<below<2>>(kicker(r[1], high, r[3])) + kicker(r[2], high, r[4]),
               value);
    value = select(low > 0,
                   look_up_wide<two_pair_base>(high) + look_up<second_pair>(low) +
                       select(r[0] > high, r[0] - 2, kicker(r[2], low, r[4])),
                   value);
    value = select(trips > 0,
                   look_up_wide<scale<kTrips, 66>>(high) +
                       look_up<below<2>>(kicker(r[0], high, r[3])) + kicker(r[1], high, r[4]),
                   value);
    const Run run = middle_run(r);
    const Bytes straight = run.above - run.below > 5;
    value = select(straight, look_up_wide<straight_value>(run.above - 1), value);
    value = select(min(trips, low) > 0,
                   look_up_wide<scale<kFullHouse, 12>>(trips) + kicker(high, trips, low), value);
    value = select(quads, look_up_wide<scale<kQuads, 12>>(r[3]) + kicker(r[0], r[3], r[4]), value);
    const Wide rise = select(straight, wide(kStraightFlush - kStraight), wide(kFlush - kHighCard));
    return value + Wide{rise.high & flush, rise.low & flush};
}

struct Values {
    __m256i first, last;  // sixteen rows each
};

DH_INLINE Values widen(Wide value) {
    const __m256i weights = _mm256_set1_epi16(32 << 8 | 1);
    return {_mm256_maddubs_epi16(_mm256_unpacklo_epi8(raw(value.low), raw(value.high)), weights),
            _mm256_maddubs_epi16(_mm256_unpackhi_epi8(raw(value.low), raw(value.high)), weights)};
}

// The outer card goes last, so that the compiler finds the work that the two hands share.
template <int kWidth>
DH_INLINE Values evaluate_v_columns(const Bytes (&columns)[8]) {
    constexpr int kSize = kWidth - 1;
    Bytes hand[kSize];
    DH_UNROLL for (int i = 3; i < kWidth; ++i) hand[i - 3] = columns[i];
    hand[kSize - 2] = columns[0];
    hand[kSize - 1] = columns[1];
    const Values left = widen(evaluate_columns<kSize>(hand));
    hand[kSize - 1] = columns[2];
    const Values right = widen(evaluate_columns<kSize>(hand));
    return {_mm256_max_epu16(left.first, right.first), _mm256_max_epu16(left.last, right.last)};
}

template <int kWidth, bool kV, Check kCheck>
DH_AVX2 std::size_t evaluate_blocks(const Card* cards, std::size_t rows, Value* values) {
    constexpr std::size_t kRowsRead = kLanes - 2 + (16 + kWidth - 1) / kWidth;
    std::size_t row = 0;
    for (; row + kRowsRead <= rows; row += kLanes) {
        Bytes columns[8];
        load_columns<kWidth>(cards + row * kWidth, columns);
        if (kCheck == Check::kYes && has_fault<kWidth>(columns)) break;
        Values block;
        if constexpr (kV) {
            block = evaluate_v_columns<kWidth>(columns);
        } else {
            block = widen(evaluate_columns<kWidth>(columns));
        }
        _mm256_storeu_si256(reinterpret_cast<__m256i*>(values + row), block.first);
        _mm256_storeu_si256(reinterpret_cast<__m256i*>(values + row + 16), block.last);
    }
    return row;
}

}  // namespace

std::size_t evaluate_blocks_avx2(Batch batch, Check check, Value* values) {
    return specialize(batch, check, [&]<int kWidth, bool kV, Check kCheck>() {
        return evaluate_blocks<kWidth, kV, kCheck>(batch.cards, batch.rows, values);
    });
}

}  // namespace dh

#endif
