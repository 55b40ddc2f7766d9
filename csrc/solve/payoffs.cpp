#include "solve/payoffs.hpp"

#include <cassert>

#if DH_HAS_AVX2
#include <immintrin.h>
#endif

namespace dh::solve {
namespace {

constexpr std::size_t kBytesAhead = 4096;  // the table is far larger than any cache

// In dealer's hands, each dealing order counted. Negative numbers wrap around.
ByOutcome<Count> outcomes(const Problem& problem, std::size_t layer, std::size_t grade,
                          const Terms& terms) {
    const Count orders = problem.dealing_orders() / dealer_shares(problem);
    const Count below = terms[0] * orders, up_to = terms[1] * orders,
                unqualified = terms[2] * orders, all = terms[3] * problem.continuations(kRiver);
    const std::array<Count, kResults> of_unqualified{below, up_to - below, unqualified - up_to};
    if (layer) return {{of_unqualified, {0 - below, below - up_to, up_to - unqualified}}};
    if (grade & 1)
        return {{{unqualified, 0, 0}, {below - unqualified, up_to - below, all - up_to}}};
    return {{of_unqualified, {0, 0, all - unqualified}}};
}

template <int Width, bool Adds>
void pay(const GradeTerms& per_term, std::span<const Showdown> showdowns, Pay* values) {
    auto* out = rows_of<Width>(values);
    for (const Showdown& showdown : showdowns) {
        prefetch(&showdown, kBytesAhead);
        const auto of = [&](unsigned grade, const Showdown::Standing& hand) {
            const Terms& per = per_term[grade];
            return per[0] * hand.beats + per[1] * hand.beats_or_ties +
                   per[2] * showdown.unqualified + per[3];
        };
        const Count strong = of(showdown.strong_grade(), showdown.strong);
        const Count weak = Width > 1 ? of(showdown.weak_grade(), showdown.weak) : 0;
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

// sum += times * each 16 bits of `terms`. Compilers do not find the one instruction that it takes.
template <int Bytes>
void add_product(Terms& sum, std::uint64_t terms, std::uint32_t times) {
    for (int i = 0; i < 4; ++i) sum[i] += (terms >> 16 * i & 0xffff) * times;
}

#if DH_HAS_AVX2
template <int Bytes>
    requires(Bytes >= 32)
[[gnu::target("avx2")]] void add_product(Terms& sum, std::uint64_t terms, std::uint32_t times) {
    const __m256i wide = _mm256_cvtepu16_epi64(_mm_cvtsi64_si128(static_cast<long long>(terms)));
    const __m256i product = _mm256_mul_epu32(wide, _mm256_set1_epi32(static_cast<int>(times)));
    auto* place = reinterpret_cast<__m256i*>(&sum);
    _mm256_store_si256(place, _mm256_add_epi64(_mm256_load_si256(place), product));
}
#endif

}  // namespace

Payoff::Payoff(const Problem& problem, const ByShowdown<Pay>& table, std::size_t layer)
    : corrects_(layer > 0) {
    for (std::size_t grade = 0; grade < 2 * table.size(); ++grade)
        for (int term = 0; term < 4; ++term) {
            Terms unit{};
            unit[term] = 1;
            const auto counts = outcomes(problem, layer, grade, unit);
            for (int qualified = 0; qualified < 2; ++qualified)
                for (int result = 0; result < kResults; ++result)
                    per_term_[grade][term] +=
                        counts[qualified][result] * table[grade / 2][qualified][result];
        }
}

void Payoff::value(std::span<const Showdown> showdowns, int width, Pay* values) const {
    vectorized(width, [this, showdowns, values]<int Width> {
        corrects_ ? pay<Width, true>(per_term_, showdowns, values)
                  : pay<Width, false>(per_term_, showdowns, values);
    });
}

// A showdown's first eight bytes hold the strong hand's terms, and its last eight the weak hand's
// in another order. Each has the tags where the term 1 belongs.
void ShowdownSums::add(std::span<const Showdown> showdowns, int width, const Reach* reach) {
    const auto loop = [sums = sums_.data(), showdowns, reach]<int Width, int Bytes> {
        const auto add = [](Terms& sum, const Showdown& showdown, int first, Reach situations) {
            assert(situations >= 0);
            std::uint64_t terms;
            std::memcpy(&terms, reinterpret_cast<const char*>(&showdown) + 2 * first, sizeof terms);
            const int tags = 16 * (3 - first);
            terms = (terms & ~(Count{0xffff} << tags)) | Count{1} << tags;
            add_product<Bytes>(sum, terms, static_cast<std::uint32_t>(situations));
        };
        const auto add_row = [&](std::size_t i, int copy) {
            const Showdown& showdown = showdowns[i];
            const Reach* row = reach + i * Width;
            const Reach weak = Width == 1 ? 0 : row[showdown.weak_point()];
            const Reach all = Width == 1 ? row[0] : row[0] + row[1] + row[2];
            add(sums[showdown.strong_grade()][copy], showdown, 0, all - weak);
            if (Width > 1) add(sums[showdown.weak_grade()][kCopies + copy], showdown, 2, weak);
        };
        std::size_t i = 0;
        for (; i + kCopies <= showdowns.size(); i += kCopies) {
            prefetch(&showdowns[i], kBytesAhead);
            for (int copy = 0; copy < kCopies; ++copy) add_row(i + copy, copy);
        }
        for (; i < showdowns.size(); ++i) add_row(i, 0);
    };
    if (width == 1) return vectorized([loop]<int Bytes> { loop.template operator()<1, Bytes>(); });
    vectorized([loop]<int Bytes> { loop.template operator()<kPointLanes, Bytes>(); });
}

void ShowdownSums::add_to(ByShowdown<Count>& table, const Problem& problem,
                          std::size_t layer) const {
    table.resize(problem.lines.size());
    for (int n = 0; n < 2 * kCopies; ++n)
        for (std::size_t grade = 0; grade < 2 * table.size(); ++grade) {
            Terms terms;
            for (int i = 0; i < 4; ++i) terms[i] = sums_[grade][n][n < kCopies ? i : i ^ 2];
            const auto counts = outcomes(problem, layer, grade, terms);
            for (int qualified = 0; qualified < 2; ++qualified)
                for (int result = 0; result < kResults; ++result)
                    table[grade / 2][qualified][result] += counts[qualified][result];
        }
}

}  // namespace dh::solve
