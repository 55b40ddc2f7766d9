// The three-card and four-card rankings, held to their plain definition on every hand.
#pragma once

#include <vector>

#include "eval/census.hpp"

namespace dh {

// One census for each number of cards, from `hand_size` to `most_cards`.
//
// `definition` gives the value of just one hand's worth of cards. It is indexed by their ranks in
// falling order as digits in base 13, times two, plus one if they are all of a suit. More cards are
// worth the best that is left when one is taken away. A disagreement is a hand that the evaluator
// values otherwise.
std::vector<Census> prove_short_ranking(int hand_size, int most_cards,
                                        const std::vector<Value>& definition,
                                        const CardWeights& weights, int threads,
                                        const Progress& progress);

}  // namespace dh
