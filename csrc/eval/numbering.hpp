// How the hands within one category are numbered.
//
// Among all sets of n ranks in order of strength, the place of a > b > c ... is
// sets_below(a, n) + sets_below(b, n - 1) + sets_below(c, n - 2) ...
#pragma once

namespace dh {

// How many sets of `size` ranks lie wholly below `rank`: the binomial coefficient.
constexpr int sets_below(int rank, int size) {
    int ways = 1;
    for (int taken = 0; taken < size; ++taken) ways = ways * (rank - taken) / (taken + 1);
    return ways;
}

// How many straights come before five unconnected ranks with this one on top. A straight is the
// last set with its top rank, but the wheel is the first with an ace.
constexpr int straights_below(int rank) { return rank - 4 + (rank == 12); }

}  // namespace dh
