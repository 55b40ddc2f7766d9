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
        split[aspect].assign(space.at(street, family.aspects[aspect].view).size() + 1, {});
}

// The edges from one street's boards to the street before, for one aspect of a holding.
template <int Street, View InView>
class Edges {
  public:
    Edges(const KindSpace& space, const Aspect& aspect)
        : edges_(space.at(Street, InView).edges.data()) {
        for (int kind = 0; kind < kKinds; ++kind) held_[kind] = aspect.set.count(kind);
    }

    // Calls visit(parent, ways). A suited card comes in one way only, which saves multiplying.
    template <class Visit>
    void each(std::size_t board, Visit visit) const {
        const std::array<Edge, 5> edges = edges_[board];
        for (int i = 0; i < kSurelySuited; ++i) visit(edges[i].parent, 1);
        for (int i = kSurelySuited; i < Street + 2; ++i)
            visit(edges[i].parent, edges[i].left - held_[edges[i].kind]);
    }

  private:
    static constexpr int kSurelySuited = InView == kSuited ? Street : 0;

    const std::array<Edge, 5>* edges_;
    std::array<int, kKinds + 1> held_{};
};

// Runs loop(edges, is_suited) on the fast path, with the view known when it is compiled.
template <int Street, class Loop>
void with_edges(const KindSpace& space, const Aspect& aspect, Loop loop) {
    if (aspect.view == kSuited) {
        vectorized([&space, &aspect, loop] { loop(Edges<Street, kSuited>(space, aspect), true); });
    } else {
        vectorized(
            [&space, &aspect, loop] { loop(Edges<Street, kRanksOnly>(space, aspect), false); });
    }
}

// `ranks_only` is indexed by board. The ranks-only aspect writes it, and the others subtract it.
template <int Width>
void river_to_turn(const KindSpace& space, const Aspect& aspect, std::span<const Showdown> rows,
                   const Column<Pay, Width>& river, Column<Pay, Width>& ranks_only,
                   Column<Pay, Width>& turn) {
    ranks_only.resize(space.at(kRiver, kRanksOnly).size());
    with_edges<kRiver>(
        space, aspect,
        [rows, in = river.data(), base = ranks_only.data(), out = turn.data(),
         unsuited = space.at(kRiver, kSuited).unsuited.data()](const auto& edges, bool suited) {
            for (std::size_t i = 0; i < rows.size(); ++i) {
                const std::size_t board = rows[i].board();
                Lanes<Pay, Width> value = in[i];
                suited ? value.add(base[unsuited[board]], -1) : void(base[board] = value);
                edges.each(board, [&](int parent, int ways) { out[parent].add(value, ways); });
            }
        });
}

// The suited aspects go first and add to `flushed`, which the ranks-only aspect then leaves out.
template <int Width>
void turn_to_river(const KindSpace& space, const Aspect& aspect, std::span<const Showdown> rows,
                   const Column<Reach, Width>& turn, Column<Reach, Width>& flushed,
                   Column<Reach, Width>& river) {
    river.resize(rows.size());
    with_edges<kRiver>(
        space, aspect,
        [rows, in = turn.data(), base = flushed.data(), out = river.data(),
         unsuited = space.at(kRiver, kSuited).unsuited.data()](const auto& edges, bool suited) {
            for (std::size_t i = 0; i < rows.size(); ++i) {
                const std::size_t board = rows[i].board();
                Lanes<Reach, Width> reach{};
                edges.each(board, [&](int parent, int ways) { reach.add(in[parent], ways); });
                suited ? base[unsuited[board]].add(reach) : reach.add(base[board], -1);
                out[i] = reach;
            }
        });
}

// Calls link(turn, flop, ways) for each flop inside each turn that fits beside the holding.
template <class Link>
void link_turns(const Deck& deck, const KindSpace& space, const Aspect& aspect, Link link) {
    const std::span<const KindSet> turns = space.at(kTurn, aspect.view).sets;
    const Room room(deck, aspect.view, aspect.set);
    with_edges<kTurn>(space, aspect, [=](const auto& edges, bool) {
        for (std::size_t turn = 0; turn < turns.size(); ++turn)
            if (room.fits(turns[turn]))
                edges.each(turn, [&](int flop, int ways) { link(turn, flop, ways); });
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
