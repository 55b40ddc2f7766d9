// Misuse of the C interface gets a status, and changes nothing. The game uses every key of
// format 2.
#include <cstdint>
#include <cstring>
#include <string_view>

#include "../stored/v2/game.h"
#include "expect.hpp"

namespace {

// A royal flush on the flop, for a seat that has bet 2 and made the progressive bet.
struct Table {
    dh_game rules = game;
    dh_seat seats[2]{{{10, 1}, {{}, {}, {250, 100}}, {51, 47, 0}, 0, {}}, {}};
    size_t seat_count = 1;
    uint8_t dealer[3]{4, 9, 14}, board[5]{43, 39, 35, 18, 21};
    dh_meters meters{};
    dh_result result{};

    Table() {
        const dh_choice bet{DH_FLOP, DH_BET, {2, 1}, 51};
        EXPECT(dh_choose(&rules, seats, &bet) == DH_OK);
        EXPECT(dh_seed_meters(&rules, &meters) == DH_OK);
    }

    dh_status settle() {
        return dh_settle(&rules, seats, seat_count, dealer, board, &meters, &result);
    }
};

void expect_refusal(dh_status status, void (*spoil)(Table&)) {
    Table table;
    spoil(table);
    const dh_meters before = table.meters;
    EXPECT(table.settle() == status);
    EXPECT(!table.result.wager_count && !std::memcmp(&before, &table.meters, sizeof before));
}

std::string_view text_of(dh_amount amount) {
    static char text[DH_AMOUNT_TEXT];
    EXPECT(dh_format_amount(amount, text) == DH_OK);
    return text;
}

void a_jackpot_is_paid_exactly() {
    Table table;
    EXPECT(table.settle() == DH_OK);
    // Even money on the ante, and the meter with its contribution, less the stake.
    EXPECT(text_of(table.result.net) == "10007.8125");
    EXPECT(text_of(table.meters.amounts[2][0]) == "10000");
    EXPECT(text_of(table.meters.amounts[2][1]) == "250.125");
}

void a_round_that_cannot_be_is_refused() {
    expect_refusal(DH_ERROR_NEWER_GAME, [](Table& t) { t.rules.format = DH_GAME_FORMAT + 1; });
    expect_refusal(DH_ERROR_NO_GAME, [](Table& t) { t.rules = {}; });
    expect_refusal(DH_ERROR_SEAT_COUNT, [](Table& t) { t.seat_count = 0; });
    expect_refusal(DH_ERROR_SEAT_COUNT, [](Table& t) { t.seat_count = 8; });
    expect_refusal(DH_ERROR_UNKNOWN_CARD, [](Table& t) { t.board[4] = 52; });
    expect_refusal(DH_ERROR_UNKNOWN_CARD, [](Table& t) { t.seats[0].hole[2] = DH_NO_CARD; });
    expect_refusal(DH_ERROR_REPEATED_CARD, [](Table& t) { t.dealer[2] = 47; });
    expect_refusal(DH_ERROR_REPEATED_CARD, [](Table& t) { t.seats[t.seat_count++] = t.seats[0]; });
    expect_refusal(DH_ERROR_CHOICE_MISSING, [](Table& t) { t.seats[0].choice_count = 0; });
    expect_refusal(DH_ERROR_ILLEGAL_CHOICE, [](Table& t) { t.seats[0].choice_count = 2; });
    expect_refusal(DH_ERROR_ILLEGAL_CHOICE, [](Table& t) { t.seats[0].choice_count = 99; });
    expect_refusal(DH_ERROR_ILLEGAL_CHOICE, [](Table& t) { t.seats[0].choices[0].size = {3, 1}; });
    expect_refusal(DH_ERROR_ILLEGAL_CHOICE, [](Table& t) { t.seats[0].choices[0].point = 4; });
    expect_refusal(DH_ERROR_ILLEGAL_CHOICE,
                   [](Table& t) { t.seats[0].choices[0].move = DH_CHECK; });
    expect_refusal(DH_ERROR_BAD_AMOUNT, [](Table& t) { t.seats[0].ante = {}; });
    expect_refusal(DH_ERROR_BAD_AMOUNT, [](Table& t) { t.seats[0].ante = {1, 0}; });
    expect_refusal(DH_ERROR_BAD_AMOUNT, [](Table& t) { t.seats[0].ante = {INT64_MIN, -1}; });
    expect_refusal(DH_ERROR_BAD_AMOUNT, [](Table& t) { t.seats[0].side_bets[0] = {-1, 1}; });
    expect_refusal(DH_ERROR_BAD_AMOUNT, [](Table& t) { t.seats[0].side_bets[2] = {5, 1}; });
    expect_refusal(DH_ERROR_BAD_AMOUNT, [](Table& t) { t.seats[0].side_bets[3] = {5, 1}; });
    expect_refusal(DH_ERROR_BAD_AMOUNT, [](Table& t) { t.meters.amounts[2][1] = {-1, 1}; });
    expect_refusal(DH_ERROR_OVERFLOW, [](Table& t) { t.seats[0].ante = {INT64_MAX, 1}; });
    expect_refusal(DH_ERROR_OVERFLOW, [](Table& t) { t.seats[0].ante = {1, INT64_MAX}; });
    expect_refusal(DH_ERROR_OVERFLOW, [](Table& t) { t.meters.amounts[2][0] = {INT64_MAX, 1}; });
}

void null_pointers_are_refused() {
    Table t;
    dh_choice choices[DH_MAX_CHOICES]{};
    dh_shown_hand shown;
    size_t count;
    uint8_t card;
    char text[3];
    for (int null = 0; null < 6; ++null) {
        const auto p = [&](int place, auto* pointer) { return place == null ? nullptr : pointer; };
        const auto expect = [&](int pointers, dh_status status) {
            EXPECT(null >= pointers || status == DH_ERROR_NULL_POINTER);
        };
        expect(6, dh_settle(p(0, &game), p(1, t.seats), 1, p(2, t.dealer), p(3, t.board),
                            p(4, &t.meters), p(5, &t.result)));
        expect(4, dh_legal_choices(p(0, &game), p(1, t.seats), p(2, choices), p(3, &count)));
        expect(3, dh_choose(p(0, &game), p(1, t.seats), p(2, choices)));
        expect(4, dh_dealer_point(p(0, &game), p(1, t.dealer), p(2, t.board), p(3, &card)));
        expect(2, dh_seed_meters(p(0, &game), p(1, &t.meters)));
        expect(2, dh_show_hand(p(0, t.board), 5, p(1, &shown)));
        expect(3, dh_parse_cards(p(0, "As"), p(1, &card), 1, p(2, &count)));
        expect(2, dh_format_cards(p(0, t.board), 1, p(1, text), 3));
    }
}

void text_keeps_within_its_room() {
    uint8_t cards[2]{0, 51};
    size_t count;
    char text[6];
    EXPECT(dh_parse_cards("As Ks Qs", cards, 2, &count) == DH_ERROR_NO_ROOM);
    EXPECT(dh_format_cards(cards, 2, text, 5) == DH_ERROR_NO_ROOM);
    EXPECT(dh_format_cards(cards, 2, text, 6) == DH_OK && text == std::string_view("2c As"));
    EXPECT(text_of({-INT64_MAX, INT64_MAX - 1}) == "-9223372036854775807/9223372036854775806");
    EXPECT(text_of({-1, 8}) == "-0.125" && text_of({}) == "0");

    int64_t cents;
    int exact;
    EXPECT(dh_amount_in_units({-1, 8}, 100, &cents, &exact) == DH_OK && cents == -13 && !exact);
    EXPECT(dh_amount_in_units({5, 2}, 100, &cents, &exact) == DH_OK && cents == 250 && exact);
    EXPECT(dh_amount_in_units({INT64_MAX, 1}, 100, &cents, nullptr) == DH_ERROR_OVERFLOW);
}

}  // namespace

int main(int argc, char**) {
    if (argc > 1) return dh_self_test();
    a_jackpot_is_paid_exactly();
    a_round_that_cannot_be_is_refused();
    null_pointers_are_refused();
    text_keeps_within_its_room();
}
