// What a solve finds at each decision: for some given deals, or all of it as text.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "general/problem.hpp"

namespace dh::general {

// One stage's [deal][node][option][point]: a mean over the continuations, or NaN if the node has no
// such option or the hand does not allow it. The three points are alike until one is set.
struct StageValues {
    std::size_t options = 0;
    std::vector<double> values;
};

// A deal is the hole cards, the dealer's seen cards, and the whole board, as Starts::locate has it.
std::vector<StageValues> value_deals(const Problem& problem, std::span<const Card> deals,
                                     const Work& work);

struct StageNames {
    std::string street;
    Count orders;  // of the face-up cards, within their streets; a weight counts them as one
    std::vector<std::vector<std::string>> moves;  // by node and option; empty if nothing is bet
};

// Passes each decision that play comes to, as a line of CSV, to `write` if there is one. Returns
// how many lines and bytes there are.
std::pair<Count, Count> list_play(const Problem& problem, const std::vector<StageNames>& names,
                                  const std::function<void(std::string_view)>& write,
                                  const Work& work);

}  // namespace dh::general
