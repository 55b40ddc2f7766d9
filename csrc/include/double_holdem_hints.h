/* double-holdem: the exact value of each choice. MIT licence.
 *
 * This is in a library of its own, double_holdem_hints, because it uses the heap and the C++
 * runtime. It may be called from any thread, and keeps nothing between calls.
 */
#ifndef DOUBLE_HOLDEM_HINTS_H
#define DOUBLE_HOLDEM_HINTS_H

#include "double_holdem_game.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A dh_status. */
enum { DH_ERROR_TOO_LARGE = 17 };

typedef struct dh_hint {
    dh_choice choice;
    dh_amount value; /* the main game's mean net in antes, with best play afterwards */
} dh_hint;

/* Every legal choice at the seat's next turn, the best first. `board` is the cards that are out on
 * that street, and may be NULL before the flop. `shown` is the dealer's first card if the game
 * deals it face up, and otherwise DH_NO_CARD. `hints` has room for DH_MAX_CHOICES. */
DH_API dh_status dh_hints(const dh_game* game, const dh_seat* seat, const uint8_t* board,
                          size_t board_count, uint8_t shown, dh_hint* hints, size_t* count);

/* Since 1.2: the same for any game, with `board` as in dh_any_legal_choices. DH_ERROR_TOO_LARGE,
 * at once, if more than 5,000 million showdowns would have to be dealt out one by one. */
DH_API dh_status dh_any_hints(const dh_game* game, const dh_any_seat* seat, const uint8_t* board,
                              size_t board_count, uint8_t shown, dh_hint* hints, size_t* count);

#ifdef __cplusplus
}
#endif

#endif
