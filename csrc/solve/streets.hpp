// Moving between streets. Values go down, from a board to the smaller boards inside it; reach goes
// up along the same edges. Each function here has its mirror image beside it.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "solve/holdings.hpp"
#include "solve/orbits.hpp"
#include "solve/payoffs.hpp"

namespace dh::solve {

// One street in the two views: a column for each aspect of a family. A real board's value is its
// ranks-only row plus, for each suit, a correction for the flushes that the suit can still make.
template <class T, int Width>
using Split = std::vector<Column<T, Width>>;

template <class T, int Width>
void clear(Split<T, Width>& split, const Family& family, const KindSpace& space, int street) {
    if (split.size() < family.aspects.size()) split.resize(family.aspects.size());
    for (std::size_t aspect = 0; aspect < family.aspects.size(); ++aspect)
        zero(split[aspect], space.at(street, family.aspects[aspect].view).size() + 1);
}

// Calls visit(row, board, parents) for each board of the turn or river whose suited cards the
// player does not hold, where `row` counts those boards. parents(link) calls link(parent, ways).
//
// A board may need more plain cards than the player leaves. Whatever its row holds is harmless,
// because there are no ways to it from a parent that is itself possible.
template <int Street, class Visit>
void each_board(const KindSpace& space, const Aspect& aspect, Visit visit) {
    vectorized([&boards = space.at(Street, aspect.view), set = aspect.set, visit] {
        std::array<int, kRanks + 1> held{};
        for (int rank = 0; rank < kRanks; ++rank) held[rank] = set.count(rank);
        std::size_t row = 0;
        const auto run = [&]<int Suited>(const Group group) {
            constexpr int kPlain = Street + 2 - Suited;
            const std::array<Edge, 5>* edges = boards.plains[kPlain].edges.data();
            for (std::size_t i = 0; i < group.size; ++i)
                visit(row++, group.first + i, [&](auto link) {
                    for (int n = 0; n < Suited; ++n) link(group.less_suited[n] + i, 1);
                    for (int n = 0; n < kPlain; ++n) {
                        const Edge& edge = edges[i][n];
                        link(std::size_t{group.less_plain} + edge.parent,
                             edge.left - held[edge.rank]);
                    }
                });
        };
        for (const Group& group : boards.groups) {
            if (group.suited & set.suited) continue;
            switch (std::popcount(group.suited) - Street) {
                case 0:
                    run.template operator()<Street>(group);
                    break;
                case 1:
                    run.template operator()<Street + 1>(group);
                    break;
                case 2:
                    run.template operator()<Street + 2>(group);
                    break;
                default:
                    run.template operator()<0>(group);
            }
        }
    });
}

// The ranks-only aspect goes first and sets `ranks_only`, which the others then subtract.
template <int Width>
void river_to_turn(const KindSpace& space, const Aspect& aspect, const Column<Pay, Width>& river,
                   Column<Pay, Width>& ranks_only, Column<Pay, Width>& turn) {
    const bool suited = aspect.view == kSuited;
    if (!suited) ranks_only = river;
    each_board<kRiver>(
        space, aspect,
        [suited, in = river.data(), base = ranks_only.data(), out = turn.data(),
         unsuited = space.at(kRiver, kSuited).unsuited.data()](std::size_t row, std::size_t board,
                                                               auto parents) {
            Lanes<Pay, Width> value = in[row];
            if (suited) value.add(base[unsuited[board]], -1);
            parents([&](std::size_t parent, int ways) { out[parent].add(value, ways); });
        });
}

// The suited aspects go first and add to `flushed`, which the ranks-only aspect then leaves out.
template <int Width>
void turn_to_river(const KindSpace& space, const Aspect& aspect, const Column<Reach, Width>& turn,
                   Column<Reach, Width>& flushed, std::span<Lanes<Reach, Width>> river) {
    each_board<kRiver>(
        space, aspect,
        [suited = aspect.view == kSuited, in = turn.data(), base = flushed.data(), river,
         unsuited = space.at(kRiver, kSuited).unsuited.data()](std::size_t row, std::size_t board,
                                                               auto parents) {
            Lanes<Reach, Width> reach{};
            parents([&](std::size_t parent, int ways) { reach.add(in[parent], ways); });
            suited ? base[unsuited[board]].add(reach) : reach.add(base[board], -1);
            river[row] = reach;
        });
}

template <int Width>
void turn_to_flop(const KindSpace& space, const Aspect& aspect, const Column<Pay, Width>& turn,
                  Column<Pay, Width>& flop) {
    each_board<kTurn>(
        space, aspect,
        [in = turn.data(), out = flop.data()](std::size_t, std::size_t board, auto parents) {
            const Lanes<Pay, Width> value = in[board];
            parents([&](std::size_t parent, int ways) { out[parent].add(value, ways); });
        });
}

template <int Width>
void flop_to_turn(const KindSpace& space, const Aspect& aspect, const Column<Reach, Width>& flop,
                  Column<Reach, Width>& turn) {
    turn.resize(space.at(kTurn, aspect.view).size());
    each_board<kTurn>(
        space, aspect,
        [in = flop.data(), out = turn.data()](std::size_t, std::size_t board, auto parents) {
            Lanes<Reach, Width> reach{};
            parents([&](std::size_t parent, int ways) { reach.add(in[parent], ways); });
            out[board] = reach;
        });
}

// Calls link(real board, a row of `split` that is part of it).
template <int Street, class SplitTable, class Link>
void link_parts(const Orbits& boards, const Holding& holding, SplitTable& split, Link link) {
    std::array<decltype(split[0].data()), kSuits> by_suit;
    for (int suit = 0; suit < kSuits; ++suit) by_suit[suit] = split[holding.aspect[suit]].data();
    vectorized([=, parts = std::span(boards.parts), ranks_only = split[0].data()] {
        for (std::size_t board = 0; board < parts.size(); ++board) {
            const Parts of = parts[board];
            const auto suited = [&](int i) { return &by_suit[of.suit[i]][of.suited[i]]; };
            if constexpr (Street == kFlop) {
                link(board,
                     std::array{&ranks_only[of.ranks_only], suited(0), suited(1), suited(2)});
            } else {
                link(board, std::array{&ranks_only[of.ranks_only], suited(0), suited(1)});
            }
        }
    });
}

template <int Street, int Width>
void split_to_real(const Orbits& boards, const Holding& holding, const Split<Pay, Width>& split,
                   Column<Pay, Width>& real) {
    real.resize(boards.size());
    link_parts<Street>(boards, holding, split, [out = real.data()](std::size_t board, auto rows) {
        Lanes<Pay, Width> sum{};
        for (const auto* row : rows) sum.add(*row);
        out[board] = sum;
    });
}

template <int Street, int Width>
void real_to_split(const Orbits& boards, const Holding& holding, const Column<Reach, Width>& real,
                   Split<Reach, Width>& split) {
    link_parts<Street>(boards, holding, split, [in = real.data()](std::size_t board, auto rows) {
        const Lanes<Reach, Width> reach = in[board];
        for (auto* row : rows) row->add(reach);
    });
}

// Calls link(flop, turn) for each card that can follow each flop.
template <class Link>
void link_real_turns(const Deck& deck, const RealBoards& boards, const Holding& holding,
                     Link link) {
    vectorized([&boards, link, held = holding.mask, all = mask_of(deck.cards())] {
        for (std::size_t flop = 0; flop < boards.flops.size(); ++flop) {
            if (boards.flops.masks[flop] & held) continue;
            const std::uint32_t* turn_after = boards.turn_after[flop].data();
            for (auto cards = all & ~held & ~boards.flops.masks[flop]; cards; cards &= cards - 1)
                link(flop, turn_after[std::countr_zero(cards)]);
        }
    });
}

}  // namespace dh::solve
