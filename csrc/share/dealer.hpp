// The hands that the dealer can have on one board, once every seat's cards are known. They avoid
// all the seats alike, so one count serves them all.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "side/holdings.hpp"
#include "solve/problem.hpp"

namespace dh::share {

class DealerHands {
  public:
    explicit DealerHands(const solve::Problem& problem) : problem_(problem) {}

    // `unseen` has a bit for each card that a hidden one may be. `suit` is the one with three on
    // the board, or -1. Whether a hand qualifies can depend on the payoff table.
    void count(std::span<const Card> board, int suit, std::uint64_t unseen,
               std::optional<Card> shown, int table);

    // What a hand nets on average.
    double mean(Value value, const solve::ByOutcome<solve::Pay>& pays) const;

  private:
    using Hands = std::array<std::int32_t, 2>;  // [qualified]

    void add(std::array<int, 3> kinds, int times);

    const solve::Problem& problem_;
    int table_ = 0;
    side::Pairs ranks_, pairs_;
    std::array<Hands, kBestValue + 1> by_value_{};  // all 0 between counts
    std::vector<Value> values_;                     // in rising order
    std::vector<Hands> below_;                      // each of those, and then in all
};

}  // namespace dh::share
