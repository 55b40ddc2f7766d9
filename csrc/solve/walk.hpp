// Moving between streets in one view. Values go down, from a board to the smaller boards inside it;
// reach goes up along the same edges.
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

// Rows are worked through in stretches, which stay in the nearest cache from one step to the next.
inline constexpr std::size_t kStretch = 448;

// The boards of the turn or river that one aspect meets, and their edges to the street before.
//
// An edge takes away a suited card (S) or a plain one (P). If nothing is decided on the turn, a
// suited view goes from the river straight to the flop, by (S + P)(S + P) = SS + 2SP + PP. It then
// needs no table of turns, which would not stay in the cache.
class Walk {
  public:
    // Some neighbouring groups with the same numbers of suited and plain cards.
    struct Stretch {
        std::size_t first_row, rows, first_group, groups;
    };

    // The river's rows leave out the boards that are not met. The turn has a row for every board,
    // and all its stretches begin at row 0.
    void start(const Stage& stage, int street, const Aspect& aspect, bool turn_is_decided);

    bool skips_turn() const { return skips_turn_; }
    std::span<const Stretch> stretches() const { return stretches_; }
    std::size_t rows() const { return rows_; }
    std::span<const std::uint16_t> boards();  // of each row

    // Both take the stretch's own rows, and all the boards of the street that the edges lead to.
    void sum_down(const Stretch& stretch, int width, const Pay* values, Pay* before) const;
    void spread_up(const Stretch& stretch, int width, const Reach* before, Reach* reach) const;

    // On the river, a suited board is part of a ranks-only board.
    void subtract_ranks_only(const Stretch& stretch, int width, const Pay* values,
                             const Pay* ranks_only, Pay* corrections) const;
    void add_to_ranks_only(const Stretch& stretch, int width, const Reach* reach,
                           Reach* ranks_only) const;

  private:
    template <class Visit>
    void each_group(const Stretch& stretch, const Visit& visit) const;
    template <class Visit>
    void each_board(const Stretch& stretch, const Visit& visit) const;
    template <int Cards, class Row, class Take>
    void sum_plain_edges(const Row* values, Take take) const;
    template <int Width, int Bytes, int Cards, bool Unrolled = false, class Row, class More>
    void spread_plain_edges(const Row* before, More more, Row* reach) const;

    const KindBoards* kinds_ = nullptr;
    bool fresh_ = true;  // if the street's card was seen, a board's one edge leads to itself
    bool on_river_ = true, skips_turn_ = false;
    int supply_ = 0, missing_ranks_ = 0;
    std::vector<int> held_;  // the ranks of the known plain cards
    std::array<std::uint8_t, kRanks + 1> copies_held_{};
    Column<std::uint32_t> new_card_ways_;  // [a run's lowest older card][row][lane]
    std::vector<const Group*> groups_;     // those that are met
    std::size_t rows_ = 0;
    std::vector<Stretch> stretches_;
    std::vector<std::uint16_t> boards_;
};

}  // namespace dh::solve
