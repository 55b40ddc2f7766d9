#include <algorithm>
#include <cmath>
#include <map>

#include "solve/showdowns.hpp"
#include "solve/solver.hpp"

namespace dh::solve {
namespace {

// Rough nanoseconds for each step, on a 2.6 GHz server core.
constexpr double kTally[] = {0, 2'500, 4'500, 8'000};  // by the dealer's hidden cards
constexpr double kSharedTally = 35'000;                // three of them, by a fixed point or a range
constexpr double kShowdown = 4, kPayoff = 2, kRiverNode = 2.5, kRiverPath = 3;
constexpr double kRealNode = 3, kRealPath = 5, kTurnLink = 1.2, kLocked = 25;

// How many paths come to the decision on each street.
std::array<double, kStreets> paths_to(const Problem& problem) {
    std::array<double, kStreets> paths{1};
    std::map<int, double> at{{problem.root, 1}};
    for (int street = 0; street < kRiver; ++street) {
        std::map<int, double> next;
        for (const auto& [node, ways] : at)
            for (const Option& option : problem.nodes[street][node].options)
                if (!option.folds()) next[option.next] += ways, paths[street + 1] += ways;
        at = next;
    }
    return paths;
}

struct Sizes {
    double rows = 0, tallies = 0, flops = 0, turns = 0;
};

Sizes sizes_of(const Problem& problem, const KindSpace& space, const Glimpse& glimpse) {
    const Holdings holdings(problem, glimpse);
    const auto rows = [&](const Aspect& aspect) {
        return static_cast<double>(
            showdown_rows(space.of(problem.fresh_cards(kRiver), aspect.view), aspect));
    };
    Sizes sizes;
    for (const Scene& scene : holdings.scenes)
        sizes.tallies += rows({0, scene.view, {}, scene.seen, scene.most_plain});
    for (const Family& family : holdings.families)
        for (const Aspect& aspect : family.aspects) sizes.rows += rows(aspect);
    for (const Holding& holding : holdings.all) {
        const double share = holding.suits_used == 1 ? 0.22 : holding.suits_used == 2 ? 0.56 : 1;
        sizes.flops += share * kChoose[problem.deck.size()][problem.fresh_cards(kFlop)];
        if (problem.has_decision(kTurn))
            sizes.turns += share * kChoose[problem.deck.size()][problem.fresh_cards(kTurn)];
    }
    return sizes;
}

}  // namespace

Estimate estimate(const Problem& problem, const Settings& settings) {
    problem.check();
    const std::vector<Glimpse> glimpses = all_glimpses(problem);
    const Sizes sizes = sizes_of(problem, KindSpace(problem.deck), glimpses[glimpses.size() / 2]);
    const auto pieces =
        static_cast<double>(settings.pieces ? settings.pieces->size() : glimpses.size());
    const auto layers = static_cast<double>(Layers(problem).size());
    const auto paths = paths_to(problem);
    const auto nodes = [&](int street) {
        return static_cast<double>(problem.nodes[street].size());
    };
    const auto lanes = [&](int street) { return width_on(problem, street) == 1 ? 1 : 2.2; };
    const auto locked = [&](int street) {
        return kLocked * lanes(street + 1) *
               static_cast<double>(std::ranges::count_if(
                   problem.nodes[street], [](const Node& node) { return node.twin >= 0; }));
    };

    const double table = sizes.rows * layers * sizeof(Showdown);
    const double batches = std::floor(table / static_cast<double>(settings.memory)) + 1;
    const bool shared = problem.hidden_cards() == 3 && (dealer_shares(problem) > 1 || layers > 1);
    const double tally = shared ? kSharedTally : kTally[problem.hidden_cards()];
    const double river =
        layers * kShowdown * lanes(kStreets) +
        lanes(kStreets) * kPayoff * static_cast<double>(problem.payoffs.size()) +
        lanes(kRiver) * (kRiverNode * nodes(kRiver) + kRiverPath * std::sqrt(paths[kRiver])) +
        locked(kRiver);
    const auto real = [&](int street) {
        return lanes(street + 1) * (kRealNode * nodes(street + 1) + kRealPath) + locked(street);
    };
    const double links = sizes.turns ? 46 * kTurnLink * lanes(kTurn) * (nodes(kTurn) + 2) : 0;
    const double nanoseconds = sizes.tallies * batches * layers * tally + sizes.rows * river +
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
