// Every decision that play comes to, as lines of text:
//
//     street,hole,shown,board,earlier,weight,point,move
#pragma once

#include <array>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "solve/solver.hpp"

namespace dh::solve {

// What each option is called: [street][node][option]. Empty where only the point is chosen.
using MoveNames = std::array<std::vector<std::vector<std::string>>, kStreets>;

struct ListingSize {
    Count lines = 0, bytes = 0;
};

// Calls `write`, if it is given, with some whole lines at a time. It is called on the solver's
// threads, one at a time, and the text does not depend on their number.
ListingSize list_play(const Problem& problem, const MoveNames& names,
                      const std::function<void(std::string_view)>& write, Settings settings);

}  // namespace dh::solve
