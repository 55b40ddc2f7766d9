// What each choice is worth to each seat of one table, once all the seats' cards are out of the
// deck.
//
// This is the solver's backward pass in small, with means in place of sums, and it uses the same
// saving: a river's value is that of its ranks, plus a correction from its flush suit. Rivers and
// their sums are worked out when first asked for, and kept. So a flop costs a few hundred counts of
// the dealer's hands, and the decision before the flop some tens of thousands.
#pragma once

#include <atomic>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "share/dealer.hpp"
#include "solve/card_kinds.hpp"
#include "solve/so_far.hpp"

namespace dh::share {

class TableValues {
  public:
    // A mean net for each [node][seat][lane], with best play from there on. There is a lane for
    // each point once that is set, and otherwise one.
    using Row = std::vector<double>;

    // `holes` has each seat's cards in turn. Once `stop` is set, all answers mean nothing.
    TableValues(const solve::Problem& problem, const solve::BoardLists& lists,
                std::span<const Card> holes, std::optional<Card> shown,
                const std::atomic<bool>& stop);

    // For one who decides with these board cards out: the row of the next street's nodes or, on the
    // river, of the payoff tables.
    Row ahead(int street, std::span<const Card> board);

    // What a seat gives up by an option, against the node's best. `point` is the place of the
    // seat's point, if that is set by now or with this option.
    double loss(int street, std::span<const Card> board, const Row& ahead, const solve::Node& node,
                const solve::Option& option, int seat, int point) const;

    std::span<const Card> hole(int seat) const {
        return holes_.subspan(seat * problem_.hole_cards, problem_.hole_cards);
    }

  private:
    // Rows that are kept, by the suit in view and the board's row in that view.
    struct Kept {
        std::array<std::vector<std::uint32_t>, kSuits + 1> place;  // in `numbers`; 0 if unknown
        std::vector<double> numbers{0};
    };
    using Hands = std::array<solve::HandsSoFar, 7>;  // by seat

    int lanes(int street) const { return problem_.point_street < street ? 3 : 1; }
    std::size_t row_size(int street) const;

    Hands hands_on(int street, std::span<const Card> board) const;
    Hands hands_in_view(std::span<const Card> board, int suit) const;
    double value_of(int street, const solve::Option& option, const double* ahead, int seat,
                    int lane) const;
    double best_value(int street, const solve::Node& node, const solve::HandsSoFar& hands,
                      const double* ahead, int seat, int lane) const;
    void decide(int street, const Hands& hands, const double* ahead, double* row) const;

    std::uint32_t& place_of(Kept& kept, std::span<const Card> board, int suit) const;
    void value_showdowns(std::span<const Card> board, int suit, const Hands& hands, Row& row);
    std::size_t river(std::span<const Card> board, int suit);
    std::size_t sum_of_rivers(std::span<const Card> turn, int suit);
    void mean_of_rivers(std::span<const Card> turn, Row& row);
    const Row& turn(std::span<const Card> board);
    Row mean_of_turns(std::span<const Card> flop);
    Row mean_of_flops();

    const solve::Problem& problem_;
    const solve::BoardLists& lists_;
    const std::span<const Card> holes_;
    const std::optional<Card> shown_;
    const std::atomic<bool>& stop_;
    const int seats_;
    std::uint64_t unseen_;  // before the flop

    using Dealer = std::variant<TwoCardDealer, ThreeCardDealer>;
    Dealer dealer_;
    std::vector<std::uint8_t> line_of_;  // by a hand's value
    Kept rivers_, sums_of_rivers_;
    Row showdowns_, after_turn_, turn_;  // room to work in
};

}  // namespace dh::share
