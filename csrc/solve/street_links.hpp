// Moving between streets in one view. An edge joins a board to each board with one card fewer.
// Values are summed back along the edges, and reach is spread forward along them.
//
// A board may need more offsuit cards than the player leaves in the deck. Whatever its row holds is
// harmless, because there are no ways to come to it from a smaller board that can be dealt.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "solve/layout.hpp"
#include "solve/payoffs.hpp"

namespace dh::solve {

// Rows are worked through in chunks, which stay in the nearest cache from one step to the next.
inline constexpr std::size_t kChunkRows = 448;

// The boards of the turn or river that fit one holding view, and their edges to the street before.
//
// An edge takes away a suited card (S) or an offsuit one (O). If nothing is decided on the turn,
// the flush suit's view goes from the river straight to the flop, by (S + O)(S + O) = SS + 2SO +
// OO. It then needs no table of turns, which would not stay in the cache.
class StreetLinks {
  public:
    // Some neighbouring groups with the same numbers of suited and offsuit cards.
    struct Chunk {
        std::size_t first_row, rows, first_group, groups;
    };

    // The river's rows leave out the boards that do not fit the holding. The turn has a row for
    // every board, and all its chunks begin at row 0.
    void start(const BoardTables& board_tables, int street, const HoldingView& holding_view,
               bool turn_is_decided);

    bool skips_turn() const { return skips_turn_; }
    std::span<const Chunk> chunks() const { return chunks_; }
    std::size_t rows() const { return rows_; }
    std::span<const std::uint16_t> boards();  // of each row

    // `values` and `reach` have the chunk's own rows. `before` has every board of the earlier
    // street.
    void sum_back(const Chunk& chunk, int width, const Pay* values, Pay* before) const;
    void spread_forward(const Chunk& chunk, int width, const ReachCount* before,
                        ReachCount* reach) const;

    // On the river, each board of the flush suit's view is also one of the ranks-only boards. These
    // two keep it from being counted twice.
    void subtract_ranks_only(const Chunk& chunk, int width, const Pay* values,
                             const Pay* ranks_only, Pay* corrections) const;
    void add_to_ranks_only(const Chunk& chunk, int width, const ReachCount* reach,
                           ReachCount* ranks_only) const;

  private:
    template <class Visit>
    void each_group(const Chunk& chunk, const Visit& visit) const;
    template <class Visit>
    void each_board(const Chunk& chunk, const Visit& visit) const;
    template <int Cards, class Row, class Take>
    void sum_offsuit_edges(const Row* values, Take take) const;
    template <int Width, int Bytes, int Cards, bool Unrolled = false, class Row, class More>
    void spread_offsuit_edges(const Row* before, More more, Row* reach) const;

    const BoardList* kinds_ = nullptr;
    bool deals_a_card_ = true;  // if the street's card was seen, a board's one edge leads to itself
    bool on_river_ = true, skips_turn_ = false;
    int supply_ = 0, missing_ranks_ = 0;
    std::vector<int> held_;  // the ranks of the known offsuit cards
    std::array<std::uint8_t, kRanks + 1> copies_held_{};
    Column<std::uint32_t> new_card_ways_;    // [a run's lowest older card][row][lane]
    std::vector<const BoardGroup*> groups_;  // those that are met
    std::size_t rows_ = 0;
    std::vector<Chunk> chunks_;
    std::vector<std::uint16_t> boards_;
};

}  // namespace dh::solve
