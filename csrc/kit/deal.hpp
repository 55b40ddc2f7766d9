// Which cards play, for the main game and for each kind of side bet. What they pay is the game's
// data. house/game/hands.py and side_kinds.py do the same in Python.
#pragma once

#include <algorithm>
#include <array>

#include "eval/board.hpp"
#include "eval/dealer.hpp"
#include "include/double_holdem_game.h"
#include "kit/status.hpp"

namespace dh::kit {

inline constexpr int kNoLine = -1;

// The C interface numbers streets and the dealer's rules as the core does.
static_assert(int{DH_PREFLOP} == kPreflop && int{DH_RIVER} == kRiver);
static_assert(DealerRule{DH_DEALER_BEST_TWO} == DealerRule::kBestTwo &&
              DealerRule{DH_DEALER_FIRST_POINT} == DealerRule::kFirstPoint &&
              DealerRule{DH_DEALER_HIGH_POINT} == DealerRule::kHighPoint &&
              DealerRule{DH_DEALER_TWO_CARDS} == DealerRule::kTwoCards);

inline bool holds(const dh_range& range, Cards cards) {
    for (const Card first : cards)
        for (const Card second : cards)
            if (range.partners[first] >> second & 1) return true;
    return false;
}

// The dealer's cards and the board, which the caller has already checked.
class Deal {
  public:
    Deal(const dh_game& game, const Card* dealer_cards, const Card* board)
        : dealer(dealer_cards, game.dealer_cards),
          dealer_point(choose_dealer_point(game, board)),
          game_(game),
          board_(board, kBoardCards),
          dealer_hand_(show(dealer, dealer_point)) {}

    const Cards dealer;
    const Card dealer_point;

    const dh_shown_hand& dealer_hand() const { return dealer_hand_; }

    dh_shown_hand show(Cards hole, Card point) const {
        const bool is_v = hole.size() == 3;
        std::array<Card, 3 + kBoardCards> row{point};  // a V's point goes first
        const auto board = std::ranges::remove_copy(hole, row.begin() + (is_v ? 1 : 0), point).out;
        std::ranges::copy(board_, board);
        dh_shown_hand shown{};
        if (is_v) {
            dh_show_v(row.data(), hole.size() + kBoardCards, &shown);
        } else {
            dh_show_hand(row.data(), hole.size() + kBoardCards, &shown);
        }
        return shown;
    }

    int line_of(Value value) const {
        return static_cast<int>(std::ranges::upper_bound(game_.lowest_values, value) -
                                game_.lowest_values) -
               1;
    }

    // The hand that the bet is paid on; kNoLine if it needs a winner or a loser and has none.
    int line_for(const dh_side_bet& bet, Cards hole) const {
        const Cards held = bet.paid_on == DH_ON_DEALER ? dealer : hole;
        if (!bet.board_cards) return line_of_hole(held);
        const Value own = value_for(bet, held), dealers = dealer_hand_.value;
        switch (bet.paid_on) {
            case DH_ON_PLAYER_WINNING:
                return own > dealers ? line_of(own) : kNoLine;
            case DH_ON_PLAYER_BEATEN:
                return own < dealers ? line_of(own) : kNoLine;
            case DH_ON_EITHER_BEATEN:
                return own != dealers ? line_of(std::min(own, dealers)) : kNoLine;
            default:
                return line_of(own);
        }
    }

  private:
    Card choose_dealer_point(const dh_game& game, const Card* board) const {
        const auto rule = static_cast<DealerRule>(game.dealer_hand);
        if (rule == DealerRule::kTwoCards) return DH_NO_CARD;
        return dealer[dh::dealer_point(rule, dealer, Hand::of({board, kBoardCards}))];
    }

    Value value_for(const dh_side_bet& bet, Cards held) const {
        const Hand all = Hand::of(held) + Hand::of(board_.first(bet.board_cards));
        if (held.size() == 2) return evaluate(all);
        const auto without = [&](Card card) { return evaluate(all - Hand::of(card)); };
        std::array values{without(held[0]), without(held[1]), without(held[2])};
        std::ranges::sort(values);
        // The best V leaves out the worst of the three hands, so its weaker one is the middle.
        if (bet.uses == DH_USES_BOTH_HANDS) return values[1];
        if (bet.uses == DH_USES_ALL_CARDS)
            for (const Card card : board_.first(bet.board_cards))
                values[2] = std::max(values[2], without(card));
        return values[2];
    }

    // Three cards can make straights and flushes; two cannot.
    int line_of_hole(Cards hole) const {
        const auto [low, high] = std::ranges::minmax(hole, {}, rank_of);
        const Hand hand = Hand::of(hole);
        const unsigned ranks =
            hand.ranks_in(0) | hand.ranks_in(1) | hand.ranks_in(2) | hand.ranks_in(3);
        const bool three = hole.size() == 3;
        if (three && rank_of(low) == rank_of(high)) return line_of(kTrips);
        if (std::popcount(ranks) < std::ssize(hole))
            return line_of(kPair) +
                   rank_of(std::ranges::count(hole, rank_of(low), rank_of) > 1 ? low : high);
        constexpr unsigned kAceTwoThree = 0b1'0000'0000'0011, kAceKingQueen = 0b1'1100'0000'0000;
        const bool straight = three && (ranks >> rank_of(low) == 0b111 || ranks == kAceTwoThree);
        const bool flush = three && hand.ranks_in(suit_of(low)) == ranks;
        if (straight && flush) return line_of(ranks == kAceKingQueen ? kBestValue : kStraightFlush);
        if (straight) return line_of(kStraight);
        if (flush) return line_of(kFlush);
        return rank_of(high);  // the first lines are the high cards, by rank
    }

    const dh_game& game_;
    const Cards board_;
    const dh_shown_hand dealer_hand_;
};

}  // namespace dh::kit
