/* double_holdem_inline.h against the library's calls. It is built as C and as C++. */
#include <double_holdem_inline.h>
#include <stdio.h>
#include <stdlib.h>

struct visits {
    uint8_t cards[8]; /* the hand, and a place for one more card */
    size_t count;
    uint64_t left;
    int wrong;
};

static void check_visit(void* context, uint8_t card, uint16_t value) {
    struct visits* const visits = (struct visits*)context;
    uint16_t right = 0;
    visits->cards[visits->count] = card;
    dh_evaluate(visits->cards, visits->count + 1, &right);
    visits->wrong += value != right || !(visits->left >> card & 1);
    visits->left &= ~((uint64_t)1 << card);
}

/* Whether each card of a random set that the hand lacks is visited once, with its value. */
static int each_is_right(const uint8_t* cards, size_t count) {
    struct visits visits = {{0}, count, dh_cards_from((unsigned)(rand() % 53)), 0};
    memcpy(visits.cards, cards, count);
    for (size_t place = 0; place < count; ++place) visits.left &= ~((uint64_t)1 << cards[place]);
    for (int gaps = rand() % 8; gaps; --gaps) visits.left &= ~((uint64_t)1 << rand() % 52);
    dh_hand_with_each(dh_hand_of_cards(cards, count), visits.left, check_visit, &visits);
    return !visits.wrong && !visits.left;
}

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
        agree += dh_value(cards, count) == plain && each_is_right(cards, count - 1) &&
                 dh_hand_value(dh_hand_remove(all, dh_hand_of(cards[count]))) == plain &&
                 dh_hand_value_v(board, cards[0], cards[1], cards[2]) == v;
    }
    printf("%d agree\n", agree);
    return 0;
}
