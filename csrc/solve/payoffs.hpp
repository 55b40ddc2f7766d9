// From showdowns to money, and from showdowns to the return table. Both are linear in the same
// four numbers, so a grade's six outcomes cost three multiplications.
#pragma once

#include <array>
#include <cassert>
#include <span>

#include "solve/lanes.hpp"
#include "solve/tally.hpp"

namespace dh::solve {

// Showdowns; and the dealer's shares that do not qualify, that lose, and that lose or tie.
using Terms = Lanes<std::int64_t, 4>;
using GradeTerms = std::array<Terms, kGrades>;

// In dealer's hands, each dealing order counted.
inline ByOutcome<std::int64_t> outcomes(const Problem& problem, std::size_t grade,
                                        const Terms& terms) {
    const int orders = dealing_orders(problem.dealer) / dealer_shares(problem.dealer);
    const std::int64_t all = terms[0] * static_cast<std::int64_t>(problem.continuations(kRiver));
    const std::int64_t unqualified = terms[1] * orders, below = terms[2] * orders,
                       up_to = terms[3] * orders;
    if (grade & 1)
        return {{{unqualified, 0, 0}, {below - unqualified, up_to - below, all - up_to}}};
    return {{{below, up_to - below, unqualified - up_to}, {0, 0, all - unqualified}}};
}

// A payoff table, summed over the dealer's hands.
class Payoff {
  public:
    Payoff(const Problem& problem, const ByShowdown<Pay>& table) {
        for (std::size_t grade = 0; grade < 2 * table.size(); ++grade)
            for (int term = 0; term < 4; ++term) {
                Terms unit{};
                unit[term] = 1;
                const auto counts = outcomes(problem, grade, unit);
                for (int qualified = 0; qualified < 2; ++qualified)
                    for (int result = 0; result < kResults; ++result)
                        per_term_[grade][term] +=
                            counts[qualified][result] * table[grade / 2][qualified][result];
            }
    }

    template <int Width>
    void value(const Showdown& showdown, Lanes<Pay, Width>& by_point) const {
        const Pay strong = of(showdown.strong_grade(), showdown.strong, showdown.unqualified);
        const Pay weak =
            Width > 1 ? of(showdown.weak_grade(), showdown.weak, showdown.unqualified) : 0;
        for (int point = 0; point < Width; ++point) by_point[point] = strong;
        if (Width > 1) by_point[showdown.weak_point()] = weak;
    }

  private:
    Pay of(int grade, const Showdown::Standing& hand, std::int64_t unqualified) const {
        const Terms& per = per_term_[grade];
        return per[0] + per[1] * unqualified + per[2] * hand.beats + per[3] * hand.beats_or_ties;
    }

    GradeTerms per_term_{};
};

// How many real situations come to a row. It fits 32 bits in every table.
using Reach = std::int32_t;

// Showdowns added up by grade.
class ShowdownSums {
  public:
    template <int Width>
    void add(std::span<const Showdown> showdowns, const Column<Reach, Width>& reach) {
        vectorized([this, showdowns, rows = reach.data()] {
            for (std::size_t i = 0; i < showdowns.size(); ++i) {
                const Showdown& showdown = showdowns[i];
                Reach all = 0;
                for (int point = 0; point < lanes_used(Width); ++point) all += rows[i][point];
                const Reach weak = Width > 1 ? rows[i][showdown.weak_point()] : 0;
                add(sums_[0][showdown.strong_grade()], showdown.strong, showdown.unqualified,
                    all - weak);
                if (Width > 1)
                    add(sums_[1][showdown.weak_grade()], showdown.weak, showdown.unqualified, weak);
            }
        });
    }

    void add_to(ByShowdown<Count>& table, const Problem& problem) const {
        table.resize(problem.lines.size());
        for (const GradeTerms& sums : sums_)
            for (std::size_t grade = 0; grade < 2 * table.size(); ++grade) {
                const auto counts = outcomes(problem, grade, sums[grade]);
                for (int qualified = 0; qualified < 2; ++qualified)
                    for (int result = 0; result < kResults; ++result)
                        table[grade / 2][qualified][result] += counts[qualified][result];
            }
    }

  private:
    static void add(Terms& sum, const Showdown::Standing& hand, std::int64_t unqualified,
                    std::int64_t times) {
        assert(times >= 0 && hand.beats <= hand.beats_or_ties);
        sum[0] += times;
        sum[1] += times * unqualified;
        sum[2] += times * hand.beats;
        sum[3] += times * hand.beats_or_ties;
    }

    std::array<GradeTerms, 2>
        sums_{};  // two, so that one row's additions do not wait on each other
};

}  // namespace dh::solve
