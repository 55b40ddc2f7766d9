// DealerTally::read_three_cards for 64 holdings at once, with a byte for each. A pair's entry is
// then looked up inside vectors, which is many times faster than in memory. Read the portable form
// in dealer_tally_read.cpp first: this one takes the same steps.
#include <cstring>

#include "solve/dealer_tally.hpp"

#if DH_HAS_AVX2
#include <immintrin.h>

namespace dh::solve {
namespace {

using Bytes = std::uint8_t __attribute__((vector_size(64)));
using Words = std::uint16_t __attribute__((vector_size(64)));
using Fours = std::uint32_t __attribute__((vector_size(64)));

template <class To, class From>
DH_FOR_AVX512 To as(From vector) {
    return reinterpret_cast<To>(vector);
}

template <class Vector = __m512i>
DH_FOR_AVX512 Vector load(const void* first) {
    return as<Vector>(_mm512_loadu_si512(first));
}

// A constant with lane(i) in each lane.
template <class Lane, class Rule>
constexpr std::array<Lane, 64 / sizeof(Lane)> lanes_by(Rule lane) {
    std::array<Lane, 64 / sizeof(Lane)> lanes{};
    for (std::size_t i = 0; i < lanes.size(); ++i) lanes[i] = static_cast<Lane>(lane(i));
    return lanes;
}

// Joins bytes into wider numbers, the first lowest. Holding 16k + 4g + n has byte 16g + 4k + n, so
// that the numbers of four bytes come out in the order of the holdings.
DH_FOR_AVX512 Words join(int half, Bytes low, Bytes high) {
    const auto a = as<__m512i>(low), b = as<__m512i>(high);
    return as<Words>(half ? _mm512_unpackhi_epi8(a, b) : _mm512_unpacklo_epi8(a, b));
}

DH_FOR_AVX512 Fours join(int quarter, Words low, Words high) {
    const auto a = as<__m512i>(low), b = as<__m512i>(high);
    return as<Fours>(quarter % 2 ? _mm512_unpackhi_epi16(a, b) : _mm512_unpacklo_epi16(a, b));
}

DH_FOR_AVX512 Fours join(int quarter, Bytes a, Bytes b, Bytes c, Bytes d) {
    return join(quarter, join(quarter / 2, a, b), join(quarter / 2, c, d));
}

// Looks up seven bits in a table of two vectors.
DH_FOR_AVX512 Bytes among(__m512i low, __m512i high, Bytes places) {
    return as<Bytes>(_mm512_permutex2var_epi8(low, as<__m512i>(places), high));
}

// The number of a pair of kinds, for each holding.
struct Pairs {
    Bytes low, high;

