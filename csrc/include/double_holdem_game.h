/* double-holdem: a whole round of a house game. MIT licence.
 *
 * `double-holdem export GAME -o game.h` writes a game as a constant dh_game. With it, these calls
 * give the legal choices and settle every wager exactly. They keep no state and use no heap. On an
 * error, nothing that was passed in is changed.
 *
 * The calls and types called dh_any_... play every game, and are the ones for a new program. Those
 * that they replace hold only a game whose `format` is 1, and give DH_ERROR_NEWER_GAME for others.
 */
#ifndef DOUBLE_HOLDEM_GAME_H
#define DOUBLE_HOLDEM_GAME_H

#include "double_holdem_rankings.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    DH_GAME_FORMAT = 2, /* the newest layout of dh_game that this version reads */
    DH_MAX_SEATS = 7,
    DH_MAX_SIDE_BETS = 8,
    DH_MAX_METERS = 6, /* of one side bet */
    DH_MAX_CHOICES = 21,
    DH_MAIN_WAGERS = 7, /* the ante, the blind, a raise on each street, and the cap */
    DH_MAX_WAGERS = 23, /* those, and each side bet with its envy */
    DH_HAND_LINES = 34, /* 13 high cards, 13 pairs, then each category */
    DH_AMOUNT_TEXT = 48 /* room for any amount as text */
};

enum {
    DH_MAX_HOLE_CARDS = 5,
    DH_MAX_DEALER_CARDS = 6,
    DH_MAX_BOARD_CARDS = 5,
    DH_ANY_MAIN_WAGERS = 9, /* with a bonus after the ante, and one after the blind */
    DH_ANY_MAX_WAGERS = 25
};

/* DH_PREFLOP is the deal, on any board. A street that turns up no card has no turn. */
enum { DH_PREFLOP, DH_FLOP, DH_TURN, DH_RIVER, DH_NO_STREET };
enum { DH_NO_MOVE, DH_BET, DH_CHECK, DH_FOLD, DH_TAKE_BACK };
enum { DH_WIN, DH_TIE, DH_LOSS, DH_FOLDED };
enum { DH_ANTE, DH_BLIND, DH_RAISE, DH_CAP, DH_SIDE_BET, DH_ENVY, DH_ANTE_BONUS, DH_BLIND_BONUS };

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
    int kind;             /* such as DH_ANTE. DH_CAP is the cut that a maximum payout makes */
    int which;            /* a raise's street, or the place of a side bet; otherwise 0 */
    dh_amount stake, net; /* the player gets back their sum */
    const char* name;     /* such as "ante", "ante bonus" or "raise", or a side bet's, in UTF-8 */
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

/* Since 1.2: dh_seat and dh_result with room for any game. */
typedef struct dh_any_seat {
    dh_amount ante;
    dh_amount side_bets[DH_MAX_SIDE_BETS];
    uint8_t hole[DH_MAX_HOLE_CARDS];
    size_t choice_count;
    dh_choice choices[4];
} dh_any_seat;

/* With no dealer, dealer_hand is all zero, and a seat that stays in has a qualified DH_WIN: the
 * paytables then say what each wager nets. */
typedef struct dh_any_result {
    dh_amount net;
    int outcome;
    int qualified;
    uint8_t dealer_point;
    dh_shown_hand hand;
    dh_shown_hand dealer_hand;
    size_t wager_count;
    dh_wager wagers[DH_ANY_MAX_WAGERS];
} dh_any_result;

/* What a terminal needs to know of the cards, beside dh_game's hole_cards and dealer_cards. */
typedef struct dh_deal {
    int ranking;
    int board_cards[4]; /* how many are face up on each street; on DH_RIVER, all of them */
} dh_deal;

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

enum {
    DH_DEALER_BEST_TWO,
    DH_DEALER_FIRST_POINT,
    DH_DEALER_HIGH_POINT,
    DH_DEALER_TWO_CARDS,
    DH_DEALER_ANY
};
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
    const char* rules_hash;       /* as in the game's reports */
    int hole_cards, dealer_cards; /* 0 for a game with no dealer */
    int dealer_shows;             /* 1 if the dealer's first card is dealt face up */
    int point_street;             /* DH_NO_STREET if there is no V */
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

