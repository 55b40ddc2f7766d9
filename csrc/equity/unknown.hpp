// A holding's share of the pot against hands that it cannot see.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "eval/board.hpp"
#include "eval/cards.hpp"

namespace dh {

// One share for two hole cards; for three, one for each as the point, all on the same samples.
//
// There is one opponent for each entry of `strengths`. It holds the best of that many random
// holdings, judged on the board so far. With three cards it sets the point that keeps its two best
// hands on the flop. The cards must all differ, and the board has 0, 3, 4 or 5.
std::vector<double> equity_against_unknown(std::span<const Card> hole, std::span<const Card> board,
                                           std::span<const int> strengths, std::uint64_t samples,
                                           std::uint64_t seed);

}  // namespace dh
