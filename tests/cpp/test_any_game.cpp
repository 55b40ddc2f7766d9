// The calls of interface 1.2, with a game that uses the keys of format 3.
#include "../stored/v3/game.h"
#include "expect.hpp"

namespace {

// The seat holds As Kd 2c. The board is 9h and then 9s.
const dh_any_seat kDealt{{2, 1}, {}, {51, 45, 0}, 0, {}};
const uint8_t kDealer[]{5, 10, 16, 23}, kBoard[]{30, 31};

void a_bet_is_held_to_what_it_needs() {
    dh_any_seat seat = kDealt;
    dh_choice choices[DH_MAX_CHOICES];
    size_t count;
    const dh_choice ride{DH_PREFLOP, DH_BET, {1, 1}, DH_NO_CARD}, two{DH_FLOP, DH_BET, {2, 1}, 51};
    EXPECT(dh_any_choose(&game, &seat, nullptr, 0, &ride) == DH_OK);
    EXPECT(dh_any_legal_choices(&game, &seat, nullptr, 0, choices, &count) == DH_ERROR_CARD_COUNT);
    EXPECT(dh_any_legal_choices(&game, &seat, nullptr, 1, choices, &count) ==
           DH_ERROR_NULL_POINTER);
    EXPECT(dh_any_legal_choices(&game, &seat, seat.hole, 1, choices, &count) ==
           DH_ERROR_REPEATED_CARD);
    // The second nine would make the pair that a bet of 2 needs, but it is not face up yet.
    EXPECT(dh_any_legal_choices(&game, &seat, kBoard, 2, choices, &count) == DH_OK && count == 4);
    EXPECT(dh_any_choose(&game, &seat, kBoard, 2, &two) == DH_ERROR_ILLEGAL_CHOICE);

    dh_meters meters;
    dh_any_result result;
    EXPECT(dh_seed_meters(&game, &meters) == DH_OK);
    seat.choices[1] = two;
    seat.choices[2] = {DH_RIVER, DH_CHECK, {}, DH_NO_CARD};
    seat.choice_count = 3;
    EXPECT(dh_any_settle(&game, &seat, 1, kDealer, kBoard, &meters, &result) ==
           DH_ERROR_ILLEGAL_CHOICE);
    seat.choices[1].size = {1, 1};
    EXPECT(dh_any_settle(&game, &seat, 1, nullptr, kBoard, &meters, &result) ==
           DH_ERROR_NULL_POINTER);
    EXPECT(dh_any_settle(&game, &seat, 1, kDealer, kBoard, &meters, &result) == DH_OK);
    EXPECT(result.net.numerator == 4 && !result.qualified && result.hand.cards[3] == DH_NO_CARD);
}

void an_older_call_refuses_the_game() {
    dh_seat seat{{1, 1}, {}, {51, 45, 0}, 0, {}};
    dh_choice choices[DH_MAX_CHOICES]{};
    dh_meters meters{};
    dh_result result;
    size_t count;
    EXPECT(dh_legal_choices(&game, &seat, choices, &count) == DH_ERROR_NEWER_GAME);
    EXPECT(dh_choose(&game, &seat, choices) == DH_ERROR_NEWER_GAME);
    EXPECT(dh_settle(&game, &seat, 1, kDealer, kBoard, &meters, &result) == DH_ERROR_NEWER_GAME);
}

void short_hands_are_checked() {
    const uint8_t rows[]{51, 47, 43, 0, 4, 4};
    uint16_t values[2]{};
    size_t done;
    EXPECT(dh_evaluate_many_in(DH_THREE_CARD, rows, 2, 3, values, &done) == DH_ERROR_REPEATED_CARD);
    EXPECT(done == 1 && values[0] == 741 && !values[1]);
    EXPECT(dh_evaluate_in(DH_FOUR_CARD, rows, 3, values) == DH_ERROR_CARD_COUNT);
    EXPECT(dh_evaluate_in(DH_FOUR_CARD, nullptr, 4, values) == DH_ERROR_NULL_POINTER);
    EXPECT(dh_evaluate_in(2, rows, 3, values) == DH_ERROR_NO_RANKING);
    EXPECT(dh_category_in(DH_THREE_CARD, 742) == DH_NO_CATEGORY);
    EXPECT(dh_category_in(6, 1) == DH_NO_CATEGORY);
}

}  // namespace

int main() {
    a_bet_is_held_to_what_it_needs();
    an_older_call_refuses_the_game();
    short_hands_are_checked();
}
