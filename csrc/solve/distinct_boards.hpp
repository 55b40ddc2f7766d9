// Real flops and turns, up to the names of suits. Suits that the player knows no card of are
// interchangeable, so one distinct board stands for all that differ only in those.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "solve/card_kinds.hpp"

namespace dh::solve {

// The rows whose sum is a real board's value: its ranks-only row, and a row for each suit that can
// still make a flush.
struct ViewRows {
    RowNumber ranks_only;
    std::array<RowNumber, kSuits> suited;
};

// Neighbouring boards that have the same number of cards in each suit.
struct SuitPattern {
    std::size_t first, end;
    std::array<int, kSuits> cards;
    std::vector<int> flush_suits;  // that can still make a flush, in the order of ViewRows::suited
};

class DistinctBoards {
  public:
    DistinctBoards() = default;
    DistinctBoards(const Deck& deck, const BoardLists& lists, int cards, int suits_used);

    std::size_t size() const { return masks.size(); }
    std::uint32_t index(std::uint64_t board_mask) const { return index_[colex(board_mask)]; }

    std::vector<std::uint64_t> masks;         // each board's cards
    std::vector<std::uint32_t> multiplicity;  // how many real boards each stands for
    std::vector<ViewRows> parts;
    std::vector<SuitPattern> patterns;
    std::vector<std::uint32_t> in_card_order;  // the boards, in the order that a listing gives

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
