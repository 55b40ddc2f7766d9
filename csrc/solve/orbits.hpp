// Real flops and turns. Suits that the player does not hold are interchangeable, so one board
// stands for all that differ only in those: its orbit.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "solve/kinds.hpp"

namespace dh::solve {

// Where a real board's value lies: its ranks-only row, and a row for each suit that can still make
// a flush. Spare places name the row after the last, which stays zero.
struct Parts {
    std::uint16_t ranks_only;
    std::array<std::uint16_t, 3> suited;
    std::array<std::uint8_t, 3> suit;
    std::uint8_t first_suit_cards;  // suit[0] is the board's longest suit
};

class Orbits {
  public:
    Orbits() = default;
    Orbits(const Deck& deck, const KindSpace& space, int street, int suits_used);

    std::size_t size() const { return masks.size(); }
    std::uint32_t index(std::uint64_t board_mask) const { return index_[colex(board_mask)]; }

    std::vector<std::uint64_t> masks;
    std::vector<std::uint32_t> members;
    std::vector<Parts> parts;

  private:
    std::vector<std::uint32_t> index_;
};

// The boards for a holding in a given number of suits. Turns are listed only if they are decided.
struct RealBoards {
    RealBoards() = default;
    RealBoards(const Problem& problem, const KindSpace& space, int suits_used);

    Orbits flops, turns;
    std::vector<std::array<std::uint32_t, kCards>> turn_after;  // [flop][card]
};

}  // namespace dh::solve
