// From the showdowns back to the deal: the value of every node, and its choices.
#include <algorithm>

#include "solve/family_solver.hpp"

namespace dh::solve {

template <class T>
OptionValues<T> FamilySolver::option_values(const Situations& situations, int node,
                                            const std::vector<const T*>& worth) const {
    const std::vector<Option>& options = problem_.nodes[situations.street][node].options;
    OptionValues<T> option_values{situations.rows,
                                  width(situations.street),
                                  width(situations.street + 1),
                                  static_cast<int>(options.size()),
                                  {},
                                  {}};
    for (std::size_t i = 0; i < options.size(); ++i) {
        if (!options[i].folds()) {
            option_values.columns[i] = worth[options[i].next];
            continue;
        }
        // Before the flop, the fold is multiplied in two steps so that it can pass 64 bits.
        const Count after_flop = continuations_[std::max<int>(situations.street, kFlop)];
        option_values.folds[i] = options[i].fold_pay * static_cast<Pay>(after_flop);
        if constexpr (std::is_same_v<T, Int128>)
            option_values.folds[i] = option_values.folds[i].times(
                static_cast<std::uint32_t>(continuations_[kPreflop] / after_flop));
    }
    return option_values;
}

// Decides every node of a street, and calls take(node, its values). `worth` has the values of each
// node of the next street or, on the river, of each payoff table.
template <class T, class Take>
void FamilySolver::decide(const Situations& situations, const std::vector<const T*>& worth,
                          const Take& take) {
    const std::vector<Node>& nodes = problem_.nodes[situations.street];
    if (std::ranges::any_of(nodes, [](const Node& node) { return node.best_play_node >= 0; }))
        fixed_strategy_->look(situations);
    const bool needs_a_hand = needs_a_hand_[situations.street];
    if (needs_a_hand) needs_.look(situations);
    const auto allowed = [&](int node, int slot) {
        const OptionValues<T> all = option_values(situations, node, worth);
        return needs_a_hand ? needs_.bar(nodes[node], all, slot) : all;
    };
    // Before the flop there is one situation, and so one value. Later there is a column of them.
    T only_value{};
    T* best = &only_value;
    if constexpr (std::is_same_v<T, Pay>)
        best = at_least(best_, situations.rows * width(situations.street));
    for (int n = 0; n < std::ssize(nodes); ++n) {
        const Node& node = nodes[n];
        const OptionValues<T> own = allowed(n, 0);
        for (SolveListener* listener : shared_work_.listeners) listener->valued(situations, n, own);
        if (!problem_.decides(situations.street, node)) {
            take(n, own.columns[0]);
            continue;
        }
        if (node.best_play_node >= 0) {
            fixed_strategy_->decide(situations, n, own, allowed(node.best_play_node, 1), best,
                                    choices(situations, n));
        } else {
            constexpr unsigned kAnyPoint = 0b111;
            choose_best(own, node.highest_point ? family().highest : kAnyPoint, best,
                        choices(situations, n));
        }
        take(n, best);
    }
}

// Prices one view's showdowns, decides on the river, and sums the values back to the street before.
// The ranks-only view must go first: the others keep only their difference from it.
void FamilySolver::value_rivers(std::size_t index) {
    const HoldingView& holding_view = family().holding_views[index];
    const int lanes = width(kRiver), at_end = width(kStreets);
    for (RiverNode& node : river_) at_least(node.values[index], lanes * view_rows(holding_view));
    if (holding_view.copy_of >= 0) {
        for (RiverNode& node : river_)
            each_copied_lane(
                holding_view,
                [own = node.values[index].data(), there = node.values[holding_view.copy_of].data()](
                    std::size_t i, std::size_t j) { own[i] = there[j]; });
        return;
    }
    for (RiverNode& node : river_) zeroed(node.by_row, lanes * view_rows(holding_view));
    StreetLinks &links = river_links_[index], &turns = turn_links_[index];
    links.start(board_tables_, kRiver, holding_view, real_turns_);
    const bool by_turn = passes_through_turn(index);
    if (by_turn) {
        turns.start(board_tables_, kTurn, holding_view, real_turns_);
        for (RiverNode& node : river_)
            zeroed(node.on_turn, lanes * board_tables_.board_list(kTurn, holding_view.view).size());
    }
    std::vector<const Pay*> worth(shared_work_.payoffs.size());
    for (const StreetLinks::Chunk& chunk : links.chunks()) {
        const Situations situations = river_situations(index, chunk);
        for (std::size_t table = 0; table < worth.size(); ++table) {
            Pay* values = at_least(ahead_[table], situations.rows * at_end);
            shared_work_.payoffs[table][0].value(showdowns(situations, 0), at_end, values);
            if (const std::size_t subset = board_tables_.subsets.of_table[table])
                shared_work_.payoffs[table][1].value(showdowns(situations, subset), at_end, values);
            worth[table] = values;
        }
        decide(situations, worth, [&](int n, const Pay* values) {
            RiverNode& node = river_[n];
            if (holding_view.view == kRanksOnly) {
                std::copy_n(values, lanes * situations.rows,
                            at_least(node.ranks_only, lanes * situations.rows));
            } else {
                Pay* corrections = at_least(corrections_, lanes * situations.rows);
                links.subtract_ranks_only(chunk, lanes, values, node.ranks_only.data(),
                                          corrections);
                values = corrections;
            }
            links.sum_back(chunk, lanes, values, (by_turn ? node.on_turn : node.by_row).data());
        });
    }
    for (RiverNode& node : river_) {
        if (by_turn)
            for (const StreetLinks::Chunk& all : turns.chunks())
                turns.sum_back(all, lanes, node.on_turn.data(), node.by_row.data());
        to_view_order(view_order(holding_view), lanes, node.by_row.data(),
                      node.values[index].data());
    }
}

// Leaves in multiplicity_ how many of the holding's real boards each distinct one stands for.
void FamilySolver::find_multiplicity(const DistinctBoards& boards) {
    vectorized([size = boards.size(), in = boards.multiplicity.data(), masks = boards.masks.data(),
                known = holding().known, out = at_least(multiplicity_, boards.size())] {
        for (std::size_t i = 0; i < size; ++i) out[i] = in[i] & -std::uint32_t{!(masks[i] & known)};
    });
}

// Decides on each of the holding's turns, and calls take(node, its values, the situations).
template <class Take>
void FamilySolver::decide_turns(const Take& take) {
    const DistinctBoards& turns = distinct_boards(kTurn);
    const int lanes = width(kRiver);
    std::vector<const Pay*> worth(river_.size());
    for (std::size_t first = 0; first < turns.size(); first += kChunkRows) {
        const Situations situations = holding_situations(kTurn, first, kChunkRows);
        for (std::size_t n = 0; n < river_.size(); ++n) {
            Pay* values = at_least(ahead_[n], situations.rows * lanes);
            views_to_real(turns, first, situations.rows, holding(), lanes, river_[n].values,
                          values);
            worth[n] = values;
        }
        decide(situations, worth, [&](int n, const Pay* values) { take(n, values, situations); });
    }
}

void FamilySolver::value_turns() {
    const int lanes = width(kTurn);
    decide_turns([&](int n, const Pay* values, const Situations& situations) {
        std::copy_n(
            values, situations.rows * lanes,
            at_least(turn_[n].values, situations.all_rows * lanes) + situations.first_row * lanes);
    });
    for (TurnNode& node : turn_)
        turns_to_flops(board_tables_, holding(), lanes, node.values.data(),
                       zeroed(node.on_flop, distinct_boards(kFlop).size() * lanes));
}

// With nothing to decide on the flop, a sum over the flops is just a sum over the turns. Each is
// met once for each of its cards that could have come last.
void FamilySolver::value_turns_past_flops() {
    find_multiplicity(distinct_boards(kTurn));
    std::vector<std::array<Int128, kPointLanes>> sums(turn_.size());
    decide_turns([&](int n, const Pay* values, const Situations& situations) {
        add_weighted(situations.rows, width(kTurn), values, &multiplicity_[situations.first_row],
                     sums[n].data());
    });
    const int orders = problem_.sees(kTurn) ? 1 : problem_.unseen_board_cards(kTurn);
    for (std::size_t n = 0; n < flop_.size(); ++n)
        for (int lane = 0; lane < kPointLanes; ++lane)
            flop_[n][lane] = sums[problem_.nodes[kFlop][n].options[0].next][lane].times(orders);
    find_multiplicity(distinct_boards(kFlop));
}

// Decides on each of the holding's flops, and sums each node's values over them.
void FamilySolver::value_flops() {
    const DistinctBoards& flops = distinct_boards(kFlop);
    const int lanes = width(kTurn);
    find_multiplicity(flops);
    for (auto& sums : flop_) sums = {};
    std::vector<const Pay*> worth(turn_.size());
    for (std::size_t first = 0; first < flops.size(); first += kChunkRows) {
        const Situations situations = holding_situations(kFlop, first, kChunkRows);
        for (std::size_t n = 0; n < turn_.size(); ++n) {
            if (real_turns_) {
                worth[n] = turn_[n].on_flop.data() + first * lanes;
                continue;
            }
            const RiverNode& river = river_[problem_.nodes[kTurn][n].options[0].next];
            Pay* values = at_least(ahead_[n], situations.rows * lanes);
            views_to_real(flops, first, situations.rows, holding(), lanes, river.values, values);
            worth[n] = values;
        }
        decide(situations, worth, [&](int n, const Pay* values) {
            add_weighted(situations.rows, width(kFlop), values, &multiplicity_[first],
                         flop_[n].data());
        });
    }
}

void FamilySolver::value_preflop() {
    const Situations situations = holding_situations(kPreflop, 0, 1);
    std::vector<const Int128*> worth;
    for (const auto& sums : flop_) worth.push_back(sums.data());
    *choices(situations, problem_.root) = 0;
    decide(situations, worth,
           [&](int n, const Int128* value) { values_[n] += value->times(holding().count); });
    if (shared_work_.hands.empty()) return;

    StartingHand& hand = shared_work_.hands[holding_];
    hand.cards.assign(holding().cards.begin(), holding().cards.begin() + problem_.hole_cards);
    hand.holdings = holding().count;
    hand.option = option_of(*choices(situations, problem_.root));
    hand.point = point_of(*choices(situations, problem_.root));
    const OptionValues<Int128> root = option_values(situations, problem_.root, worth);
    hand.options.resize(root.options);
    for (int option = 0; option < root.options; ++option)
        for (int point = 0; point < lanes_used(root.after); ++point)
            hand.options[option].push_back(root.at(option, 0, point));
}

}  // namespace dh::solve
