// A seat's way through a game's decisions.
#pragma once

#include <algorithm>
#include <array>
#include <tuple>

#include "include/double_holdem_game.h"
#include "kit/amount.hpp"
#include "kit/status.hpp"

namespace dh::kit {

inline dh_status check_game(const dh_game* game) {
    if (!game) return DH_ERROR_NULL_POINTER;
    if (game->format > DH_GAME_FORMAT) return DH_ERROR_NEWER_GAME;
    return game->format > 0 && game->pays && game->nodes && game->endings ? DH_OK
                                                                          : DH_ERROR_NO_GAME;
}

inline Cards hole_of(const dh_game& game, const dh_seat& seat) {
    return {seat.hole, static_cast<std::size_t>(game.hole_cards)};
}

// The order that breaks a tie between points: by rank, then a card suited with another, then suit.
inline std::array<Card, 3> point_order(const dh_seat& seat) {
    std::array<Card, 3> cards{seat.hole[0], seat.hole[1], seat.hole[2]};
    std::ranges::sort(cards, std::greater(), [&](Card card) {
        const bool suited = std::ranges::count(seat.hole, suit_of(card), suit_of) > 1;
        return std::tuple(rank_of(card), suited, card);
    });
    return cards;
}

// Where a seat stands: at a turn, or at an ending.
class Position {
  public:
    // Follows the seat's choices from the start, since the caller may have written them.
    dh_status find(const dh_game* game, const dh_seat* seat) {
        DH_TRY(check_game(game));
        if (!seat) return DH_ERROR_NULL_POINTER;
        DH_TRY(CardCheck().add(hole_of(*game, *seat)));
        if (seat->choice_count > std::size(seat->choices)) return DH_ERROR_ILLEGAL_CHOICE;
        game_ = game;
        seat_ = seat;
        node = game->nodes;
        pass_idle_streets();
        for (const dh_choice& choice : std::span(seat->choices, seat->choice_count))
            DH_TRY(take(choice));
        return DH_OK;
    }

    // Calls visit(choice, its option, the place of its point in point_order) for each legal one.
    void for_each_choice(auto visit) const {
        for (int number = 0; node && number < node->option_count; ++number) {
            const dh_option& option = node->options[number];
            const bool sets_point = street == game_->point_street && option.move != DH_FOLD;
            for (int place = 0; place < (sets_point ? 3 : 1); ++place) {
                const Card card = sets_point ? point_order(*seat_)[place] : Card{DH_NO_CARD};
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

    const dh_node* node = nullptr;      // if the seat has a choice to make
    const dh_ending* ending = nullptr;  // if it has none left
    int street = DH_PREFLOP;
    Card point = DH_NO_CARD;
    bool folded = false;

  private:
    void follow(const dh_option& option) {
        folded = option.move == DH_FOLD;
        const bool ends = street == DH_RIVER || folded;
        ++street;
        node = ends ? nullptr : &game_->nodes[option.next];
        ending = ends ? &game_->endings[option.next] : nullptr;
    }

    void pass_idle_streets() {
        while (node && node->options[0].move == DH_NO_MOVE && street != game_->point_street)
            follow(node->options[0]);
    }

    const dh_game* game_ = nullptr;
    const dh_seat* seat_ = nullptr;
};

}  // namespace dh::kit
