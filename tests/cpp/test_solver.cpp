// The solver on small decks, for the sanitizers. Its values are checked here against the adviser's
// plain search; tests/analysis checks every count against naive enumeration.
#include <algorithm>
#include <cmath>

#include "eval/random.hpp"
#include "expect.hpp"
#include "share/gains.hpp"
#include "solve/advice.hpp"
#include "solve/listing.hpp"
#include "solve/sample.hpp"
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

// The same, with a dealer who calls on hole cards.
Problem with_calls(Problem problem, Random& random) {
    problem.qualifier = 1;
    for (std::size_t table = 0; table < problem.payoffs.size(); ++table) {
        RankPairs& calls = problem.calls.emplace_back();
        for (int a = 0; a < kRanks; ++a)
            for (int b = 0; b <= a; ++b)
                if (!random.below(3)) calls[a] |= 1 << b, calls[b] |= 1 << a;
    }
    return problem;
}

// The same with nothing to decide on the river, so that some of a pair's views are copies.
Problem checked_down(Problem problem) {
    problem.nodes[kRiver] = {{{{2}}}, {{{1}}}};
    return problem;
}

Problem seeing(Problem problem, int dealer, std::initializer_list<Street> streets = {}) {
    problem.dealer_seen = dealer;
    for (const Street street : streets) problem.board_seen |= 1u << street;
    return problem;
}

// The same, where a bet on the turn or the river needs a hand.
Problem with_needs(Problem problem) {
    for (const int street : {kTurn, kRiver})
        for (Node& node : problem.nodes[street])
            if (node.options.size() > 1)
                node.options[0].needs = street == kTurn ? kTwoPair : kTrips;
    return problem;
}

Int128 search_flops(const Problem& problem, std::span<const Card> hole, std::span<const Card> seen,
                    int point) {
    const bool in_flop = problem.sees(kFlop), set = problem.point_street == kPreflop;
    Int128 sum;
    each_combination(problem.deck, 3, [&](std::span<const Card> flop) {
        const std::uint64_t wanted = in_flop ? mask_of(seen.subspan(problem.dealer_seen, 1)) : 0;
        if ((mask_of(flop) & (mask_of(hole) | mask_of(seen))) != wanted) return;
        const auto options = value_options(problem, 0, hole, flop, seen);
        sum += std::max(set ? options[0][point] : std::ranges::max(options[0]), options[1][0]);
    });
    return sum;
}

// Returns the solution, with its strategy.
Solution check_counts(const Problem& problem) {
    Settings alone, shared;
    KeptShowdowns kept;
    alone.kept = &kept;
    shared.threads = 3, shared.memory = 30'000, shared.keep_strategy = true;
    const Solution first = solve::solve(problem, alone), second = solve::solve(problem, shared);
    EXPECT(first.outcomes.showdowns == second.outcomes.showdowns);
    EXPECT(first.outcomes.folds == second.outcomes.folds);

    double deals = 0;
    for (const auto& [path, count] : first.outcomes.folds) deals += static_cast<double>(count);
    for (const auto& [path, table] : first.outcomes.showdowns)
        for (const auto& row : table)
            for (const auto& results : row)
                for (const Count count : results) deals += static_cast<double>(count);
    const auto exact = static_cast<double>(first.values[problem.root]);
    Run run;
    run.deals = 2 * kDealsPerBlock, run.threads = 2;
    double total = 0, squares = 0;
    for (const auto& [net, count] : simulate(second, run)) {
        total += static_cast<double>(net) * static_cast<double>(count);
        squares += static_cast<double>(net * net) * static_cast<double>(count);
    }
    EXPECT(std::abs(total - exact / deals * static_cast<double>(run.deals)) <
           4 * std::sqrt(squares));
    return second;
}

void check(const Problem& problem, Random& random) {
    check_counts(problem);
    EXPECT(estimate(problem, {}).cpu_seconds > 0);

    std::vector<Card> cards = problem.deck.cards();
    for (std::uint32_t i = 1; i < cards.size(); ++i)
        std::swap(cards[i], cards[random.below(i + 1)]);
    Settings one;
    one.only.assign(cards.begin(), cards.begin() + problem.hole_cards);
    one.seen.assign(cards.end() - problem.seen_count(), cards.end());
    const StartingHand hand = solve::solve(problem, one).hands.at(0);
    EXPECT(hand.options[0][hand.point] ==
           search_flops(problem, hand.cards, with_suits_renumbered(one.seen), hand.point));
}

