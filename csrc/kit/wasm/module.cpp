// What double_holdem.mjs needs beside the C interface.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include "eval/row.hpp"
#include "include/double_holdem_terminal.h"
#include "kit/rules.hpp"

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

namespace dh::kit {
namespace {

int last_ending(const dh_game& game, int node = 0, int street = DH_PREFLOP) {
    int last = 0;
    for (const dh_option& one :
         std::span(game.nodes[node].options, game.nodes[node].option_count)) {
        const bool ends = street == DH_RIVER || one.move == DH_FOLD;
        last = std::max(last, ends ? one.next : last_ending(game, one.next, street + 1));
    }
    return last;
}

bool is_from_a_paytable(const dh_pay& pay) {
    const int code = pay.reason ? dh_reason_code(pay.reason) : 0;
    return code == DH_REASON_WON || code == DH_REASON_WON_BELOW_TABLE ||
           code == DH_REASON_PAID_ON_LOSS || code == DH_REASON_BONUS || code == DH_REASON_HIT ||
           code == DH_REASON_MISSED;
}

bool is_same_text(const char* one, const char* other) {
    return one && other ? !std::strcmp(one, other) : one == other;
}

// Adds a pay, for a stake of 1, unless it is there already. A bonus has no stake of its own.
void list_pay(const MainWager& wager, Amount stake, const dh_pay& pay, std::span<dh_wager> room,
              std::size_t& count) {
    const Amount unit = stake.is_zero() ? Amount(1) : stake;
    const Amount net = Amount(pay.net) * Amount(unit.denominator(), unit.numerator());
    const auto is_same = [&](const dh_wager& one) {
        return one.kind == wager.kind && Amount(one.net) == net &&
               is_same_text(one.reason, pay.reason) && is_same_text(one.line, pay.line);
    };
    if (count == room.size() || std::ranges::any_of(room.first(count), is_same)) return;
    const Amount staked(stake.is_zero() ? 0 : 1);
    room[count++] = {wager.kind, 0, staked, net, wager.name, pay.reason, pay.line};
}

}  // namespace
}  // namespace dh::kit

// The lines of the main game's paytables against a dealer who qualifies, the best hand first.
// Returns how many were written.
extern "C" [[gnu::visibility("default")]] std::size_t dh_main_pays(const dh_game* game,
                                                                   dh_wager* found,
                                                                   std::size_t room) {
    using namespace dh::kit;
    const Rules rules(*game);
    std::size_t count = 0;
    for (const int outcome : {DH_WIN, DH_LOSS})
        for (int number = last_ending(*game); number >= 0; --number) {
            const Ending ending = rules.ending(number);
            for (int place = 0; place < DH_ANY_MAIN_WAGERS; ++place) {
                const auto [stake, pays] = ending.wagers[place];
                for (std::size_t line = pays ? rules.lines().size() : 0; line--;)
                    if (const dh_pay& pay = game->pays[pays[line][1][outcome]];
                        is_from_a_paytable(pay))
                        list_pay(kMainWagers[place], stake, pay, {found, room}, count);
            }
        }
    return count;
}

// The most antes that the main game can take in one round.
extern "C" [[gnu::visibility("default")]] void dh_most_staked(const dh_game* game,
                                                              dh_amount* answer) {
    using namespace dh::kit;
    const Rules rules(*game);
    Amount most;
    for (int number = last_ending(*game); number >= 0; --number) {
        Amount total;
        for (const auto [stake, pays] : rules.ending(number).wagers)
            if (pays) total = total + stake;
        if ((total - most).numerator() > 0) most = total;
    }
    *answer = most;
}
