// One family of starting hands, solved backwards from the river and then counted forwards.
//
// A player's decisions depend only on their own cards and the board, so a family needs nothing
// from any other, and all its tables fit in the processor's cache.
#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <type_traits>
#include <utility>
#include <vector>

#include "solve/showdowns.hpp"
#include "solve/solver.hpp"
#include "solve/streets.hpp"

namespace dh::solve {

struct Cancelled {};

// What the threads of one solve share.
struct Job {
    const Layout& layout;
    const ShowdownTable& showdowns;
    const std::vector<Payoff>& payoffs;
    std::size_t first_family;  // the first of `showdowns`
    Solution& solution;        // each thread writes only its own hands and strategy tables
    const std::atomic<bool>& cancelled;
};

template <int PointStreet>
class Induction {
    static constexpr int width(int street) { return PointStreet < street ? kPointLanes : 1; }

    // The lanes of a situation before the decision on each street, and at the showdown.
    static constexpr int kAtFlop = width(kFlop), kAtTurn = width(kTurn), kAtEnd = width(kStreets);
    static_assert(width(kRiver) == kAtTurn);

  public:
    explicit Induction(const Job& job)
        : job_(job),
          problem_(job.layout.problem),
          space_(job.layout.space),
          real_turns_(problem_.has_turn_decision()),
          leaves_(problem_.payoffs.size()),
          river_(problem_.nodes[kRiver].size()),
          turn_(problem_.nodes[kTurn].size()),
          flop_(problem_.nodes[kFlop].size()) {}

    void solve(std::size_t family) {
        family_index_ = family;
        family_ = &job_.layout.holdings.families[family];
        textures_.set_family(*family_, space_, problem_.hole_cards);
        value_rivers();
        for (const int holding : family_->holdings) {
            holding_index_ = holding;
            holding_ = &job_.layout.holdings.all[holding];
            boards_ = &job_.layout.boards(*holding_);
            value_turns();
            value_flops();
            count_preflop(value_preflop());
        }
        count_rivers();
    }

    // Adds all that this thread has counted.
    void add_to(Solution& solution) const {
        for (const auto& [path, deals] : folds_) solution.outcomes.folds[path] += deals;
        for (const auto& [path, sums] : sums_)
            sums.add_to(solution.outcomes.showdowns[path], problem_);
        for (int before = 0; before < kMaxOptions; ++before)
            for (int texture = 0; texture < kTextures; ++texture)
                for (int choice = 0; choice < make_choice(0, 3); ++choice)
                    solution.flop_play[before][texture][option_of(choice)][point_of(choice)] +=
                        flop_play_[before][texture][choice];
    }

  private:
    // Backwards.

    void value_rivers() {
        for (RiverNode& node : river_) {
            node.choices.resize(kMaxAspects);
            clear(node.values, *family_, space_, real_turns_ ? kTurn : kFlop);
        }
        for (std::size_t aspect = 0; aspect < family_->aspects.size(); ++aspect) {
            const auto rows = showdowns(aspect);
            for (std::size_t leaf = 0; leaf < leaves_.size(); ++leaf) {
                leaves_[leaf].resize(rows.size());
                vectorized([rows, &payoff = job_.payoffs[leaf], out = leaves_[leaf].data()] {
                    for (std::size_t i = 0; i < rows.size(); ++i) payoff.value(rows[i], out[i]);
                });
            }
            for (std::size_t node = 0; node < river_.size(); ++node) value_river(node, aspect);
        }
    }

    void value_river(std::size_t n, std::size_t index) {
        const Aspect& aspect = family_->aspects[index];
        RiverNode& node = river_[n];
        const auto& values =
            decide(river_decision_, kRiver, n, [&](int leaf) -> auto& { return leaves_[leaf]; });
        node.choices[index].swap(river_decision_.choices);
        if (!real_turns_) zero(turn_values_, space_.at(kTurn, aspect.view).size());
        river_to_turn(space_, aspect, values, node.ranks_only,
                      real_turns_ ? node.values[index] : turn_values_);
        if (!real_turns_) turn_to_flop(space_, aspect, turn_values_, node.values[index]);
    }

