/* One Double Hold'em showdown through the C interface. */
#include <double_holdem.h>
#include <stdio.h>

enum { CLUBS, DIAMONDS, HEARTS, SPADES };
enum { TWO, THREE, FOUR, FIVE, SIX, SEVEN, EIGHT, NINE, TEN, JACK, QUEEN, KING, ACE };

#define BOARD                                                                                   \
    DH_CARD(TEN, HEARTS), DH_CARD(SEVEN, HEARTS), DH_CARD(TWO, HEARTS), DH_CARD(THREE, SPADES), \
        DH_CARD(EIGHT, DIAMONDS)

int main(void) {
    /* Each row is the point, the two outer cards, and the board. */
    const uint8_t seats[2][8] = {
        {DH_CARD(ACE, HEARTS), DH_CARD(KING, HEARTS), DH_CARD(NINE, CLUBS), BOARD},
        {DH_CARD(TEN, SPADES), DH_CARD(TEN, DIAMONDS), DH_CARD(EIGHT, CLUBS), BOARD},
    };
    uint16_t values[2];
    size_t row;

    if (dh_version() / 1000 != DH_VERSION_MAJOR || dh_version() < DH_VERSION) {
        fputs("The library does not match double_holdem.h.\n", stderr);
        return 1;
    }
    const dh_status status = dh_evaluate_v_many((const uint8_t*)seats, 2, 8, values, &row);
    if (status != DH_OK) {
        fprintf(stderr, "Seat %zu: %s.\n", row + 1, dh_status_message(status));
        return 1;
    }
    for (int seat = 0; seat < 2; ++seat)
        printf("Seat %d: %s (%d)\n", seat + 1, dh_category_name(dh_category(values[seat])),
               values[seat]);
    puts(values[0] == values[1]  ? "A tie."
         : values[0] > values[1] ? "Seat 1 wins."
                                 : "Seat 2 wins.");
    return 0;
}
