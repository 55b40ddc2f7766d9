#include "solve/family_solver.hpp"

#include <algorithm>
#include <utility>

namespace dh::solve {

SharedWork::SharedWork(const Problem& problem, int threads)
    : board_tables(std::make_shared<BoardTables>(problem, threads)) {
    for (std::size_t table = 0; table < problem.payoffs.size(); ++table) {
        payoffs.push_back({Payoff(problem, problem.payoffs[table], 0)});
        if (const std::size_t subset = board_tables->subsets.of_table[table])
            payoffs.back().emplace_back(problem, problem.payoffs[table], subset);
    }
}

FamilySolver::FamilySolver(SharedWork& shared_work, int thread)
    : shared_work_(shared_work),
      thread_(thread),
      board_tables_(*shared_work.board_tables),
      problem_(board_tables_.problem),
      real_turns_(problem_.has_decision(kTurn)),
      river_(problem_.nodes[kRiver].size()),
      turn_(problem_.nodes[kTurn].size()),
      flop_(problem_.nodes[kFlop].size()),
      ahead_(std::max({problem_.payoffs.size(), river_.size(), turn_.size()})),
      values_(problem_.nodes[kPreflop].size()) {
    for (int street = 0; street < kStreets; ++street) {
        continuations_[street] = problem_.continuations(street);
        needs_a_hand_[street] = problem_.needs_a_hand(street);
        choices_[street].resize(problem_.nodes[street].size());
        for (const Node& node : problem_.nodes[street]) {
            if (node.best_play_node >= 0 && !fixed_strategy_) fixed_strategy_.emplace(problem_);
            if (street == kFlop && problem_.decides(street, node) &&
                problem_.unseen_board_cards(kFlop) == kFlopCards)
                flop_hands_.emplace(problem_.hole_cards);
        }
    }
}

void FamilySolver::solve(const TableLayout& layout, const ShowdownTable& showdowns,
                         std::size_t number) {
    layout_ = &layout;
    showdowns_ = &showdowns;
    family_ = number;
    const std::size_t holding_views = family().holding_views.size();
    if (river_links_.size() < holding_views) {
        river_links_.resize(holding_views);
        turn_links_.resize(holding_views);
    }
    if (flop_hands_)
        flop_hands_->set_family(family(), board_tables_.board_list(kFlop, kRanksOnly),
                                board_tables_.boards(1).flops.view_order[kRanksOnly]);

    // The river is valued once for the family, in each view.
    for (RiverNode& node : river_)
        if (node.values.size() < holding_views) node.values.resize(holding_views);
    for (std::size_t holding_view = 0; holding_view < holding_views; ++holding_view)
        value_rivers(holding_view);

    // Each holding goes back to the deal, and then forwards again as far as the river.
    for (const int holding : family().holdings) {
        holding_ = holding;
        if (real_turns_ && !problem_.has_decision(kFlop)) {
            value_turns_past_flops();
        } else {
            if (real_turns_) value_turns();
            value_flops();
        }
        value_preflop();
        if (shared_work_.counts) count_preflop();
    }

    // What arrives at the river is counted once for the family, in each view.
    for (auto& [path, arrived] : arrivals_) {
        const int node = std::exchange(arrived.river_node, -1);
        if (node < 0) continue;
        zeroed(with_flush_suit_, width(kRiver) * river_links_[0].rows());
        for (std::size_t holding_view = holding_views; holding_view--;)
            count_rivers(path, node, holding_view, arrived.reach);
    }
    if (fixed_strategy_) fixed_strategy_->finish_family();
    for (SolveListener* listener : shared_work_.listeners)
        listener->finish(family_, thread_, shared_work_.cancelled);
}

void FamilySolver::add_to(Solution& solution) const {
    for (std::size_t node = 0; node < values_.size(); ++node)
        solution.values[node] += values_[node];
    for (const auto& [path, deals] : folds_) solution.outcomes.folds[path] += deals;
    for (const auto& [key, sums] : sums_)
        sums.add_to(solution.outcomes.showdowns[key.first], problem_, key.second);
    if (fixed_strategy_)
        for (const auto& [line, cost] : fixed_strategy_->costs()) solution.costs[line].add(cost);
    for (int before = 0; before < kMaxOptions; ++before)
        for (int flop_hand = 0; flop_hand < kFlopHands; ++flop_hand)
            for (Choice choice = 0; choice < make_choice(0, 3); ++choice)
                solution.flop_play[before][flop_hand][option_of(choice)][point_of(choice)] +=
                    flop_play_[before][flop_hand][choice];
}

// One family of a large game can take seconds, so a cancellation is looked for at every chunk.
Situations FamilySolver::holding_situations(int street, std::size_t first_row,
                                            std::size_t rows) const {
    if (shared_work_.cancelled) throw Cancelled{};
    const std::size_t all = street == kPreflop ? 1 : distinct_boards(street).size();
    return {*layout_, thread_, street,    family_,
            holding_, all,     first_row, std::min(rows, all - first_row),
            {}};
}

Situations FamilySolver::river_situations(std::size_t holding_view,
                                          const StreetLinks::Chunk& chunk) {
    if (shared_work_.cancelled) throw Cancelled{};
    StreetLinks& links = river_links_[holding_view];
    Situations situations{*layout_,     thread_,         kRiver,     family_, holding_view,
                          links.rows(), chunk.first_row, chunk.rows, {}};
    if (fixed_strategy_ || needs_a_hand_[kRiver] || !shared_work_.listeners.empty())
        situations.river_boards = links.boards();
    return situations;
}

std::span<const Showdown> FamilySolver::showdowns(const Situations& situations,
                                                  std::size_t subset) const {
    return {showdowns_->of(family().first_view + situations.index, subset) + situations.first_row,
            situations.rows};
}

Choice* FamilySolver::choices(const Situations& situations, int node) {
    auto& by_view = choices_[situations.street][node];
    const std::size_t holding_view = situations.street == kRiver ? situations.index : 0;
    if (by_view.size() <= holding_view) by_view.resize(holding_view + 1);
    return at_least(by_view[holding_view], situations.all_rows * width(situations.street)) +
           situations.first_row * width(situations.street);
}

}  // namespace dh::solve
