#include "kit/betting.hpp"

using dh::kit::Position;

dh_status dh_legal_choices(const dh_game* game, const dh_seat* seat, dh_choice* choices,
                           size_t* count) {
    if (!choices || !count) return DH_ERROR_NULL_POINTER;
    Position position;
    DH_TRY(position.find(game, seat));
    *count = 0;
    position.for_each_choice(
        [&](const dh_choice& choice, int, int) { choices[(*count)++] = choice; });
    return DH_OK;
}

dh_status dh_choose(const dh_game* game, dh_seat* seat, const dh_choice* choice) {
    if (!choice) return DH_ERROR_NULL_POINTER;
    Position position;
    DH_TRY(position.find(game, seat));
    DH_TRY(position.take(*choice));
    seat->choices[seat->choice_count++] = *choice;
    return DH_OK;
}
