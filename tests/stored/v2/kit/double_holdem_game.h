/* double-holdem: a whole round of a house game. MIT licence.
 *
 * `double-holdem export GAME -o game.h` writes a game as a constant dh_game. With it, these calls
 * give the legal choices and settle every wager exactly. They keep no state and use no heap. On an
 * error, nothing that was passed in is changed.
 */
#ifndef DOUBLE_HOLDEM_GAME_H
#define DOUBLE_HOLDEM_GAME_H

#include "double_holdem.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    DH_GAME_FORMAT = 1, /* the newest layout of dh_game that this version reads */
    DH_MAX_SEATS = 7,
    DH_MAX_SIDE_BETS = 8,
    DH_MAX_METERS = 6, /* of one side bet */
    DH_MAX_CHOICES = 21,
    DH_MAIN_WAGERS = 7, /* the ante, the blind, a raise on each street, and the cap */
    DH_MAX_WAGERS = 23, /* those, and each side bet with its envy */
    DH_HAND_LINES = 34, /* 13 high cards, 13 pairs, then each category */
    DH_AMOUNT_TEXT = 48 /* room for any amount as text */
};

enum { DH_PREFLOP, DH_FLOP, DH_TURN, DH_RIVER, DH_NO_STREET };
enum { DH_NO_MOVE, DH_BET, DH_CHECK, DH_FOLD };
enum { DH_WIN, DH_TIE, DH_LOSS, DH_FOLDED };
enum { DH_ANTE, DH_BLIND, DH_RAISE, DH_CAP, DH_SIDE_BET, DH_ENVY };

/* Money, exactly: 2.50 is {250, 100} or {5, 2}. The denominator is positive, but all zero is 0 too.
 * Results are in lowest terms. Nothing is ever rounded. */
typedef struct dh_amount {
    int64_t numerator, denominator;
} dh_amount;

/* One turn: a betting move, the point, or both at once. */
typedef struct dh_choice {
    int street;
    int move;
    dh_amount size; /* of a bet, in antes; otherwise 0 */
    uint8_t point;  /* or DH_NO_CARD */
} dh_choice;

/* One player's round. Start from all zero, and fill in the stakes and the cards. */
typedef struct dh_seat {
    dh_amount ante;                        /* the blind and the raises follow from it */
    dh_amount side_bets[DH_MAX_SIDE_BETS]; /* in the game's order; 0 for a bet not made */
    uint8_t hole[3];                       /* the game's hole_cards of them */
    size_t choice_count;                   /* dh_choose keeps these two */
    dh_choice choices[4];
} dh_seat;

/* The progressive meters, by side bet and then by meter, in the game's order. */
typedef struct dh_meters {
    dh_amount amounts[DH_MAX_SIDE_BETS][DH_MAX_METERS];
} dh_meters;

typedef struct dh_wager {
    int kind;             /* DH_ANTE to DH_ENVY. DH_CAP is the cut that a maximum payout makes */
    int which;            /* a raise's street, or the place of a side bet; otherwise 0 */
    dh_amount stake, net; /* the player gets back their sum */
    const char* name;     /* "ante", "blind", "raise", "cap", or the side bet's, in UTF-8 */
    const char* reason;   /* such as "the dealer did not qualify" */
    const char* line;     /* the line of a paytable that paid, or NULL */
} dh_wager;

typedef struct dh_result {
    dh_amount net;        /* of all the wagers */
    int outcome;          /* hand against hand, even if the dealer wins ties or does not qualify */
    int qualified;        /* whether the dealer did, against this seat; 0 after a fold */
    uint8_t dealer_point; /* or DH_NO_CARD */
    dh_shown_hand hand;   /* all zero after a fold */
    dh_shown_hand dealer_hand;
    size_t wager_count;
    dh_wager wagers[DH_MAX_WAGERS];
} dh_result;

/* A game's data, which only `export` should write. A terminal may read the names, counts and
 * stakes; the rest is for the library. */

/* Bit b of entry a: cards a and b are in the range. */
typedef struct dh_range {
    uint64_t partners[52];
} dh_range;

/* A net for each unit staked, or for each ante in the main game. Envy is a sum of money. */
typedef struct dh_pay {
    dh_amount net;
    const char* reason; /* NULL where the wager has no result */
    const char* line;
} dh_pay;

/* One wager of the main game: a place in `pays` by hand line, qualified or not, and outcome. */
typedef struct dh_payoffs {
    dh_amount stake;
    uint16_t pays[DH_HAND_LINES][2][3];
} dh_payoffs;

