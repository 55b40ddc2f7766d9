// A side bet on hole cards with a hold'em flop or board, and its tuned count. any_bet.hpp has every
// other kind. Nothing here knows what a bet pays.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <map>
#include <span>
#include <stdexcept>
#include <utility>
#include <vector>

#include "eval/parallel.hpp"
#include "solve/problem.hpp"

namespace dh::side {

using solve::Count;
using solve::Deck;

inline void require(bool holds, const char* what) {
    if (!holds) throw std::invalid_argument(what);
}

// Of three two-card hands the best, or the middle one; or the best five of all the cards.
enum class Uses { kBestTwo, kBothHands, kAllCards };

enum class PaidOn { kPlayer, kDealer, kPlayerWinning, kPlayerBeaten, kEitherBeaten };

// Where a card lies whose rank is known before the bet is made. The dealer's is the first dealt.
enum class Where { kNowhere, kHole, kDealer, kFlop, kAfterFlop };

struct Seen {
    Where where = Where::kNowhere;
    int rank = 0;

    // How often the hole cards at `place` count: if one is seen, once for each that it could be.
    int weight_of(Where place, std::span<const Card> cards) const {
        return where == place ? static_cast<int>(std::ranges::count(cards, rank, rank_of)) : 1;
    }
};

// Bit n stands for a bet's nth range.
using RangeSet = std::uint32_t;

class Ranges {
  public:
    using List = std::vector<std::vector<std::pair<Card, Card>>>;

    explicit Ranges(const List& ranges);

    int size() const { return size_; }
    bool empty() const { return !size_; }

    // Whether the two suits could change places.
    bool treat_alike(int suit, int other) const;

    RangeSet of(Card a, Card b) const { return of_[a][b]; }

    // The ranges that hold any two of two or three cards.
    RangeSet of(std::span<const Card> cards) const {
        return of_[cards[0]][cards[1]] | of_[cards[0]][cards.back()] | of_[cards[1]][cards.back()];
    }

  private:
    int size_;
    std::array<std::array<RangeSet, kCards>, kCards> of_{};
};

inline constexpr int kNoLine = -1, kMostLines = 127;

// All that decides how a bet fares in a deal: the hand's line, and the ranges that each side is in.
// The line is kNoLine if the wrong side won, or neither did.
struct Outcome {
    int line;
    RangeSet hole, dealer;

    auto operator<=>(const Outcome&) const = default;
};

// The line of each value up to `best`, from the lowest value of each line.
std::vector<std::uint8_t> lines_by_value(const std::vector<Value>& lines, Value best);

// A bet's own side is the one whose hand is paid: the player's, unless it is paid on the dealer.
// The opposite side is its other side.
struct Bet {
    // Throws std::invalid_argument if the parts do not fit.
    Bet(Deck deck, int hole_cards, int board_cards, Uses uses, PaidOn paid_on, DealerRule dealer,
        const std::vector<Value>& lines, const Ranges::List& hole_ranges,
        const Ranges::List& dealer_ranges);

    // The same bet, but a compared hand below `least` is given no line, which saves counting it.
    // With `in_ranges`, the same goes for a hand whose hole cards are in none of the ranges.
    Bet paying_from(Value least, bool in_ranges = false) const;

    bool on_dealer() const { return paid_on == PaidOn::kDealer; }
    bool compares() const { return paid_on > PaidOn::kDealer; }
    int dealer_cards() const { return dh::dealer_cards(dealer); }
    Where own_place() const { return on_dealer() ? Where::kDealer : Where::kHole; }
    Where other_place() const { return on_dealer() ? Where::kHole : Where::kDealer; }
    int own_cards() const { return on_dealer() ? dealer_cards() : hole_cards; }
    int other_cards() const { return on_dealer() ? hole_cards : dealer_cards(); }
    const Ranges& own_ranges() const { return on_dealer() ? dealer_ranges : hole_ranges; }
    const Ranges& other_ranges() const { return on_dealer() ? hole_ranges : dealer_ranges; }

    int line_of(Value value) const { return line_of_value_[value]; }
    Outcome outcome(int line, RangeSet own, RangeSet other) const {
        if (in_ranges && !own) line = kNoLine;
        return on_dealer() ? Outcome{line, other, own} : Outcome{line, own, other};
    }

    Deck deck;
    int hole_cards, board_cards;
    Uses uses;
    PaidOn paid_on;
    DealerRule dealer;
    int lines;
    Value least = 1;
    bool in_ranges = false;
    Ranges hole_ranges, dealer_ranges;

  private:
    std::vector<std::uint8_t> line_of_value_;
};

// Visits every two or three cards of a deck, in rising order.
template <class Visit>
void each_real_holding(const Deck& deck, int size, Visit visit) {
    const std::vector<Card> cards = deck.cards();
    for (auto a = cards.begin(); a != cards.end(); ++a)
        for (auto b = a + 1; b != cards.end(); ++b) {
            if (size == 2) visit(std::span<const Card>(std::array{*a, *b}));
            for (auto c = b + 1; size == 3 && c != cards.end(); ++c)
                visit(std::span<const Card>(std::array{*a, *b, *c}));
        }
}

using Counts = std::map<Outcome, Count>;

// Whose hands are tallied on each board; see passes.hpp. It changes only the time that is taken.
enum class Tallied { kFaster, kOwnSide, kOtherSide };

// The ways to deal the cards that the bet looks at. A seen card weighs each by how likely it is to
// show that rank, so that only the proportions have a meaning.
Counts count(const Bet& bet, Seen seen, int threads, const Progress& progress,
             Tallied tallied = Tallied::kFaster);

}  // namespace dh::side
