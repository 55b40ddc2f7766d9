// One family of starting hands, solved backwards from the river and then counted forwards.
//
// A player's decisions depend only on their own cards and the board, so a family needs nothing
// from any other, and all its tables fit in the processor's cache.
#pragma once

#include <atomic>
#include <map>
#include <optional>
#include <vector>

#include "solve/showdowns.hpp"
#include "solve/solver.hpp"
#include "solve/streets.hpp"
#include "solve/walk.hpp"

namespace dh::solve {

struct Cancelled {};

// What the threads of one solve share.
struct Job {
    Job(const Problem& problem, int threads);

    std::shared_ptr<const Stage> stage;
    std::vector<std::vector<Payoff>> payoffs;  // for each table: of layer 0, and of its own layer
    std::vector<Witness*> witnesses;
    std::vector<StartingHand> hands;  // by holding, if wanted; each thread writes only its own
    std::atomic<bool> cancelled{false};
};

// One thread's work. backward.cpp finds the values and choices, and forward.cpp counts the deals.
class Induction {
  public:
    Induction(Job& job, int thread);

    void solve(const Layout& layout, const ShowdownTable& showdowns, std::size_t family);

    // Adds all that this thread has counted.
    void add_to(Solution& solution) const;

  private:
    void value_rivers(std::size_t aspect);
    void value_turns();
    void value_flops();
    void value_preflop();
    template <class T, class Take>
    void decide(const Spot& spot, const std::vector<const T*>& worth, const Take& take);
    template <class T>
    Prospects<T> prospects(const Spot& spot, int node, const std::vector<const T*>& worth) const;

    void count_preflop();
    void count_flops(Path path, int node, int point);
    void count_turns(Path path, int node, const Reach* on_flop);
    void count_rivers(Path path, int node, std::size_t aspect, Split<Reach>& arrivals);
    void arrive(Path path, int river_node, int street, const Reach* reach);
    template <class GoOn>
    void branch(const Spot& spot, int node, Path path, const Reach* reach, const GoOn& go_on);

    int width(int street) const { return width_on(problem_, street); }
    const Family& family() const { return layout_->holdings.families[family_]; }
    const Holding& holding() const { return layout_->holdings.all[holding_]; }
    const Orbits& orbits(int street) const {
        return stage_.boards(holding().suits_used).on(street);
    }

    // Whether an aspect's values need a walk over the turn of their own, on the way to the flop.
    bool walks_turn(std::size_t aspect) const {
        return !real_turns_ && !river_walks_[aspect].skips_turn();
    }

    Spot spot_of_holding(int street, std::size_t first_row, std::size_t rows) const;
    Spot spot_on_river(std::size_t aspect, const Walk::Stretch& stretch);
    std::span<const Showdown> showdowns(const Spot& spot, std::size_t layer) const;
    Choice* choices(const Spot& spot, int node);

    // Of a split of the street where real boards end.
    std::size_t split_rows(const Aspect& aspect) const {
        return stage_.kinds(real_turns_ ? kTurn : kFlop, aspect.view).size();
    }

    template <class T>
    void clear(Split<T>& split) const {
        const std::vector<Aspect>& aspects = family().aspects;
        if (split.size() < aspects.size()) split.resize(aspects.size());
        for (std::size_t i = 0; i < aspects.size(); ++i)
            zeroed(split[i], width(kRiver) * split_rows(aspects[i]));
    }

    // Calls link(a place in the aspect's column of a split, the same in that of the one it
    // mirrors).
    template <class Link>
    void each_mirrored(const Aspect& aspect, Link link) const {
        const std::array lanes = aspect.lane_there;
        for (std::size_t row = 0, end = split_rows(aspect) * kPointLanes; row < end;
             row += kPointLanes)
            for (int lane = 0; lane < 3; ++lane) link(row + lane, row + lanes[lane]);
    }

    struct RiverNode {
        Column<Pay> ranks_only;  // its values in the ranks-only view
        Column<Pay> on_turn;     // one aspect's, on the way to the flop
        Split<Pay> values;       // on the turn if that is decided, and else on the flop
    };
    struct TurnNode {
        Column<Pay> values, on_flop;
    };
    // The family's situations that leave their last real decision by one path.
    struct Arrivals {
        int river_node = -1;  // while none has come
        Split<Reach> reach;
    };

    Job& job_;
    const int thread_;
    const Stage& stage_;
    const Problem& problem_;
    const bool real_turns_;
    std::array<Count, kStreets> continuations_{};
    std::optional<Locks> locks_;
    std::optional<Textures> textures_;

    const Layout* layout_ = nullptr;
    const ShowdownTable* showdowns_ = nullptr;
    std::size_t family_ = 0, holding_ = 0;
    std::vector<Walk> river_walks_, turn_walks_;  // by aspect
    Column<std::uint32_t> members_;               // of each flop orbit; 0 if it cannot come

    std::vector<RiverNode> river_;
    std::vector<TurnNode> turn_;
    std::vector<std::array<Wide, kPointLanes>> flop_;  // each node's value before the flop
    std::array<std::vector<std::vector<Column<Choice>>>, kStreets> choices_;  // [node][aspect or 0]
    std::vector<Column<Pay>> ahead_;  // what a stretch's options lead to
    Column<Pay> best_, corrections_;

    std::array<Column<Reach>, kStreets> reach_, taking_;
    Column<Reach> flushed_;  // ranks-only river boards that have a flush suit
    std::map<Path, Arrivals> arrivals_;

    std::vector<Wide> values_;
    std::map<Path, Count> folds_;
    std::map<std::pair<Path, std::size_t>, ShowdownSums> sums_;  // by path and layer
    std::array<Textures::Counts, kMaxOptions> flop_play_{};      // by the pre-flop option
};

}  // namespace dh::solve
