// Moving between streets. Values go down, from a board to the smaller boards inside it; reach goes
// up along the same edges. Each function here has its mirror image beside it.
//
// A board may need more plain cards than the player leaves. Whatever its row holds is harmless,
// because there are no ways to it from a smaller board that is itself possible.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "solve/layout.hpp"
#include "solve/payoffs.hpp"

namespace dh::solve {

// One street in the two views: a column for each aspect of a family. A real board's value is its
// ranks-only row plus, for each suit, a correction for the flushes that the suit can still make.
template <class T>
using Split = std::vector<Column<T>>;

// Rows are worked through in stretches, which stay in the nearest cache from one step to the next.
inline constexpr std::size_t kStretch = 256;

// The boards of the turn or river that one aspect meets, and their edges to the street before.
//
// An edge takes away a suited card (S) or a plain one (P). The first kind joins whole groups, and
// is far cheaper. If nothing is decided on the turn, the river's values go down by
// (S + P)(S + P) = (S + 2P)S + PP, so the river's many rows need no P but the simple last one.
class Walk {
  public:
    // A group, and where its rows are among those of its stretch.
    struct Step {
        const Group* group;
        std::uint32_t row;
    };
    struct Stretch {
        std::size_t first_row, rows, first_step, steps;
    };

    // The river's rows leave out the boards that are not met. The turn has a row for every board,
    // and is one stretch.
    void start(const Stage& stage, int street, const Aspect& aspect, bool turn_is_decided);

    std::span<const Stretch> stretches() const {
        return {stretches_.data(), rows() ? stretches_.size() : 0};
    }
    std::size_t rows() const { return stretches_.back().first_row + stretches_.back().rows; }
    std::span<const std::uint16_t> boards();  // of each row

    // Both take the stretch's own rows, all the boards of the street before, and all the flops.
    void sum_down(const Stretch& stretch, int width, const Pay* values, Pay* before,
                  Pay* flops) const;
    void spread_up(const Stretch& stretch, int width, const Reach* before, const Reach* flops,
                   Reach* reach) const;

    // On the river, a suited board is part of a ranks-only board.
    void subtract_ranks_only(const Stretch& stretch, int width, const Pay* values,
                             const Pay* ranks_only, Pay* corrections) const;
    void add_to_ranks_only(const Stretch& stretch, int width, const Reach* reach,
                           Reach* ranks_only) const;

  private:
    struct Link {
        std::uint32_t parent;
        std::int32_t ways;
    };

    std::span<const Step> steps(const Stretch& stretch) const {
        return std::span(steps_).subspan(stretch.first_step, stretch.steps);
    }
    void link_plain_cards(const KindSet& known, std::size_t cards);
    template <int Width>
    void sum_plain_edges(const Group& group, const Pay* values, Pay* before) const;

    const KindBoards* kinds_ = nullptr;
    bool fresh_ = true;    // if the street's card was seen, a board's one edge leads to itself
    int plain_edges_ = 1;  // how often each counts: 0 leaves them to the turn, and to PP
    int supply_ = 0, missing_ranks_ = 0;
    std::vector<int> held_;  // the ranks of the known plain cards
    std::vector<Step> steps_;
    std::vector<Stretch> stretches_;
    std::vector<std::uint16_t> boards_;

    std::array<std::vector<Link>, 6> links_;  // by the number of plain cards: so many for each
    Column<std::uint32_t> both_plain_;        // the ways to deal each two, in every lane
};

// Between a holding's real boards and the rows of a split that are their parts.
void split_to_real(std::span<const Parts> boards, const Holding& holding, int width,
                   const Split<Pay>& split, Pay* real);
void real_to_split(std::span<const Parts> boards, const Holding& holding, int width,
                   const Reach* real, Split<Reach>& split);

// Between real turns and real flops, over each card that can follow each flop.
void turns_to_flops(const Stage& stage, const Holding& holding, int width, const Pay* turns,
                    Pay* flops);
void flops_to_turns(const Stage& stage, const Holding& holding, int width, const Reach* flops,
                    Reach* turns);

}  // namespace dh::solve
