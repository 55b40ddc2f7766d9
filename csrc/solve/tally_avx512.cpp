// The hands through two cards, for the usual dealer, where vectors can look up bytes.
//
// A hand is below a level if its three pairs are. So give each card the set of kinds that it is
// below each level with: the hands through two cards are then the cards in both their sets. A plain
// third card adds nothing to a flush, so that part of the count depends on the two ranks alone.
#include <numeric>

#include "solve/tally.hpp"

#if DH_HAS_AVX2
#include <immintrin.h>

namespace dh::solve {
namespace {

constexpr int kLevels = 64;  // in a vector

// Up to 13 kinds at each level: seven in the low byte, and six in the high.
struct Set {
    __m512i low, high;
};

// For each six bits, the sum of their weights.
DH_FOR_AVX512 __m512i weigh(const std::uint8_t* weights) {
    constexpr std::array<__mmask64, 6> kWithBit{0xaaaaaaaaaaaaaaaa, 0xcccccccccccccccc,
                                                0xf0f0f0f0f0f0f0f0, 0xff00ff00ff00ff00,
                                                0xffff0000ffff0000, 0xffffffff00000000};
    __m512i sums = _mm512_setzero_si512();
    for (int bit = 0; bit < 6; ++bit)
        sums = _mm512_mask_add_epi8(sums, kWithBit[bit], sums,
                                    _mm512_set1_epi8(static_cast<char>(weights[bit])));
    return sums;
}

DH_FOR_AVX512 __m512i weight_of(__m512i table, __m512i six_bits) {
    return _mm512_maskz_permutexvar_epi8(~__mmask64{0}, six_bits, table);
}

DH_FOR_AVX512 __mmask64 above(__m512i levels, std::uint8_t level) {
    return _mm512_cmpgt_epu8_mask(levels, _mm512_set1_epi8(static_cast<char>(level)));
}

// The set of `Size` kinds, of which `Low` go in the low byte, for a card with these levels by kind.
template <int Size, int Low>
DH_FOR_AVX512 Set set_of(__m512i levels, const std::uint8_t* level_with, const Kind* kinds) {
    Set set{};
    for (int n = 0; n < Size; ++n) {
        __m512i& bits = n < Low ? set.low : set.high;
        bits =
            _mm512_mask_add_epi8(bits, above(levels, level_with[kinds[n]]), bits,
                                 _mm512_set1_epi8(static_cast<char>(1 << (n < Low ? n : n - Low))));
    }
    return set;
}

}  // namespace

[[gnu::flatten]] DH_FOR_AVX512 void Tally::count_pairs_by_sets() {
    constexpr int kMostSuited = kRanks - 3;
    static constexpr std::array<Kind, kRanks> kPlain{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};

    // A pair that cannot be dealt is above every level. The list of suited kinds is padded with
    // one.
    std::array<Kind, kMostSuited + 1> suited;
    std::uint32_t has_suited = 0;
    for (int rank = 0; rank < kRanks; ++rank) {
        suited[std::popcount(has_suited)] = static_cast<Kind>(rank + kRanks);
        has_suited |= left_of_kind_[rank + kRanks] << rank;
        level_[rank + kRanks][rank + kRanks] = 255;
    }
    std::fill(suited.begin() + std::popcount(has_suited), suited.end(), kPlaces - 1);
    for (auto& row : level_) row.back() = 255;

    const __m512i low_cards = weigh(&left_of_kind_[0]), high_cards = weigh(&left_of_kind_[7]);
    const __m512i more_low_cards =
        _mm512_add_epi8(low_cards, _mm512_set1_epi8(static_cast<char>(left_of_kind_[6])));
    const __m512i bits = weigh(std::array<std::uint8_t, 6>{1, 1, 1, 1, 1, 1}.data());

    for (int first = 0; first <= levels_; first += kLevels) {
        alignas(64) std::array<std::uint8_t, kLevels> numbers;
        std::iota(numbers.begin(), numbers.end(), static_cast<std::uint8_t>(first));
        const __m512i levels = _mm512_load_si512(numbers.data());

        Set plain_with[kRanks], suited_with[kKinds];
        __m512i itself[kRanks];  // -1 where a plain card is in its own set
        for (int kind = 0; kind < kKinds; ++kind)
            if (left_of_kind_[kind])
                suited_with[kind] =
                    has_suited ? set_of<kMostSuited, 5>(levels, level_[kind].data(), suited.data())
                               : Set{};
        for (int a = 0; a < kRanks; ++a) {
            plain_with[a] = set_of<kRanks, 7>(levels, level_[a].data(), kPlain.data());
            itself[a] = _mm512_movm_epi8(above(levels, level_[a][a]));
            if (!left_of_kind_[a]) suited_with[a] = Set{};
        }

        for (int a = 0; a < kRanks; ++a) {
            const Set plain_a = plain_with[a], of_plain = suited_with[a];
            const Set of_suited = has_suited >> a & 1 ? suited_with[a + kRanks] : Set{};
            const auto store = [&](int high, int low, const Set& one, const Set& other,
                                   __m512i plain) DH_FOR_AVX512 {
                const __m512i in_suit = _mm512_add_epi8(weight_of(bits, one.low & other.low),
                                                        weight_of(bits, one.high & other.high));
                _mm512_store_si512(
                    &two_[pair_index(high, 0) + low][first],
                    _mm512_maskz_add_epi8(above(levels, level_[high][low]), plain, in_suit));
            };
            for (int b = 0; b <= a; ++b) {
                const __m512i plain =
                    _mm512_add_epi8(_mm512_permutex2var_epi8(
                                        low_cards, plain_a.low & plain_with[b].low, more_low_cards),
                                    weight_of(high_cards, plain_a.high & plain_with[b].high));
                const __m512i without_b = _mm512_add_epi8(plain, itself[b]);
                store(a, b, of_plain, suited_with[b], _mm512_add_epi8(without_b, itself[a]));
                if (has_suited >> a & 1) store(a + kRanks, b, of_suited, suited_with[b], without_b);
                if (b == a || !(has_suited >> b & 1)) continue;
                store(b + kRanks, a, of_plain, suited_with[b + kRanks],
                      _mm512_add_epi8(plain, itself[a]));
                if (has_suited >> a & 1)
                    store(a + kRanks, b + kRanks, of_suited, suited_with[b + kRanks], plain);
            }
        }
    }
}

}  // namespace dh::solve
#endif
