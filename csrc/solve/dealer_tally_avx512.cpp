// DealerTally::count_pairs and count_cards for a dealer who plays the best two of three, where
// vectors can look up bytes. A vector holds 64 levels.
//
// A hand is below a level if each of its three pairs is. So for each card and level, take the set
// of kinds with which that card stays below the level. The hands that contain two given cards are
// then the third cards that are in both their sets. An offsuit third card adds nothing to a flush,
// so that part of the count depends on the two ranks alone.
#include <numeric>

#include "solve/dealer_tally.hpp"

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
DH_FOR_AVX512 Set set_of(__m512i levels, const std::uint8_t* level_with, const CardKind* kinds) {
    Set set{};
    for (int n = 0; n < Size; ++n) {
        __m512i& bits = n < Low ? set.low : set.high;
        bits =
            _mm512_mask_add_epi8(bits, above(levels, level_with[kinds[n]]), bits,
                                 _mm512_set1_epi8(static_cast<char>(1 << (n < Low ? n : n - Low))));
    }
    return set;
}

// Twice the hands that contain one card, at each level: each is met with both of its other cards.
class ThroughCard {
  public:
    // The hands with a rank's offsuit cards and with its suited one. Together they fit in bytes.
    DH_FOR_AVX512 void add(__m512i with_offsuit, int offsuit_cards, __m512i with_suited) {
        const __m512i hands = _mm512_add_epi16(
            _mm512_mullo_epi16(with_offsuit, _mm512_set1_epi16(static_cast<short>(offsuit_cards))),
            with_suited);
        both_ = _mm512_add_epi16(both_, hands);
        odd_ = _mm512_add_epi16(odd_, _mm512_srli_epi16(hands, 8));
    }

    DH_FOR_AVX512 void store(std::uint16_t* hands) const {
        const __m512i even =
            _mm512_srli_epi16(_mm512_sub_epi16(both_, _mm512_slli_epi16(odd_, 8)), 1);
        const __m512i odd = _mm512_srli_epi16(odd_, 1);
        const __m512i low = _mm512_unpacklo_epi16(even, odd),
                      high = _mm512_unpackhi_epi16(even, odd);
        const __m512i order = _mm512_setr_epi64(0, 1, 8, 9, 2, 3, 10, 11);
        _mm512_store_si512(hands, _mm512_permutex2var_epi64(low, order, high));
        _mm512_store_si512(hands + kLevels / 2, _mm512_permutex2var_epi64(low, order + 4, high));
    }

  private:
    __m512i both_{}, odd_{};  // by two levels
};

}  // namespace

[[gnu::flatten]] DH_FOR_AVX512 void DealerTally::count_by_sets() {
    constexpr int kMostSuited = kRanks - 3;
    static constexpr std::array<CardKind, kRanks> kOffsuit{0, 1, 2, 3,  4,  5, 6,
                                                           7, 8, 9, 10, 11, 12};

    std::array<CardKind, kMostSuited + 1> suited;
    std::uint32_t has_suited = 0;
    for (int rank = 0; rank < kRanks; ++rank) {
        suited[std::popcount(has_suited)] = static_cast<CardKind>(rank + kRanks);
        has_suited |= left_of_kind_[rank + kRanks] << rank;
    }
    std::fill(suited.begin() + std::popcount(has_suited), suited.end(), HandLevels::kNoKind);

    const __m512i low_cards = weigh(&left_of_kind_[0]), high_cards = weigh(&left_of_kind_[7]);
    const __m512i more_low_cards =
        _mm512_add_epi8(low_cards, _mm512_set1_epi8(static_cast<char>(left_of_kind_[6])));
    const __m512i bits = weigh(std::array<std::uint8_t, 6>{1, 1, 1, 1, 1, 1}.data());

    for (int first = 0; first <= levels_.size(); first += kLevels) {
        alignas(64) std::array<std::uint8_t, kLevels> numbers;
        std::iota(numbers.begin(), numbers.end(), static_cast<std::uint8_t>(first));
        const __m512i levels = _mm512_load_si512(numbers.data());

        Set offsuit_with[kRanks], suited_with[kKinds];
        __m512i itself[kRanks];  // -1 where an offsuit card is in its own set
        for (int kind = 0; kind < kKinds; ++kind)
            if (left_of_kind_[kind])
                suited_with[kind] =
                    has_suited ? set_of<kMostSuited, 5>(levels, levels_.with(kind), suited.data())
                               : Set{};
        for (int a = 0; a < kRanks; ++a) {
            offsuit_with[a] = set_of<kRanks, 7>(levels, levels_.with(a), kOffsuit.data());
            itself[a] = _mm512_movm_epi8(above(levels, levels_.with(a)[a]));
            if (!left_of_kind_[a]) suited_with[a] = Set{};
        }

        const auto store = [&](int high, int low, __m512i offsuit) DH_FOR_AVX512 {
            const Set &one = suited_with[high], &other = suited_with[low];
            const __m512i in_suit = _mm512_add_epi8(weight_of(bits, one.low & other.low),
                                                    weight_of(bits, one.high & other.high));
            const __m512i hands =
                _mm512_maskz_add_epi8(above(levels, levels_.with(high)[low]), offsuit, in_suit);
            _mm512_store_si512(&with_pair_[pair_index(high, 0) + low][first], hands);
            return hands;
        };
        ThroughCard through[kKinds];
        for (int a = 0; a < kRanks; ++a) {
            const bool a_suited = has_suited >> a & 1;
            const int a_left = left_of_kind_[a];
            ThroughCard offsuit_a, suited_a;
            for (int b = 0;; ++b) {
                const bool b_suited = has_suited >> b & 1;
                const __m512i offsuit = _mm512_add_epi8(
                    _mm512_permutex2var_epi8(low_cards, offsuit_with[a].low & offsuit_with[b].low,
                                             more_low_cards),
                    weight_of(high_cards, offsuit_with[a].high & offsuit_with[b].high));
                const __m512i none{}, without_b = _mm512_add_epi8(offsuit, itself[b]);

                // Named by which of the two cards are suited.
                const __m512i neither = store(a, b, _mm512_add_epi8(without_b, itself[a]));
                const __m512i just_a = a_suited ? store(a + kRanks, b, without_b) : none;
                if (b == a) {
                    offsuit_a.add(neither, a_left - 1, just_a);
                    suited_a.add(just_a, a_left, none);
                    break;
                }
                const __m512i just_b =
                    b_suited ? store(b + kRanks, a, _mm512_add_epi8(offsuit, itself[a])) : none;
                const __m512i both =
                    a_suited && b_suited ? store(a + kRanks, b + kRanks, offsuit) : none;
                offsuit_a.add(neither, left_of_kind_[b], just_b);
                through[b].add(neither, a_left, just_a);
                if (a_suited) suited_a.add(just_a, left_of_kind_[b], both);
                if (b_suited) through[b + kRanks].add(just_b, a_left, both);
            }
            through[a] = offsuit_a;
            through[a + kRanks] = suited_a;
        }
        for (int i = 0; i < present_; ++i) through[kind_[i]].store(&with_card_[kind_[i]][first]);
    }
}

}  // namespace dh::solve
#endif
