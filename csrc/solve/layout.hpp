// A problem's boards and holdings, listed: all that the threads of a solve share and only read.
#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <span>

#include "solve/holdings.hpp"
#include "solve/orbits.hpp"

namespace dh::solve {

// What is the same for every glimpse.
struct Stage {
    Stage(Problem asked, int threads);

    const KindBoards& kinds(int street, View view) const {
        return space.of(problem.fresh_cards(street), view);
    }
    // With three suits known, the fourth is too.
    const RealBoards& boards(int suits_used) const { return real[std::min(suits_used, 3) - 1]; }

    Problem problem;
    Layers layers;
    KindSpace space;
    std::array<RealBoards, 3> real;
};

// Where a situation is in the solver's tables. Before the river a table belongs to a holding, and
// has a row for each orbit. On the river it belongs to an aspect, and has the boards of its view.
struct Place {
    std::size_t owner, board;

    auto operator<=>(const Place&) const = default;
};

struct Layout {
    Layout(std::shared_ptr<const Stage> shared, Glimpse seen)
        : stage(std::move(shared)),
          problem(stage->problem),
          glimpse(std::move(seen)),
          holdings(problem, glimpse) {}

    // `board` is a whole real board in the order dealt, of which a street looks only at its own.
    Place locate(int street, const Arranged& hole, const Card* board) const;

    std::shared_ptr<const Stage> stage;
    const Problem& problem;
    Glimpse glimpse;
    Holdings holdings;
};

inline Place Layout::locate(int street, const Arranged& hole, const Card* board) const {
    if (street == kPreflop) return {hole.holding, 0};
    std::array<Card, kBoardCards> fresh{};
    std::size_t cards = 0;
    for (int i = 0; i < board_size(street); ++i) {
        // Of a street's cards, the first is the one that may be seen.
        const int dealt_on = street_of_place(i);
        fresh[cards] = board[i];
        cards += !(problem.sees >> dealt_on & 1) || i != first_place_of(dealt_on);
    }
    if (street < kRiver) {
        std::uint64_t mask = 0;
        for (std::size_t i = 0; i < cards; ++i) mask |= std::uint64_t{1} << hole.renamed(fresh[i]);
        return {hole.holding, stage->boards(hole.suits_used).on(street).index(mask)};
    }
    const Holding& holding = holdings.all[hole.holding];
    const int suit = flush_suit({board, kBoardCards});
    const int aspect = suit == kNoSuit ? 0 : holding.aspect[hole.new_suit[suit]];
    return {holdings.families[holding.family].first_aspect + aspect,
            stage->kinds(kRiver, view_from(suit)).index(KindSet::of({fresh.data(), cards}, suit))};
}

}  // namespace dh::solve
