// One family of starting hands, solved backwards from the river and then counted forwards.
//
// A player's decisions depend only on their own cards and the board, so a family needs nothing
// from any other, and all its tables fit in the processor's cache.
#pragma once

#include <atomic>
#include <map>
#include <optional>
#include <vector>

#include "solve/needs.hpp"
#include "solve/real_board_links.hpp"
#include "solve/showdowns.hpp"
#include "solve/solver.hpp"
#include "solve/street_links.hpp"

namespace dh::solve {

struct Cancelled {};

// What the threads of one solve share.
struct SharedWork {
    SharedWork(const Problem& problem, int threads);

    std::shared_ptr<const BoardTables> board_tables;
    // [table]: over all hands, then any calling range's correction
    std::vector<std::vector<Payoff>> payoffs;
    std::vector<SolveListener*> listeners;
    std::vector<StartingHand> hands;  // by holding, if wanted; each thread writes only its own
    bool counts = true;
    std::atomic<bool> cancelled{false};
};

// One thread's work. backward.cpp finds the values and choices, and forward.cpp counts the deals.
class FamilySolver {
  public:
    FamilySolver(SharedWork& shared_work, int thread);

    void solve(const TableLayout& layout, const ShowdownTable& showdowns, std::size_t family);

    // Adds all that this thread has counted.
    void add_to(Solution& solution) const;

  private:
    void value_rivers(std::size_t holding_view);
    void find_multiplicity(const DistinctBoards& boards);
    template <class Take>
    void decide_turns(const Take& take);
    void value_turns();
    void value_turns_past_flops();
    void value_flops();
    void value_preflop();
    template <class T, class Take>
    void decide(const Situations& situations, const std::vector<const T*>& worth, const Take& take);
    template <class T>
    OptionValues<T> option_values(const Situations& situations, int node,
                                  const std::vector<const T*>& worth) const;

    void count_preflop();
    void count_flops(Path path, int node, int point);
    void count_turns(Path path, int node, const ReachCount* on_flop);
    void count_rivers(Path path, int node, std::size_t holding_view,
                      ByHoldingView<ReachCount>& arrivals);
    void arrive(Path path, int river_node, int street, const ReachCount* reach);
    template <class GoOn>
    void branch(const Situations& situations, int node, Path path, const ReachCount* reach,
                const GoOn& go_on);

    int width(int street) const { return width_on(problem_, street); }
    const RankFamily& family() const { return layout_->holdings.families[family_]; }
    const Holding& holding() const { return layout_->holdings.all[holding_]; }
    const DistinctBoards& distinct_boards(int street) const {
        return board_tables_.boards(holding().suits_used).on(street);
    }

    // Whether a view's river values go into a table of turns on their way to the flop, although
    // nothing is decided on the turn.
    bool passes_through_turn(std::size_t holding_view) const {
        return !real_turns_ && !river_links_[holding_view].skips_turn();
    }

    Situations holding_situations(int street, std::size_t first_row, std::size_t rows) const;
    Situations river_situations(std::size_t holding_view, const StreetLinks::Chunk& chunk);
    std::span<const Showdown> showdowns(const Situations& situations, std::size_t subset) const;
    Choice* choices(const Situations& situations, int node);

    // The rows of a view on the last street whose real boards are listed: the turn if it has a
    // decision, and otherwise the flop.
    std::size_t view_rows(const HoldingView& holding_view) const {
        return board_tables_.board_list(real_turns_ ? kTurn : kFlop, holding_view.view).size();
    }

    std::span<const RowNumber> view_order(const HoldingView& holding_view) const {
        return board_tables_.boards(1)
            .on(real_turns_ ? kTurn : kFlop)
            .view_order[holding_view.view];
    }

    template <class T>
    void clear(ByHoldingView<T>& by_view) const {
        const std::vector<HoldingView>& holding_views = family().holding_views;
        if (by_view.size() < holding_views.size()) by_view.resize(holding_views.size());
        for (std::size_t i = 0; i < holding_views.size(); ++i)
            zeroed(by_view[i], width(kRiver) * view_rows(holding_views[i]));
    }

    // For a view that is a copy: calls link(index in its column, index in its original's column).
    template <class Link>
    void each_copied_lane(const HoldingView& holding_view, Link link) const {
        const std::array lanes = holding_view.lane_in_original;
        for (std::size_t row = 0, end = view_order(holding_view).size() * kPointLanes; row < end;
             row += kPointLanes)
            for (int lane = 0; lane < 3; ++lane) link(row + lane, row + lanes[lane]);
    }

    struct RiverNode {
        Column<Pay> ranks_only;     // its values in the ranks-only view
        Column<Pay> on_turn;        // one holding view's, on the way to the flop
        Column<Pay> by_row;         // one holding view's, before they are put in order
        ByHoldingView<Pay> values;  // on the turn if that is decided, and else on the flop
    };
    struct TurnNode {
        Column<Pay> values, on_flop;
    };
    // The reach with which the family comes to the river by one path.
    struct Arrivals {
        int river_node = -1;  // while none has come
        ByHoldingView<ReachCount> reach;
    };

    SharedWork& shared_work_;
    const int thread_;
    const BoardTables& board_tables_;
    const Problem& problem_;
    const bool real_turns_;  // the turn has a decision, so its real boards are listed
    std::array<Count, kStreets> continuations_{};
    std::array<bool, kStreets> needs_a_hand_{};
    Needs needs_;
    std::optional<FixedStrategy> fixed_strategy_;
    std::optional<FlopHandCounter> flop_hands_;

    const TableLayout* layout_ = nullptr;
    const ShowdownTable* showdowns_ = nullptr;
    std::size_t family_ = 0, holding_ = 0;
    std::vector<StreetLinks> river_links_, turn_links_;  // by holding view
    Column<std::uint32_t> multiplicity_;  // of each distinct flop; 0 if it has a known card

    std::vector<RiverNode> river_;
    std::vector<TurnNode> turn_;
    std::vector<std::array<Int128, kPointLanes>> flop_;  // each node's value before the flop
    // [street][node][holding view on the river, or else 0]
    std::array<std::vector<std::vector<Column<Choice>>>, kStreets> choices_;
    std::vector<Column<Pay>> ahead_;  // the values of the nodes or tables that options lead to
    Column<Pay> best_, corrections_;

    std::array<Column<ReachCount>, kStreets> reach_, taking_;
    // the reach of each ranks-only river that the suits' views have counted
    Column<ReachCount> with_flush_suit_;
    std::map<Path, Arrivals> arrivals_;
    Column<ReachCount> arrived_by_row_;

    std::vector<Int128> values_;
    std::map<Path, Count> folds_;
    std::map<std::pair<Path, std::size_t>, ShowdownSums> sums_;     // by path and subset
    std::array<FlopHandCounter::Counts, kMaxOptions> flop_play_{};  // by the pre-flop option
};

}  // namespace dh::solve
