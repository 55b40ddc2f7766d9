// From the showdowns back to the deal: the value of every node, and its choices.
#include <algorithm>

#include "solve/induction.hpp"

namespace dh::solve {

template <class T>
Prospects<T> Induction::prospects(const Spot& spot, int node,
                                  const std::vector<const T*>& worth) const {
    const std::vector<Option>& options = problem_.nodes[spot.street][node].options;
    Prospects<T> prospects{
        spot.rows, width(spot.street), width(spot.street + 1), static_cast<int>(options.size()), {},
        {}};
    for (std::size_t i = 0; i < options.size(); ++i) {
        if (!options[i].folds()) {
            prospects.columns[i] = worth[options[i].next];
            continue;
        }
        const Count after_flop = continuations_[std::max<int>(spot.street, kFlop)];
        prospects.folds[i] = options[i].fold_pay * static_cast<Pay>(after_flop);
        if constexpr (std::is_same_v<T, Wide>)
            prospects.folds[i] = prospects.folds[i].times(
                static_cast<std::uint32_t>(continuations_[kPreflop] / after_flop));
    }
    return prospects;
}

// Decides every node of a street, given the worth of all that they lead to, and calls
// take(node, its values).
template <class T, class Take>
void Induction::decide(const Spot& spot, const std::vector<const T*>& worth, const Take& take) {
    const std::vector<Node>& nodes = problem_.nodes[spot.street];
    if (std::ranges::any_of(nodes, [](const Node& node) { return node.twin >= 0; }))
        locks_->look(spot);
    T alone{}, *best = &alone;
    if constexpr (std::is_same_v<T, Pay>) best = at_least(best_, spot.rows * width(spot.street));
    for (int n = 0; n < std::ssize(nodes); ++n) {
        const Node& node = nodes[n];
        const Prospects<T> own = prospects(spot, n, worth);
        for (Witness* witness : job_.witnesses) witness->valued(spot, n, own);
        if (!problem_.decides(spot.street, node)) {
            take(n, own.columns[0]);
            continue;
        }
        if (node.twin >= 0) {
            locks_->decide(spot, n, own, prospects(spot, node.twin, worth), best, choices(spot, n));
        } else {
            choose_best(own, node.highest_point ? family().highest : 7, best, choices(spot, n));
        }
        take(n, best);
    }
}

// The ranks-only aspect goes first, and the others then subtract its values.
void Induction::value_rivers(std::size_t index) {
    const Aspect& aspect = family().aspects[index];
    if (aspect.mirrors >= 0) {
        for (RiverNode& node : river_)
            each_mirrored(aspect, [own = node.values[index].data(),
                                   there = node.values[aspect.mirrors].data()](
                                      std::size_t i, std::size_t j) { own[i] = there[j]; });
        return;
    }
    const int lanes = width(kRiver), at_end = width(kStreets);
    Walk &walk = river_walks_[index], &turns = turn_walks_[index];
    walk.start(stage_, kRiver, aspect, real_turns_);
    const bool by_turn = walks_turn(index);
    if (by_turn) {
        turns.start(stage_, kTurn, aspect, real_turns_);
        for (RiverNode& node : river_)
            zeroed(node.on_turn, lanes * stage_.kinds(kTurn, aspect.view).size());
    }
    std::vector<const Pay*> worth(job_.payoffs.size());
    for (const Walk::Stretch& stretch : walk.stretches()) {
        const Spot spot = spot_on_river(index, stretch);
        for (std::size_t table = 0; table < worth.size(); ++table) {
            Pay* values = at_least(ahead_[table], spot.rows * at_end);
            job_.payoffs[table][0].value(showdowns(spot, 0), at_end, values);
            if (const std::size_t layer = stage_.layers.of_table[table])
                job_.payoffs[table][1].value(showdowns(spot, layer), at_end, values);
            worth[table] = values;
        }
        decide(spot, worth, [&](int n, const Pay* values) {
            RiverNode& node = river_[n];
            if (aspect.view == kRanksOnly) {
                std::copy_n(values, lanes * spot.rows,
                            at_least(node.ranks_only, lanes * spot.rows));
            } else {
                Pay* corrections = at_least(corrections_, lanes * spot.rows);
                walk.subtract_ranks_only(stretch, lanes, values, node.ranks_only.data(),
                                         corrections);
                values = corrections;
            }
            walk.sum_down(stretch, lanes, values,
                          (by_turn ? node.on_turn : node.values[index]).data());
        });
    }
    if (!by_turn) return;
    for (RiverNode& node : river_)
        for (const Walk::Stretch& all : turns.stretches())
            turns.sum_down(all, lanes, node.on_turn.data(), node.values[index].data());
}

void Induction::value_turns() {
    const Orbits& turns = orbits(kTurn);
    const int lanes = width(kTurn);
    std::vector<const Pay*> worth(river_.size());
    for (std::size_t first = 0; first < turns.size(); first += kStretch) {
        const Spot spot = spot_of_holding(kTurn, first, kStretch);
        for (std::size_t n = 0; n < river_.size(); ++n) {
            Pay* values = at_least(ahead_[n], spot.rows * lanes);
            split_to_real(turns, first, spot.rows, holding(), lanes, river_[n].values, values);
            worth[n] = values;
        }
        decide(spot, worth, [&](int n, const Pay* values) {
            std::copy_n(values, spot.rows * lanes,
                        at_least(turn_[n].values, turns.size() * lanes) + first * lanes);
        });
    }
    for (TurnNode& node : turn_)
        turns_to_flops(stage_, holding(), lanes, node.values.data(),
                       zeroed(node.on_flop, orbits(kFlop).size() * lanes));
}

void Induction::value_flops() {
    const Orbits& flops = orbits(kFlop);
    const int lanes = width(kTurn);
    vectorized([size = flops.size(), in = flops.members.data(), masks = flops.masks.data(),
                known = holding().known, out = at_least(members_, flops.size())] {
        for (std::size_t i = 0; i < size; ++i) out[i] = in[i] & -std::uint32_t{!(masks[i] & known)};
    });
    for (auto& sums : flop_) sums = {};
    std::vector<const Pay*> worth(turn_.size());
    for (std::size_t first = 0; first < flops.size(); first += kStretch) {
        const Spot spot = spot_of_holding(kFlop, first, kStretch);
        for (std::size_t n = 0; n < turn_.size(); ++n) {
            if (real_turns_) {
                worth[n] = turn_[n].on_flop.data() + first * lanes;
                continue;
            }
            const RiverNode& river = river_[problem_.nodes[kTurn][n].options[0].next];
            Pay* values = at_least(ahead_[n], spot.rows * lanes);
            split_to_real(flops, first, spot.rows, holding(), lanes, river.values, values);
            worth[n] = values;
        }
        decide(spot, worth, [&](int n, const Pay* values) {
            add_weighted(spot.rows, width(kFlop), values, &members_[first], flop_[n].data());
        });
    }
}

void Induction::value_preflop() {
    const Spot spot = spot_of_holding(kPreflop, 0, 1);
    std::vector<const Wide*> worth;
    for (const auto& sums : flop_) worth.push_back(sums.data());
    *choices(spot, problem_.root) = 0;
    decide(spot, worth,
           [&](int n, const Wide* value) { values_[n] += value->times(holding().count); });
    if (job_.hands.empty()) return;

    StartingHand& hand = job_.hands[holding_];
    hand.cards.assign(holding().cards.begin(), holding().cards.begin() + problem_.hole_cards);
    hand.holdings = holding().count;
    hand.option = option_of(*choices(spot, problem_.root));
    hand.point = point_of(*choices(spot, problem_.root));
    const Prospects<Wide> root = prospects(spot, problem_.root, worth);
    hand.options.resize(root.options);
    for (int option = 0; option < root.options; ++option)
        for (int point = 0; point < lanes_used(root.after); ++point)
            hand.options[option].push_back(root.at(option, 0, point));
}

}  // namespace dh::solve
