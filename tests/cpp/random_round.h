/* A random round, through every call that takes a game. It is C, which compiles in a moment. */
#ifndef RANDOM_ROUND_H
#define RANDOM_ROUND_H

#include <double_holdem_terminal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MUST(holds) \
    ((holds) ? (void)0 : (fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #holds), abort()))

typedef struct table {
    const dh_game* game;
    FILE* log; /* or NULL */
    uint64_t random;
    uint64_t digest; /* of all that the calls have answered */
    long round;
    dh_meters meters, remainders;
} table;

static inline unsigned below(table* at, size_t limit) {
    at->random = at->random * 6364136223846793005u + 1442695040888963407u;
    return (unsigned)((at->random >> 32) * limit >> 32);
}

static inline void note(table* at, int64_t number) {
    at->digest = (at->digest ^ (uint64_t)number) * 1099511628211u;
}

static inline void note_amount(table* at, dh_amount amount) {
    note(at, amount.numerator), note(at, amount.denominator);
}

static inline void note_text(table* at, const char* text) {
    note(at, !text);
    for (; text && *text; ++text) note(at, *text);
}

static inline void note_hand(table* at, const dh_shown_hand* hand) {
    note(at, hand->value), note_text(at, hand->name);
    for (int place = 0; place < 5; ++place) note(at, hand->cards[place]);
}

static inline void note_result(table* at, const dh_any_result* result) {
    note_amount(at, result->net);
    note(at, result->outcome), note(at, result->qualified), note(at, result->dealer_point);
    note_hand(at, &result->hand), note_hand(at, &result->dealer_hand);
    MUST(result->hand.value || result->outcome == DH_FOLDED);
    MUST(!result->dealer_hand.value == !at->game->dealer_cards);
    MUST(result->wager_count <= DH_ANY_MAX_WAGERS);
    for (size_t n = 0; n < result->wager_count; ++n) {
        const dh_wager* const wager = &result->wagers[n];
        MUST(wager->name && dh_reason_code(wager->reason) != DH_NO_REASON);
        note(at, wager->kind), note(at, wager->which);
        note_amount(at, wager->stake), note_amount(at, wager->net);
        note_text(at, wager->name), note_text(at, wager->reason), note_text(at, wager->line);
    }
}

static inline void open_table(table* at, const dh_game* game, uint64_t seed, FILE* log) {
    static char header[DH_LOG_HEADER];
    memset(at, 0, sizeof *at);
    at->game = game, at->log = log, at->random = seed;
    MUST(!dh_seed_meters(game, &at->meters) && !dh_log_header(game, header, sizeof header));
    note_text(at, game->name), note_text(at, game->rules_hash), note_text(at, header);
    if (log) fputs(header, log);
}

/* Now and then the seat is saved and restored. */
static inline void play_seat(table* at, dh_any_seat* seat, const uint8_t* board,
                             const dh_deal* deal) {
    for (;;) {
        uint8_t saved[DH_SAVED_SEAT];
        dh_choice choices[DH_MAX_CHOICES];
        size_t count;
        int street;
        if (!below(at, 8)) {
            MUST(!dh_save_seat(at->game, seat, saved));
            memset(seat, 0xff, sizeof *seat);
            MUST(!dh_restore_seat(at->game, saved, sizeof saved, seat));
        }
        MUST(!dh_next_street(at->game, seat, &street));
        if (street == DH_NO_STREET) return;
        const size_t out = deal->board_cards[street];
        MUST(!dh_any_legal_choices(at->game, seat, board, out, choices, &count) && count);
        for (size_t n = 0; n < count; ++n) {
            note(at, choices[n].street), note(at, choices[n].move), note(at, choices[n].point);
            note_amount(at, choices[n].size);
        }
        MUST(!dh_any_choose(at->game, seat, board, out, &choices[below(at, count)]));
    }
}

/* With `stacked`, most rounds come from the top of the deck, where the rare hands are. The only
 * error that a game may lead to is DH_ERROR_OVERFLOW, which this returns. */
static inline dh_status play_round(table* at, int stacked) {
    const dh_game* const game = at->game;
    dh_deal deal;
    MUST(!dh_game_deal(game, &deal));
    const unsigned count = 1 + below(at, below(at, 4) ? 2 : DH_MAX_SEATS);
    const unsigned shared = game->dealer_cards + deal.board_cards[DH_RIVER];
    const unsigned dealt = shared + count * game->hole_cards;
    const unsigned size = stacked ? dealt + below(at, 53 - dealt) : 52;
    uint8_t deck[52];
    for (unsigned place = 0; place < size; ++place) {
        const unsigned other = below(at, place + 1);
        deck[place] = other < place ? deck[other] : 0;
        deck[other] = (uint8_t)(51 - place);
    }
    const uint8_t *const dealer = deck, *const board = deck + game->dealer_cards;

    dh_any_seat seats[DH_MAX_SEATS];
    memset(seats, 0, sizeof seats);
    for (unsigned n = 0; n < count; ++n) {
        const dh_amount ante = {1 + below(at, 999), 100}, stake = {1 + below(at, 9), 1};
        seats[n].ante = ante;
        for (size_t bet = 0; bet < game->side_bet_count; ++bet) {
            const dh_amount fixed = game->side_bets[bet].stake;
            if (below(at, 5)) seats[n].side_bets[bet] = fixed.numerator ? fixed : stake;
        }
        memcpy(seats[n].hole, deck + shared + n * game->hole_cards, game->hole_cards);
        play_seat(at, &seats[n], board, &deal);
    }

    const dh_meters before = at->meters;
    const dh_amount cent = {1, 100};
    dh_any_result results[DH_MAX_SEATS];
    dh_status status = dh_any_settle(game, seats, count, dealer, board, &at->meters, results);
    if (!status) status = dh_round_meters(game, cent, &at->meters, &at->remainders);
    ++at->round;
    for (unsigned n = 0; n < count && !status; ++n) {
        char round[24], seat[2] = {(char)('1' + n), 0}, row[DH_LOG_ROW];
        snprintf(round, sizeof round, "%ld", at->round);
        const dh_log_entry entry = {"A",    round, seat,    &seats[n],
                                    dealer, board, &before, &results[n]};
        note_result(at, &results[n]);
        if ((status = dh_log_row(game, &entry, row, sizeof row))) break;
        note_text(at, row);
        if (at->log) fputs(row, at->log);
    }
    MUST(status == DH_OK || status == DH_ERROR_OVERFLOW);
    return status;
}

#endif
