// What double_holdem.mjs needs beside the C interface.
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "eval/row.hpp"
#include "include/double_holdem_terminal.h"

// The script reads and writes the structs at these places.
#define DH_AT(type, field, place) static_assert(offsetof(type, field) == (place))
DH_AT(dh_shown_hand, cards, 2);
DH_AT(dh_shown_hand, name, 7);
DH_AT(dh_choice, move, 4);
DH_AT(dh_choice, size, 8);
DH_AT(dh_choice, point, 24);
DH_AT(dh_any_seat, side_bets, 16);
DH_AT(dh_any_seat, hole, 144);
DH_AT(dh_any_seat, choice_count, 152);
DH_AT(dh_any_seat, choices, 160);
DH_AT(dh_wager, stake, 8);
DH_AT(dh_wager, net, 24);
DH_AT(dh_wager, name, 40);
DH_AT(dh_wager, line, 48);
DH_AT(dh_any_result, outcome, 16);
DH_AT(dh_any_result, dealer_point, 24);
DH_AT(dh_any_result, hand, 26);
DH_AT(dh_any_result, dealer_hand, 74);
DH_AT(dh_any_result, wager_count, 124);
DH_AT(dh_any_result, wagers, 128);
DH_AT(dh_game, name, 4);
DH_AT(dh_game, hole_cards, 12);
DH_AT(dh_game, point_street, 24);
DH_AT(dh_game, scale, 104);
DH_AT(dh_game, pays, 112);
DH_AT(dh_game, side_bet_count, 124);
DH_AT(dh_side_bet, stake, 8);
DH_AT(dh_side_bet, line_count, 36);
DH_AT(dh_side_bet, meter_count, 116);
DH_AT(dh_side_line, pay, 16);
DH_AT(dh_side_line, meter, 20);
DH_AT(dh_side_line, share, 24);
DH_AT(dh_pay, line, 20);
static_assert(sizeof(dh_choice) == 32 && sizeof(dh_any_seat) == 288 && sizeof(dh_meters) == 768 &&
              sizeof(dh_wager) == 56 && sizeof(dh_any_result) == 1528 && sizeof(dh_pay) == 24 &&
              sizeof(dh_side_bet) == 128 && sizeof(dh_side_line) == 40 && sizeof(dh_meter) == 40 &&
              sizeof(dh_shown_hand) == 48 && sizeof(dh_log_entry) == 32);

// The value of seven cards, or 0 if they are not sound. Arguments are quicker than memory.
extern "C" [[gnu::visibility("default")]] unsigned dh_value_of_seven(std::uint32_t four,
                                                                     std::uint32_t three) {
    const std::uint64_t all = four | std::uint64_t{three} << 32;
    dh::Card cards[sizeof all];
    std::memcpy(cards, &all, sizeof all);
    dh::Value value = 0;
    dh::evaluate_row<7, false, dh::Check::kYes>(cards, &value);
    return value;
}
