// The hands that the dealer can have on one board, once every seat's cards are known. They avoid
// all the seats alike, so one count serves them all.
#pragma once

#include <optional>
#include <span>

#include "side/hands.hpp"
#include "solve/problem.hpp"

namespace dh::share {

class DealerHands {
  public:
    explicit DealerHands(const solve::Problem& problem);

    // `unseen` has a bit for each card that a hidden one may be. `suit` is the board's flush suit,
    // or kNoSuit. Whether a hand qualifies can depend on the payoff table.
    void count(std::span<const Card> board, int suit, std::uint64_t unseen,
               std::optional<Card> shown, int table);

    // What a hand nets on average under a payoff table.
    double mean(Value value, int table) const;

  private:
    using Hands = std::array<std::int32_t, 2>;  // [qualified]

    const solve::Problem& problem_;
    side::Pairs ranks_, pairs_;
    side::BoardHands hands_;
    std::array<Hands, side::BoardHands::kMaxLevels + 1> below_{};  // each level, and then in all
};

}  // namespace dh::share