/* One way to bet a whole round. */
typedef struct dh_ending {
    const dh_range* calls; /* what the dealer needs in the hole, if the qualifier is no hand */
    const dh_payoffs* wagers[DH_MAIN_WAGERS]; /* NULL for those not made */
} dh_ending;

/* What may be done on one street after some earlier moves. A street without a decision has the one
 * option DH_NO_MOVE. `next` is an ending after a fold or the river, and otherwise a node. */
typedef struct dh_option {
    int move;
    dh_amount size;
    int next;
} dh_option;

typedef struct dh_node {
    int option_count;
    dh_option options[7];
} dh_node;

enum { DH_DEALER_BEST_TWO, DH_DEALER_FIRST_POINT, DH_DEALER_HIGH_POINT, DH_DEALER_TWO_CARDS };
enum { DH_USES_BEST_TWO, DH_USES_BOTH_HANDS, DH_USES_ALL_CARDS };
enum { DH_ON_PLAYER, DH_ON_DEALER, DH_ON_PLAYER_WINNING, DH_ON_PLAYER_BEATEN, DH_ON_EITHER_BEATEN };

typedef struct dh_side_line {
    uint64_t hands;                /* a bit for each hand line that is good enough */
    const dh_range *hole, *dealer; /* NULL for any cards */
    uint16_t pay;
    int meter; /* -1, or the one of which `share` is won in place of the pay's net */
    dh_amount share;
} dh_side_line;

typedef struct dh_meter {
    const char* name;
    dh_amount seed, contribution;
} dh_meter;

typedef struct dh_side_bet {
    const char* name;
    dh_amount stake; /* the only one allowed, or 0 for any */
    int board_cards, uses, paid_on;
    size_t line_count;
    const dh_side_line* lines;    /* the first that matches is paid */
    uint16_t miss, no_hand;       /* with no line, and with no winner or loser to pay on */
    uint16_t envy[DH_HAND_LINES]; /* by the hand of another seat that is paid */
    size_t meter_count;
    const dh_meter* meters;
} dh_side_bet;

typedef struct dh_game {
    int format; /* first in every version */
    const char* name;
    const char* rules_hash; /* as in the game's reports */
    int hole_cards, dealer_cards;
    int dealer_shows; /* 1 if the dealer's first card is dealt face up */
    int point_street; /* DH_NO_STREET with two hole cards */
    int dealer_hand;
    uint16_t qualifier;
    uint16_t lowest_values[DH_HAND_LINES];
    int64_t scale; /* an ante of so many cents makes every amount of the main game whole cents */
    const dh_pay* pays;
    const dh_node* nodes; /* the first is before the flop */
    const dh_ending* endings;
    size_t side_bet_count;
    const dh_side_bet* side_bets;
} dh_game;

/* The calls. */

/* What the seat may do at its next turn, all on one street: the larger bet first, and then the
 * point that wins a tie. `choices` has room for DH_MAX_CHOICES. A count of 0 means that the seat
 * has no turn left. */
DH_API dh_status dh_legal_choices(const dh_game* game, const dh_seat* seat, dh_choice* choices,
                                  size_t* count);

/* Records one of the legal choices in the seat. */
DH_API dh_status dh_choose(const dh_game* game, dh_seat* seat, const dh_choice* choice);

/* The point of the dealer's cards, in the order dealt, on a board of five. DH_NO_CARD for two. */
DH_API dh_status dh_dealer_point(const dh_game* game, const uint8_t* dealer, const uint8_t* board,
                                 uint8_t* point);

/* Sets every meter to its seed. */
DH_API dh_status dh_seed_meters(const dh_game* game, dh_meters* meters);

/* Settles 1 to DH_MAX_SEATS seats that have no turn left, into one result for each. The board has
 * five cards even if all have folded, as side bets stand. `meters` gains this round's contributions
 * and then loses its hits. It may be NULL only if the game has no meter. */
DH_API dh_status dh_settle(const dh_game* game, const dh_seat* seats, size_t seat_count,
                           const uint8_t* dealer, const uint8_t* board, dh_meters* meters,
                           dh_result* results);

/* An amount in units of which `per_whole` make 1, such as 100 for cents. If that is no whole
 * number, it is rounded down and *exact, unless that is NULL, becomes 0. */
DH_API dh_status dh_amount_in_units(dh_amount amount, int64_t per_whole, int64_t* units,
                                    int* exact);

/* Exactly: "-3", "2.5" or "10/3". `text` has room for DH_AMOUNT_TEXT. */
DH_API dh_status dh_format_amount(dh_amount amount, char* text);

#ifdef __cplusplus
}
#endif

#endif
