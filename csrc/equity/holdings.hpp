// The cards that a seat may hold.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "equity/equity.hpp"

namespace dh {

// Bit 16 * suit + rank, as in Hand.
using CardSet = std::uint64_t;

struct Holding {
    std::array<Card, 3> cards;  // two hole cards repeat the second
    CardSet bits;

    bool operator==(const Holding&) const = default;
};

// All that one seat may hold beside the known cards, always in the same order.
std::vector<Holding> holdings_of(const Matchup& matchup, std::size_t seat);

}  // namespace dh
