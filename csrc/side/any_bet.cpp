#include "side/any_bet.hpp"

#include <algorithm>

namespace dh::side {

void AnyBet::check() const {
    require(deck.ranks < 1 << kRanks && deck.suits >= 1 && deck.suits <= kSuits, "no such deck");
    require(hand_size >= 3 && hand_size <= 5, "no such ranking");
    require(hole_cards >= 2 && hole_cards <= 5 && dealer_cards >= 2 && dealer_cards <= 6 &&
                board_cards >= 0 && board_cards <= board_size && board_size <= kBoardCards,
            "no such deal");
    require(deck.size() >= hole_cards + dealer_cards + board_size, "the deck is too small to deal");
    require(!dealer || dh::dealer_cards(*dealer) == dealer_cards, "the dealer's rule does not fit");
    require(cards_seen() >= 1 && cards_seen() <= CardSets::kMostCards, "no such hand");
    require(line_of_value.size() == best_value(hand_size) + 1u, "a value has no line");
    require(
        cards_seen() >= hand_size || (cards_seen() <= 2 && line_of_ranks.size() == kRanks * kRanks),
        "too few cards for a hand");
    require(holds == Holds::kOwnSide || paid_on == PaidOn::kPlayer,
            "these cards are no one's hand");
    require(
        uses == Uses::kAllCards || (holds == Holds::kOwnSide && cards_seen() - board_cards == 3 &&
                                    board_cards + 2 >= hand_size),
        "these cards make no V");
    const int dealers = (dealer ? 2 : dealer_cards) + board_size;
    require(!compares() || (cards_seen() >= hand_size && dealers >= hand_size && dealers <= 7),
            "these hands cannot be compared");
}

Places AnyBet::places(int seen) const {
    require(seen >= kSeesNothing && seen < board_size, "the deal has no such card");
    const auto side_roles = [&](Role side, bool told_apart) {
        const bool in_hand =
            holds == Holds::kBothSides || (holds == Holds::kOwnSide && side == own_side());
        Roles roles = told_apart || compares() ? only(side) : 0;
        if (in_hand) roles |= only(holds_apart() ? side : kShared);
        return roles;
    };
    Places places{std::vector<Roles>(hole_cards, side_roles(kHole, folds || !hole_ranges.empty())),
                  std::vector<Roles>(dealer_cards, side_roles(kDealer, !dealer_ranges.empty())),
                  std::vector<Roles>(board_size, compares() ? only(kBoard) : 0)};
    for (int card = 0; card < board_cards; ++card) places.board[card] |= only(kShared);
    if (seen == kSeesDealer) places.dealer[0] |= only(kSeen) | only(kFirst);
    if (seen >= 0) places.board[seen] |= only(kSeen);
    if (!folds) return places;

    std::size_t dealers = 0, boards = 0;
    for (const Part& part : std::span(folds->known().parts).subspan(1))
        for (int card = 0; card < part.cards; ++card) {
            Roles& roles =
                part.roles < only(kKnown) ? places.dealer.at(dealers++) : places.board.at(boards++);
            roles |= part.roles;
        }
    return places;
}

Value AnyBet::dealer_value(std::span<const Card> cards, Hand board) const {
    if (!dealer) return evaluate_best(hand_size, board + Hand::of(cards));
    return dh::dealer_value(*dealer, ranks_of_hole(cards), [&](int i, int j) {
        return evaluate_best(hand_size, board + Hand::of(cards[i]) + Hand::of(cards[j]));
    });
}

Value AnyBet::value_of_v(Hand hole, Hand board) const {
    std::array<Value, 3> values;
    CardSet left = hole.bits();
    for (Value& value : values) {
        value = evaluate_best(hand_size, board + hole - Hand::of(lowest_card(left)));
        left &= left - 1;
    }
    const auto [a, b, c] = values;
    if (uses == Uses::kBothHands) return std::max(std::min(a, b), std::min(std::max(a, b), c));
    return std::max({a, b, c});
}

// A hand has at most five cards, so it lacks one of any six.
Value AnyBet::best_of_eight(Hand cards) const {
    Value best = 0;
    CardSet left = cards.bits();
    for (int out = 0; out <= hand_size; ++out, left &= left - 1)
        best = std::max(best, evaluate_best(hand_size, cards - Hand::of(lowest_card(left))));
    return best;
}

int AnyBet::line_of_few(Hand cards) const {
    const Card first = lowest_card(cards.bits());
    const CardSet rest = cards.bits() & (cards.bits() - 1);
    return line_of_ranks[kRanks * rank_of(first) + rank_of(rest ? lowest_card(rest) : first)];
}

void AnyBet::see_suits(Hand cards, Sighting& seen) const {
    unsigned suits = 0, sevens = 0;  // a hand's key counts each suit in sevens
    for (int suit = 0; suit < kSuits; ++suit) {
        const auto held = static_cast<unsigned>(cards.key() >> (16 + 6 * suit) & 63);
        suits |= unsigned{held > 0} << suit;
        sevens = std::max(sevens, held);
    }
    if (asks_colour) seen.colour = static_cast<std::uint8_t>(suits);
    if (asks_suited) seen.suited = static_cast<std::uint8_t>(sevens / 7);
}

}  // namespace dh::side
