/* double-holdem: what a terminal needs around a round. MIT licence. Since 1.2.
 *
 * Games from data files, state that outlives a power cut, meters in whole coins, reasons to
 * translate, and the log. These calls keep no state and use no heap. On an error, nothing that was
 * passed in is changed. The bytes that they read and write are the same on every platform.
 */
#ifndef DOUBLE_HOLDEM_TERMINAL_H
#define DOUBLE_HOLDEM_TERMINAL_H

#include "double_holdem_game.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Each a dh_status. */
enum {
    DH_ERROR_SHORT_DATA = 18,
    DH_ERROR_DAMAGED_DATA = 19, /* the checksum is wrong, or there are bytes after it */
    DH_ERROR_NEWER_DATA = 20,
    DH_ERROR_BAD_DATA = 21, /* another kind of data, or a right checksum on unsound contents */
    DH_ERROR_OTHER_GAME = 22,
    DH_ERROR_BAD_NAME = 23
};

/* Loading a game. `data` is the whole of a file from `double-holdem export GAME -o game.dhg`. */

/* Checks the data as dh_load_game does, and gives the bytes of memory that it needs. */
DH_API dh_status dh_game_room(const void* data, size_t size, size_t* room);

/* Builds the game in `memory`, which needs no alignment and must not overlap `data`. The game, and
 * the text in its results, last until that memory is changed, moved or freed; `data` may go at
 * once. Its `format` is always 2, so play it with the dh_any calls. */
DH_API dh_status dh_load_game(const void* data, size_t size, void* memory, size_t room,
                              const dh_game** game);

/* Saving. Each form has one size, and carries a version and a checksum. */

enum { DH_SAVED_SEAT = 384, DH_SAVED_METERS = 2208 };

/* A seat with its stakes, its cards and its choices so far. `saved` has room for DH_SAVED_SEAT. */
DH_API dh_status dh_save_seat(const dh_game* game, const dh_any_seat* seat, void* saved);

/* DH_ERROR_OTHER_GAME unless the game has the rules hash that the seat was saved with. */
DH_API dh_status dh_restore_seat(const dh_game* game, const void* saved, size_t size,
                                 dh_any_seat* seat);

/* `saved` has room for DH_SAVED_METERS. `remainders` are those of dh_round_meters, or NULL. */
DH_API dh_status dh_save_meters(const dh_game* game, const dh_meters* meters,
                                const dh_meters* remainders, void* saved);

/* Meters go by their own name and their side bet's, so they outlast a change of paytable. One that
 * was not saved starts at its seed. DH_ERROR_OTHER_GAME if a saved one is not in this game, as its
 * money would be lost. If `remainders` is NULL, each is added back to its meter. */
DH_API dh_status dh_restore_meters(const dh_game* game, const void* saved, size_t size,
                                   dh_meters* meters, dh_meters* remainders);

/* The CRC-32 that those forms use, as in zlib, for a record of your own. */
DH_API uint32_t dh_checksum(const void* data, size_t size);

/* Meters in whole coins. */

/* Call it after each round, or the meters' fractions grow until they overflow. Each meter and its
 * remainder keep their exact sum, of which the meter gets all the whole coins. Start `remainders`
 * from all zero. A cent is the `coin` {1, 100}. */
DH_API dh_status dh_round_meters(const dh_game* game, dh_amount coin, dh_meters* meters,
                                 dh_meters* remainders);

/* Reasons. A code never changes its meaning. */

enum {
    DH_NO_REASON = 0,
    DH_REASON_FOLDED = 1,
    DH_REASON_WON = 2,
    DH_REASON_WON_BELOW_TABLE = 3,
    DH_REASON_TIED = 4,
    DH_REASON_LOST = 5,
    DH_REASON_PAID_ON_LOSS = 6,
    DH_REASON_UNQUALIFIED = 7,
    DH_REASON_CAPPED = 8,
    DH_REASON_HIT = 9,
    DH_REASON_MISSED = 10,
    DH_REASON_DID_NOT_WIN = 11,
    DH_REASON_NOT_BEATEN = 12,
    DH_REASON_TIE_LOST = 13,
    DH_REASON_TIE_WON = 14,
    DH_REASON_BONUS = 15,
    DH_REASON_ENVY = 16
};

/* The code of a dh_wager's `reason`; DH_NO_REASON for any other text, or NULL. */
DH_API int dh_reason_code(const char* reason);

/* A code's English. It is never NULL, and is not to be freed. */
DH_API const char* dh_reason_text(int code);

/* The log, as `double-holdem audit` reads it: a header, and then a row for each seat of a round. */

/* Room for any row, and for the header of any game that `export` writes. */
enum { DH_LOG_ROW = 8192, DH_LOG_HEADER = 32768 };

/* One seat's round, as it went into dh_any_settle and came out. */
typedef struct dh_log_entry {
    /* Your names, each of 1 to 64 bytes: letters, digits, spaces and _ - . : / #, starting with a
     * letter or a digit. Others are DH_ERROR_BAD_NAME, so that a name stays one cell of text. */
    const char *table_name, *round_name, *seat_name;
    const dh_any_seat* seat;
    const uint8_t *dealer, *board;
    const dh_meters* meters; /* as they were BEFORE the round; NULL if the game has none */
    const dh_any_result* result;
} dh_log_entry;

/* Each writes one line, with its "\n" and a closing zero. */
DH_API dh_status dh_log_header(const dh_game* game, char* text, size_t room);
DH_API dh_status dh_log_row(const dh_game* game, const dh_log_entry* entry, char* text,
                            size_t room);

#ifdef __cplusplus
}
#endif

#endif