    void value_turns() {
        for (std::size_t n = 0; n < turn_.size(); ++n) {
            auto& on_flop = turn_[n].on_flop;
            if (!real_turns_) {
                const RiverNode& river = river_[problem_.nodes[kTurn][n].options[0].next];
                split_to_real<kFlop>(boards_->flops, *holding_, river.values, on_flop);
                continue;
            }
            const auto& values = decide(turn_decision_, kTurn, n, [&](int river) -> auto& {
                split_to_real<kTurn>(boards_->turns, *holding_, river_[river].values, turn_values_);
                return turn_values_;
            });
            turn_[n].choices.swap(turn_decision_.choices);
            zero(on_flop, boards_->flops.size());
            link_real_turns(problem_.deck, *boards_, *holding_,
                            [in = values.data(), out = on_flop.data()](
                                std::size_t flop, std::size_t turn) { out[flop].add(in[turn]); });
        }
    }

    void value_flops() {
        const Orbits& flops = boards_->flops;
        members_.resize(flops.size());
        vectorized([&flops, held = holding_->mask, out = members_.data()] {
            for (std::size_t i = 0; i < flops.size(); ++i)
                out[i] = flops.members[i] & -std::uint32_t{!(flops.masks[i] & held)};
        });
        for (std::size_t n = 0; n < flop_.size(); ++n) {
            const auto& values = decide(flop_decision_, kFlop, n,
                                        [&](int turn) -> auto& { return turn_[turn].on_flop; });
            flop_[n].choices.swap(flop_decision_.choices);
            vectorized([&] {
                Lanes<Wide, kAtFlop> sum{};
                for (std::size_t i = 0; i < values.size(); ++i)
                    for (int point = 0; point < lanes_used(kAtFlop); ++point)
                        sum[point].add(values[i][point], members_[i]);
                flop_[n].preflop.assign(1, sum);
            });
        }
    }

    Choice value_preflop() {
        StartingHand& hand = job_.solution.hands[holding_index_];
        hand.cards.assign(holding_->cards.begin(), holding_->cards.begin() + problem_.hole_cards);
        hand.holdings = holding_->count;
        const auto worth = [&](int flop) -> auto& { return flop_[flop].preflop; };
        for (std::size_t n = 0; n < problem_.nodes[kPreflop].size(); ++n) {
            Decision<Wide, 1, kAtFlop> decision;
            zero(decision.choices, 1);
            hand.values.push_back(decide(decision, kPreflop, n, worth)[0][0]);
            if (n > 0) continue;
            hand.option = option_of(decision.choices[0][0]);
            hand.point = point_of(decision.choices[0][0]);
            keep(kPreflop, holding_index_, 0, decision.choices);
        }
        for (const Option& option : problem_.nodes[kPreflop][0].options) {
            auto& by_point = hand.options.emplace_back();
            for (int point = 0; point < lanes_used(kAtFlop); ++point)
                by_point.push_back(option.folds() ? folding<Wide>(kPreflop, option.fold_pay)
                                                  : worth(option.next)[0][point]);
        }
        return make_choice(hand.option, hand.point);
    }

    template <class T, int Before, int After, class Worth>
    const Column<T, Before>& decide(Decision<T, Before, After>& decision, int street,
                                    std::size_t index, Worth worth) const {
        if (job_.cancelled) throw Cancelled{};
        const Node& node = problem_.nodes[street][index];
        return decision.make(node, node.highest_point ? family_->highest : 7, worth,
                             [&](Pay pay) { return folding<T>(street, pay); });
    }

