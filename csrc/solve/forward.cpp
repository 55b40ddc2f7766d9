// From the deal on to the showdowns: how many deals take each path, and how they end.
#include <algorithm>
#include <cassert>
#include <utility>

#include "solve/family_solver.hpp"

namespace dh::solve {

// Counts those who fold at a node, and calls go_on(path, next node, reach) for the rest.
template <class GoOn>
void FamilySolver::branch(const Situations& situations, int index, Path path,
                          const ReachCount* reach, const GoOn& go_on) {
    const int street = situations.street, before = width(street), after = width(street + 1);
    const Node& node = problem_.nodes[street][index];
    assert(
        std::all_of(reach, reach + situations.rows * before, [](ReachCount n) { return n >= 0; }));
    if (!problem_.decides(street, node)) return go_on(path, node.options[0].next, reach);

    const Choice* chosen = choices(situations, index);
    if (node.best_play_node >= 0) fixed_strategy_->charge(situations, index, path, chosen, reach);
    for (SolveListener* listener : shared_work_.listeners)
        listener->reached(situations, index, path, chosen, reach);
    ReachCount* taking = at_least(taking_[street], situations.rows * after);
    for (int option = 0; option < std::ssize(node.options); ++option) {
        const Count total = reach_taking(option, situations.rows * before, chosen, reach);
        if (!total) continue;
        path[street] = static_cast<std::uint8_t>(option);
        if (node.options[option].folds()) {
            folds_[path] += total * continuations_[street];
        } else {
            follow(option, situations.rows, before, after, chosen, reach, taking);
            go_on(path, node.options[option].next, taking);
        }
    }
}

void FamilySolver::count_preflop() {
    const Situations situations = holding_situations(kPreflop, 0, 1);
    const auto holdings = static_cast<ReachCount>(holding().count);
    branch(situations, problem_.root, {}, &holdings, [&](Path path, int node, const ReachCount*) {
        count_flops(path, node, point_of(*choices(situations, problem_.root)));
    });
}

void FamilySolver::count_flops(Path path, int node, int point) {
    const Situations situations = holding_situations(kFlop, 0, distinct_boards(kFlop).size());
    const int lanes = width(kFlop);
    ReachCount* reach = lanes == 1 ? at_least(reach_[kFlop], situations.rows)
                                   : zeroed(reach_[kFlop], situations.rows * lanes);
    vectorized(lanes, [=, rows = situations.rows, multiplicity = multiplicity_.data(),
                       count = holding().count]<int Width> {
        for (std::size_t i = 0; i < rows; ++i)
            reach[i * Width + point] = static_cast<ReachCount>(multiplicity[i] * count);
    });
    if (problem_.decides(kFlop, problem_.nodes[kFlop][node]) && flop_hands_) {
        flop_hands_->count(holding(), distinct_boards(kFlop), choices(situations, node) + point,
                           reach + point, lanes, flop_play_[path[kPreflop]]);
    }
    branch(situations, node, path, reach, [&](Path on, int turn, const ReachCount* taking) {
        if (real_turns_) return count_turns(on, turn, taking);
        arrive(on, problem_.nodes[kTurn][turn].options[0].next, kFlop, taking);
    });
}

void FamilySolver::count_turns(Path path, int node, const ReachCount* on_flop) {
    const Situations situations = holding_situations(kTurn, 0, distinct_boards(kTurn).size());
    ReachCount* reach = zeroed(reach_[kTurn], situations.rows * width(kTurn));
    flops_to_turns(board_tables_, holding(), width(kTurn), on_flop, reach);
    branch(situations, node, path, reach,
           [&](Path on, int river, const ReachCount* taking) { arrive(on, river, kTurn, taking); });
}

void FamilySolver::arrive(Path path, int river_node, int street, const ReachCount* reach) {
    Arrivals& arrivals = arrivals_[path];
    if (arrivals.river_node < 0) clear(arrivals.reach);
    arrivals.river_node = river_node;
    real_to_views(distinct_boards(street), holding(), width(kRiver), reach, arrivals.reach);
}

// Spreads the reach to one view's rivers, and adds up their showdowns. The suits' views must go
// first: the ranks-only view then leaves out the boards that they have counted.
void FamilySolver::count_rivers(Path path, int node, std::size_t index,
                                ByHoldingView<ReachCount>& arrivals) {
    const HoldingView& holding_view = family().holding_views[index];
    const Column<ReachCount>& arrived = arrivals[index];
    if (holding_view.copy_of >= 0)
        return each_copied_lane(
            holding_view, [own = arrived.data(), there = arrivals[holding_view.copy_of].data()](
                              std::size_t i, std::size_t j) { there[j] += own[i]; });
    const SuitView view = holding_view.view;
    const int lanes = width(kRiver);
    const StreetLinks &links = river_links_[index], &turns = turn_links_[index];
    ReachCount* before = at_least(arrived_by_row_, lanes * view_rows(holding_view));
    from_view_order(view_order(holding_view), lanes, arrived.data(), before);
    if (passes_through_turn(index)) {
        ReachCount* spread =
            at_least(reach_[kTurn], lanes * board_tables_.board_list(kTurn, view).size());
        for (const StreetLinks::Chunk& all : turns.chunks())
            turns.spread_forward(all, lanes, before, spread);
        before = spread;
    }
    for (const StreetLinks::Chunk& chunk : links.chunks()) {
        const Situations situations = river_situations(index, chunk);
        ReachCount* reach = at_least(reach_[kRiver], lanes * situations.rows);
        links.spread_forward(chunk, lanes, before, reach);
        if (view == kFlushSuit) {
            links.add_to_ranks_only(chunk, lanes, reach, with_flush_suit_.data());
        } else {
            std::transform(reach, reach + lanes * situations.rows, with_flush_suit_.data(), reach,
                           std::minus{});
            // A copied view's boards were counted, and so taken out, in the lane of the pair's
            // other card. Adding the two lanes puts that right.
            for (int lane = 1; lane < lanes_used(lanes); ++lane)
                if (const int there = holding_view.lane_in_original[lane]; there != lane)
                    for (std::size_t i = 0; i < lanes * situations.rows; i += lanes)
                        reach[i + there] += std::exchange(reach[i + lane], 0);
        }
        branch(situations, node, path, reach, [&](Path on, int table, const ReachCount* taking) {
            const auto add = [&](std::size_t subset) {
                sums_.try_emplace({on, subset}, problem_)
                    .first->second.add(showdowns(situations, subset), width(kStreets), taking);
            };
            add(0);
            if (const std::size_t subset = board_tables_.subsets.of_table[table]) add(subset);
        });
    }
}

}  // namespace dh::solve
