/* Proves a build of the kit on the machine that runs it, with the game in game.h.
 *
 *     prove                        runs the self-test
 *     prove rounds.csv             settles each round that `double-holdem vectors` wrote
 *     prove rounds.csv game.dhg    does that with the game in a data file
 *
 * It takes the columns in the order in which `vectors` writes them.
 */
#include <double_holdem_terminal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "game.h"

static const dh_game* rules = &game;
static char* rest; /* of the row that is being read */
static long row;

static void fail(const char* problem) {
    if (row) printf("Line %ld: ", row);
    printf("%s.\n", problem);
    if (row == 2) printf("That is the first round. Are these the vectors of %s?\n", rules->name);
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
static void expect_net(const dh_any_result* result, int kind, int which) {
    dh_amount net = {0, 1};
    for (const dh_wager* one = result->wagers; one < result->wagers + result->wager_count; ++one)
        if (one->kind == kind && (which < 0 || one->which == which)) net = add(net, one->net);
    expect(net);
}

static int read_move(const char* text) {
    if (*text == 'b') return DH_BET;
    if (*text == 't') return DH_TAKE_BACK;
    return *text == 'c' ? DH_CHECK : DH_FOLD;
}

/* Makes the choices that the row names, or with no `moves` the first that are legal. */
static void play(dh_any_seat* seat, const uint8_t* board, size_t board_count,
                 const char* const* moves, uint8_t point) {
    dh_choice choices[DH_MAX_CHOICES];
    size_t count;
    while (check(dh_any_legal_choices(rules, seat, board, board_count, choices, &count)), count) {
        dh_choice choice = choices[0];
        const char* const move = moves ? moves[choice.street] : NULL;
        if (move && *move) {
            choice.move = read_move(move);
            choice.size = read_amount(choice.move == DH_BET ? move + 4 : "0");
        }
        if (moves && choice.street == rules->point_street) choice.point = point;
        check(dh_any_choose(rules, seat, board, board_count, &choice));
    }
}

static int has_envy[DH_MAX_SIDE_BETS];

/* A bet's envy is the column after its net. */
static void find_envy(const char* header) {
    int bet = -1;
    for (const char* name = header; (name = strstr(name, ",side_")); ++name) {
        const char* const end = name + 1 + strcspn(name + 1, ",");
        if (!strncmp(end - 4, "_net", 4)) ++bet;
        if (!strncmp(end - 5, "_envy", 5) && bet >= 0 && bet < DH_MAX_SIDE_BETS) has_envy[bet] = 1;
    }
}

static void prove_round(const char* header) {
    static const char* const streets[] = {",preflop,", ",flop,", ",turn,", ",river,"};
    dh_any_seat seats[DH_MAX_SEATS] = {0};
    dh_meters meters = {0};
    dh_any_result results[DH_MAX_SEATS];
    uint8_t dealer[DH_MAX_DEALER_CARDS] = {0}, board[DH_MAX_BOARD_CARDS] = {0}, point = DH_NO_CARD;
    const char* moves[4];
    size_t seat_count = 1, board_count = 0;

    next_cell();
    read_cards(next_cell(), seats[0].hole, DH_MAX_HOLE_CARDS);
    if (rules->dealer_cards) read_cards(next_cell(), dealer, DH_MAX_DEALER_CARDS);
    if (strstr(header, ",board,")) board_count = read_cards(next_cell(), board, DH_MAX_BOARD_CARDS);
    if (rules->point_street != DH_NO_STREET) read_cards(next_cell(), &point, 1);
    for (int street = 0; street < 4; ++street) {
        const int on_the_deal = street == DH_PREFLOP && strstr(header, ",deal,");
        moves[street] = on_the_deal || strstr(header, streets[street]) ? next_cell() : NULL;
    }
    seats[0].ante = read_amount(next_cell());
    for (size_t n = 0; n < rules->side_bet_count; ++n) {
        const dh_side_bet* const bet = &rules->side_bets[n];
        seats[0].side_bets[n] = read_amount(next_cell());
        for (size_t meter = 0; meter < bet->meter_count; ++meter)
            meters.amounts[n][meter] = read_amount(next_cell());
        if (!bet->meter_count && !has_envy[n]) continue;
        seat_count = 1; /* the same seats make every such bet */
        for (char* other = strtok(next_cell(), "/"); other; other = strtok(NULL, "/")) {
            if (seat_count == DH_MAX_SEATS) check(DH_ERROR_SEAT_COUNT);
            dh_any_seat* const seat = &seats[seat_count++];
            read_cards(other, seat->hole, DH_MAX_HOLE_CARDS);
            seat->ante = seats[0].ante;
            seat->side_bets[n] = bet->stake;
        }
    }
    for (size_t seat = 0; seat < seat_count; ++seat)
        play(&seats[seat], board, board_count, seat ? NULL : moves, point);
    check(dh_any_settle(rules, seats, seat_count, dealer, board, &meters, results));

    static const struct {
        const char* column;
        int kind;
    } wagers[] = {{",ante_net,", DH_ANTE},
                  {",blind_net,", DH_BLIND},
                  {",ante_bonus_net,", DH_ANTE_BONUS},
                  {",blind_bonus_net,", DH_BLIND_BONUS},
                  {",raise_net,", DH_RAISE},
                  {",cap_net,", DH_CAP}};
    for (size_t n = 0; n < sizeof wagers / sizeof *wagers; ++n)
        if (strstr(header, wagers[n].column)) expect_net(results, wagers[n].kind, -1);
    for (int n = 0; n < (int)rules->side_bet_count; ++n) {
        expect_net(results, DH_SIDE_BET, n);
        if (has_envy[n]) expect_net(results, DH_ENVY, n);
    }
    expect(results[0].net);
}

static void load(const char* path) {
    static unsigned char data[1 << 20], memory[1 << 20];
    FILE* const file = fopen(path, "rb");
    if (!file) fail("the data file cannot be read");
    check(dh_load_game(data, fread(data, 1, sizeof data, file), memory, sizeof memory, &rules));
    fclose(file);
}

int main(int argc, char** argv) {
    if (argc < 2) {
        const dh_status status = dh_self_test();
        printf("Self-test, up to %s: %s.\n", dh_batch_path(), dh_status_message(status));
        return status != DH_OK;
    }
    if (argc > 2) load(argv[2]);
    static char header[1 << 14], text[1 << 14];
    FILE* const file = fopen(argv[1], "r");
    if (!file || !fgets(header, sizeof header, file)) fail("the file cannot be read");
    find_envy(header);
    for (row = 2; (rest = fgets(text, sizeof text, file)); ++row) prove_round(header);
    printf("All %ld rounds agree with %s, rules %s.\n", row - 2, rules->name, rules->rules_hash);
    return fclose(file) || row == 2;
}
