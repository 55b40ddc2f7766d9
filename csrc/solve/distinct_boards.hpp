// Real flops and turns, up to the names of suits. Suits that the player knows no card of are
// interchangeable, so one distinct board stands for all that differ only in those.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "solve/card_kinds.hpp"

namespace dh::solve {

// Neighbouring boards that differ only in their ranks: for example, those whose lowest card is a
// club and whose other two are a pair of a heart and a spade.
//
// A real board's value is its ranks-only row, plus a row for each suit that can still make a flush.
// Once the views' rows are put in `view_order`, those of a pattern's boards are neighbours too.
struct SuitPattern {
    struct FlushSuit {
        int suit;
        std::size_t first_place;
    };

    std::size_t first, end;
    std::array<int, kSuits> cards;  // of each suit
    std::size_t first_ranks_only_place;
    std::vector<FlushSuit> flush_suits;
};

class DistinctBoards {
  public:
    DistinctBoards() = default;
    DistinctBoards(const Deck& deck, const BoardLists& lists, int cards, int suits_used);

    std::size_t size() const { return masks.size(); }
    std::uint32_t index(std::uint64_t board_mask) const { return index_[colex(board_mask)]; }

    std::vector<std::uint64_t> masks;         // each board's cards
    std::vector<std::uint32_t> multiplicity;  // how many real boards each stands for
    std::vector<RowNumber> ranks_only_row;
    std::vector<SuitPattern> patterns;
    std::vector<std::uint32_t> in_card_order;  // the boards, in the order that a listing gives

    // [view][place]: a row of the view's boards. It is the same however many suits are used.
    std::array<std::vector<RowNumber>, kViews> view_order;

  private:
    std::vector<std::uint32_t> index_;
};

// The flops and turns for a player who knows cards of a given number of suits. Board cards that
// were seen from the start are no part of them. Turns are listed only if they have a decision.
struct RealBoards {
    RealBoards() = default;
    RealBoards(const Problem& problem, const BoardLists& lists, int suits_used);

    const DistinctBoards& on(int street) const { return street == kFlop ? flops : turns; }

    DistinctBoards flops, turns;
    // [flop][card]; empty if the turn was seen
    std::vector<std::array<std::uint32_t, kCards>> turn_after;
};

}  // namespace dh::solve
