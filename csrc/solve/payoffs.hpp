// From showdowns to money, and from showdowns to the return table. Both are linear in the same
// four numbers, so a grade's six outcomes cost three multiplications.
#pragma once

#include <array>
#include <span>

#include "solve/lanes.hpp"
#include "solve/tally.hpp"

namespace dh::solve {

// How many real situations come to a row. It fits 32 bits in every table.
using Reach = std::int32_t;

// The dealer's shares that lose, that lose or tie, and that do not qualify; and showdowns.
using Terms = Lanes<std::uint64_t, 4>;
using GradeTerms = std::array<Terms, kGrades>;

// A payoff table, summed over the dealer's hands. Layer 0 takes every hand that reaches the
// qualifier as qualified; a further layer corrects that for the hands that do not call.
class Payoff {
  public:
    Payoff(const Problem& problem, const ByShowdown<Pay>& table, std::size_t layer);

    // Layer 0 sets the values, and another adds to them.
    void value(std::span<const Showdown> showdowns, int width, Pay* values) const;

  private:
    GradeTerms per_term_{};
    bool corrects_;
};

// Showdowns added up by grade.
class ShowdownSums {
  public:
    void add(std::span<const Showdown> showdowns, int width, const Reach* reach);
    void add_to(ByShowdown<Count>& table, const Problem& problem, std::size_t layer) const;

  private:
    static constexpr int kCopies = 4;  // so that additions do not wait on each other

    std::array<std::array<Terms, 2 * kCopies>, kGrades> sums_{};  // strong hands, and then weak
};

}  // namespace dh::solve
