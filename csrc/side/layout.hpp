// The order in which any_count.cpp deals a bet's cards, and how much work that is.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "side/any_bet.hpp"

namespace dh::side {

// How one pass deals the cards. It pays the hand of the `paid` side.
struct Layout {
    Layout(const AnyBet& bet, int seen, Role paid);

    // How many cards a met holding and the asked part can have in common.
    int most_shared() const { return std::min(met, asked.cards); }

    Role paid, other;
    std::vector<Part> first;  // the parts that are dealt before the asked one
    Part asked;
    int met = 0;  // the other side's cards that are met, and not dealt
    bool meets;   // whether there are any, or hands are compared
    bool
        only_hand_changes;  // whether the asked part has no bearing on ranges, folds or a seen card
    int left;               // how many cards the first parts leave
    double first_ways = 1;
};

// One pass, and a second for a dealer's beaten hand. It checks the bet.
std::vector<Layout> passes_of(const AnyBet& bet, int seen);

// The suits that no range tells apart. Colours are seen to after the count.
Twins twins_of(const AnyBet& bet);

// Every way to rename the suits that are alike.
std::vector<std::array<int, kSuits>> renamings(Twins twins);

// The size of a pass: its first parts' patterns, and the sets that are asked and met after each.
struct PassSize {
    PassSize(const AnyBet& bet, const Layout& layout);

    double firsts, asked, met;
    std::size_t chunks;  // into which the greater of the two is cut
};

}  // namespace dh::side
