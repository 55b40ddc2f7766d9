// From showdowns to money, and from showdowns to the return table. Both are linear in the same
// four numbers, so a grade's six outcomes cost three multiplications.
#pragma once

#include <array>
#include <span>

#include "solve/lanes.hpp"
#include "solve/tally.hpp"

namespace dh::solve {

// Showdowns; the dealer's hands that do not qualify; that lose; that tie.
using Terms = Lanes<std::int64_t, 4>;
using GradeTerms = std::array<Terms, kGrades>;

inline ByOutcome<std::int64_t> outcomes(int grade, const Terms& terms, std::int64_t dealer_hands) {
    const std::int64_t all = terms[0] * dealer_hands, unqualified = terms[1];
    const std::int64_t below = terms[2], ties = terms[3];
    if (grade & 1) return {{{unqualified, 0, 0}, {below - unqualified, ties, all - below - ties}}};
    return {{{below, ties, unqualified - below - ties}, {0, 0, all - unqualified}}};
}

// A payoff table, summed over the dealer's hands.
class Payoff {
  public:
    Payoff(const Problem& problem, const ByShowdown<Pay>& table) {
        const auto hands = static_cast<std::int64_t>(problem.continuations(kRiver));
        for (std::size_t grade = 0; grade < 2 * table.size(); ++grade)
            for (int term = 0; term < 4; ++term) {
                Terms unit{};
                unit[term] = 1;
                const auto counts = outcomes(static_cast<int>(grade), unit, hands);
                for (int qualified = 0; qualified < 2; ++qualified)
                    for (int result = 0; result < kResults; ++result)
                        per_term_[grade][term] +=
                            counts[qualified][result] * table[grade / 2][qualified][result];
            }
    }

    template <int Width>
    void value(const Showdown& showdown, Lanes<Pay, Width>& by_point) const {
        const Pay strong = of(showdown.strong, showdown.unqualified());
        const Pay weak = Width > 1 ? of(showdown.weak, showdown.unqualified()) : 0;
        for (int point = 0; point < Width; ++point) by_point[point] = strong;
        if (Width > 1) by_point[showdown.weak_point()] = weak;
    }

  private:
    Pay of(std::uint64_t hand, std::int64_t unqualified) const {
        const Terms& per = per_term_[Showdown::grade(hand)];
        return per[0] + per[1] * unqualified + per[2] * Showdown::below(hand) +
               per[3] * Showdown::ties(hand);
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
                const Showdown showdown = showdowns[i];
                Reach all = 0;
                for (int point = 0; point < lanes_used(Width); ++point) all += rows[i][point];
                const Reach weak = Width > 1 ? rows[i][showdown.weak_point()] : 0;
                add(sums_[0], showdown.strong, showdown.unqualified(), all - weak);
                if (Width > 1) add(sums_[1], showdown.weak, showdown.unqualified(), weak);
            }
        });
    }

    void add_to(ByShowdown<Count>& table, const Problem& problem) const {
        table.resize(problem.lines.size());
        const auto hands = static_cast<std::int64_t>(problem.continuations(kRiver));
        for (const GradeTerms& sums : sums_)
            for (std::size_t grade = 0; grade < 2 * table.size(); ++grade) {
                const auto counts = outcomes(static_cast<int>(grade), sums[grade], hands);
                for (int qualified = 0; qualified < 2; ++qualified)
                    for (int result = 0; result < kResults; ++result)
                        table[grade / 2][qualified][result] += counts[qualified][result];
            }
    }

  private:
    static void add(GradeTerms& sums, std::uint64_t hand, std::int64_t unqualified, Reach times) {
        Terms& sum = sums[Showdown::grade(hand)];
        sum[0] += times;
        sum[1] += times * unqualified;
        sum[2] += times * Showdown::below(hand);
        sum[3] += times * Showdown::ties(hand);
    }

    std::array<GradeTerms, 2>
        sums_{};  // two, so that one row's additions do not wait on each other
};

}  // namespace dh::solve
