// A plain search over the real turn and river cards, with the best choice at every later decision.
// From the flop there are at most 1,081 boards, so it needs none of the solver's tables.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstdint>
#include <limits>
#include <span>

#include "solve/card_kinds.hpp"

namespace dh::solve {

using Board = std::array<Card, kBoardCards>;

// The `Valuer` says what the ends of the search are worth, and whether values are sums or means:
//
//     Number fold(int street, Pay pay);
//     Number showdown(const Board& board, int payoff_table, int point);
//     Number over_cards(Number sum, int cards);  // from the sum over the cards that may come next
template <class Valuer>
class RunOutSearch {
  public:
    using Number = typename Valuer::Number;

    // `board` has at least the cards of the street from which the search starts. `unknown` has a
    // bit for each card that the player has not seen elsewhere. `seen` gives, for each street whose
    // card the problem lets the player see from the start, that card.
    RunOutSearch(const Problem& problem, Valuer& valuer, std::span<const Card> board,
                 std::uint64_t unknown, const std::array<Card, kStreets>& seen = {})
        : problem_(problem), valuer_(valuer), unknown_(unknown), seen_(seen) {
        std::ranges::copy(board, board_.begin());
    }

    // What an option is worth. `point` is ignored if it is to be set on a later street.
    Number value_of(int street, const Option& option, int point) {
        assert(street >= kFlop);
        if (option.folds()) return valuer_.fold(street, option.fold_pay);
        if (street == kRiver) return valuer_.showdown(board_, option.next, point);
        const int next = street + 1, place = first_place_of(next);
        const std::uint64_t cards = problem_.sees >> next & 1
                                        ? std::uint64_t{1} << seen_[next]
                                        : unknown_ & ~mask_of(std::span(board_).first(place));
        const Card dealt = board_[place];
        Number sum = 0;
        for (std::uint64_t rest = cards; rest; rest &= rest - 1) {
            board_[place] = static_cast<Card>(std::countr_zero(rest));
            sum += best_value(next, problem_.nodes[next][option.next], point);
        }
        board_[place] = dealt;
        return valuer_.over_cards(sum, std::popcount(cards));
    }

    // What a node's best option is worth, with the best point if that is set here.
    Number best_value(int street, const Node& node, int point) {
        const bool sets_point = street == problem_.point_street;
        const int first = sets_point ? 0 : point, last = sets_point ? 2 : point;
        Number best = std::numeric_limits<Number>::lowest();
        for (const Option& option : node.options)
            for (int tried = first; tried <= last; ++tried)
                best = std::max(best, value_of(street, option, tried));
        return best;
    }

  private:
    const Problem& problem_;
    Valuer& valuer_;
    const std::uint64_t unknown_;
    const std::array<Card, kStreets> seen_;
    Board board_{};
};

}  // namespace dh::solve
