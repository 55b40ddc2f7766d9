/* double-holdem: hand values in any ranking. MIT licence. Since 1.2.
 *
 * A ranking is the number of cards that make a hand, and a hand is the best from that many cards to
 * seven. Values count up from 1, to 741, 2,535 and 7,462. Only those of one ranking can be
 * compared.
 */
#ifndef DOUBLE_HOLDEM_RANKINGS_H
#define DOUBLE_HOLDEM_RANKINGS_H

#include "double_holdem.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { DH_THREE_CARD = 3, DH_FOUR_CARD = 4, DH_FIVE_CARD = 5 };

/* A dh_status. */
enum { DH_ERROR_NO_RANKING = 16 };

/* As dh_evaluate and dh_evaluate_many. */
DH_API dh_status dh_evaluate_in(int ranking, const uint8_t* cards, size_t count, uint16_t* value);
DH_API dh_status dh_evaluate_many_in(int ranking, const uint8_t* cards, size_t rows, size_t width,
                                     uint16_t* values, size_t* rows_done);

/* As dh_show_hand. The cards that play are followed by DH_NO_CARD. */
DH_API dh_status dh_show_in(int ranking, const uint8_t* cards, size_t count, dh_shown_hand* shown);

/* As dh_category. A suited A-K-Q is the three-card DH_ROYAL_FLUSH, and four cards have none. */
DH_API int dh_category_in(int ranking, uint16_t value);

#ifdef __cplusplus
}
#endif

#endif
