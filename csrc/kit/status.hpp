// Checks that the C interface's calls share.
#pragma once

#include <span>

#include "eval/cards.hpp"
#include "include/double_holdem_rankings.h"

// Returns from the calling function unless the status is DH_OK.
#define DH_TRY(call)                                        \
    do {                                                    \
        if (const dh_status status = (call)) return status; \
    } while (false)

namespace dh::kit {

using Cards = std::span<const Card>;

// Cards from several places, no two of which may be the same.
class CardCheck {
  public:
    dh_status add(Cards cards) {
        for (const Card card : cards) {
            if (card >= kCards) return DH_ERROR_UNKNOWN_CARD;
            if (seen_ >> card & 1) return DH_ERROR_REPEATED_CARD;
            seen_ |= std::uint64_t{1} << card;
        }
        return DH_OK;
    }

  private:
    std::uint64_t seen_ = 0;
};

}  // namespace dh::kit
