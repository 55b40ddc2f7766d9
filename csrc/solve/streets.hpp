// Real flops and turns, and the tables of kinds that hold their values. Each function that brings
// values back has its mirror image beside it, which takes reach forward.
#pragma once

#include <vector>

#include "solve/layout.hpp"
#include "solve/payoffs.hpp"

namespace dh::solve {

// One street in the two views: a column for each aspect of a family. A real board's value is its
// ranks-only row plus, for each suit, a correction for the flushes that the suit can still make.
template <class T>
using Split = std::vector<Column<T>>;

// Between a holding's real boards, or some of them, and the rows of a split that are their parts.
void split_to_real(const Orbits& boards, std::size_t first, std::size_t rows,
                   const Holding& holding, int width, const Split<Pay>& split, Pay* real);
void real_to_split(const Orbits& boards, const Holding& holding, int width, const Reach* real,
                   Split<Reach>& split);

// Between real turns and real flops, over each card that can follow each flop.
void turns_to_flops(const Stage& stage, const Holding& holding, int width, const Pay* turns,
                    Pay* flops);
void flops_to_turns(const Stage& stage, const Holding& holding, int width, const Reach* flops,
                    Reach* turns);

}  // namespace dh::solve
