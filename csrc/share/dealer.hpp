// The hands that the dealer can have on one board, once every seat's cards are known. They avoid
// all the seats alike, so one count serves them all.
#pragma once

#include <optional>
#include <span>

#include "side/hands.hpp"
#include "solve/problem.hpp"

namespace dh::share {

// What the dealer's hands are counted on.
struct Showing {
    std::span<const Card> board;
    int suit;              // the one that can make a flush, or kNoSuit
    std::uint64_t unseen;  // a bit for each card that a hidden one may be
    std::optional<Card> shown;
    const solve::RankPairs* calls;  // the hole cards that qualify, if it goes by them
};

// The value of seven cards, as if only `suit` could make a flush.
inline Value value_in_view(Hand cards, int suit) {
    const Value by_ranks = evaluate_ranks(cards);
    if (suit == side::kNoSuit) return by_ranks;
    return std::max(by_ranks, evaluate_flush(cards.ranks_in(suit)));
}

// How many of the dealer's hands a hand meets, by [qualified][result].
using Meetings = solve::ByOutcome<std::int32_t>;

// A dealer with two cards has so few kinds of hand that they are listed, and each of the player's
// is compared with them all. That is several times quicker than putting them in order.
class TwoCardDealer {
  public:
    explicit TwoCardDealer(const solve::Problem& problem) : qualifier_(problem.qualifier) {}

    void count(const Showing& showing);
    Meetings meet(Value value) const;

  private:
    // 91 pairs of ranks, and two entries for each of at most 223 ways to hold a flush.
    static constexpr int kMostEntries = 576, kAtOnce = 32;

    void add(const Showing& showing, Value value, int rank, int other, int ways);
    void add_hidden_pairs(const Showing& showing);

    const Value qualifier_;
    int size_ = 0;
    // A hand that makes a flush is first listed by its ranks, and then taken out by a negative
    // entry.
    std::array<std::int16_t, kMostEntries> values_{}, ways_{}, qualified_ways_{};
};

class ThreeCardDealer {
  public:
    explicit ThreeCardDealer(const solve::Problem& problem);

    void count(const Showing& showing);
    Meetings meet(Value value) const;

  private:
    using Hands = std::array<std::int32_t, 2>;  // [qualified]

    void tally(const Showing& showing);

    const solve::Problem& problem_;
    side::Pairs ranks_, pairs_;
    side::BoardHands hands_;
    std::array<Hands, side::BoardHands::kMaxLevels + 1> below_{};  // each level, and then in all
};

}  // namespace dh::share
