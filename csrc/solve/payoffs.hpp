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
    static constexpr int kMostPrices = 16;

    // Values the most showdowns that make whole eights, and returns how many that is.
    template <int Width>
    DH_FOR_AVX512 std::size_t value_by_eights(std::span<const Showdown> showdowns,
                                              Pay* values) const;

    GradeTerms per_term_{};

    // Most paytables leave so few different prices that two AVX-512 vectors hold a term of each.
    bool by_eights_ = false;
    alignas(64) std::array<std::uint8_t, kGrades> price_of_grade_{};
    alignas(64) std::array<std::array<Count, kMostPrices>, 4> prices_{};  // [term][price]

    bool corrects_;
};

// Showdowns added up by the grades of their two hands, so that each takes one addition.
class ShowdownSums {
  public:
    explicit ShowdownSums(const Problem& problem);

    // Reads four bytes past the last showdown.
    void add(std::span<const Showdown> showdowns, int width, const Reach* reach);
    void add_to(ByShowdown<Count>& table, const Problem& problem, std::size_t layer) const;

  private:
    static constexpr int kCopies = 4;  // so that additions do not wait on each other

    // Grades rise with a hand's value, so those that occur differ in (grade + 1) / 2: their step.
    std::size_t steps_;
    Column<Count> sums_;  // [weak step][strong step][copy][hand][term]
};

}  // namespace dh::solve
