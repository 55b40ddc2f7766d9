#include <algorithm>
#include <cmath>
#include <map>

#include "solve/showdowns.hpp"
#include "solve/solver.hpp"

namespace dh::solve {
namespace {

// Rough nanoseconds for each step, on a 2.6 GHz server core.
constexpr double kTally[] = {1'500, 2'500, 2'500, 5'000};  // by the dealer's hidden cards
constexpr double kSharedTally = 35'000;  // three of them, with a fixed point or a calling range
constexpr double kShowdown = 4, kPayoff = 2, kRiverNode = 2.5, kRiverPath = 3;
constexpr double kRealNode = 3, kRealPath = 5, kTurnLink = 1.2, kFixedChoice = 25;
constexpr double kHandSoFar = 6;

// How many paths come to the decision on each street.
std::array<double, kStreets> paths_to(const Problem& problem) {
    std::array<double, kStreets> paths{1};
    std::map<int, double> at{{problem.root, 1}};
    for (int street = 0; street < kRiver; ++street) {
        std::map<int, double> next;
        for (const auto& [node, ways] : at)
            for (const Option& option : problem.nodes[street][node].options) {
                if (option.folds()) continue;
                next[option.next] += ways;
                paths[street + 1] += ways;
            }
        at = next;
    }
    return paths;
}

struct Sizes {
    double rows = 0, tallies = 0, flops = 0, turns = 0;
};

Sizes sizes_of(const Problem& problem, const BoardLists& lists, const SeenCards& seen_cards) {
    const Holdings holdings(problem, seen_cards);
    std::map<std::array<int, 3>, double> rows_of_shape;
    const auto rows = [&](const HoldingView& holding_view) {
        const auto [found, is_new] = rows_of_shape.try_emplace(
            {holding_view.seen_view, std::popcount(holding_view.known.suited),
             holding_view.copy_of >= 0});
        if (is_new)
            found->second = static_cast<double>(showdown_rows(
                lists.of(problem.unseen_board_cards(kRiver), holding_view.view), holding_view));
        return found->second;
    };
    Sizes sizes;
    for (int n = 0; const SeenCardsView& seen_view : holdings.seen_views)
        sizes.tallies += rows({n++, seen_view.view, {}, seen_view.seen, seen_view.most_offsuit});
    for (const RankFamily& family : holdings.families)
        for (const HoldingView& holding_view : family.holding_views)
            sizes.rows += rows(holding_view);
    for (const Holding& holding : holdings.all) {
        // About how many distinct boards there are for each real one, by the suits that are known.
        constexpr std::array kDistinct{0.0, 0.22, 0.56, 1.0, 1.0};
        const double share = kDistinct[holding.suits_used];
        sizes.flops += share * kChoose[problem.deck.size()][problem.unseen_board_cards(kFlop)];
        if (problem.has_decision(kTurn))
            sizes.turns += share * kChoose[problem.deck.size()][problem.unseen_board_cards(kTurn)];
    }
    return sizes;
}

}  // namespace

Estimate estimate(const Problem& problem, const Settings& settings) {
    problem.check();
    const std::vector<SeenCards> cases = all_seen_cases(problem);
    const Sizes sizes = sizes_of(problem, BoardLists(problem.deck), cases[cases.size() / 2]);
    const auto pieces =
        static_cast<double>(settings.pieces ? settings.pieces->size() : cases.size());
    const auto subsets = static_cast<double>(DealerSubsets(problem).size());
    const auto paths = paths_to(problem);
    const auto nodes = [&](int street) {
        return static_cast<double>(problem.nodes[street].size());
    };
    const auto lanes = [&](int street) { return width_on(problem, street) == 1 ? 1 : 2.2; };
    const auto restricted = [&](int street) {
        const auto fixed_nodes = std::ranges::count_if(
            problem.nodes[street], [](const Node& node) { return node.best_play_node >= 0; });
        return lanes(street + 1) * (kFixedChoice * static_cast<double>(fixed_nodes) +
                                    (problem.needs_a_hand(street) ? kHandSoFar : 0));
    };

    const double table = sizes.rows * subsets * sizeof(Showdown);
    const double batches = std::floor(table / static_cast<double>(settings.memory)) + 1;
    const bool shared =
        problem.hidden_cards() == 3 && (dealer_hand_weight(problem) > 1 || subsets > 1);
    const double tally = shared ? kSharedTally : kTally[problem.hidden_cards()];
    const double river =
        subsets * kShowdown * lanes(kStreets) +
        lanes(kStreets) * kPayoff * static_cast<double>(problem.payoffs.size()) +
        lanes(kRiver) * (kRiverNode * nodes(kRiver) + kRiverPath * std::sqrt(paths[kRiver])) +
        restricted(kRiver);
    const auto real = [&](int street) {
        return lanes(street + 1) * (kRealNode * nodes(street + 1) + kRealPath) + restricted(street);
    };
    const double links = sizes.turns ? 46 * kTurnLink * lanes(kTurn) * (nodes(kTurn) + 2) : 0;
    const double nanoseconds = sizes.tallies * batches * subsets * tally + sizes.rows * river +
                               sizes.flops * (real(kFlop) + links) + sizes.turns * real(kTurn);

    // A thread's largest columns: for each river node and path, and for each turn node.
    const double width = width_on(problem, kRiver), turns = problem.has_decision(kTurn);
    const double split = width * (turns ? 16 * 12'000 : 16 * 2'500 + 12'000);
    const double thread = 8e6 + split * (8 * nodes(kRiver) + 4 * paths[kRiver]) +
                          1.2e6 * nodes(kRiver) + turns * 270'725 * width * (9 * nodes(kTurn) + 8);
    double bytes = table / batches + 2e7 + turns * 4e7 + settings.threads * thread;
    if (settings.keep_strategy)
        for (const auto& [street, rows] :
             {std::pair{kFlop, sizes.flops}, {kTurn, sizes.turns}, {kRiver, sizes.rows}})
            if (std::ranges::any_of(problem.nodes[street], [&, on = street](const Node& node) {
                    return problem.decides(on, node);
                }))
                bytes += pieces * rows * lanes_used(width_on(problem, street));
    return {pieces * nanoseconds / 1e9, static_cast<std::size_t>(bytes)};
}

}  // namespace dh::solve
