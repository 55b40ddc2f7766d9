// A seat's holdings in groups and kinds, and the suits that matter. grouped.hpp has the words.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "equity/holdings.hpp"

namespace dh {

// The two hands of a V: the point with each outer card. Two hole cards make one hand, twice.
template <class T>
using BothHands = std::array<T, 2>;

struct Kind {
    std::vector<CardSet> holdings;
    CardSet any = 0;               // the cards of all of them
    BothHands<RankSet> in_suit{};  // the ranks in the flush suit; none for a whole group
};

struct Group {
    Kind whole;
    std::array<std::vector<Kind>, kSuits> kinds;  // only for the suits that are counted
    BothHands<std::uint64_t> keys;
    std::array<std::uint8_t, 3> ranks;
};

struct Seating {
    std::vector<std::vector<Group>> groups;  // by seat
    std::vector<int> twin;                   // the nearest earlier seat with the same groups, or -1
    std::array<int, kSuits> stands_for{};    // how many suits; 0 for one that is not counted
};

// Each holding has its point first.
Seating seat_in_groups(const Matchup& matchup, const std::vector<std::vector<Holding>>& seats);

}  // namespace dh
