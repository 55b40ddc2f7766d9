// Exact equity, once every point is set, without visiting each deal or each board.
//
// First the suits are ignored. A *group* is a seat's holdings with the same ranks, and one group
// for each seat meets each set of five ranks once, weighted by how many deals and boards those
// stand for. Then the flushes are put right. A board can make a flush in one suit only, so for each
// suit a group splits into a few *kinds*, by which of its cards are in that suit. Wherever the best
// flush beats the best hand without one, the weight moves to the holders of that flush.
//
// Suits that the whole matchup treats alike are counted once, and so are the ways to swap the
// groups of *twins*, seats that may hold the same cards.
#pragma once

#include <optional>
#include <vector>

#include "equity/equity.hpp"

namespace dh {

// As count_showdowns. No point may be waiting for the flop.
std::optional<std::vector<Tally>> count_by_groups(const Matchup& matchup, double most_seconds,
                                                  int threads, const Progress& progress);

}  // namespace dh
