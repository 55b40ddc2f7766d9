/* double-holdem: hand values inside your own loops, with no call. MIT licence.
 *
 * A dh_hand is up to seven different cards. Hands add, so a board is put together once:
 *
 *     const dh_hand board = dh_hand_of_cards(cards, 5);
 *     const uint16_t value = dh_hand_value(dh_hand_add(board, dh_hand_of_cards(hole, 2)));
 *
 * Nothing here checks its cards. An unknown or repeated card, or the value of fewer than five or
 * more than seven, is undefined behaviour. Link the library, which holds the tables.
 */
#ifndef DOUBLE_HOLDEM_INLINE_H
#define DOUBLE_HOLDEM_INLINE_H

#include <string.h>

#include "double_holdem.h"

#if defined(__cplusplus) && __cplusplus >= 201703L
#define DH_CONSTANT inline constexpr
#define DH_INLINE inline
#define DH_PURE constexpr
#else
#define DH_CONSTANT static const
#define DH_INLINE static inline
#define DH_PURE static inline
#endif

#ifdef __GNUC__
#define DH_SELDOM(condition) __builtin_expect(!!(condition), 0)
#else
#define DH_SELDOM(condition) (condition)
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* All zero is the hand with no cards. */
typedef struct dh_hand {
    uint64_t key;  /* bits 0-15 the low key, 16-39 a count for each suit, 40-63 the high key */
    uint64_t bits; /* bit 16 * suit + rank */
} dh_hand;

/* The workings, whose names end in an underscore, are not for callers. Programs compile them in, so
 * they stay as they are within a major version.
 *
 * Without a flush only the ranks matter. Each card adds a weight to two keys. The high key tells
 * how many cards there are and which of them are nines to aces, and picks a row of values. The low
 * key tells which are threes to eights, and picks a column. The cards left over are deuces. Each
 * weight is the least that keeps all sums of up to seven, at most four alike, distinct. */
enum { DH_KEYS_ = 4 * 2247 + 3 * 521 + 1 };

#define DH_KEY_(low, high, suit) \
    ((uint64_t)(DH_KEYS_ + (high)) << 40 | (uint64_t)7 << (16 + 6 * (suit)) | (low))
#define DH_RANK_(low, high) \
    DH_KEY_(low, high, 0), DH_KEY_(low, high, 1), DH_KEY_(low, high, 2), DH_KEY_(low, high, 3)
DH_CONSTANT uint64_t dh_keys_[52] = {
    DH_RANK_(0, 0),   DH_RANK_(1, 0),    DH_RANK_(5, 0),   DH_RANK_(24, 0), DH_RANK_(112, 0),
    DH_RANK_(521, 0), DH_RANK_(2247, 0), DH_RANK_(0, 1),   DH_RANK_(0, 5),  DH_RANK_(0, 24),
    DH_RANK_(0, 112), DH_RANK_(0, 521),  DH_RANK_(0, 2247)};

#define DH_BITS_(rank) 1ull << (rank), 1ull << (16 + rank), 1ull << (32 + rank), 1ull << (48 + rank)
DH_CONSTANT uint64_t dh_bits_[52] = {
    DH_BITS_(0), DH_BITS_(1), DH_BITS_(2), DH_BITS_(3),  DH_BITS_(4),  DH_BITS_(5), DH_BITS_(6),
    DH_BITS_(7), DH_BITS_(8), DH_BITS_(9), DH_BITS_(10), DH_BITS_(11), DH_BITS_(12)};

/* Filled as the library loads, ahead of the program's own initialisers. */
struct dh_lookup_ {
    uint16_t flush[1 << 13];
    uint16_t column[DH_KEYS_];
    uint16_t row[3 * DH_KEYS_]; /* half of where it starts, so as to fit 16 bits */
    uint16_t ranked[76016];
};
DH_API extern struct dh_lookup_ dh_tables_;

/* A suit counts in sevens, in six bits, so its top bit is set from the fifth card on. */
DH_PURE uint64_t dh_flush_flags_(uint64_t key) { return key & 0x8208200000; }

/* 16 * suit: the one flag that is set slides that digit of 0, 1, 2, 3 into place. */
DH_PURE unsigned dh_flush_shift_(uint64_t key) {
    return (uint32_t)(dh_flush_flags_(key) >> 21) * (1u << 12 | 2u << 6 | 3u) >> 14 & 0x30;
}

DH_INLINE size_t dh_slot_(uint64_t key) {
    return (size_t)2 * dh_tables_.row[(key >> 40) - 5 * DH_KEYS_] + dh_tables_.column[key & 0xffff];
}

/* Loads are what limits a loop over hands, so four cards come in one. */
DH_INLINE uint64_t dh_key_of_(const uint8_t* cards, size_t count) {
    uint32_t four;
    memcpy(&four, cards, sizeof four);
    uint64_t key = dh_keys_[four & 255] + dh_keys_[four >> 8 & 255] + dh_keys_[four >> 16 & 255] +
                   dh_keys_[four >> 24] + dh_keys_[cards[4]];
    if (count > 5) key += dh_keys_[cards[5]];
    if (count > 6) key += dh_keys_[cards[6]];
    return key;
}

