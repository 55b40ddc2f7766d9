// Any kind of side bet, on any deal. It is counted by going through its cards, one suit pattern at
// a time. bet.hpp has a quicker count for the usual bets on a hold'em board.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "eval/short.hpp"
#include "side/bet.hpp"
#include "side/folds.hpp"

namespace dh::side {

// Whose hole cards are in the bet's hand.
enum class Holds { kOwnSide, kNoSide, kBothSides };

enum Colour : std::uint8_t { kMixed, kRed, kBlack };

// The colour of cards in these suits, with a bit for each.
constexpr Colour colour_of(unsigned suits) {
    constexpr unsigned kRedSuits = 0b0110;
    if (!suits || (suits & kRedSuits && suits & ~kRedSuits)) return kMixed;
    return suits & kRedSuits ? kRed : kBlack;
}

// All that a bet sees of a deal. What it does not ask is left at 0.
struct Sighting {
    RangeSet hole = 0, dealer = 0;
    std::int8_t line = kNoLine;
    std::uint8_t colour = kMixed;  // while cards are being counted, a bit for each of their suits
    std::uint8_t suited = 0;       // the most cards of one suit
    bool pushed = false, folded = false;
    std::uint8_t seen_rank = 0;

    // The same deal where no hand is paid.
    Sighting unpaid() const { return {hole, dealer, kNoLine, 0, 0, false, folded, seen_rank}; }

    auto operator<=>(const Sighting&) const = default;
};

// The place of a card that is seen before the bet is made. The board's count from 0.
inline constexpr int kSeesNothing = -2, kSeesDealer = -1;

// The roles of each card, in the order dealt.
struct Places {
    std::vector<Roles> hole, dealer, board;
};

struct AnyBet {
    Deck deck;
    int hand_size;  // the ranking
    int hole_cards, dealer_cards, board_size;
    int board_cards;  // those that are in the bet's hand
    Holds holds;
    Uses uses;  // kAllCards unless the own side has a V
    PaidOn paid_on;
    std::optional<DealerRule> dealer;  // none if all the dealer's cards play
    std::vector<std::uint8_t> line_of_value;
    std::vector<std::uint8_t> line_of_ranks;  // of just two cards, or one twice: [13 * a + b]
    Ranges hole_ranges, dealer_ranges;
    bool asks_colour, asks_suited;
    bool pushes;  // only `deal` heeds this: a count of pushes is the difference of two others
    Value least;  // this and `in_ranges` are as in Bet::paying_from
    bool in_ranges;
    std::shared_ptr<const Folds> folds;  // if a fold loses the bet

    // Throws std::invalid_argument if the parts do not fit.
    void check() const;

    Places places(int seen) const;

    bool compares() const { return paid_on > PaidOn::kDealer; }
    Role own_side() const { return paid_on == PaidOn::kDealer ? kDealer : kHole; }
    int cards_seen() const {
        if (holds == Holds::kBothSides) return hole_cards + dealer_cards + board_cards;
        if (holds == Holds::kNoSide) return board_cards;
        return (own_side() == kHole ? hole_cards : dealer_cards) + board_cards;
    }

    // The cards that the bet's hand is made from, and its value; 0 if they are too few for one.
    Hand own_cards(const Dealt& dealt) const {
        return holds_apart() ? dealt[kShared] + dealt[own_side()] : dealt[kShared];
    }
    Value own_value(const Dealt& dealt) const {
        if (uses != Uses::kAllCards) return value_of_v(dealt[own_side()], dealt[kShared]);
        const int cards = cards_seen();
        if (cards > 7) return best_of_eight(own_cards(dealt));
        return cards < hand_size ? 0 : evaluate_best(hand_size, own_cards(dealt));
    }

    // The dealer's final hand, from cards in the order dealt.
    Value dealer_value(std::span<const Card> cards, Hand board) const;

    void see_hand(Value value, Hand cards, Sighting& seen) const {
        seen.line = static_cast<std::int8_t>(value ? line_of_value[value] : line_of_few(cards));
        if (asks_colour || asks_suited) see_suits(cards, seen);
    }

    void see_side(Role side, const Dealt& dealt, Sighting& seen) const {
        if (side == kDealer) {
            seen.dealer = ranges_of(dealer_ranges, dealt[kDealer]);
        } else {
            seen.hole = ranges_of(hole_ranges, dealt[kHole]);
            seen.folded = folds && folds->has(dealt);
        }
    }

  private:
    // Whether the own side's hole cards must be told from the other cards of its hand.
    bool holds_apart() const { return compares() || uses != Uses::kAllCards; }

    static RangeSet ranges_of(const Ranges& ranges, Hand cards) {
        RangeSet set = 0;
        for (CardSet a = ranges.empty() ? 0 : cards.bits(); a; a &= a - 1)
            for (CardSet b = a & (a - 1); b; b &= b - 1)
                set |= ranges.of(lowest_card(a), lowest_card(b));
        return set;
    }

    Value value_of_v(Hand hole, Hand board) const;
    Value best_of_eight(Hand cards) const;
    int line_of_few(Hand cards) const;
    void see_suits(Hand cards, Sighting& seen) const;
};

using Sightings = std::map<Sighting, Count>;

// The ways to deal the cards that the bet looks at, and the seen card.
Sightings count(const AnyBet& bet, int seen, int threads, const Progress& progress);

// Roughly the processor time that this takes. It is the same on every machine.
double seconds_to_count(const AnyBet& bet, int seen);

// Deals come in blocks, each with its own random stream, so threads do not change them.
inline constexpr std::size_t kDealsPerBlock = 1 << 16;

// Shuffles and deals real cards, and marks each deal by its sighting. It shares none of the
// counting, so it checks both counts.
std::vector<std::uint8_t> deal(const AnyBet& bet, const std::map<Sighting, std::uint8_t>& marks,
                               std::uint64_t seed, Count first_block, std::size_t deals,
                               int threads, const Progress& progress);

// The same for given deals. Each is the hole cards, then the dealer's, then the whole board.
std::vector<std::uint8_t> mark(const AnyBet& bet, const std::map<Sighting, std::uint8_t>& marks,
                               std::span<const Card> cards);

}  // namespace dh::side
