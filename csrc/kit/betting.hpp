// A seat's way through a game's decisions.
#pragma once

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include "kit/amount.hpp"
#include "kit/rules.hpp"

namespace dh::kit {

// The order that breaks a tie between points: by rank, then a card suited with another, then suit.
inline std::array<Card, 3> point_order(Cards hole) {
    std::array<Card, 3> cards{hole[0], hole[1], hole[2]};
    const auto merit = [&](Card card) {
        const bool suited = std::ranges::count(hole, suit_of(card), suit_of) > 1;
        return std::tuple(rank_of(card), suited, card);
    };
    for (const int place : {0, 1, 0})  // std::sort would add a tenth to the kit's code
        if (merit(cards[place]) < merit(cards[place + 1]))
            std::swap(cards[place], cards[place + 1]);
    return cards;
}

// Where a seat stands: at a turn, or at an ending.
class Position {
  public:
    Position(const Rules& rules, const dh_any_seat& seat)
        : hole(rules.hole_of(seat)), rules_(rules), seat_(seat) {}

    // Follows the seat's choices from the start, since the caller may have written them. What
    // their bets need is taken on trust.
    dh_status find_street() {
        DH_TRY(CardCheck().add(hole));
        if (seat_.choice_count > std::size(seat_.choices)) return DH_ERROR_ILLEGAL_CHOICE;
        node = rules_.game.nodes;
        pass_idle_streets();
        for (const dh_choice& choice : std::span(seat_.choices, seat_.choice_count))
            DH_TRY(take(choice));
        return DH_OK;
    }

    // The same, holding each bet to what it needs. Only the cards that are face up are read.
    dh_status find(const Card* cards, std::size_t count) {
        if (count && !cards) return DH_ERROR_NULL_POINTER;
        Position trusting(rules_, seat_);
        DH_TRY(trusting.find_street());
        int last = trusting.street;
        if (!trusting.node)
            last = seat_.choice_count ? seat_.choices[seat_.choice_count - 1].street : DH_PREFLOP;
        if (count < rules_.board_cards(last)) return DH_ERROR_CARD_COUNT;
        board = {cards, rules_.board_cards(last)};
        CardCheck check;
        DH_TRY(check.add(hole));
        DH_TRY(check.add(board));
        knows_board_ = true;
        return find_street();
    }

    // Calls visit(choice, its option, the place of its point in point_order) for each legal one.
    void for_each_choice(auto visit) const {
        for (int number = 0; node && number < node->option_count; ++number) {
            const dh_option& option = node->options[number];
            const bool sets_point = street == rules_.game.point_street && option.move != DH_FOLD;
            for (int place = 0; place < (sets_point ? 3 : 1); ++place) {
                const Card card = sets_point ? point_order(hole)[place] : Card{DH_NO_CARD};
                if (option.move != DH_BET || holds_enough(number, sets_point ? card : point))
                    visit(dh_choice{street, option.move, option.size, card}, number, place);
            }
        }
    }

    dh_status take(const dh_choice& wanted) {
        const dh_option* taken = nullptr;
        for_each_choice([&](const dh_choice& choice, int option, int) {
            if (choice.street == wanted.street && choice.move == wanted.move &&
                Amount(choice.size) == Amount(wanted.size) && choice.point == wanted.point)
                taken = &node->options[option];
        });
        if (!taken) return DH_ERROR_ILLEGAL_CHOICE;
        if (wanted.point != DH_NO_CARD) point = wanted.point;
        follow(*taken);
        pass_idle_streets();
        return DH_OK;
    }

    const Cards hole;
    Cards board;                    // face up at the next turn, or else at the last
    const dh_node* node = nullptr;  // if the seat has a choice to make
    int ending = -1;                // if it has none left
    int street = DH_PREFLOP;
    Card point = DH_NO_CARD;
    bool folded = false;

  private:
    bool holds_enough(int option, Card with_point) const {
        const Strength needed = rules_.needs(street, option);
        if (!needed || !knows_board_) return true;
        const Pile held = rules_.playing(hole, with_point, board.first(rules_.board_cards(street)));
        return held.strength(rules_.deal.ranking) >= needed;
    }

    void follow(const dh_option& option) {
        folded = option.move == DH_FOLD;
        const bool ends = street == DH_RIVER || folded;
        ++street;
        node = ends ? nullptr : &rules_.game.nodes[option.next];
        ending = ends ? option.next : -1;
    }

    void pass_idle_streets() {
        while (node && node->options[0].move == DH_NO_MOVE && street != rules_.game.point_street)
            follow(node->options[0]);
    }

    const Rules& rules_;
    const dh_any_seat& seat_;
    bool knows_board_ = false;
};

}  // namespace dh::kit
