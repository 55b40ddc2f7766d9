// What each choice is worth to some holdings, once all of a table's cards are out of the deck.
//
// This is the solver's backward pass in small, and it uses the same saving: a river's value is that
// of its ranks, plus a correction from its flush suit, and sums over the turn and river keep to
// those views. So a flop costs a few hundred counts of the dealer's hands, and the decision before
// the flop some tens of thousands.
//
// As in the solver, a value is a sum over the ways that the deal can go on, and so a whole number.
#pragma once

#include <atomic>
#include <optional>
#include <span>
#include <vector>

#include "share/rows.hpp"
#include "share/showdowns.hpp"
#include "solve/so_far.hpp"

namespace dh::share {

// What is known at a table's first decision.
struct Table {
    std::span<const Card> held;      // by all the seats
    std::span<const Card> holdings;  // those to value, in turn; they are made of the held cards
    std::optional<Card> shown;
    std::span<const Card> board;
};

class TableValues {
  public:
    // A value for each [node][lane][holding], with best play from there on. There is a lane for
    // each point once that is set, and otherwise one.
    using Row = solve::Column<double>;

    // Once `stop` is set, all answers mean nothing.
    TableValues(const solve::Problem& problem, const std::atomic<bool>& stop);

    // Does most of the work. The table's cards must outlast the calls that follow.
    void set_table(const Table& table);

    // Moves to a street, on a board that begins with the table's.
    void set_street(int street, std::span<const Card> board);

    // What a holding gives up there by an option, against the node's best, as a mean in the
    // problem's units of pay. `point` is the point's place, if it is set by now or with the option.
    double loss(const solve::Node& node, const solve::Option& option, std::size_t holding,
                int point) const;

  private:
    using Hands = std::vector<solve::HandsSoFar>;  // by holding; empty if no option needs a hand

    int lanes(int street) const { return problem_.point_street < street ? 3 : 1; }
    std::size_t row_size(int street) const;

    void find_hands(int street, Hand board, int suit, Hands& hands) const;
    void find_hands(int street, std::span<const Card> board, Hands& hands) const;
    void keep_best(int street, const solve::Node& node, int lane, const Hands& hands,
                   const double* ahead, double* best) const;
    void decide(int street, const Hands& hands, const Row& ahead, Row& row) const;

    ByKind left_after(std::span<const Card> board, int suit) const;
    void sum_view(int suit);
    void value_river(const Kinds& added, const ByKind& left, int suit);
    void add_to_parents(const Kinds& added, const ByKind& left, const double* row,
                        Rows& parents) const;

    void gather(std::span<const Card> board, Row& row) const;
    const Row& turn(std::span<const Card> board);
    void sum_turns(std::span<const Card> flop, Row& row);
    void sum_flops(Row& row);

    const solve::Problem& problem_;
    const std::atomic<bool>& stop_;
    const bool decides_turn_;
    TableShowdowns showdowns_;

    Table table_;
    std::size_t holdings_ = 0;
    std::uint64_t unseen_ = 0;                      // before the flop
    std::array<double, kStreets> continuations_{};  // the ways that the deal can go on

    // These go by the cards that are added to the table's board.
    Rows rivers_;  // by ranks alone
    Rows turns_;   // one view's sums over the river, if the turn decides nothing
    // For each view, the sums back to the turn or, if that decides nothing, to the flop.
    std::array<Rows, kSuits + 1> sums_;

    int street_ = 0;
    Hands hands_;
    Row ahead_;  // the row of the next street's nodes or, on the river, of the payoff tables

    Hands later_hands_;  // this and the rest are room to work in
    Row nets_, river_, after_turn_, turn_, after_flops_;
};

}  // namespace dh::share
