// A new rule for a card, aimed at where the card loses most.
//
// Random changes seldom find a rule that needs all its conditions before it saves anything, such as
// "fold with no pair, no draw and no high card".
#pragma once

#include "card/sample.hpp"
#include "eval/random.hpp"

namespace dh::card {

// The draft with one more rule, chosen on a few blocks of deals; or unchanged, if none would save.
Draft with_new_rule(const Sample& sample, const Draft& draft, Random& random);

}  // namespace dh::card
