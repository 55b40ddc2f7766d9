/* A terminal that settles each round exactly once, wherever its power is cut. Play money.
 *
 *     power_cut game.dhg 100
 *     power_cut retuned.dhg 200 --new-rules
 *
 * It plays by itself up to that round, keeping state.bin and log-1.csv in the current folder. Stop
 * it at any moment and run it again. Other rules are refused without --new-rules, which starts the
 * next log and hands them the meters. It needs POSIX for writes that are on the disk when they end.
 */
#define _POSIX_C_SOURCE 200809L
#include <double_holdem_terminal.h>
#include <fcntl.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { BETWEEN_ROUNDS, PLAYING, SETTLED };

/* All that the terminal knows. It is only ever stored whole. */
static struct record {
    int64_t sequence; /* how many times it has been stored */
    int64_t round, phase;
    int64_t balance;  /* in cents, without the round that is being played */
    int64_t log;      /* its number: each has the rounds of one set of rules */
    int64_t log_size; /* without the line below */
    char rules_hash[64];
    uint8_t deck[52]; /* the dealer's cards, the board, and then the player's */
    uint8_t seat[DH_SAVED_SEAT], meters[DH_SAVED_METERS];
    char line[DH_LOG_HEADER]; /* that the log is owed */
    uint32_t checksum;
} state;

static const dh_game* game;
static dh_deal deal;
static int state_file, log_file;

static void require(int holds, const char* otherwise) {
    if (holds) return;
    fprintf(stderr, "Error: %s.\n", otherwise);
    exit(1);
}

static void check(dh_status status) { require(status == DH_OK, dh_status_message(status)); }

static void write_at(int file, int64_t place, const void* bytes, size_t size) {
    require(pwrite(file, bytes, size, place) == (ssize_t)size, "a file cannot be written");
    require(!fsync(file), "a file cannot be written");
}

static uint32_t checksum_of(const struct record* record) {
    return dh_checksum(record, offsetof(struct record, checksum));
}

/* The file has two slots, used in turn, so a write that is cut leaves the one before it whole. */
static void commit(int phase) {
    state.phase = phase;
    ++state.sequence;
    state.checksum = checksum_of(&state);
    write_at(state_file, state.sequence % 2 * sizeof state, &state, sizeof state);
}

/* Takes the later of the slots that are whole. Returns 0 if neither is. */
static int recover(void) {
    static struct record slot;
    for (size_t place = 0; place < 2; ++place)
        if (pread(state_file, &slot, sizeof slot, place * sizeof slot) == sizeof slot &&
            slot.checksum == checksum_of(&slot) && slot.sequence > state.sequence)
            state = slot;
    return state.sequence > 0;
}

static int open_file(const char* name, int mode) {
    const int file = open(name, O_RDWR | O_CREAT, mode), folder = open(".", O_RDONLY);
    require(file >= 0 && !fsync(folder) && !close(folder), "this folder cannot be written to");
    return file;
}

static void open_log(void) {
    char name[32];
    sprintf(name, "log-%lld.csv", (long long)state.log);
    log_file = open_file(name, 0644);
}

/* The rules, their meters and their log are stored together, or not at all. */
static void start_log(const dh_meters* meters, const dh_meters* remainders) {
    ++state.log;
    open_log();
    require(lseek(log_file, 0, SEEK_END) == 0, "there is a log, but state.bin is lost or damaged");
    state.log_size = 0;
    memcpy(state.rules_hash, game->rules_hash, sizeof state.rules_hash);
    check(dh_save_meters(game, meters, remainders, state.meters));
    check(dh_log_header(game, state.line, sizeof state.line));
    commit(SETTLED);
}

static void start_afresh(void) {
    dh_meters meters;
    check(dh_seed_meters(game, &meters));
    start_log(&meters, NULL);
}

/* A game that does not fit the record is refused here, before anything is stored. */
static void resume(int may_change) {
    dh_meters meters, remainders;
    const int is_same = !memcmp(state.rules_hash, game->rules_hash, sizeof state.rules_hash);
    require(is_same || state.phase == BETWEEN_ROUNDS,
            "state.bin has a round to finish under other rules; run their file first");
    require(is_same || may_change,
            "state.bin is from other rules; to start a new log and keep the meters, add "
            "--new-rules");
    const dh_status status =
        dh_restore_meters(game, state.meters, sizeof state.meters, &meters, &remainders);
    require(status != DH_ERROR_OTHER_GAME, "state.bin holds a meter that this game lacks");
    check(status);
    if (is_same)
        open_log();
    else
        start_log(&meters, &remainders);
}

