#include "solve/payoffs.hpp"

#include <cassert>
#include <map>

#if DH_HAS_AVX2
#include <immintrin.h>
#endif

namespace dh::solve {
namespace {

constexpr std::size_t kBytesAhead = 4096;  // the table is far larger than any cache

// The six outcomes, from the four terms. They count the dealer's hands in each dealing order. A
// calling range's subset moves hands from qualified to not, so its negative numbers wrap around.
ByOutcome<Count> outcomes(const Problem& problem, std::size_t subset, std::size_t pay_class,
                          const Terms& terms) {
    const Count orders = problem.dealing_orders() / dealer_hand_weight(problem);
    const Count below = terms[0] * orders, up_to = terms[1] * orders,
                unqualified = terms[2] * orders, all = terms[3] * problem.continuations(kRiver);
    const std::array<Count, kResults> of_unqualified{below, up_to - below, unqualified - up_to};
    if (subset) return {{of_unqualified, {0 - below, below - up_to, up_to - unqualified}}};
    if (pay_class & 1)
        return {{{unqualified, 0, 0}, {below - unqualified, up_to - below, all - up_to}}};
    return {{of_unqualified, {0, 0, all - unqualified}}};
}

template <int Width, bool Adds>
void pay(const TermsByPayClass& per_term, std::span<const Showdown> showdowns, Pay* values) {
    auto* out = rows_of<Width>(values);
    for (const Showdown& showdown : showdowns) {
        prefetch(&showdown, kBytesAhead);
        const auto of = [&](unsigned pay_class, const Showdown::Standing& hand) {
            const Terms& per = per_term[pay_class];
            return per[0] * hand.beats + per[1] * hand.beats_or_ties +
                   per[2] * showdown.unqualified + per[3];
        };
        const Count strong = of(showdown.strong_pay_class(), showdown.strong);
        const Count weak = Width > 1 ? of(showdown.weak_pay_class(), showdown.weak) : 0;
        const unsigned weak_point = showdown.weak_point();
        Lanes<Count, Width> row;
        for (int point = 0; point < Width; ++point) row[point] = strong;
        if constexpr (Adds) {
            out->add(row);
            if (Width > 1) (*out)[weak_point] += weak - strong;
        } else {
            *out = row;
            if (Width > 1) (*out)[weak_point] = weak;
        }
        ++out;
    }
}

// How many situations play the strong hand, and how many the weak.
using Times = std::array<std::uint32_t, 2>;

// Adds the four terms of each hand, so many times. Compilers do not find the few instructions that
// this takes, so the vector forms below spell them out.
template <int Hands, int Bytes>
void add_products(Count* sums, const Showdown* showdown, const Times& times) {
    for (int hand = 0; hand < Hands; ++hand) {
        const Showdown::Standing& own = hand ? showdown->weak : showdown->strong;
        const Count terms[]{own.beats, own.beats_or_ties, showdown->unqualified, 1};
        for (int i = 0; i < 4; ++i) sums[4 * hand + i] += terms[i] * times[hand];
    }
}

#if DH_HAS_AVX2
// For each hand and term, the bytes of a showdown that it takes. A byte with its top bit set is 0.
constexpr auto kBytesOfTerms = [] {
    std::array<std::uint64_t, 8> bytes{0, 2, 4, 0x80, 8, 10, 4, 0x80};
    for (std::uint64_t& first : bytes) first = 0x8080808080800100 + 0x0101 * first;
    return bytes;
}();

template <int Hands, int Bytes>
    requires(Bytes == 32 || (Bytes == 64 && Hands == 1))
DH_FOR_AVX2 void add_products(Count* sums, const Showdown* showdown, const Times& times) {
    const __m256i row =
        _mm256_broadcastsi128_si256(_mm_loadu_si128(reinterpret_cast<const __m128i*>(showdown)));
    for (int hand = 0; hand < Hands; ++hand) {
        const __m256i bytes =
            _mm256_loadu_si256(reinterpret_cast<const __m256i*>(&kBytesOfTerms[4 * hand]));
        const __m256i terms = _mm256_shuffle_epi8(row, bytes) | _mm256_setr_epi64x(0, 0, 0, 1);
        auto* sum = reinterpret_cast<__m256i*>(sums) + hand;
        *sum = _mm256_add_epi64(
            *sum, _mm256_mul_epu32(terms, _mm256_set1_epi32(static_cast<int>(times[hand]))));
    }
}

template <int Hands, int Bytes>
    requires(Bytes == 64 && Hands == 2)
DH_FOR_AVX512 void add_products(Count* sums, const Showdown* showdown, const Times& times) {
    const __m512i row = _mm512_maskz_broadcast_i32x4(
        0xffff, _mm_loadu_si128(reinterpret_cast<const __m128i*>(showdown)));
    const __m512i terms = _mm512_mask_shuffle_epi8(_mm512_set1_epi64(1), 0x0003030300030303, row,
                                                   _mm512_loadu_si512(&kBytesOfTerms));
    const __m512i both = _mm512_set1_epi64(std::bit_cast<long long>(times));
    const __m512i product =
        _mm512_maskz_mul_epu32(0xff, terms, _mm512_mask_srli_epi64(both, 0xf0, both, 32));
    _mm512_store_si512(sums, _mm512_add_epi64(_mm512_load_si512(sums), product));
}
#endif

}  // namespace

Payoff::Payoff(const Problem& problem, const ByShowdown<Pay>& table, std::size_t subset)
    : corrects_(subset > 0) {
    for (std::size_t pay_class = 0; pay_class < 2 * table.size(); ++pay_class)
        for (int term = 0; term < 4; ++term) {
            Terms unit{};
            unit[term] = 1;
            const auto counts = outcomes(problem, subset, pay_class, unit);
            for (int qualified = 0; qualified < 2; ++qualified)
                for (int result = 0; result < kResults; ++result)
                    per_term_[pay_class][term] +=
                        counts[qualified][result] * table[pay_class / 2][qualified][result];
        }

    std::map<std::array<Count, 4>, std::size_t> prices;
    for (std::size_t pay_class = 0; pay_class < 2 * table.size(); ++pay_class) {
        const Terms& per = per_term_[pay_class];
        const std::size_t price =
            prices.try_emplace({per[0], per[1], per[2], per[3]}, prices.size()).first->second;
        if (price >= kMostPrices) return;
        price_of_pay_class_[pay_class] = static_cast<std::uint8_t>(price);
        for (int term = 0; term < 4; ++term) prices_[term][price] = per[term];
    }
    by_eights_ = use_avx512();
}

#if DH_HAS_AVX2
template <int Width>
DH_FOR_AVX512 std::size_t Payoff::value_by_eights(std::span<const Showdown> showdowns,
                                                  Pay* values) const {
    const __m512i rows = _mm512_setr_epi64(0, 1, 2, 3, 4, 5, 6, 7);
    const __m512i pay_classes[]{_mm512_load_si512(&price_of_pay_class_[0]),
                                _mm512_load_si512(&price_of_pay_class_[64])};
    __m512i prices[4][2];
    std::memcpy(prices, &prices_, sizeof prices);

    const std::size_t size = showdowns.size() / 8 * 8;
    for (std::size_t first = 0; first < size; first += 8) {
        const auto* bytes = reinterpret_cast<const char*>(&showdowns[first]);
        prefetch(bytes, kBytesAhead);
        prefetch(bytes, kBytesAhead + 64);
        const __m512i low = _mm512_loadu_si512(bytes);
        const __m512i high = _mm512_maskz_loadu_epi64(15, bytes + 64);
        __m512i words[3];  // a row's first, second and third four bytes
        for (int n = 0; n < 3; ++n)
            words[n] = _mm512_maskz_permutex2var_epi32(0x5555, low, 3 * rows + n, high);
        const __m512i unqualified = words[1] & 0xffff;

        __m512i hands[2];  // strong and weak
        for (int hand = 0; hand < (Width > 1 ? 2 : 1); ++hand) {
            const __m512i price = _mm512_permutex2var_epi8(
                pay_classes[0], words[1] >> (hand ? 25 : 18), pay_classes[1]);
            const __m512i terms[]{words[2 * hand] & 0xffff, words[2 * hand] >> 16, unqualified};
            hands[hand] = _mm512_permutex2var_epi64(prices[3][0], price, prices[3][1]);
            for (int n = 0; n < 3; ++n)
                hands[hand] = _mm512_add_epi64(
                    hands[hand],
                    _mm512_mullo_epi64(
                        terms[n], _mm512_permutex2var_epi64(prices[n][0], price, prices[n][1])));
        }

        // hands[0] and hands[1] hold sixteen values. Byte n of a row says which of them its lane n
        // takes: the row's own number for the strong hand, and 8 more at the weak point.
        const __m512i taken = rows * 0x01010101 + (_mm512_set1_epi64(8) << (words[1] >> 13 & 24));
        for (int two = 0; two < Width; ++two) {
            const __m512i bytes_of_lanes = (rows / 4 + 2 * two) * 8 + rows % 4;
            __m512i lanes =
                Width == 1
                    ? hands[0]
                    : _mm512_permutex2var_epi64(
                          hands[0], _mm512_maskz_permutexvar_epi8(~0ull, bytes_of_lanes, taken),
                          hands[1]);
            Pay* out = values + first * Width + 8 * two;
            if (corrects_) lanes = _mm512_add_epi64(lanes, _mm512_loadu_si512(out));
            _mm512_storeu_si512(out, lanes);
        }
    }
    return size;
}
#endif

void Payoff::value(std::span<const Showdown> showdowns, int width, Pay* values) const {
    assert(width == 1 || width == kPointLanes);
#if DH_HAS_AVX2
    if (by_eights_) {
        const std::size_t done = width == 1 ? value_by_eights<1>(showdowns, values)
                                            : value_by_eights<kPointLanes>(showdowns, values);
        showdowns = showdowns.subspan(done);
        values += done * width;
    }
#endif
    vectorized(width, [this, showdowns, values]<int Width> {
        if (corrects_) {
            pay<Width, true>(per_term_, showdowns, values);
        } else {
            pay<Width, false>(per_term_, showdowns, values);
        }
    });
}

ShowdownSums::ShowdownSums(const Problem& problem) : steps_(problem.lines.size() + 1) {
    zeroed(sums_, (problem.hole_cards == 2 ? 1 : steps_) * steps_ * kCopies * 8);
}

void ShowdownSums::add(std::span<const Showdown> showdowns, int width, const ReachCount* reach) {
    assert(
        std::all_of(reach, reach + showdowns.size() * width, [](ReachCount n) { return n >= 0; }));
    vectorized(width, [=, sums = sums_.data(),
                       steps = static_cast<std::uint32_t>(steps_)]<int Width, int Bytes> {
        constexpr std::size_t kAtOnce = 464;
        for (std::size_t first = 0; first < showdowns.size(); first += kAtOnce) {
            const std::size_t size = std::min(kAtOnce, showdowns.size() - first);
            const Showdown* const some = &showdowns[first];
            alignas(64) std::array<Times, kAtOnce> times;
            alignas(64) std::array<std::uint32_t, kAtOnce> place;
            for (std::size_t i = 0; i < size; ++i) {
                std::uint32_t word;  // with the tags in its high half
                std::memcpy(&word, reinterpret_cast<const char*>(some + i) + 4, sizeof word);
                place[i] =
                    (((word >> 25) + 1) / 2 * steps + ((word >> 18 & 127) + 1) / 2) * kCopies * 8;
                const ReachCount* row = reach + (first + i) * Width;
                const ReachCount a = row[0], b = row[Width > 1], c = row[2 * (Width > 1)];
                const ReachCount weak = Width == 1       ? 0
                                        : word & 2 << 16 ? c
                                        : word & 1 << 16 ? b
                                                         : a;
                times[i][0] = Width == 1 ? a : a + b + c - weak;
                times[i][1] = weak;
            }
            const auto add_row = [&](std::size_t i, int copy) {
                add_products<Width == 1 ? 1 : 2, Bytes>(sums + place[i] + 8 * copy, some + i,
                                                        times[i]);
            };
            std::size_t i = 0;
            for (; i + kCopies <= size; i += kCopies) {
                prefetch(some + i, kBytesAhead);
                for (int copy = 0; copy < kCopies; ++copy) add_row(i + copy, copy);
            }
            for (; i < size; ++i) add_row(i, 0);
        }
    });
}

void ShowdownSums::add_to(ByShowdown<Count>& table, const Problem& problem,
                          std::size_t subset) const {
    std::vector<Terms> by_step(steps_);
    const Terms* sum = rows_of<4>(sums_.data());
    for (std::size_t weak = 0; weak < (problem.hole_cards == 2 ? 1 : steps_); ++weak)
        for (std::size_t strong = 0; strong < steps_; ++strong)
            for (int copy = 0; copy < kCopies; ++copy, sum += 2) {
                by_step[strong].add(sum[0]);
                by_step[weak].add(sum[1]);
            }

    table.resize(problem.lines.size());
    const auto qualifying_line = static_cast<std::size_t>(problem.line_of(problem.qualifier));
    for (std::size_t step = 0; step < steps_; ++step) {
        const std::size_t pay_class = 2 * step - (step > qualifying_line);
        const auto counts = outcomes(problem, subset, pay_class, by_step[step]);
        for (int qualified = 0; qualified < 2; ++qualified)
            for (int result = 0; result < kResults; ++result)
                table[pay_class / 2][qualified][result] += counts[qualified][result];
    }
}

}  // namespace dh::solve