// A fixed point and fixed bets on the flop and river, with a face-up card.
void check_fixed_strategy(Problem problem) {
    problem.dealer_seen = 1;
    problem.conditions = {{Test::kFlushDraw},
                          {Test::kTopPair},
                          {Test::kShownPairsBoard},
                          {Test::kOutsBelow, 2},
                          {Test::kImproves}};
    const auto add = [&](int street, Node node) {
        problem.nodes[street].push_back(node);
        return static_cast<int>(problem.nodes[street].size()) - 1;
    };
    const int river = add(kRiver, {{{2}, {1}}, false, {}, {{{{8, 8}, 0}, {{16, 16}, 0}}}, 0});
    const int turn = add(kTurn, {{{river}}});
    const int flop = add(
        kFlop, {{{turn}, {-1, -1}}, false, {{{1, 1}, {2, 2}}}, {{{{6, 2}, 0}, {{1, 1}, 0}}}, 0});
    problem.root = add(kPreflop, {{{flop}}});

    const Solution solution = check_counts(problem);
    Int128 losses;
    for (const auto& [line, cost] : solution.costs) losses += cost.loss;
    EXPECT(losses > 0 && losses == solution.values[0] - solution.values[problem.root]);

    Settings settings;
    settings.threads = 3;
    MoveNames names;
    for (int street = 0; street < kStreets; ++street)
        names[street].assign(problem.nodes[street].size(), {"this", "that"});
    Count bytes = 0;
    const ListingSize size =
        list_play(problem, names, [&](std::string_view text) { bytes += text.size(); }, settings);
    EXPECT(size.lines > 0 && size.bytes == bytes);

    const std::vector<Card> deck = problem.deck.cards();
    const auto deal = std::span(deck).first(problem.hole_cards + 6);
    const auto folding = value_deals(problem, deal, settings).values[kFlop].at(3);
    EXPECT(folding == -1);
}

// One seat has nothing to learn from others, and none can gain less than nothing.
void check_sharing(const Problem& problem) {
    const Solution solution = check_counts(problem);
    for (const double gain : share::sample_gains(solution, 1, 1, 0, 8, 2, {}))
        EXPECT(std::abs(gain) < 1e-9);
    const std::vector<double> gains = share::sample_gains(solution, 3, 1, 0, 24, 2, {});
    EXPECT(std::ranges::min(gains) >= 0 && std::ranges::max(gains) > 0);
}

// The widest tallies are on the full deck.
void check_the_full_deck(DealerRule dealer) {
    Problem problem;
    problem.dealer = dealer, problem.lines = {kHighCard};
    const auto tally = std::make_unique<DealerTally>(problem);
    const BoardLists space(problem.deck);
    for (const SuitView view : {kRanksOnly, kFlushSuit})
        for (std::size_t board = 0; board < space.of(5, view).size(); board += 97) {
            tally->count(space.of(5, view).sets[board], view);
            EXPECT(tally->hands() ==
                   choose(47, problem.dealer_cards()) * dealer_hand_weight(problem));
        }
}

}  // namespace

int main() {
    Random random(1, 0);
    check(random_problem(random, kFlop, DealerRule::kBestTwo, false), random);
    check(random_problem(random, kPreflop, DealerRule::kHighPoint, true), random);
    check(random_problem(random, kRiver, DealerRule::kTwoCards, true), random);
    check(random_problem(random, kStreets, DealerRule::kFirstPoint, false), random);
    check(with_calls(random_problem(random, kFlop, DealerRule::kBestTwo, false), random), random);
    check(checked_down(random_problem(random, kFlop, DealerRule::kBestTwo, false)), random);

    const Deck small{0b1'0000'0000'1111, 2};
    Problem two = random_problem(random, kStreets, DealerRule::kTwoCards, true);
    Problem three = random_problem(random, kFlop, DealerRule::kHighPoint, false);
    two.deck = small, three.deck = {0b1'0000'0001'1111, 2};
    check(seeing(two, 1, {kTurn}), random);
    check(with_needs(seeing(two, 0, {kFlop, kRiver})), random);
    check(seeing(two, 2), random);
    check(with_needs(seeing(three, 1)), random);
    check(seeing(three, 2), random);
    check(checked_down(seeing(three, 0, {kTurn})), random);
    check_fixed_strategy(three);
    check_sharing(random_problem(random, kFlop, DealerRule::kBestTwo, false));
    check_sharing(with_needs(random_problem(random, kPreflop, DealerRule::kTwoCards, false)));

    for (const DealerRule dealer : {DealerRule::kBestTwo, DealerRule::kFirstPoint,
                                    DealerRule::kHighPoint, DealerRule::kTwoCards})
        check_the_full_deck(dealer);
}