/* The cards are stored before any is shown, so a cut cannot bring a second deal. */
static void start_round(void) {
    srand((unsigned)++state.round); /* a real terminal has its own shuffle */
    for (int card = 0; card < 52; ++card) {
        const int other = rand() % (card + 1);
        state.deck[card] = state.deck[other];
        state.deck[other] = (uint8_t)card;
    }
    dh_any_seat seat = {.ante = {game->scale, 1}};
    for (size_t n = 0; n < game->side_bet_count; ++n) {
        const dh_amount fixed = game->side_bets[n].stake;
        seat.side_bets[n] = fixed.numerator ? fixed : (dh_amount){1, 1};
    }
    memcpy(seat.hole, state.deck + game->dealer_cards + deal.board_cards[DH_RIVER],
           game->hole_cards);
    check(dh_save_seat(game, &seat, state.seat));
    commit(PLAYING);
}

/* The balance, the meters and the log's row are stored together, or not at all. */
static void settle(const dh_any_seat* seat, const uint8_t* dealer, const uint8_t* board) {
    dh_meters before, meters, remainders;
    dh_any_result result;
    int64_t cents;
    char round[24];
    check(dh_restore_meters(game, state.meters, sizeof state.meters, &before, &remainders));
    meters = before;
    check(dh_any_settle(game, seat, 1, dealer, board, &meters, &result));
    check(dh_round_meters(game, (dh_amount){1, 100}, &meters, &remainders));
    check(dh_save_meters(game, &meters, &remainders, state.meters));
    check(dh_amount_in_units(result.net, 100, &cents, NULL));
    state.balance += cents;

    sprintf(round, "%lld", (long long)state.round);
    const dh_log_entry entry = {"1", round, "1", seat, dealer, board, &before, &result};
    check(dh_log_row(game, &entry, state.line, sizeof state.line));
    commit(SETTLED);
}

/* A choice is stored before the next card is shown, so a cut cannot take it back. */
static void play(void) {
    const uint8_t *const dealer = state.deck, *const board = dealer + game->dealer_cards;
    const size_t board_count = deal.board_cards[DH_RIVER];
    dh_any_seat seat;
    dh_choice choices[DH_MAX_CHOICES];
    size_t count;
    check(dh_restore_seat(game, state.seat, sizeof state.seat, &seat));
    check(dh_any_legal_choices(game, &seat, board, board_count, choices, &count));
    if (!count) {
        settle(&seat, dealer, board);
        return;
    }
    check(dh_any_choose(game, &seat, board, board_count, &choices[state.round % count]));
    check(dh_save_seat(game, &seat, state.seat));
    commit(PLAYING);
}

/* The line goes to its own place in the log, so writing it twice does no harm. */
static void write_log(void) {
    write_at(log_file, state.log_size, state.line, strlen(state.line));
    state.log_size += strlen(state.line);
    commit(BETWEEN_ROUNDS);
}

int main(int argc, char** argv) {
    static unsigned char data[1 << 20], memory[1 << 20];
    const int may_change = argc == 4 && !strcmp(argv[3], "--new-rules");
    require(argc == 3 || may_change, "give a game's data file, and the last round to play");
    FILE* const file = fopen(argv[1], "rb");
    require(file != NULL, "the data file cannot be read");
    check(dh_load_game(data, fread(data, 1, sizeof data, file), memory, sizeof memory, &game));
    check(dh_game_deal(game, &deal));
    fclose(file);

    state_file = open_file("state.bin", 0600);
    if (recover())
        resume(may_change);
    else
        start_afresh();
    while (state.phase != BETWEEN_ROUNDS || state.round < atoll(argv[2])) {
        if (state.phase == BETWEEN_ROUNDS) start_round();
        while (state.phase == PLAYING) play();
        write_log();
    }
    printf("After round %lld, the player is at %lld cents.\n", (long long)state.round,
           (long long)state.balance);
    return 0;
}
