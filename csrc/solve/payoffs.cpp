#include "solve/payoffs.hpp"

#include <cassert>
#include <cstdlib>

#if DH_HAS_AVX2
#include <immintrin.h>
#endif

namespace dh::solve {
namespace {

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

// A pay class rises with the hand's value, so only one line can have both an even and an odd class.
// (pay class + 1) / 2 therefore tells apart those that occur, and is called its step.
std::size_t pay_class_of(const Problem& problem, std::size_t step) {
    return 2 * step - (std::cmp_greater(step, problem.line_of(problem.qualifier)));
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

    // A correction is the difference of two values.
    const Pay most = std::numeric_limits<std::int32_t>::max() / 2 / problem.continuations(kRiver);
    for (const auto& by_outcome : table)
        for (const auto& by_result : by_outcome)
            for (const Pay net : by_result)
                if (std::abs(net) > most) return;
    last_class_.fill(kPayClasses);
    for (std::size_t step = 0, price = 0; step <= table.size(); ++step) {
        const std::size_t pay_class = pay_class_of(problem, step);
        const Terms& per = per_term_[pay_class];
        if (step && std::memcmp(&per, &per_term_[pay_class_of(problem, step - 1)], sizeof per)) {
            if (price + 1 == kMostPrices) return;
            last_class_[price++] = static_cast<std::int16_t>(pay_class - 1);
        }
        for (int term = 0; term < 4; ++term)
            prices_[term][price] = static_cast<std::uint32_t>(per[term]);
    }
    by_eights_ = use_avx2();
}

void Payoff::value(std::span<const Showdown> showdowns, int width, Pay* values) const {
    assert(width == 1 || width == kPointLanes);
#if DH_HAS_AVX2
    while (by_eights_ && showdowns.size() >= 8) {
        const std::size_t done = value_by_eights(showdowns, width, values);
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
    for (std::size_t step = 0; step < steps_; ++step) {
        const std::size_t pay_class = pay_class_of(problem, step);
        const auto counts = outcomes(problem, subset, pay_class, by_step[step]);
        for (int qualified = 0; qualified < 2; ++qualified)
            for (int result = 0; result < kResults; ++result)
                table[pay_class / 2][qualified][result] += counts[qualified][result];
    }
}

}  // namespace dh::solve
