// One pass over the boards, for a bet that uses the board.
//
// On each board the hands of one side are tallied, and each holding of the opposite side is looked
// up in the tally. The side that is looked up keeps its identity, so one pass tells apart all the
// sets of ranges that it can be in. The tallied side does not, and needs a pass for each of its
// sets. So there are two kinds of pass, which give the same counts.
#pragma once

#include <map>
#include <vector>

#include "side/bet.hpp"
#include "side/hands.hpp"

namespace dh::side {

struct Pass {
    const Bet& bet;
    Seen seen;
    Side other;                      // with all of its hands
    ByRanks<RangeSet> other_ranges;  // they cannot depend on suits
    int threads;
    Progress progress;

    // How often a real holding of the bet's own side counts.
    int own_weight(std::span<const Card> cards) const {
        return seen.weight_of(bet.own_place(), cards);
    }
};

// Deals by the line that is paid; the entry after the last line has all the deals.
using ByLine = std::vector<std::int64_t>;
using ByRangeSet = std::map<RangeSet, ByLine>;

// The deals in which the other side is in just these ranges, by the own side's ranges.
ByRangeSet tally_other_side(const Pass& pass, RangeSet other);

// The deals in which the own side is in just these ranges, by the other side's ranges.
ByRangeSet tally_own_side(const Pass& pass, RangeSet own);

}  // namespace dh::side
