// The solver on small decks, for the sanitizers. Its values are checked here against the adviser's
// plain search; tests/analysis checks every count against naive enumeration.
#include <algorithm>
#include <cmath>

#include "eval/random.hpp"
#include "expect.hpp"
#include "solve/advice.hpp"
#include "solve/census.hpp"
#include "solve/simulator.hpp"

namespace {

using namespace dh;
using namespace dh::solve;

// Bet or fold on the flop, bet or check on the river, and perhaps on the turn as well.
Problem random_problem(Random& random, int point_street, DealerRule dealer, bool turn) {
    Problem problem;
    problem.deck = turn ? Deck{0b1'0000'0010'1111, 3} : Deck{0b1'1111'0000'0000, 4};
    problem.hole_cards = point_street == kStreets ? 2 : 3;
    problem.point_street = point_street;
    problem.dealer = dealer;
    problem.qualifier = kTrips;
    problem.lines = {kHighCard, kTwoPair, kStraight, kFullHouse};
    for (Pay stake = 1; stake <= 3; ++stake) {
        auto& table = problem.payoffs.emplace_back(problem.lines.size());
        for (auto& row : table)
            for (auto& results : row) results = {stake + random.below(3), 0, -2 * stake};
    }
    problem.nodes[kRiver] = {{{{2}, {1}}}, {{{1}, {0}}}};
    problem.nodes[kTurn] = {turn ? Node{{{0}, {1}}} : Node{{{0}}}};
    problem.nodes[kFlop] = {{{{0}, {-1, -1}}}};
    problem.nodes[kPreflop] = {{{{0}}}};
    return problem;
}

Pay whole(const Wide& wide) { return wide.high * (Pay{1} << 32) + wide.low; }

Pay search_flops(const Problem& problem, const StartingHand& hand) {
    Pay sum = 0;
    each_combination(problem.deck, 3, [&](std::span<const Card> flop) {
        if (mask_of(flop) & mask_of(hand.cards)) return;
        const auto options = value_options(problem, 0, hand.cards, flop);
        const bool set = problem.point_street == kPreflop;
        sum += std::max(set ? options[0][hand.point] : std::ranges::max(options[0]), options[1][0]);
    });
    return sum;
}

void check(const Problem& problem, Random& random) {
    Settings alone, shared;
    shared.threads = 3, shared.memory = 30'000, shared.keep_strategy = true;
    const Solution first = solve::solve(problem, alone), second = solve::solve(problem, shared);
    EXPECT(first.outcomes.showdowns == second.outcomes.showdowns);
    EXPECT(first.outcomes.folds == second.outcomes.folds);

    const StartingHand& one = second.hands[random.below(static_cast<int>(second.hands.size()))];
    EXPECT(whole(one.values[0]) == search_flops(problem, one));

    double exact = 0, deals = 0;
    for (const StartingHand& hand : first.hands) {
        exact += static_cast<double>(whole(hand.values[0]) * static_cast<Pay>(hand.holdings));
        deals += static_cast<double>(hand.holdings * problem.continuations(kPreflop));
    }
    Run run;
    run.deals = 2 * kDealsPerBlock, run.threads = 2;
    double total = 0, squares = 0;
    for (const auto& [net, count] : simulate(second, run)) {
        total += static_cast<double>(net) * static_cast<double>(count);
        squares += static_cast<double>(net * net) * static_cast<double>(count);
    }
    EXPECT(std::abs(total - exact / deals * static_cast<double>(run.deals)) <
           4 * std::sqrt(squares));
}

}  // namespace

int main() {
    Random random(1, 0);
    check(random_problem(random, kFlop, DealerRule::kBestTwo, false), random);
    check(random_problem(random, kPreflop, DealerRule::kHighPoint, true), random);
    check(random_problem(random, kRiver, DealerRule::kTwoCards, true), random);
    check(random_problem(random, kStreets, DealerRule::kFirstPoint, false), random);

    // The widest tallies are on the full deck.
    EXPECT(count_values(Deck{}, 2, kFlop, 2, {})[kBestValue] == 4 * choose(5, 3));
    const auto seven = count_values(Deck{}, 2, kRiver, 2, {});
    EXPECT(seven[kBestValue] == 4324 * choose(7, 2));
}
