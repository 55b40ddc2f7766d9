// How often each hand is made, whatever the player decides: what side bets are paid on.
#pragma once

#include <vector>

#include "eval/parallel.hpp"
#include "solve/problem.hpp"

namespace dh::solve {

// (board, holding) pairs by the value of the best two hole cards with the flop or the whole board.
std::vector<Count> count_values(const Deck& deck, int hole_cards, int street, int threads,
                                const Progress& progress);

}  // namespace dh::solve
