#include "kit/betting.hpp"

using namespace dh::kit;

namespace {

// The calls of 1.1 are given no board. No bet of theirs needs a hand, so they do without.
constexpr auto kNoBoard = [](Position& position) { return position.find_street(); };

auto on_board(const uint8_t* board, size_t count) {
    return [=](Position& position) { return position.find(board, count); };
}

dh_status list_choices(const dh_game& game, const dh_any_seat& seat, auto find, dh_choice* choices,
                       size_t& count) {
    const Rules rules(game);
    Position position(rules, seat);
    DH_TRY(find(position));
    count = 0;
    position.for_each_choice([&](const dh_choice& choice, int, int) { choices[count++] = choice; });
    return DH_OK;
}

dh_status check_choice(const dh_game& game, const dh_any_seat& seat, auto find,
                       const dh_choice& choice) {
    const Rules rules(game);
    Position position(rules, seat);
    DH_TRY(find(position));
    return position.take(choice);
}

}  // namespace

dh_status dh_game_deal(const dh_game* game, dh_deal* deal) {
    DH_TRY(check_game(game));
    if (!deal) return DH_ERROR_NULL_POINTER;
    *deal = Rules(*game).deal;
    return DH_OK;
}

dh_status dh_next_street(const dh_game* game, const dh_any_seat* seat, int* street) {
    DH_TRY(check_game(game));
    if (!seat || !street) return DH_ERROR_NULL_POINTER;
    const Rules rules(*game);
    Position position(rules, *seat);
    DH_TRY(position.find_street());
    *street = position.node ? position.street : DH_NO_STREET;
    return DH_OK;
}

dh_status dh_any_legal_choices(const dh_game* game, const dh_any_seat* seat, const uint8_t* board,
                               size_t board_count, dh_choice* choices, size_t* count) {
    DH_TRY(check_game(game));
    if (!seat || !choices || !count) return DH_ERROR_NULL_POINTER;
    return list_choices(*game, *seat, on_board(board, board_count), choices, *count);
}

dh_status dh_any_choose(const dh_game* game, dh_any_seat* seat, const uint8_t* board,
                        size_t board_count, const dh_choice* choice) {
    DH_TRY(check_game(game));
    if (!seat || !choice) return DH_ERROR_NULL_POINTER;
    DH_TRY(check_choice(*game, *seat, on_board(board, board_count), *choice));
    seat->choices[seat->choice_count++] = *choice;
    return DH_OK;
}

dh_status dh_legal_choices(const dh_game* game, const dh_seat* seat, dh_choice* choices,
                           size_t* count) {
    if (!choices || !count) return DH_ERROR_NULL_POINTER;
    DH_TRY(check_game(game, 1));
    if (!seat) return DH_ERROR_NULL_POINTER;
    return list_choices(*game, widened(*seat), kNoBoard, choices, *count);
}

dh_status dh_choose(const dh_game* game, dh_seat* seat, const dh_choice* choice) {
    if (!choice) return DH_ERROR_NULL_POINTER;
    DH_TRY(check_game(game, 1));
    if (!seat) return DH_ERROR_NULL_POINTER;
    DH_TRY(check_choice(*game, widened(*seat), kNoBoard, *choice));
    seat->choices[seat->choice_count++] = *choice;
    return DH_OK;
}