    DH_FOR_AVX512 Bytes in(const std::uint8_t* table) const {
        Bytes found[3];
        for (int n = 0; n < 3; ++n)
            found[n] = among(load(table + 128 * n), load(table + 128 * n + 64), low);
        return high != 0 ? found[2] : low >= 128 ? found[1] : found[0];
    }
};

DH_FOR_AVX512 Pairs pairs_of(Bytes a, Bytes b) {
    static constexpr auto kLow =
        lanes_by<std::uint8_t>([](std::size_t n) { return n * (n + 1) / 2; });
    static constexpr auto kHigh =
        lanes_by<std::uint8_t>([](std::size_t n) { return n * (n + 1) / 2 >> 8; });
    const Bytes larger = a > b ? a : b, smaller = a > b ? b : a;
    const Bytes low = among(load(&kLow), load(&kLow), larger) + smaller;
    const Bytes high = among(load(&kHigh), load(&kHigh), larger);
    return {low, low < smaller ? high + 1 : high};
}

// Of three things, the one for each holding's point.
DH_FOR_AVX512 Bytes by_point(Bytes point, Bytes first, Bytes second, Bytes third) {
    return point == 0 ? first : point == 2 ? third : second;
}

DH_FOR_AVX512 Pairs by_point(Bytes point, const Pairs& first, const Pairs& second,
                             const Pairs& third) {
    return {by_point(point, first.low, second.low, third.low),
            by_point(point, first.high, second.high, third.high)};
}

// row * row_bytes + level * level_bytes
DH_FOR_AVX512 void store_places(std::uint32_t* places, const Pairs& row, int row_bytes, Bytes level,
                                int level_bytes) {
    for (int quarter = 0; quarter < 4; ++quarter)
        _mm512_store_si512(
            places + 16 * quarter,
            _mm512_madd_epi16(as<__m512i>(join(quarter, level, Bytes{}, row.low, row.high)),
                              _mm512_set1_epi32(row_bytes << 16 | level_bytes)));
}

// The four bytes of each of 64 numbers, in the order that `join` undoes.
DH_FOR_AVX512 void split(const std::uint32_t* numbers, Bytes (&bytes)[4]) {
    static constexpr auto kFirstBytes = lanes_by<std::uint8_t>(
        [](std::size_t i) { return 4 * (i / 4 % 2 * 16 + i / 16 * 4 + i % 4); });
    for (int n = 0; n < 4; ++n) {
        const Bytes places = load<Bytes>(&kFirstBytes) + static_cast<std::uint8_t>(n);
        bytes[n] = as<Bytes>(_mm512_mask_blend_epi64(
            0xaa, as<__m512i>(among(load(numbers), load(numbers + 16), places)),
            as<__m512i>(among(load(numbers + 32), load(numbers + 48), places))));
    }
}

// Writes sixteen showdowns, from their first, second and third four bytes.
DH_FOR_AVX512 void write(Showdown* showdowns, Fours strong, Fours middle, Fours weak) {
    static constexpr auto kPlaces = [] {
        std::array<std::uint32_t, 48> places{};
        for (std::uint32_t i = 0; i < 48; ++i) places[i] = i / 3 + 16 * (i % 3 == 1);
        return places;
    }();
    for (int n = 0; n < 3; ++n) {
        const __m512i places = load(&kPlaces[16 * n]);
        const __m512i two =
            _mm512_permutex2var_epi32(as<__m512i>(strong), places, as<__m512i>(middle));
        _mm512_storeu_si512(
            reinterpret_cast<char*>(showdowns) + 64 * n,
            _mm512_mask_permutexvar_epi32(two, static_cast<__mmask16>(0x924924924924 >> 16 * n),
                                          places, as<__m512i>(weak)));
    }
}

}  // namespace

// Turns the pairs' entries into eight tables of one byte each. Putting the even bytes before the
// odd ones, three times over, does that.
[[gnu::flatten]] DH_FOR_AVX512 void DealerTally::spread_entry_bytes() {
    static constexpr auto kEven = lanes_by<std::uint8_t>([](std::size_t i) { return 2 * i; });
    const auto even = load<Bytes>(&kEven);
    for (int first = 0; first < kPaddedPairs; first += 64) {
        __m512i bytes[8], sorted[8];
        std::memcpy(bytes, &pair_entries_[first], sizeof bytes);
        for (int round = 0; round < 3; ++round) {
            for (int n = 0; n < 8; ++n)
                sorted[n] = as<__m512i>(
                    among(bytes[n % 4 * 2], bytes[n % 4 * 2 + 1], n < 4 ? even : even + 1));
            for (int n = 0; n < 8; ++n) bytes[n] = sorted[n];
        }
        for (int n = 0; n < 8; ++n) _mm512_store_si512(&entry_bytes_[n][first], bytes[n]);
    }
}

[[gnu::flatten]] DH_FOR_AVX512 void DealerTally::read_three_cards_by_bytes(
    std::span<const PackedHolding> holdings, Showdown* showdowns) const {
    enum { kBlockedLow, kBlockedHigh, kTwicePayClass, kLevel, kStanding };  // a PairEntry's bytes
    const std::size_t size = holdings.size();
    assert(size <= kAtOnce);
    const auto qualifying = static_cast<std::uint8_t>(qualifying_level_);
    Fours standing[2][kAtOnce / 16], middle[kAtOnce / 16];
    ThirdCardLookups thirds;
    for (std::size_t first = 0; first < size; first += 64) {
        std::array<PackedHolding, 64> last;
        const PackedHolding* some = &holdings[first];
        if (size - first < 64) {
            last = {};
            std::ranges::copy(holdings.subspan(first), last.begin());
            some = last.data();
        }
        Bytes packed[4];
        split(some, packed);
        const Pairs bc = pairs_of(packed[1], packed[2]), ac = pairs_of(packed[0], packed[2]),
                    ab = pairs_of(packed[0], packed[1]);
        const auto own = [this](int byte) { return entry_bytes_[byte].data(); };

        // points[0] cannot play the best pair, nor points[1] the second best. A tie goes to the
        // later.
        const Bytes x = bc.in(own(kLevel)), y = ac.in(own(kLevel)), z = ab.in(own(kLevel));
        const Bytes zero{}, high = y >= x ? y : x, low = y >= x ? x : y,
                            of_high = y >= x ? zero + 1 : zero;
        const Bytes points[]{z >= high ? zero + 2 : of_high, z >= high  ? of_high
                                                             : z >= low ? zero + 2
                                                                        : 1 - of_high};
        const Bytes best = z >= high ? z : high, next = z >= high ? high : z >= low ? z : low;

        // The holding's own three cards must be taken out of the dealer's hands, at both levels.
        const Bytes weight = packed[3] & 3,
                    as_next =
                        by_point(points[0], packed[3] >> 2, packed[3] >> 4, packed[3] >> 6) & 3;
        const Bytes below[]{next < best ? as_next : zero, zero},
            up_to[]{weight, next < best ? as_next : weight};
        const Bytes unqualified = best < qualifying ? weight : next < qualifying ? as_next : zero;

        Bytes twice_pay_class[2];
        for (int hand = 0; hand < 2; ++hand) {
            const Bytes point = points[hand], level = hand ? next : best;
            store_places(&thirds.card[hand][first],
                         {by_point(point, packed[0], packed[1], packed[2]), zero}, 2 * kCardRow,
                         level, 2);
            store_places(&thirds.left[hand][first], by_point(point, ac, bc, bc), kPairRow, level,
                         1);
            store_places(&thirds.right[hand][first], by_point(point, ab, ab, ac), kPairRow, level,
                         1);
            const Pairs pair = by_point(point, bc, ac, ab);
            twice_pay_class[hand] = pair.in(own(kTwicePayClass));
            Bytes bytes[4];
            for (int n = 0; n < 4; ++n) bytes[n] = pair.in(own(kStanding + n));
            for (int quarter = 0; quarter < 4; ++quarter)
                standing[hand][first / 16 + quarter] =
                    join(quarter, bytes[0], bytes[1], bytes[2], bytes[3]) -
                    join(quarter, below[hand], zero, up_to[hand], zero);
        }

        Words blocked[2]{};
        for (const Pairs& pair : {bc, ac, ab}) {
            const Bytes low_byte = pair.in(own(kBlockedLow)),
                        high_byte = pair.in(own(kBlockedHigh));
            for (int half = 0; half < 2; ++half) blocked[half] += join(half, low_byte, high_byte);
        }
        for (int quarter = 0; quarter < 4; ++quarter) {
            const int half = quarter / 2;
            middle[first / 16 + quarter] = join(
                quarter,
                with_card_[kAll][qualifying] - blocked[half] / 2 - join(half, unqualified, zero),
                join(half, points[0], twice_pay_class[1]) +
                    2 * join(half, twice_pay_class[0], zero));
        }
    }
    look_up(thirds, size);

    static constexpr auto kTwoCounts =
        lanes_by<std::uint32_t>([](std::size_t i) { return 0x80018000 + 0x00040004 * (i % 4); });
    for (std::size_t first = 0; first < size; first += 16) {
        Fours avoiding[2];
        for (int hand = 0; hand < 2; ++hand) {
            avoiding[hand] = standing[hand][first / 16] - load<Fours>(&thirds.card[hand][first]);
            for (const auto* two : {&thirds.left, &thirds.right})
                avoiding[hand] +=
                    as<Fours>(_mm512_shuffle_epi8(load(&(*two)[hand][first]), load(&kTwoCounts)));
        }
        std::array<Showdown, 16> last;
        write(size - first < 16 ? last.data() : showdowns + first, avoiding[0], middle[first / 16],
              avoiding[1]);
        if (size - first < 16) std::copy_n(last.data(), size - first, showdowns + first);
    }
}

}  // namespace dh::solve
#endif
