#include <double_holdem_hints.h>

#include "../stored/v2/game.h"
#include "expect.hpp"

int main() {
    const dh_seat seat{{1, 1}, {}, {0, 47, 51}, 0, {}};
    const uint8_t board[]{43, 39, 35};
    dh_hint hints[DH_MAX_CHOICES];
    size_t count = 0;
    EXPECT(dh_hints(&game, &seat, board, 3, 4, hints, &count) == DH_OK && count == 7);
    EXPECT(hints[0].choice.point == 51 && hints[0].choice.move == DH_BET);
    EXPECT(hints[6].choice.move == DH_FOLD && hints[6].value.numerator == -1);

    dh_game newer = game;
    newer.format = DH_GAME_FORMAT + 1;
    EXPECT(dh_hints(&newer, &seat, board, 3, 4, hints, &count) == DH_ERROR_NEWER_GAME);
    EXPECT(dh_hints(&game, &seat, nullptr, 3, 4, hints, &count) == DH_ERROR_NULL_POINTER);
    EXPECT(dh_hints(&game, nullptr, board, 3, 4, hints, &count) == DH_ERROR_NULL_POINTER);
    EXPECT(dh_hints(&game, &seat, board, 2, 4, hints, &count) == DH_ERROR_CARD_COUNT);
    EXPECT(dh_hints(&game, &seat, board, 3, DH_NO_CARD, hints, &count) == DH_ERROR_CARD_COUNT);
    EXPECT(dh_hints(&game, &seat, board, 3, 43, hints, &count) == DH_ERROR_REPEATED_CARD);
}
