// Real flops and turns. Suits that the player knows no card of are interchangeable, so one board
// stands for all that differ only in those: its orbit.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "solve/kinds.hpp"

namespace dh::solve {

// Where a real board's value lies: its ranks-only row, and a row for each suit that can still make
// a flush.
struct Parts {
    RowNumber ranks_only;
    std::array<RowNumber, kSuits> suited;
};

// Neighbouring orbits that have as many cards of each suit as one another.
struct Suiting {
    std::size_t first, end;
    std::array<int, kSuits> cards;
    std::vector<int> live_suits;  // those of Parts::suited, in its order
};

class Orbits {
  public:
    Orbits() = default;
    Orbits(const Deck& deck, const KindSpace& space, int cards, int suits_used);

    std::size_t size() const { return masks.size(); }
    std::uint32_t index(std::uint64_t board_mask) const { return index_[colex(board_mask)]; }

    std::vector<std::uint64_t> masks;
    std::vector<std::uint32_t> members;
    std::vector<Parts> parts;
    std::vector<Suiting> suitings;
    std::vector<std::uint32_t> in_card_order;  // the orbits, as a listing gives them

  private:
    std::vector<std::uint32_t> index_;
};

// The fresh cards of the boards, for a player who knows cards of a given number of suits. Turns are
// listed only if they are decided.
struct RealBoards {
    RealBoards() = default;
    RealBoards(const Problem& problem, const KindSpace& space, int suits_used);

    const Orbits& on(int street) const { return street == kFlop ? flops : turns; }

    Orbits flops, turns;
    std::vector<std::array<std::uint32_t, kCards>> turn_after;  // [flop][card], if it is fresh
};

}  // namespace dh::solve
