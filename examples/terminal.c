/* A terminal that plays one round of the game in game.h, for play money.
 *
 *     terminal "Ah Kh 9c  Qs Qd 2c  Th 7h 2h 3s 8d"
 *
 * The cards are the player's, the dealer's and the board, as many as the game has of each. A real
 * terminal has its own shuffle.
 */
#include <stdio.h>
#include <stdlib.h>

#include "game.h"
#ifdef WITH_HINTS
#include <double_holdem_hints.h>
#endif

static void check(dh_status status) {
    if (status == DH_OK) return;
    fprintf(stderr, "Error: %s.\n", dh_status_message(status));
    exit(1);
}

static void print_cards(const char* label, const uint8_t* cards, int count) {
    char text[3 * 5];
    check(dh_format_cards(cards, count, text, sizeof text));
    printf("%s%s", label, text);
}

static void print_amount(const char* label, dh_amount amount) {
    char text[DH_AMOUNT_TEXT];
    check(dh_format_amount(amount, text));
    printf("%s%s", label, text);
}

static void print_choice(const dh_choice* choice) {
    if (choice->point != DH_NO_CARD) print_cards(" point ", &choice->point, 1);
    if (choice->move == DH_BET) print_amount(" bet ", choice->size);
    if (choice->move == DH_CHECK) printf(" check");
    if (choice->move == DH_FOLD) printf(" fold");
    if (choice->move == DH_TAKE_BACK) printf(" take back");
    puts("");
}

/* Asks for one choice. Returns 0 when the player has none left to make. */
static int take_turn(dh_any_seat* seat, const dh_deal* deal, const uint8_t* dealer,
                     const uint8_t* board) {
    dh_choice choices[DH_MAX_CHOICES];
    size_t count;
    unsigned picked;
    int street;
    check(dh_next_street(&game, seat, &street));
    if (street == DH_NO_STREET) return 0;

    const int out = deal->board_cards[street];
    check(dh_any_legal_choices(&game, seat, board, out, choices, &count));
    print_cards("You hold ", seat->hole, game.hole_cards);
    if (game.dealer_shows) print_cards(" against ", dealer, 1);
    print_cards(out ? " on " : "", board, out);
    puts(".");
    for (unsigned n = 0; n < count; ++n) printf("%3u.", n + 1), print_choice(&choices[n]);
#ifdef WITH_HINTS
    dh_hint hints[DH_MAX_CHOICES];
    const uint8_t shown = game.dealer_shows ? dealer[0] : DH_NO_CARD;
    check(dh_any_hints(&game, seat, board, out, shown, hints, &count));
    printf("Best:"), print_choice(&hints[0].choice);
#endif
    printf("Your choice? ");
    fflush(stdout);
    if (scanf("%u", &picked) != 1 || picked < 1 || picked > count) check(DH_ERROR_ILLEGAL_CHOICE);
    check(dh_any_choose(&game, seat, board, out, &choices[picked - 1]));
    return 1;
}

int main(int argc, char** argv) {
    uint8_t deck[52];
    size_t count;
    dh_deal deal;
    check(dh_game_deal(&game, &deal));
    check(dh_parse_cards(argc > 1 ? argv[1] : "Ah Kh 9c Qs Qd 2c Th 7h 2h 3s 8d 4c", deck, 52,
                         &count));
    if ((int)count < game.hole_cards + game.dealer_cards + deal.board_cards[DH_RIVER])
        check(DH_ERROR_CARD_COUNT);
    const uint8_t* const dealer = deck + game.hole_cards;
    const uint8_t* const board = dealer + game.dealer_cards;

    /* An ante of 10, and each side bet at its fixed stake or else at 5. */
    dh_any_seat seat = {.ante = {10, 1}};
    for (size_t n = 0; n < game.side_bet_count; ++n) {
        const dh_amount fixed = game.side_bets[n].stake;
        seat.side_bets[n] = fixed.numerator ? fixed : (dh_amount){5, 1};
    }
    for (int n = 0; n < game.hole_cards; ++n) seat.hole[n] = deck[n];
    printf("%s, rules %.8s\n", game.name, game.rules_hash);
    while (take_turn(&seat, &deal, dealer, board)) continue;

    dh_meters meters;
    dh_any_result result;
    check(dh_seed_meters(&game, &meters));
    check(dh_any_settle(&game, &seat, 1, dealer, board, &meters, &result));
    puts("");
    if (game.dealer_cards) {
        print_cards("The dealer plays ", result.dealer_hand.cards, deal.ranking);
        printf(": %s.\n", result.dealer_hand.name);
    }
    if (result.outcome != DH_FOLDED) {
        print_cards("You play ", result.hand.cards, deal.ranking);
        printf(": %s.\n", result.hand.name);
    }
    for (const dh_wager* wager = result.wagers; wager < result.wagers + result.wager_count;
         ++wager) {
        printf("%s", wager->name), print_amount(" of ", wager->stake);
        print_amount(" nets ", wager->net), printf(": %s.\n", wager->reason);
    }
    print_amount("In all: ", result.net), puts(".");
    return 0;
}
