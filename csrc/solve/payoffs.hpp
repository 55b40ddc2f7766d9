// From showdowns to money, and from showdowns to the return table.
//
// A showdown has six outcomes: a win, tie or loss, against a dealer who qualifies or not. Each is a
// sum of multiples of four terms: the dealer's hands that lose, those that lose or tie, those that
// do not qualify, and 1. So a showdown is priced with three multiplications.
#pragma once

#include <array>
#include <span>

#include "solve/dealer_tally.hpp"
#include "solve/lanes.hpp"

namespace dh::solve {

// How many real situations, each a holding with a board, play brings to a row. That is the row's
// reach. It fits 32 bits in every table.
using ReachCount = std::int32_t;

// A number for each of the four terms, in the order given above.
using Terms = Lanes<std::uint64_t, 4>;
using TermsByPayClass = std::array<Terms, kPayClasses>;

// A payoff table, summed over the dealer's hands. With subset 0, every hand that reaches the
// qualifier is taken to qualify. Another subset corrects that for the hands that do not call.
class Payoff {
  public:
    Payoff(const Problem& problem, const ByShowdown<Pay>& table, std::size_t subset);

    // Writes a row of `width` lanes for each showdown. Subset 0 sets them, and another adds to
    // them.
    void value(std::span<const Showdown> showdowns, int width, Pay* values) const;

  private:
    static constexpr int kMostPrices = 16;

    // Values the showdowns eight at a time, and returns how many it has done.
    template <int Width>
    DH_FOR_AVX512 std::size_t value_by_eights(std::span<const Showdown> showdowns,
                                              Pay* values) const;

    TermsByPayClass per_term_{};

    // Most paytables have so few different prices that, for each term, they fit two AVX-512
    // vectors.
    bool by_eights_ = false;
    alignas(64) std::array<std::uint8_t, kPayClasses> price_of_pay_class_{};
    alignas(64) std::array<std::array<Count, kMostPrices>, 4> prices_{};  // [term][price]

    bool corrects_;
};

// Showdowns times their reach, added up for the return table. They are sorted by the pay classes of
// both the strong and the weak hand, so that each takes one vector addition.
class ShowdownSums {
  public:
    explicit ShowdownSums(const Problem& problem);

    // Reads four bytes past the last showdown.
    void add(std::span<const Showdown> showdowns, int width, const ReachCount* reach);
    void add_to(ByShowdown<Count>& table, const Problem& problem, std::size_t subset) const;

  private:
    static constexpr int kCopies = 4;  // so that additions do not wait on each other

    // A pay class rises with the hand's value, so only one line can have both an even and an odd
    // class. (pay class + 1) / 2 therefore tells apart those that occur, and is called its step.
    std::size_t steps_;
    Column<Count> sums_;  // [weak step][strong step][copy][hand][term]
};

}  // namespace dh::solve