    template <class T>
    T folding(int street, Pay pay) const {
        if constexpr (std::is_same_v<T, Wide>) {
            const Count flops = problem_.continuations(kPreflop) / problem_.continuations(kFlop);
            Wide sum;
            sum.add(folding<Pay>(kFlop, pay), static_cast<std::uint32_t>(flops));
            return sum;
        } else {
            return pay * static_cast<Pay>(problem_.continuations(street));
        }
    }

    // Forwards.

    void count_preflop(Choice choice) {
        const Path path{static_cast<std::uint8_t>(option_of(choice))};
        const Option& option = problem_.nodes[kPreflop][0].options[path[kPreflop]];
        if (option.folds()) return add_folds(kPreflop, path, holding_->count);
        zero(preflop_reach_, members_.size());
        for (std::size_t i = 0; i < members_.size(); ++i)
            preflop_reach_[i][point_of(choice)] = static_cast<Reach>(members_[i] * holding_->count);
        count_flops(path, option.next);
    }

    void count_flops(Path path, int node) {
        const auto& choices = flop_[node].choices;
        keep(kFlop, holding_index_, node, choices);
        if (problem_.decides(kFlop, problem_.nodes[kFlop][node])) {
            textures_.set_holding(*holding_);
            auto& play = flop_play_[path[kPreflop]];
            for (std::size_t i = 0; i < choices.size(); ++i)
                for (int point = 0; point < lanes_used(kAtFlop); ++point)
                    play[textures_.of(boards_->flops.parts[i])][choices[i][point]] +=
                        static_cast<Count>(preflop_reach_[i][point]);
        }
        branch(kFlop, node, path, choices, preflop_reach_, flop_reach_,
               [&](Path on, int turn, const auto& reach) {
                   if (real_turns_) return count_turns(on, turn, reach);
                   const int river = problem_.nodes[kTurn][turn].options[0].next;
                   real_to_split<kFlop>(boards_->flops, *holding_, reach, arrivals(on, river));
               });
    }

    void count_turns(Path path, int node, const Column<Reach, kAtTurn>& on_flop) {
        keep(kTurn, holding_index_, node, turn_[node].choices);
        zero(dealt_reach_, boards_->turns.size());
        link_real_turns(problem_.deck, *boards_, *holding_,
                        [in = on_flop.data(), out = dealt_reach_.data()](
                            std::size_t flop, std::size_t turn) { out[turn].add(in[flop]); });
        branch(kTurn, node, path, turn_[node].choices, dealt_reach_, turn_reach_,
               [&](Path on, int river, const auto& reach) {
                   real_to_split<kTurn>(boards_->turns, *holding_, reach, arrivals(on, river));
               });
    }

    // The family's situations that leave their last real decision by one path.
    Split<Reach, kAtTurn>& arrivals(Path path, int river_node) {
        Arrivals& found = arrivals_[path];
        if (found.river_node < 0) clear(found.reach, *family_, space_, real_turns_ ? kTurn : kFlop);
        found.river_node = river_node;
        return found.reach;
    }

    void count_rivers() {
        for (auto& [path, arrived] : arrivals_) {
            const int node = std::exchange(arrived.river_node, -1);
            if (node < 0) continue;
            zero(flushed_, space_.at(kRiver, kRanksOnly).size());
            for (std::size_t aspect = family_->aspects.size(); aspect--;)
                count_river(path, node, aspect, arrived.reach[aspect]);
        }
    }

    void count_river(Path path, int node, std::size_t index,
                     const Column<Reach, kAtTurn>& arrived) {
        const Aspect& aspect = family_->aspects[index];
        const auto rows = showdowns(index);
        const auto& choices = river_[node].choices[index];
        if (!real_turns_) flop_to_turn(space_, aspect, arrived, turn_reach_);
        dealt_reach_.resize(rows.size());
        turn_to_river(space_, aspect, real_turns_ ? arrived : turn_reach_, flushed_,
                      std::span(dealt_reach_));
        if (keeps(kRiver, node)) {
            std::vector<std::size_t> boards;
            each_board<kRiver>(space_, aspect, [&](std::size_t, std::size_t board, auto) {
                boards.push_back(board);
            });
            job_.solution.strategy->keep(kRiver, Strategy::river_owner(family_index_, index), node,
                                         space_.at(kRiver, aspect.view).size(), choices,
                                         [&](std::size_t row) { return boards[row]; });
        }
        branch(kRiver, node, path, choices, dealt_reach_, river_reach_,
               [&](Path on, int, const auto& reach) { sums_[on].add(rows, reach); });
    }