/* What format 2 adds. Its hands are told by their strength, which is their value in the ranking.
 * For cards too few to make a hand, it is 0 to 4 for no pair, a pair, two pair, trips and quads,
 * followed by five digits of four bits: each rank plus one, the most telling first. */

typedef struct dh_any_payoffs {
    dh_amount stake;
    const uint16_t (*pays)[2][3]; /* for each of the game's lines */
} dh_any_payoffs;

typedef struct dh_any_ending {
    const dh_range* calls;
    const dh_any_payoffs* wagers[DH_ANY_MAIN_WAGERS];
} dh_any_ending;

enum { DH_ALL_RED = 1, DH_ALL_BLACK = 2, DH_MIXED = 4 };
enum { DH_ONE_SIDE, DH_NO_SIDE, DH_BOTH_SIDES };

/* In place of a dh_side_line's `hands`. */
typedef struct dh_line_terms {
    uint32_t strength;
    int colours; /* a bit for each that will do */
    int suited;
    int hits;        /* 0 for a line that loses, and so brings no envy */
    uint16_t pushed; /* the pay if the hand does not win */
} dh_line_terms;

typedef struct dh_envy {
    uint32_t strength;
    uint16_t pay;
} dh_envy;

typedef struct dh_side_terms {
    int ranking;
    int holds;       /* whose hole cards count */
    int pushes;      /* whether a hand that does not win is still looked up */
    uint16_t folded; /* the pay after a fold; 0 if the bet stands */
    const dh_line_terms* lines;
    size_t envy_count;
    const dh_envy* envy; /* the first that is reached is paid */
} dh_side_terms;

/* dh_game cannot grow, so in format 2 its `endings` points to the `link` of one of these. */
typedef struct dh_game_terms {
    dh_ending link;
    dh_deal deal;
    size_t line_count;
    const uint16_t* lowest_values;
    uint32_t needs[4][7]; /* the strength so far that an option needs, by street */
    const dh_any_ending* endings;
    const dh_side_terms* side_bets;
} dh_game_terms;

/* The calls. */

/* Since 1.2. `board` is the cards that have been turned up so far, and may be NULL if there are
 * none. Any that are not yet face up at the seat's turn are ignored. `dealer` may be NULL if the
 * game has none. In all else, each dh_any_... call is as the older one below. */
DH_API dh_status dh_game_deal(const dh_game* game, dh_deal* deal);

/* The street of the seat's next turn; DH_NO_STREET if it has none left. */
DH_API dh_status dh_next_street(const dh_game* game, const dh_any_seat* seat, int* street);

/* A bet that needs a better hand than the seat holds so far is not among them. */
DH_API dh_status dh_any_legal_choices(const dh_game* game, const dh_any_seat* seat,
                                      const uint8_t* board, size_t board_count, dh_choice* choices,
                                      size_t* count);
DH_API dh_status dh_any_choose(const dh_game* game, dh_any_seat* seat, const uint8_t* board,
                               size_t board_count, const dh_choice* choice);

/* `board` is the whole of the game's board. */
DH_API dh_status dh_any_settle(const dh_game* game, const dh_any_seat* seats, size_t seat_count,
                               const uint8_t* dealer, const uint8_t* board, dh_meters* meters,
                               dh_any_result* results);

/* What the seat may do at its next turn, all on one street: the larger bet first, and then the
 * point that wins a tie. `choices` has room for DH_MAX_CHOICES. A count of 0 means that the seat
 * has no turn left. */
DH_API dh_status dh_legal_choices(const dh_game* game, const dh_seat* seat, dh_choice* choices,
                                  size_t* count);

/* Records one of the legal choices in the seat. */
DH_API dh_status dh_choose(const dh_game* game, dh_seat* seat, const dh_choice* choice);

/* The point of the dealer's cards, in the order dealt, on the whole board. DH_NO_CARD if all of
 * them play. This and the next take any game. */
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
