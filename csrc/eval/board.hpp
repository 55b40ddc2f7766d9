// Hold'em's board: its streets, and how many cards they turn up.
#pragma once

namespace dh {

enum Street : int { kPreflop, kFlop, kTurn, kRiver, kStreets };

inline constexpr int kFlopCards = 3;
inline constexpr int kBoardCards = 5;

// How many board cards are face up on a street.
constexpr int board_size(int street) {
    return street == kPreflop ? 0 : kFlopCards + street - kFlop;
}

// The street on which a board card is dealt. Places count from 0.
constexpr int street_of_place(int place) {
    return place < kFlopCards ? kFlop : kTurn + place - kFlopCards;
}

// The place on the board of the first card that a street deals.
constexpr int first_place_of(int street) { return board_size(street - 1); }

static_assert(board_size(kRiver) == kBoardCards);

}  // namespace dh