    // Counts those who fold at a node, and calls go_on(path, next node, reach) for the rest.
    template <int Before, int After, class GoOn>
    void branch(int street, int index, Path path, const Column<Choice, Before>& choices,
                const Column<Reach, Before>& reach, Column<Reach, After>& scratch, GoOn go_on) {
        if (job_.cancelled) throw Cancelled{};
        const Node& node = problem_.nodes[street][index];
        follow(node, choices, reach, scratch, [&](int option, const auto& taking, Count total) {
            path[street] = static_cast<std::uint8_t>(option);
            if (node.options[option].folds()) return add_folds(street, path, total);
            go_on(path, node.options[option].next, taking);
        });
    }

    void add_folds(int street, Path path, Count situations) {
        folds_[path] += situations * problem_.continuations(street);
    }

    bool keeps(int street, int node) const {
        return job_.solution.strategy && problem_.decides(street, problem_.nodes[street][node]);
    }

    template <int Width>
    void keep(int street, std::size_t owner, int node, const Column<Choice, Width>& choices) {
        if (keeps(street, node))
            job_.solution.strategy->keep(street, owner, node, choices.size(), choices,
                                         std::identity{});
    }

    std::span<const Showdown> showdowns(std::size_t aspect) const {
        return job_.showdowns.of(family_index_ - job_.first_family, aspect);
    }

    // Each node's choices, and its value as seen from the street before.
    struct RiverNode {
        std::vector<Column<Choice, kAtTurn>> choices;  // by aspect
        Column<Pay, kAtTurn> ranks_only;
        Split<Pay, kAtTurn> values;  // on the turn if that is decided, and else on the flop
    };
    struct TurnNode {
        Column<Choice, kAtTurn> choices;
        Column<Pay, kAtTurn> on_flop;
    };
    struct FlopNode {
        Column<Choice, kAtFlop> choices;
        Column<Wide, kAtFlop> preflop;
    };
    struct Arrivals {
        int river_node = -1;  // while none of this family has come
        Split<Reach, kAtTurn> reach;
    };

    const Job& job_;
    const Problem& problem_;
    const KindSpace& space_;
    const bool real_turns_;

    std::size_t family_index_ = 0, holding_index_ = 0;
    const Family* family_ = nullptr;
    const Holding* holding_ = nullptr;
    const RealBoards* boards_ = nullptr;
    std::vector<std::uint32_t> members_;  // of each flop orbit; 0 if it clashes with the holding
    Textures textures_;

    std::vector<Column<Pay, kAtEnd>> leaves_;
    std::vector<RiverNode> river_;
    std::vector<TurnNode> turn_;
    std::vector<FlopNode> flop_;
    Column<Pay, kAtTurn> turn_values_;
    Decision<Pay, kAtTurn, kAtEnd> river_decision_;
    Decision<Pay, kAtTurn, kAtTurn> turn_decision_;
    Decision<Pay, kAtFlop, kAtTurn> flop_decision_;

    Column<Reach, kAtFlop> preflop_reach_;
    Column<Reach, kAtTurn> flop_reach_, dealt_reach_, turn_reach_, flushed_;
    Column<Reach, kAtEnd> river_reach_;
    std::map<Path, Arrivals> arrivals_;

    std::map<Path, Count> folds_;
    std::map<Path, ShowdownSums> sums_;
    std::array<std::array<std::array<Count, 32>, kTextures>, kMaxOptions> flop_play_{};
};

}  // namespace dh::solve
