/* double_holdem_inline.h against the library's calls. It is built as C and as C++. */
#include <double_holdem_inline.h>
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    int agree = 0;
    for (int trial = 0; trial < 100000; ++trial) {
        const size_t count = 5 + trial % 3;
        uint8_t cards[8];
        dh_hand all = {0, 0};
        for (size_t place = 0; place <= count; ++place) {
            do {
                cards[place] = (uint8_t)(rand() % 52);
            } while (dh_hands_overlap(all, dh_hand_of(cards[place])));
            all = dh_hand_add(all, dh_hand_of(cards[place]));
        }
        const dh_hand board = dh_hand_of_cards(cards + 3, count - 2);
        uint16_t plain, v;
        if (dh_evaluate(cards, count, &plain) || dh_evaluate_v(cards, count + 1, &v)) return 1;
        agree += dh_value(cards, count) == plain &&
                 dh_hand_value(dh_hand_remove(all, dh_hand_of(cards[count]))) == plain &&
                 dh_hand_value_v(board, cards[0], cards[1], cards[2]) == v;
    }
    printf("%d agree\n", agree);
    return 0;
}
