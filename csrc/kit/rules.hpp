// An exported game of either format, behind one face.
#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "include/double_holdem_game.h"
#include "kit/amount.hpp"
#include "kit/ranking.hpp"
#include "kit/status.hpp"

namespace dh::kit {

inline constexpr std::size_t kHashSize = 64;  // of the rules hash, in hexadecimal digits

// `newest` is the last format that the call's own types can hold.
inline dh_status check_game(const dh_game* game, int newest = DH_GAME_FORMAT) {
    if (!game) return DH_ERROR_NULL_POINTER;
    if (game->format > newest) return DH_ERROR_NEWER_GAME;
    return game->format > 0 && game->pays && game->nodes && game->endings ? DH_OK
                                                                          : DH_ERROR_NO_GAME;
}

inline dh_any_seat widened(const dh_seat& seat) {
    dh_any_seat wide{seat.ante, {}, {}, seat.choice_count, {}};
    std::ranges::copy(seat.side_bets, wide.side_bets);
    std::ranges::copy(seat.hole, wide.hole);
    std::ranges::copy(seat.choices, wide.choices);
    return wide;
}

// What has each place in an ending.
struct MainWager {
    int kind, which;
    const char* name;
};

inline constexpr MainWager kMainWagers[DH_ANY_MAIN_WAGERS]{{DH_ANTE, 0, "ante"},
                                                           {DH_ANTE_BONUS, 0, "ante bonus"},
                                                           {DH_BLIND, 0, "blind"},
                                                           {DH_BLIND_BONUS, 0, "blind bonus"},
                                                           {DH_RAISE, DH_PREFLOP, "raise"},
                                                           {DH_RAISE, DH_FLOP, "raise"},
                                                           {DH_RAISE, DH_TURN, "raise"},
                                                           {DH_RAISE, DH_RIVER, "raise"},
                                                           {DH_CAP, 0, "cap"}};

// One way to bet a whole round. A wager that is not made has no pays.
struct Ending {
    const dh_range* calls;
    std::array<dh_any_payoffs, DH_ANY_MAIN_WAGERS> wagers;
};

class Rules {
  public:
    // The game has passed check_game.
    explicit Rules(const dh_game& data)
        : game(data),
          terms(data.format > 1 ? reinterpret_cast<const dh_game_terms*>(data.endings) : nullptr),
          deal(terms ? terms->deal : kHoldem) {}

    static constexpr dh_deal kHoldem{DH_FIVE_CARD, {0, 3, 4, 5}};

    const dh_game& game;
    const dh_game_terms* const terms;  // null in format 1
    const dh_deal deal;

    bool has_v() const { return game.point_street != DH_NO_STREET; }
    std::size_t board_cards(int street = DH_RIVER) const { return deal.board_cards[street]; }
    Cards hole_of(const dh_any_seat& seat) const { return Cards(seat.hole).first(game.hole_cards); }

    Pile playing(Cards hole, Card point, Cards board) const {
        return has_v() ? best_of_v(deal.ranking, hole, point, board) : Pile(hole, board);
    }

    Strength needs(int street, int option) const {
        return terms ? terms->needs[street][option] : 0;
    }

    std::span<const Value> lines() const {
        if (terms) return {terms->lowest_values, terms->line_count};
        return game.lowest_values;
    }

    int line_of(Strength value) const {
        const auto lowest = lines();
        return static_cast<int>(std::ranges::upper_bound(lowest, value) - lowest.begin()) - 1;
    }

    Ending ending(int number) const {
        Ending found{};
        if (terms) {
            found.calls = terms->endings[number].calls;
            for (int place = 0; place < DH_ANY_MAIN_WAGERS; ++place)
                if (const dh_any_payoffs* wager = terms->endings[number].wagers[place])
                    found.wagers[place] = *wager;
            return found;
        }
        constexpr int kPastBonuses[DH_MAIN_WAGERS]{0, 2, 4, 5, 6, 7, 8};
        found.calls = game.endings[number].calls;
        for (int place = 0; place < DH_MAIN_WAGERS; ++place)
            if (const dh_payoffs* wager = game.endings[number].wagers[place])
                found.wagers[kPastBonuses[place]] = {wager->stake, wager->pays};
        return found;
    }

    // Format 1 has a bet's envy, and each line's hands, by the game's lines and not in its terms.
    dh_side_terms side_terms(int place) const {
        if (terms) return terms->side_bets[place];
        const int ranking = game.side_bets[place].board_cards ? DH_FIVE_CARD : DH_THREE_CARD;
        return {ranking, DH_ONE_SIDE, 0, 0, nullptr, 0, nullptr};
    }
};

inline dh_status check_stakes(const dh_game& game, const dh_any_seat& seat) {
    if (!is_money(seat.ante) || !seat.ante.numerator) return DH_ERROR_BAD_AMOUNT;
    for (std::size_t place = 0; place < DH_MAX_SIDE_BETS; ++place) {
        const Amount stake = seat.side_bets[place];
        if (stake.is_zero()) continue;
        if (!is_money(stake) || place >= game.side_bet_count) return DH_ERROR_BAD_AMOUNT;
        const Amount fixed = game.side_bets[place].stake;
        if (!fixed.is_zero() && stake != fixed) return DH_ERROR_BAD_AMOUNT;
    }
    return DH_OK;
}

inline dh_status check_deal(const Rules& rules, const Card* dealer, const Card* board,
                            CardCheck& cards) {
    const std::size_t dealer_cards = rules.game.dealer_cards;
    if ((dealer_cards && !dealer) || (rules.board_cards() && !board)) return DH_ERROR_NULL_POINTER;
    DH_TRY(cards.add({dealer, dealer_cards}));
    return cards.add({board, rules.board_cards()});
}

}  // namespace dh::kit
