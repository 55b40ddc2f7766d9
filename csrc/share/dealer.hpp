// The hands that the dealer can have on one board, once every seat's cards are known.
//
// The solver's tally has to serve any holding, so it also counts the hands that contain each card
// and each two cards. Here the dealer's hands avoid all the seats alike, and the totals are enough.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "solve/levels.hpp"

namespace dh::share {

// A byte for each kind of card, padded to fill a vector.
inline constexpr int kKindsPadded = 32;
using ByKind = std::array<std::uint8_t, kKindsPadded>;

// For each two kinds, 255 if the dealer may hold them together and 0 if not.
using Together = std::array<ByKind, solve::kKinds>;

// The cards that do not make a dealer call. With no range, that is all of them.
Together not_calling(const solve::RankPairs& calls = {});

// The most cards that the dealer's can be drawn from. With more, a count could overflow its byte.
inline constexpr int kMostUndealt = 44;

struct DealerCards {
    DealerRule rule;
    ByKind left;               // the cards that a hidden one may be
    std::optional<int> shown;  // the kind of the face-up card
};

// Entry n is the hands below level n, and the one after the last level is all of them.
using HandsBelow = std::array<std::int32_t, solve::kMaxLevels>;

// Each order in which the hidden cards can be dealt counts once.
void count_hands(const solve::HandLevels& levels, const DealerCards& cards,
                 const Together& together, HandsBelow& below);

}  // namespace dh::share
