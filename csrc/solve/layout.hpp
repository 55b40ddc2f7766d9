// A problem's boards and holdings, listed: all that the threads of a solve share and only read.
#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <span>

#include "solve/distinct_boards.hpp"
#include "solve/holdings.hpp"

namespace dh::solve {

// The problem and its lists of boards, which are the same whichever cards are seen.
struct BoardTables {
    BoardTables(Problem asked, int threads);

    const BoardList& board_list(int street, SuitView view) const {
        return lists.of(problem.unseen_board_cards(street), view);
    }
    // For a player who knows cards of so many suits. Three leave none to swap, just as four do.
    const RealBoards& boards(int suits_used) const { return real[std::min(suits_used, 3) - 1]; }

    Problem problem;
    DealerSubsets subsets;
    BoardLists lists;
    std::array<RealBoards, 3> real;
};

// Where a situation is in the solver's tables. Before the river a table's owner is a holding, and
// it has a row for each distinct board. On the river the owner is a holding view, and the rows are
// that view's boards.
struct TableRow {
    std::size_t owner, board;

    auto operator<=>(const TableRow&) const = default;
};

// The boards and the holdings for one case of seen cards.
struct TableLayout {
    TableLayout(std::shared_ptr<const BoardTables> shared, SeenCards seen)
        : board_tables(std::move(shared)),
          problem(board_tables->problem),
          seen_cards(std::move(seen)),
          holdings(problem, seen_cards) {}

    // `board` is a whole real board in the order dealt, of which a street looks only at its own.
    TableRow locate(int street, const SortedHole& hole, const Card* board) const;

    std::shared_ptr<const BoardTables> board_tables;
    const Problem& problem;
    SeenCards seen_cards;
    Holdings holdings;
};

inline TableRow TableLayout::locate(int street, const SortedHole& hole, const Card* board) const {
    if (street == kPreflop) return {hole.holding, 0};
    std::array<Card, kBoardCards> unseen{};
    std::size_t cards = 0;
    for (int i = 0; i < board_size(street); ++i) {
        // Of a street's cards, the first is the one that may be seen.
        const int dealt_on = street_of_place(i);
        unseen[cards] = board[i];
        cards += !problem.sees(dealt_on) || i != first_place_of(dealt_on);
    }
    if (street < kRiver) {
        std::uint64_t mask = 0;
        for (std::size_t i = 0; i < cards; ++i) mask |= std::uint64_t{1} << hole.renamed(unseen[i]);
        return {hole.holding, board_tables->boards(hole.suits_used).on(street).index(mask)};
    }
    const Holding& holding = holdings.all[hole.holding];
    const int suit = flush_suit({board, kBoardCards});
    const int holding_view = suit == kNoSuit ? 0 : holding.holding_view[hole.new_suit[suit]];
    return {holdings.families[holding.family].first_view + holding_view,
            board_tables->board_list(kRiver, view_from(suit))
                .index(KindCounts::of({unseen.data(), cards}, suit))};
}

}  // namespace dh::solve
