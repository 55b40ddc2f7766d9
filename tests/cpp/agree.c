/* agree GAME.dhg ROUNDS [LOG]: plays the same rounds with the game in game.h and the loaded one.
 * The loaded game's are written to the log, and are then dealt fairly. */
#include "game.h"
#include "random_round.h"

int main(int argc, char** argv) {
    static unsigned char data[1 << 20];
    const size_t size = fread(data, 1, sizeof data, fopen(argv[1], "rb"));
    size_t room;
    const dh_game* from_data;
    MUST(!dh_game_room(data, size, &room));
    MUST(!dh_load_game(data, size, malloc(room), room, &from_data));
    memset(data, 0xff, size);

    table compiled, loaded;
    open_table(&compiled, &game, 1, NULL);
    open_table(&loaded, from_data, 1, argc > 3 ? fopen(argv[3], "w") : NULL);
    while (loaded.round < atol(argv[2])) {
        MUST(!play_round(&compiled, !loaded.log) && !play_round(&loaded, !loaded.log));
        if (compiled.digest != loaded.digest) return printf("Round %ld differs.\n", loaded.round);
    }
    printf("All %ld rounds agree. The game takes %zu bytes.\n", loaded.round, room);
    return 0;
}
