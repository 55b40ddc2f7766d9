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

// How far ahead showdowns are fetched. Their table is far larger than any cache.
inline constexpr std::size_t kBytesAhead = 4096;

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
    static constexpr int kMostPrices = 8;

    // Values the first few eights of the showdowns, and returns how many rows that is.
    DH_FOR_AVX2 std::size_t value_by_eights(std::span<const Showdown> showdowns, int width,
                                            Pay* values) const;

    TermsByPayClass per_term_{};

    // In most paytables a showdown's value fits 32 bits, and the price changes so seldom as the
    // pay class rises that each term's prices fit a vector.
    bool by_eights_ = false;
    alignas(32) std::array<std::array<std::uint32_t, kMostPrices>, 4> prices_{};  // [term][price]
    std::array<std::int16_t, kMostPrices - 1> last_class_;  // of each price but the last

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

    std::size_t steps_;   // how many pay classes can occur
    Column<Count> sums_;  // [weak step][strong step][copy][hand][term]
};

}  // namespace dh::solve
