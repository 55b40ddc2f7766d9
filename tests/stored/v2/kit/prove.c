/* Proves a build of the kit on the machine that runs it, with the game in game.h.
 *
 *     prove               runs the self-test
 *     prove rounds.csv    settles each round that `double-holdem vectors` wrote, and compares
 *
 * It takes the columns in the order in which `vectors` writes them.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "game.h"

static char* rest; /* of the row that is being read */
static long row;

static void fail(const char* problem) {
    printf("Line %ld: %s.\n", row, problem);
    exit(1);
}

static void check(dh_status status) {
    if (status != DH_OK) fail(dh_status_message(status));
}

static char* next_cell(void) {
    char* const cell = rest;
    if (!(rest = strchr(rest, ','))) fail("it has too few cells for this game");
    *rest++ = 0;
    return cell;
}

static size_t read_cards(const char* text, uint8_t* cards, size_t room) {
    size_t count;
    check(dh_parse_cards(text, cards, room, &count));
    return count;
}

/* "-3", "2.5" or "10/3". */
static dh_amount read_amount(const char* text) {
    char* end;
    dh_amount amount = {llabs(strtoll(text, &end, 10)), 1};
    if (*end == '/') amount.denominator = strtoll(end + 1, NULL, 10);
    if (*end == '.')
        while (*++end)
            amount = (dh_amount){10 * amount.numerator + *end - '0', 10 * amount.denominator};
    if (*text == '-') amount.numerator = -amount.numerator;
    return amount;
}

static dh_amount add(dh_amount a, dh_amount b) {
    if (a.denominator == b.denominator)
        return (dh_amount){a.numerator + b.numerator, a.denominator};
    return (dh_amount){a.numerator * b.denominator + b.numerator * a.denominator,
                       a.denominator * b.denominator};
}

static void expect(dh_amount amount) {
    char text[DH_AMOUNT_TEXT];
    check(dh_format_amount(amount, text));
    if (strcmp(text, next_cell())) fail("an amount differs");
}

/* `which` is -1 for all the wagers of that kind. */
static void expect_net(const dh_result* result, int kind, int which) {
    dh_amount net = {0, 1};
    for (const dh_wager* one = result->wagers; one < result->wagers + result->wager_count; ++one)
        if (one->kind == kind && (which < 0 || one->which == which)) net = add(net, one->net);
    expect(net);
}

/* Makes the choices that the row names, or with no `moves` the first that are legal. */
static void play(dh_seat* seat, const char* const* moves, uint8_t point) {
    dh_choice choices[DH_MAX_CHOICES];
    size_t count;
    while (check(dh_legal_choices(&game, seat, choices, &count)), count) {
        dh_choice choice = choices[0];
        const char* const move = moves ? moves[choice.street] : NULL;
        if (moves && choice.point != DH_NO_CARD) choice.point = point;
        if (move && *move) {
            choice.move = *move == 'b' ? DH_BET : *move == 'c' ? DH_CHECK : DH_FOLD;
            choice.size = read_amount(*move == 'b' ? move + 4 : "0");
        }
        check(dh_choose(&game, seat, &choice));
    }
}

static void prove_round(const char* header) {
    static const char* const streets[] = {",preflop,", ",flop,", ",turn,", ",river,"};
    dh_seat seats[DH_MAX_SEATS] = {0};
    dh_meters meters = {0};
    dh_result results[DH_MAX_SEATS];
    uint8_t dealer[3], board[5], point = DH_NO_CARD;
    const char* moves[4];
    size_t seat_count = 1;
    int has_envy[DH_MAX_SIDE_BETS] = {0};

    next_cell();
    read_cards(next_cell(), seats[0].hole, 3);
    read_cards(next_cell(), dealer, 3);
    read_cards(next_cell(), board, 5);
    if (game.hole_cards == 3) read_cards(next_cell(), &point, 1);
    for (int street = 0; street < 4; ++street)
        moves[street] = strstr(header, streets[street]) ? next_cell() : NULL;
    seats[0].ante = read_amount(next_cell());
    for (size_t n = 0; n < game.side_bet_count; ++n) {
        const dh_side_bet* const bet = &game.side_bets[n];
        seats[0].side_bets[n] = read_amount(next_cell());
        for (size_t meter = 0; meter < bet->meter_count; ++meter)
            meters.amounts[n][meter] = read_amount(next_cell());
        for (int line = 0; line < DH_HAND_LINES; ++line)
            has_envy[n] |= game.pays[bet->envy[line]].reason != NULL;
        if (!bet->meter_count && !has_envy[n]) continue;
        seat_count = 1; /* the same seats make every such bet */
        for (char* other = strtok(next_cell(), "/"); other; other = strtok(NULL, "/")) {
            if (seat_count == DH_MAX_SEATS) check(DH_ERROR_SEAT_COUNT);
            dh_seat* const seat = &seats[seat_count++];
            read_cards(other, seat->hole, 3);
            seat->ante = seats[0].ante;
            seat->side_bets[n] = bet->stake;
        }
    }
    for (size_t seat = 0; seat < seat_count; ++seat) play(&seats[seat], seat ? NULL : moves, point);
    check(dh_settle(&game, seats, seat_count, dealer, board, &meters, results));

    static const char* const wagers[] = {",ante_net,", ",blind_net,", ",raise_net,", ",cap_net,"};
    for (int kind = DH_ANTE; kind <= DH_CAP; ++kind)
        if (strstr(header, wagers[kind])) expect_net(results, kind, -1);
    for (int n = 0; n < (int)game.side_bet_count; ++n) {
        expect_net(results, DH_SIDE_BET, n);
        if (has_envy[n]) expect_net(results, DH_ENVY, n);
    }
    expect(results[0].net);
}

int main(int argc, char** argv) {
    if (argc < 2) {
        const dh_status status = dh_self_test();
        printf("Self-test, up to %s: %s.\n", dh_batch_path(), dh_status_message(status));
        return status != DH_OK;
    }
    static char header[1 << 14], text[1 << 14];
    FILE* const file = fopen(argv[1], "r");
    if (!file || !fgets(header, sizeof header, file)) fail("the file cannot be read");
    for (row = 2; (rest = fgets(text, sizeof text, file)); ++row) prove_round(header);
    printf("All %ld rounds agree with %s, rules %s.\n", row - 2, game.name, game.rules_hash);
    return fclose(file) || row == 2;
}
