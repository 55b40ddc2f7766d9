// A kind of side bet: which cards it looks at. Nothing here knows what it pays.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "eval/parallel.hpp"
#include "solve/problem.hpp"

namespace dh::side {

using solve::Count;
using solve::Deck;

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

    bool empty() const { return empty_; }

    // The ranges that hold any two of two or three cards.
    RangeSet of(std::span<const Card> cards) const {
        return of_[cards[0]][cards[1]] | of_[cards[0]][cards.back()] | of_[cards[1]][cards.back()];
    }

  private:
    bool empty_;
    std::array<std::array<RangeSet, kCards>, kCards> of_{};
};

inline constexpr int kNoLine = -1;

// All that decides how a bet fares in a deal: the hand's line, and the ranges that each side is in.
// The line is kNoLine if the wrong side won, or neither did.
struct Outcome {
    int line;
    RangeSet hole, dealer;

    auto operator<=>(const Outcome&) const = default;
};

// The line of hole cards alone. It depends only on their ranks and on whether all are suited.
using HoleLine = std::function<int(const std::vector<Card>&)>;

// A bet's own side is the one whose hand is paid: the player's, unless it is paid on the dealer.
// The opposite side is its other side.
struct Bet {
    // Throws std::invalid_argument if the parts do not fit.
    Bet(Deck deck, int hole_cards, int board_cards, Uses uses, PaidOn paid_on, DealerRule dealer,
        const std::vector<Value>& lines, const HoleLine& hole_line, const Ranges::List& hole_ranges,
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
    int line_of(std::span<const Card> holding) const { return line_of_holding_[place(holding)]; }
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
    static std::size_t place(std::span<const Card> holding);

    std::vector<std::uint8_t> line_of_value_, line_of_holding_;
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

// Deals come in blocks, each with its own random stream, so threads do not change them.
inline constexpr std::size_t kDealsPerBlock = 1 << 16;

// Shuffles and deals real cards, and marks each deal by its outcome. It shares none of the
// counting, so it checks it.
std::vector<std::uint8_t> deal(const Bet& bet, const std::map<Outcome, std::uint8_t>& marks,
                               std::uint64_t seed, Count first_block, std::size_t deals,
                               int threads, const Progress& progress);

}  // namespace dh::side
