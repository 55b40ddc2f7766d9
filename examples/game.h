/* Written by `double-holdem export`. Do not edit it: change the game file, and export again. */
/* clang-format off */
#ifndef DH_EXPORT_game
#define DH_EXPORT_game

#include <double_holdem_game.h>

static const dh_pay game_pay[] = {
    {{0, 1}, NULL, NULL},
    {{1, 1}, "the dealer did not qualify", "high card"},
    {{1, 1}, "the player\047s hand won", "high card"},
    {{0, 1}, "the hands tied", NULL},
    {{-1, 1}, "the dealer\047s hand won", NULL},
    {{2, 1}, "the dealer did not qualify", "full house"},
    {{2, 1}, "the player\047s hand won", "full house"},
    {{5, 1}, "the dealer did not qualify", "four of a kind"},
    {{5, 1}, "the player\047s hand won", "four of a kind"},
    {{20, 1}, "the dealer did not qualify", "straight flush"},
    {{20, 1}, "the player\047s hand won", "straight flush"},
    {{100, 1}, "the dealer did not qualify", "royal flush"},
    {{100, 1}, "the player\047s hand won", "royal flush"},
    {{0, 1}, "the dealer did not qualify", NULL},
    {{2, 1}, "the player\047s hand won", NULL},
    {{-2, 1}, "the dealer\047s hand won", NULL},
    {{-1, 1}, "the player folded", NULL},
    {{40, 1}, "the cards made a paying hand", "straight flush"},
    {{30, 1}, "the cards made a paying hand", "three of a kind"},
    {{5, 1}, "the cards made a paying hand", "straight"},
    {{4, 1}, "the cards made a paying hand", "flush"},
    {{1, 1}, "the cards made a paying hand", "pair"},
    {{-1, 1}, "the cards made no paying hand", NULL},
    {{-1, 1}, "the hand was not beaten", NULL},
    {{500, 1}, "the cards made a paying hand", "royal flush"},
    {{100, 1}, "the cards made a paying hand", "straight flush"},
    {{50, 1}, "the cards made a paying hand", "four of a kind"},
    {{20, 1}, "the cards made a paying hand", "full house"},
    {{15, 1}, "the cards made a paying hand", "flush"},
    {{10, 1}, "the cards made a paying hand", "straight"},
    {{5, 1}, "the cards made a paying hand", "three of a kind"},
    {{3, 1}, "the cards made a paying hand", "two pair"},
};

static const dh_payoffs game_payoffs[] = {
    {{1, 1}, {{{1,1,1},{2,3,4}}, {{1,1,1},{2,3,4}}, {{1,1,1},{2,3,4}}, {{1,1,1},{2,3,4}},
        {{1,1,1},{2,3,4}}, {{1,1,1},{2,3,4}}, {{1,1,1},{2,3,4}}, {{1,1,1},{2,3,4}},
        {{1,1,1},{2,3,4}}, {{1,1,1},{2,3,4}}, {{1,1,1},{2,3,4}}, {{1,1,1},{2,3,4}},
        {{1,1,1},{2,3,4}}, {{1,1,1},{2,3,4}}, {{1,1,1},{2,3,4}}, {{1,1,1},{2,3,4}},
        {{1,1,1},{2,3,4}}, {{1,1,1},{2,3,4}}, {{1,1,1},{2,3,4}}, {{1,1,1},{2,3,4}},
        {{1,1,1},{2,3,4}}, {{1,1,1},{2,3,4}}, {{1,1,1},{2,3,4}}, {{1,1,1},{2,3,4}},
        {{1,1,1},{2,3,4}}, {{1,1,1},{2,3,4}}, {{1,1,1},{2,3,4}}, {{1,1,1},{2,3,4}},
        {{1,1,1},{2,3,4}}, {{1,1,1},{2,3,4}}, {{5,5,5},{6,3,4}}, {{7,7,7},{8,3,4}},
        {{9,9,9},{10,3,4}}, {{11,11,11},{12,3,4}}}},
    {{2, 1}, {{{13,13,13},{14,3,15}}, {{13,13,13},{14,3,15}}, {{13,13,13},{14,3,15}},
        {{13,13,13},{14,3,15}}, {{13,13,13},{14,3,15}}, {{13,13,13},{14,3,15}},
        {{13,13,13},{14,3,15}}, {{13,13,13},{14,3,15}}, {{13,13,13},{14,3,15}},
        {{13,13,13},{14,3,15}}, {{13,13,13},{14,3,15}}, {{13,13,13},{14,3,15}},
        {{13,13,13},{14,3,15}}, {{13,13,13},{14,3,15}}, {{13,13,13},{14,3,15}},
        {{13,13,13},{14,3,15}}, {{13,13,13},{14,3,15}}, {{13,13,13},{14,3,15}},
        {{13,13,13},{14,3,15}}, {{13,13,13},{14,3,15}}, {{13,13,13},{14,3,15}},
        {{13,13,13},{14,3,15}}, {{13,13,13},{14,3,15}}, {{13,13,13},{14,3,15}},
        {{13,13,13},{14,3,15}}, {{13,13,13},{14,3,15}}, {{13,13,13},{14,3,15}},
        {{13,13,13},{14,3,15}}, {{13,13,13},{14,3,15}}, {{13,13,13},{14,3,15}},
        {{13,13,13},{14,3,15}}, {{13,13,13},{14,3,15}}, {{13,13,13},{14,3,15}},
        {{13,13,13},{14,3,15}}}},
    {{1, 1}, {{{16,16,16},{16,16,16}}, {{16,16,16},{16,16,16}}, {{16,16,16},{16,16,16}},
        {{16,16,16},{16,16,16}}, {{16,16,16},{16,16,16}}, {{16,16,16},{16,16,16}},
        {{16,16,16},{16,16,16}}, {{16,16,16},{16,16,16}}, {{16,16,16},{16,16,16}},
        {{16,16,16},{16,16,16}}, {{16,16,16},{16,16,16}}, {{16,16,16},{16,16,16}},
        {{16,16,16},{16,16,16}}, {{16,16,16},{16,16,16}}, {{16,16,16},{16,16,16}},
        {{16,16,16},{16,16,16}}, {{16,16,16},{16,16,16}}, {{16,16,16},{16,16,16}},
        {{16,16,16},{16,16,16}}, {{16,16,16},{16,16,16}}, {{16,16,16},{16,16,16}},
        {{16,16,16},{16,16,16}}, {{16,16,16},{16,16,16}}, {{16,16,16},{16,16,16}},
        {{16,16,16},{16,16,16}}, {{16,16,16},{16,16,16}}, {{16,16,16},{16,16,16}},
        {{16,16,16},{16,16,16}}, {{16,16,16},{16,16,16}}, {{16,16,16},{16,16,16}},
        {{16,16,16},{16,16,16}}, {{16,16,16},{16,16,16}}, {{16,16,16},{16,16,16}},
        {{16,16,16},{16,16,16}}}},
};

