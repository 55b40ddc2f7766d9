/* double-holdem: hand values for hold'em and Double Hold'em. MIT licence.
 *
 * A card is 4 * rank + suit. Ranks run from the deuce, 0, to the ace, 12, and suits from clubs, 0,
 * through diamonds and hearts to spades, 3. A value runs from 1 to 7,462, and the higher one wins.
 *
 * Every function may be called from any thread at any time. None needs setting up, allocates
 * memory or throws. Within one major version, functions and codes are only ever added.
 *
 * double_holdem_game.h plays a round, and double_holdem_hints.h values its choices. For values with
 * no call see double_holdem_inline.h, and for three or four cards double_holdem_rankings.h.
 */
#ifndef DOUBLE_HOLDEM_H
#define DOUBLE_HOLDEM_H

#include <stddef.h>
#include <stdint.h>

#define DH_VERSION_MAJOR 1
#define DH_VERSION_MINOR 2
#define DH_VERSION (DH_VERSION_MAJOR * 1000 + DH_VERSION_MINOR)

#define DH_CARD(rank, suit) ((uint8_t)(4 * (rank) + (suit)))

/* Define DH_SHARED to use double_holdem_inline.h with the DLL. CMake's target does so for you. */
#if defined(_WIN32) && defined(DH_BUILDING_SHARED)
#define DH_API __declspec(dllexport)
#elif defined(__GNUC__) && defined(DH_BUILDING_SHARED)
#define DH_API __attribute__((visibility("default")))
#elif defined(_WIN32) && defined(DH_SHARED)
#define DH_API __declspec(dllimport)
#else
#define DH_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* What a call returns: one of the codes below, or one that another header adds. */
typedef int dh_status;
enum {
    DH_OK = 0,
    DH_ERROR_NULL_POINTER = 1,
    DH_ERROR_CARD_COUNT = 2,
    DH_ERROR_UNKNOWN_CARD = 3,
    DH_ERROR_REPEATED_CARD = 4,
    DH_ERROR_BAD_TEXT = 5,
    DH_ERROR_NO_ROOM = 6,
    DH_ERROR_SELF_TEST = 7,
    DH_ERROR_NO_GAME = 8,
    DH_ERROR_NEWER_GAME = 9,
    DH_ERROR_SEAT_COUNT = 10,
    DH_ERROR_ILLEGAL_CHOICE = 11,
    DH_ERROR_CHOICE_MISSING = 12,
    DH_ERROR_BAD_AMOUNT = 13,
    DH_ERROR_OVERFLOW = 14,
    DH_ERROR_NO_MEMORY = 15
};

enum {
    DH_NO_CATEGORY = -1,
    DH_HIGH_CARD = 0,
    DH_PAIR = 1,
    DH_TWO_PAIR = 2,
    DH_THREE_OF_A_KIND = 3,
    DH_STRAIGHT = 4,
    DH_FLUSH = 5,
    DH_FULL_HOUSE = 6,
    DH_FOUR_OF_A_KIND = 7,
    DH_STRAIGHT_FLUSH = 8,
    DH_ROYAL_FLUSH = 9
};

enum { DH_NO_CARD = 255 };

/* What a screen shows of a hand. */
typedef struct dh_shown_hand {
    uint16_t value;
    uint8_t cards[5]; /* the five that play, the most telling first */
    char name[41];    /* such as "Two pair, kings and fours" */
} dh_shown_hand;

/* The DH_VERSION that the library was built with. */
DH_API int dh_version(void);

/* What the batch calls run on here: "avx512", "avx2", "sse4.1", "neon", "simd128" or "portable".
 * All give the same values. */
DH_API const char* dh_batch_path(void);

/* The best five of 5 to 7 cards. On an error, *value is left as it was. */
DH_API dh_status dh_evaluate(const uint8_t* cards, size_t count, uint16_t* value);

/* A V, as 6 to 8 cards: the point, the two outer cards, and a board of 3 to 5. */
DH_API dh_status dh_evaluate_v(const uint8_t* cards, size_t count, uint16_t* value);

/* `rows` hands of `width` cards each, one after another, each as in the calls above. `values` has
 * room for `rows` and does not overlap `cards`. Work stops at the first row with an unknown or
 * repeated card. Unless `rows_done` is NULL it gets the number of values written, which is then the
 * index of that row. */
DH_API dh_status dh_evaluate_many(const uint8_t* cards, size_t rows, size_t width, uint16_t* values,
                                  size_t* rows_done);
DH_API dh_status dh_evaluate_v_many(const uint8_t* cards, size_t rows, size_t width,
                                    uint16_t* values, size_t* rows_done);

/* The same for cards known to be sound. An unknown or repeated card is undefined behaviour. */
DH_API dh_status dh_evaluate_many_unchecked(const uint8_t* cards, size_t rows, size_t width,
                                            uint16_t* values);
DH_API dh_status dh_evaluate_v_many_unchecked(const uint8_t* cards, size_t rows, size_t width,
                                              uint16_t* values);

/* As dh_evaluate and dh_evaluate_v, with the cards that play and the hand's full name. */
DH_API dh_status dh_show_hand(const uint8_t* cards, size_t count, dh_shown_hand* shown);
DH_API dh_status dh_show_v(const uint8_t* cards, size_t count, dh_shown_hand* shown);

/* Up to `room` different cards from text such as "As 10d,KH" or "AsTd". Suit symbols are UTF-8. */
DH_API dh_status dh_parse_cards(const char* text, uint8_t* cards, size_t room, size_t* count);

/* As "As Td Kh". It takes three bytes for each card, and at least one. */
DH_API dh_status dh_format_cards(const uint8_t* cards, size_t count, char* text, size_t room);

/* Proves this build on this processor: the hands of every ranking, on every batch path, against
 * checksums that come from the rules of poker. It takes seconds. DH_OK or DH_ERROR_SELF_TEST. */
DH_API dh_status dh_self_test(void);

/* DH_HIGH_CARD to DH_ROYAL_FLUSH, or DH_NO_CATEGORY for a number that is not a value. */
DH_API int dh_category(uint16_t value);

/* Text in English, such as "two pair". It is never NULL, and is not to be freed. */
DH_API const char* dh_category_name(int category);
DH_API const char* dh_status_message(dh_status status);

#ifdef __cplusplus
}
#endif

#endif