/* For the rare flush. Volatile, or a compiler would keep every hand's cards in case of one. */
DH_INLINE uint64_t dh_bits_of_(const volatile uint8_t* cards, size_t count) {
    uint64_t bits = 0;
    for (size_t place = 0; place < count; ++place) bits += dh_bits_[cards[place]];
    return bits;
}

DH_INLINE uint16_t dh_flush_value_(uint64_t key, uint64_t bits) {
    return dh_tables_.flush[(uint16_t)(bits >> dh_flush_shift_(key))];
}

/* Whether one more card could make a flush. */
DH_PURE int dh_is_near_flush_(uint64_t key) {
    return dh_flush_flags_(key + ((uint64_t)07070707 << 16)) != 0;
}

/* Of a set that is not empty. */
DH_INLINE uint8_t dh_lowest_card_(uint64_t cards) {
#ifdef __GNUC__
    return (uint8_t)__builtin_ctzll(cards);
#else
    uint8_t card = 0;
    while (!(cards >> card & 1)) ++card;
    return card;
#endif
}

/* The interface. */

DH_PURE dh_hand dh_hand_of(uint8_t card) {
    const dh_hand hand = {dh_keys_[card], dh_bits_[card]};
    return hand;
}

/* The cards of both, which must share none. */
DH_PURE dh_hand dh_hand_add(dh_hand first, dh_hand second) {
    const dh_hand hand = {first.key + second.key, first.bits + second.bits};
    return hand;
}

/* `whole` without `part`, all of which it must hold. */
DH_PURE dh_hand dh_hand_remove(dh_hand whole, dh_hand part) {
    const dh_hand hand = {whole.key - part.key, whole.bits - part.bits};
    return hand;
}

/* Of 0 to 7 cards. */
DH_PURE dh_hand dh_hand_of_cards(const uint8_t* cards, size_t count) {
    dh_hand hand = {0, 0};
    for (size_t place = 0; place < count; ++place)
        hand = dh_hand_add(hand, dh_hand_of(cards[place]));
    return hand;
}

/* Whether they share a card, and so may not be added. */
DH_PURE int dh_hands_overlap(dh_hand first, dh_hand second) {
    return (first.bits & second.bits) != 0;
}

/* The best five of 5 to 7 cards. So few cannot make both a flush and a full house or quads. */
DH_INLINE uint16_t dh_hand_value(dh_hand hand) {
    if (DH_SELDOM(dh_flush_flags_(hand.key))) return dh_flush_value_(hand.key, hand.bits);
    return dh_tables_.ranked[dh_slot_(hand.key)];
}

/* A V on a board of 3 to 5 cards: the point plays with either outer card. */
DH_INLINE uint16_t dh_hand_value_v(dh_hand board, uint8_t point, uint8_t left, uint8_t right) {
    const dh_hand shared = dh_hand_add(board, dh_hand_of(point));
    const uint16_t with_left = dh_hand_value(dh_hand_add(shared, dh_hand_of(left)));
    const uint16_t with_right = dh_hand_value(dh_hand_add(shared, dh_hand_of(right)));
    return with_left > with_right ? with_left : with_right;
}

/* The cards from `first`, which is 0 to 52, up to the ace of spades, as a set: bit n is card n. */
DH_PURE uint64_t dh_cards_from(unsigned first) {
    return ((uint64_t)1 << 52) - ((uint64_t)1 << first);
}

typedef void dh_visitor(void* context, uint8_t card, uint16_t value);

/* Values a hand of 4 to 6 cards with each card of a set, none of which it may hold, and calls
 * `visit` once for each, in no promised order. Let the compiler see `visit`, so that it is compiled
 * in. Unless a flush is near, the four cards of a rank share one look-up. */
DH_INLINE void dh_hand_with_each(dh_hand hand, uint64_t cards, dh_visitor* visit, void* context) {
    if (DH_SELDOM(dh_is_near_flush_(hand.key))) {
        for (; cards; cards &= cards - 1) {
            const uint8_t card = dh_lowest_card_(cards);
            visit(context, card, dh_hand_value(dh_hand_add(hand, dh_hand_of(card))));
        }
        return;
    }
    /* The club of each rank whose four cards are all in the set. */
    const uint64_t neighbours = cards & cards >> 1;
    uint64_t clubs = neighbours & neighbours >> 2 & 0x1111111111111;
    for (cards -= 15 * clubs; cards; cards &= cards - 1) {
        const uint8_t card = dh_lowest_card_(cards);
        visit(context, card, dh_tables_.ranked[dh_slot_(hand.key + dh_keys_[card])]);
    }
    for (; clubs; clubs &= clubs - 1) {
        const uint8_t club = dh_lowest_card_(clubs);
        const uint16_t value = dh_tables_.ranked[dh_slot_(hand.key + dh_keys_[club])];
        for (int suit = 0; suit < 4; ++suit) visit(context, (uint8_t)(club + suit), value);
    }
}

/* The quickest way to the value of 5 to 7 cards that have nothing in common with the last ones. */
DH_INLINE uint16_t dh_value(const uint8_t* cards, size_t count) {
    const uint64_t key = dh_key_of_(cards, count);
    if (DH_SELDOM(dh_flush_flags_(key))) return dh_flush_value_(key, dh_bits_of_(cards, count));
    return dh_tables_.ranked[dh_slot_(key)];
}

#ifdef __cplusplus
}
#endif

#endif