static const dh_ending game_ending[] = {
    {NULL, {&game_payoffs[0], NULL, NULL, &game_payoffs[1], NULL, NULL, NULL}},
    {NULL, {&game_payoffs[2], NULL, NULL, NULL, NULL, NULL, NULL}},
};

static const dh_node game_node[] = {
    {1, {{DH_NO_MOVE, {0, 1}, 1}}},
    {2, {{DH_BET, {2, 1}, 2}, {DH_FOLD, {0, 1}, 1}}},
    {1, {{DH_NO_MOVE, {0, 1}, 3}}},
    {1, {{DH_NO_MOVE, {0, 1}, 0}}},
};

static const dh_side_line game_side_line[] = {
    {0x3c4000000, NULL, NULL, 17, -1, {0, 1}},
    {0x3cc000000, NULL, NULL, 18, -1, {0, 1}},
    {0x3dc000000, NULL, NULL, 19, -1, {0, 1}},
    {0x3fc000000, NULL, NULL, 20, -1, {0, 1}},
    {0x3ffffe000, NULL, NULL, 21, -1, {0, 1}},
    {0x200000000, NULL, NULL, 24, -1, {0, 1}},
    {0x300000000, NULL, NULL, 25, -1, {0, 1}},
    {0x380000000, NULL, NULL, 26, -1, {0, 1}},
    {0x3c0000000, NULL, NULL, 27, -1, {0, 1}},
    {0x3e0000000, NULL, NULL, 28, -1, {0, 1}},
    {0x3f0000000, NULL, NULL, 29, -1, {0, 1}},
    {0x3f8000000, NULL, NULL, 30, -1, {0, 1}},
    {0x3fc000000, NULL, NULL, 31, -1, {0, 1}},
};

static const dh_side_bet game_side_bet[] = {
    {"Hole Bonus", {0, 1}, 0, DH_USES_ALL_CARDS, DH_ON_PLAYER, 5, &game_side_line[0], 22, 23, {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}, 0, NULL},
    {"Flop Bonus", {0, 1}, 3, DH_USES_BEST_TWO, DH_ON_PLAYER, 8, &game_side_line[5], 22, 23, {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}, 0, NULL},
};

static const dh_game game = {
    1,
    "Double Hold\047em",
    "bd38a80f1f35a107a79fb1efc3acc5781a0f5199ae70384cba42f04f395be483",
    3,
    3,
    0,
    DH_FLOP,
    DH_DEALER_BEST_TWO,
    1718,
    {1, 1, 1, 1, 1, 1, 5, 19, 53, 122, 247, 456, 785, 1278, 1498, 1718, 1938, 2158, 2378, 2598,
        2818, 3038, 3258, 3478, 3698, 3918, 4138, 4996, 5854, 5864, 7141, 7297, 7453, 7462},
    1,
    &game_pay[0],
    &game_node[0],
    &game_ending[0],
    2,
    &game_side_bet[0],
};

#endif
