// A whole problem, solved and counted.
#pragma once

#include <compare>
#include <map>
#include <vector>

#include "general/starts.hpp"

namespace dh::general {

// A sum of money over all deals, which can pass 64 bits: high * 2^32 + low.
struct Total {
    Pay high = 0;
    Count low = 0;

    void add(Pay value, Count times) {
        low += static_cast<std::uint32_t>(value) * times;
        high += (value >> 32) * static_cast<Pay>(times) + static_cast<Pay>(low >> 32);
        low = static_cast<std::uint32_t>(low);
    }
    void add(const Total& other) {
        high += other.high;
        add(static_cast<Pay>(other.low), 1);
    }
};

// A situation in which a fixed strategy and best play differ.
struct Mistake {
    Pay loss, continuations;
    std::vector<Card> hole, shown, board;
    std::vector<int> path;
    int lane;
    std::array<int, 2> chosen, best;  // the option and the lane

    auto operator<=>(const Mistake&) const = default;
};

// A preference or a rule of a fixed strategy, numbered as in Verdict.
struct Line {
    int stage;
    bool about_point;
    int place;

    auto operator<=>(const Line&) const = default;
};

struct LineCost {
    static constexpr std::size_t kMostMistakes = 5;

    Count deals = 0;
    Total loss;
    std::vector<Mistake> mistakes;  // the worst first, and no two with the same ranks in the hole

    void note(Mistake mistake);
};

struct StartingHand {
    std::vector<Card> cards;
    Count holdings;
    std::vector<std::vector<Pay>> options;  // by option and lane
};

// Every count is of deals with the board's fresh cards in every order.
struct Solution {
    Count deals = 0;
    std::vector<Total> values;       // of each node of the first stage
    std::vector<Count> unqualified;  // against each payoff table
    std::map<std::vector<int>, Count> folds;
    std::map<std::vector<int>, std::vector<ByOutcome<Count>>> showdowns;  // by path, and then line
    std::vector<StartingHand> hands;  // with up to three hole cards, and no card seen
    std::map<Line, LineCost> costs;
};

// `also` sees each start as well.
Solution solve(const Problem& problem, const Starts& starts, const Work& work,
               const Starts::Visit& also = {});

// What a player knows at one decision.
struct Situation {
    int stage = 0, node = 0;
    std::vector<Card> hole, board;
    std::vector<Card> seen;  // the dealer's, and then the board's, face up by now or not
};

struct Advice {
    std::vector<std::vector<Pay>> options;  // by option and lane, allowed or not
    Pay continuations;
};

// This needs no solve: it deals out only what can follow.
Advice advise(const Problem& problem, const Situation& situation, const Work& work);

}  // namespace dh::general
