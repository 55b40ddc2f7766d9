#include "solve/payoffs.hpp"

#include <cassert>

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

void ShowdownSums::add(std::span<const Showdown> showdowns, int width, const Reach* reach) {
    vectorized(width, [sums = sums_.data(), showdowns, reach]<int Width> {
        for (std::size_t i = 0; i < showdowns.size(); ++i) {
            const Showdown& showdown = showdowns[i];
            prefetch(&showdown, kBytesAhead);
            const auto add = [&](Terms& sum, const Showdown::Standing& hand, Reach situations) {
                assert(!situations || (situations > 0 && hand.beats <= hand.beats_or_ties));
                const Count times = static_cast<std::uint32_t>(situations);
                sum[0] += times * hand.beats;
                sum[1] += times * hand.beats_or_ties;
                sum[2] += times * showdown.unqualified;
                sum[3] += times;
            };
            const Reach* row = reach + i * Width;
            if constexpr (Width == 1) {
                add(sums[i % 4][showdown.strong_grade()], showdown.strong, *row);
            } else {
                const Reach weak = row[showdown.weak_point()], all = row[0] + row[1] + row[2];
                add(sums[i % 2][showdown.strong_grade()], showdown.strong, all - weak);
                add(sums[i % 2 + 2][showdown.weak_grade()], showdown.weak, weak);
            }
        }
    });
}

void ShowdownSums::add_to(ByShowdown<Count>& table, const Problem& problem,
                          std::size_t layer) const {
    table.resize(problem.lines.size());
    for (const GradeTerms& sums : sums_)
        for (std::size_t grade = 0; grade < 2 * table.size(); ++grade) {
            const auto counts = outcomes(problem, layer, grade, sums[grade]);
            for (int qualified = 0; qualified < 2; ++qualified)
                for (int result = 0; result < kResults; ++result)
                    table[grade / 2][qualified][result] += counts[qualified][result];
        }
}

}  // namespace dh::solve
