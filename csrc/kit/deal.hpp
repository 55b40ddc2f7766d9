// Which cards play, for the main game and for each kind of side bet. What they pay is the game's
// data. house/game/hands.py and side_kinds.py do the same in Python.
#pragma once

#include <algorithm>
#include <array>
#include <optional>

#include "kit/rules.hpp"

namespace dh::kit {

inline bool holds(const dh_range& range, Cards cards) {
    for (const Card first : cards)
        for (const Card second : cards)
            if (range.partners[first] >> second & 1) return true;
    return false;
}

// The hand that a side bet is paid on.
struct Sighting {
    Pile seen;  // all the cards that it was made from
    Strength strength;
    bool pushed = false;

    int colour() const {
        const auto red = std::ranges::count_if(
            seen.cards(), [](Card card) { return suit_of(card) == 1 || suit_of(card) == 2; });
        if (red == std::ssize(seen.cards())) return DH_ALL_RED;
        return red ? DH_MIXED : DH_ALL_BLACK;
    }

    int suited() const {
        std::array<int, kSuits> held{};
        for (const Card card : seen.cards()) ++held[suit_of(card)];
        return std::ranges::max(held);
    }
};

// The dealer's cards and the board, which the caller has already checked.
class Deal {
  public:
    Deal(const Rules& rules, const Card* dealer_cards, const Card* board_cards)
        : dealer(dealer_cards, rules.game.dealer_cards),
          board(board_cards, rules.board_cards()),
          ranking_(rules.deal.ranking) {
        if (dealer.empty()) return;
        dealer_point = choose_point(rules.game.dealer_hand);
        dealer_hand =
            show(dealer_point == DH_NO_CARD ? Pile(dealer, board) : dealers_v(dealer_point));
    }

    const Cards dealer, board;
    Card dealer_point = DH_NO_CARD;
    dh_shown_hand dealer_hand{};

    dh_shown_hand show(const Pile& playing) const {
        dh_shown_hand shown{};
        dh_show_in(ranking_, playing.cards().data(), playing.cards().size(), &shown);
        return shown;
    }

    // Nothing if the bet needs a winner or a loser, and has none.
    std::optional<Sighting> sight(const dh_side_bet& bet, const dh_side_terms& terms,
                                  Cards hole) const {
        Sighting own = made(bet, terms, bet.paid_on == DH_ON_DEALER ? dealer : hole);
        const Strength dealers = dealer_hand.value;
        switch (bet.paid_on) {
            case DH_ON_PLAYER_WINNING:
                own.pushed = own.strength <= dealers;
                if (own.pushed && !terms.pushes) return {};
                return own;
            case DH_ON_PLAYER_BEATEN:
                if (own.strength >= dealers) return {};
                return own;
            case DH_ON_EITHER_BEATEN:
                if (own.strength == dealers) return {};
                return own.strength < dealers ? own : Sighting{Pile(dealer, board), dealers};
            default:
                return own;
        }
    }

  private:
    Pile dealers_v(Card point) const { return best_of_v(ranking_, dealer, point, board); }

    // Of equal cards, the first dealt.
    Card choose_point(int way) const {
        switch (way) {
            case DH_DEALER_FIRST_POINT:
                return dealer[0];
            case DH_DEALER_HIGH_POINT:
                return std::ranges::max(dealer, {}, rank_of);
            case DH_DEALER_BEST_TWO:
                return std::ranges::max(dealer, {}, [&](Card point) {
                    return std::pair(dealers_v(point).strength(ranking_), rank_of(point));
                });
            default:
                return DH_NO_CARD;
        }
    }

    Sighting made(const dh_side_bet& bet, const dh_side_terms& terms, Cards held) const {
        const Cards shared = board.first(bet.board_cards);
        if (terms.holds == DH_NO_SIDE) held = {};
        const Pile seen(held, terms.holds == DH_BOTH_SIDES ? dealer : shared);
        if (held.size() != 3 || shared.empty() || bet.uses == DH_USES_ALL_CARDS)
            return {seen, seen.strength(terms.ranking)};
        std::array<Strength, 3> hands;
        std::ranges::transform(two_of_three(held, shared), hands.begin(),
                               [&](const Pile& hand) { return hand.strength(terms.ranking); });
        const auto [low, high] = std::minmax(hands[0], hands[1]);
        // The best V leaves out the worst of the three hands, so its weaker one is the middle.
        if (bet.uses == DH_USES_BOTH_HANDS) return {seen, std::clamp(hands[2], low, high)};
        return {seen, std::max(high, hands[2])};
    }

    int ranking_;
};

}  // namespace dh::kit
