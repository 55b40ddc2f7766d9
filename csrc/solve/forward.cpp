// From the deal on to the showdowns: how many deals take each path, and how they end.
#include <algorithm>
#include <cassert>
#include <utility>

#include "solve/induction.hpp"

namespace dh::solve {

// Counts those who fold at a node, and calls go_on(path, next node, reach) for the rest.
template <class GoOn>
void Induction::branch(const Spot& spot, int index, Path path, const Reach* reach,
                       const GoOn& go_on) {
    const int street = spot.street, before = width(street), after = width(street + 1);
    const Node& node = problem_.nodes[street][index];
    assert(std::all_of(reach, reach + spot.rows * before, [](Reach n) { return n >= 0; }));
    if (!problem_.decides(street, node)) return go_on(path, node.options[0].next, reach);

    const Choice* chosen = choices(spot, index);
    if (node.twin >= 0) locks_->charge(spot, index, path, chosen, reach);
    for (Witness* witness : job_.witnesses) witness->reached(spot, index, path, chosen, reach);
    Reach* taking = at_least(taking_[street], spot.rows * after);
    for (int option = 0; option < std::ssize(node.options); ++option) {
        const Count total = follow(option, spot.rows, before, after, chosen, reach, taking);
        if (!total) continue;
        path[street] = static_cast<std::uint8_t>(option);
        if (node.options[option].folds()) {
            folds_[path] += total * continuations_[street];
        } else {
            go_on(path, node.options[option].next, taking);
        }
    }
}

void Induction::count_preflop() {
    const Spot spot = spot_of_holding(kPreflop, 0, 1);
    const auto holdings = static_cast<Reach>(holding().count);
    branch(spot, problem_.root, {}, &holdings, [&](Path path, int node, const Reach*) {
        count_flops(path, node, point_of(*choices(spot, problem_.root)));
    });
}

void Induction::count_flops(Path path, int node, int point) {
    const Spot spot = spot_of_holding(kFlop, 0, orbits(kFlop).size());
    const int lanes = width(kFlop);
    Reach* reach =
        lanes == 1 ? at_least(reach_[kFlop], spot.rows) : zeroed(reach_[kFlop], spot.rows * lanes);
    vectorized(lanes, [=, rows = spot.rows, members = members_.data(),
                       count = holding().count]<int Width> {
        for (std::size_t i = 0; i < rows; ++i)
            reach[i * Width + point] = static_cast<Reach>(members[i] * count);
    });
    if (problem_.decides(kFlop, problem_.nodes[kFlop][node]) && textures_) {
        textures_->count(holding(), orbits(kFlop), choices(spot, node) + point, reach + point,
                         lanes, flop_play_[path[kPreflop]]);
    }
    branch(spot, node, path, reach, [&](Path on, int turn, const Reach* taking) {
        if (real_turns_) return count_turns(on, turn, taking);
        arrive(on, problem_.nodes[kTurn][turn].options[0].next, kFlop, taking);
    });
}

void Induction::count_turns(Path path, int node, const Reach* on_flop) {
    const Spot spot = spot_of_holding(kTurn, 0, orbits(kTurn).size());
    Reach* reach = zeroed(reach_[kTurn], spot.rows * width(kTurn));
    flops_to_turns(stage_, holding(), width(kTurn), on_flop, reach);
    branch(spot, node, path, reach,
           [&](Path on, int river, const Reach* taking) { arrive(on, river, kTurn, taking); });
}

void Induction::arrive(Path path, int river_node, int street, const Reach* reach) {
    Arrivals& arrivals = arrivals_[path];
    if (arrivals.river_node < 0) clear(arrivals.reach);
    arrivals.river_node = river_node;
    real_to_split(orbits(street), holding(), width(kRiver), reach, arrivals.reach);
}

// The suited aspects go first, and the ranks-only aspect then leaves out their boards.
void Induction::count_rivers(Path path, int node, std::size_t index, Split<Reach>& arrivals) {
    const Aspect& aspect = family().aspects[index];
    const Column<Reach>& arrived = arrivals[index];
    if (aspect.mirrors >= 0)
        return each_mirrored(aspect,
                             [own = arrived.data(), there = arrivals[aspect.mirrors].data()](
                                 std::size_t i, std::size_t j) { there[j] += own[i]; });
    const View view = aspect.view;
    const int lanes = width(kRiver);
    const Walk &walk = river_walks_[index], &turns = turn_walks_[index];
    const Reach* before = arrived.data();
    if (walks_turn(index)) {
        Reach* spread = at_least(reach_[kTurn], lanes * stage_.kinds(kTurn, view).size());
        for (const Walk::Stretch& all : turns.stretches())
            turns.spread_up(all, lanes, arrived.data(), spread);
        before = spread;
    }
    for (const Walk::Stretch& stretch : walk.stretches()) {
        const Spot spot = spot_on_river(index, stretch);
        Reach* reach = at_least(reach_[kRiver], lanes * spot.rows);
        walk.spread_up(stretch, lanes, before, reach);
        if (view == kSuited) {
            walk.add_to_ranks_only(stretch, lanes, reach, flushed_.data());
        } else {
            std::transform(reach, reach + lanes * spot.rows, flushed_.data(), reach, std::minus{});
            // A mirror's boards were taken from the lane of the pair's other card.
            for (int lane = 1; lane < lanes_used(lanes); ++lane)
                if (const int there = aspect.lane_there[lane]; there != lane)
                    for (std::size_t i = 0; i < lanes * spot.rows; i += lanes)
                        reach[i + there] += std::exchange(reach[i + lane], 0);
        }
        branch(spot, node, path, reach, [&](Path on, int table, const Reach* taking) {
            const auto add = [&](std::size_t layer) {
                sums_.try_emplace({on, layer}, problem_)
                    .first->second.add(showdowns(spot, layer), width(kStreets), taking);
            };
            add(0);
            if (const std::size_t layer = stage_.layers.of_table[table]) add(layer);
        });
    }
}

}  // namespace dh::solve
