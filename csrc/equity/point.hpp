// A rule for setting the point without sight of the other hands or of the cards to come.
#pragma once

#include <span>

#include "eval/board.hpp"
#include "eval/cards.hpp"

namespace dh {

// The place in `hole` of the point with the highest mean final value over every way to complete a
// board of three to five cards. Among equals it is the highest card.
int choose_point(std::span<const Card, 3> hole, std::span<const Card> board);

}  // namespace dh
