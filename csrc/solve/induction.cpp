#include "solve/induction.hpp"

#include <algorithm>
#include <utility>

namespace dh::solve {

Job::Job(const Problem& problem, int threads) : stage(std::make_shared<Stage>(problem, threads)) {
    for (std::size_t table = 0; table < problem.payoffs.size(); ++table) {
        payoffs.push_back({Payoff(problem, problem.payoffs[table], 0)});
        if (const std::size_t layer = stage->layers.of_table[table])
            payoffs.back().emplace_back(problem, problem.payoffs[table], layer);
    }
}

Induction::Induction(Job& job, int thread)
    : job_(job),
      thread_(thread),
      stage_(*job.stage),
      problem_(stage_.problem),
      real_turns_(problem_.has_decision(kTurn)),
      river_(problem_.nodes[kRiver].size()),
      turn_(problem_.nodes[kTurn].size()),
      flop_(problem_.nodes[kFlop].size()),
      ahead_(std::max({problem_.payoffs.size(), river_.size(), turn_.size()})),
      values_(problem_.nodes[kPreflop].size()) {
    for (int street = 0; street < kStreets; ++street) {
        continuations_[street] = problem_.continuations(street);
        choices_[street].resize(problem_.nodes[street].size());
        for (const Node& node : problem_.nodes[street]) {
            if (node.twin >= 0 && !locks_) locks_.emplace(problem_);
            if (street == kFlop && problem_.decides(street, node) &&
                problem_.fresh_cards(kFlop) == kFlopCards)
                textures_.emplace(problem_.hole_cards);
        }
    }
}

void Induction::solve(const Layout& layout, const ShowdownTable& showdowns, std::size_t number) {
    layout_ = &layout, showdowns_ = &showdowns, family_ = number;
    const std::size_t aspects = family().aspects.size();
    if (river_walks_.size() < aspects) river_walks_.resize(aspects), turn_walks_.resize(aspects);
    if (textures_) textures_->set_family(family(), stage_.kinds(kFlop, kRanksOnly));

    for (RiverNode& node : river_) clear(node.values);
    for (std::size_t aspect = 0; aspect < aspects; ++aspect) value_rivers(aspect);
    for (const int holding : family().holdings) {
        holding_ = holding;
        if (real_turns_) value_turns();
        value_flops();
        value_preflop();
        count_preflop();
    }
    for (auto& [path, arrived] : arrivals_) {
        const int node = std::exchange(arrived.river_node, -1);
        if (node < 0) continue;
        zeroed(flushed_, width(kRiver) * river_walks_[0].rows());
        for (std::size_t aspect = aspects; aspect--;)
            count_rivers(path, node, aspect, arrived.reach);
    }
    if (locks_) locks_->finish_family();
    for (Witness* witness : job_.witnesses) witness->finish(family_, thread_, job_.cancelled);
}

void Induction::add_to(Solution& solution) const {
    for (std::size_t node = 0; node < values_.size(); ++node)
        solution.values[node] += values_[node];
    for (const auto& [path, deals] : folds_) solution.outcomes.folds[path] += deals;
    for (const auto& [key, sums] : sums_)
        sums.add_to(solution.outcomes.showdowns[key.first], problem_, key.second);
    if (locks_)
        for (const auto& [line, cost] : locks_->costs()) solution.costs[line].add(cost);
    for (int before = 0; before < kMaxOptions; ++before)
        for (int texture = 0; texture < kTextures; ++texture)
            for (Choice choice = 0; choice < make_choice(0, 3); ++choice)
                solution.flop_play[before][texture][option_of(choice)][point_of(choice)] +=
                    flop_play_[before][texture][choice];
}

// One family of a large game can take seconds, so a cancellation is looked for at every stretch.
Spot Induction::spot_of_holding(int street, std::size_t first_row, std::size_t rows) const {
    if (job_.cancelled) throw Cancelled{};
    const std::size_t all = street == kPreflop ? 1 : orbits(street).size();
    return {*layout_, thread_, street,    family_,
            holding_, all,     first_row, std::min(rows, all - first_row),
            {}};
}

Spot Induction::spot_on_river(std::size_t aspect, const Walk::Stretch& stretch) {
    if (job_.cancelled) throw Cancelled{};
    Walk& walk = river_walks_[aspect];
    Spot spot{*layout_,    thread_,           kRiver,       family_, aspect,
              walk.rows(), stretch.first_row, stretch.rows, {}};
    if (locks_ || !job_.witnesses.empty()) spot.river_boards = walk.boards();
    return spot;
}

std::span<const Showdown> Induction::showdowns(const Spot& spot, std::size_t layer) const {
    return {showdowns_->of(family().first_aspect + spot.index, layer) + spot.first_row, spot.rows};
}

Choice* Induction::choices(const Spot& spot, int node) {
    auto& by_aspect = choices_[spot.street][node];
    const std::size_t aspect = spot.street == kRiver ? spot.index : 0;
    if (by_aspect.size() <= aspect) by_aspect.resize(aspect + 1);
    return at_least(by_aspect[aspect], spot.all_rows * width(spot.street)) +
           spot.first_row * width(spot.street);
}

}  // namespace dh::solve
