// What a fixed strategy may ask about a hand: two hole cards, the board so far and a face-up card.
//
// A condition holds if the hole cards alone meet it, or the ranks do, or the cards of any one suit
// do. So the solver can keep a small table for each of the three, and join them for a real board.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "eval/cards.hpp"

namespace dh::solve {

// Bit n tells whether condition n holds. These are a hand's `facts`.
using ConditionBits = std::uint64_t;
inline constexpr std::size_t kMaxConditions = 64;

// Entries 0 to 2: the facts of the V with that hole card as its point. Entry kNoPoint: those of any
// V, which is what counts before the point is set, or with two hole cards.
using ConditionBitsByPoint = std::array<ConditionBits, 4>;
inline constexpr int kNoPoint = 3;

// What a condition asks. Below, n stands for Condition::number, and m for Condition::second. The
// comments speak of hold'em. Where fewer than five cards make a hand, a straight or a flush is that
// much shorter, and a draw lacks one card.
enum class Test {
    kInRange,
    kPointRank,  // the point has rank n or higher
    kShownRank,  // the face-up card has rank n or higher
    kShownPairsHole,
    kAboveShown,  // n hole cards outrank it

    kMade,  // the hand has value n or better; with too few cards, part_hand is m or more

    // These need a board.
    kImproves,  // the hand has a better category than the board alone
    kStraightOrFlush,
    kStraightDraw,      // no straight, but n ranks would each make one
    kThreeToAStraight,  // three ranks within one straight, a hole card's among them
    kFlushDraw,         // exactly four of a suit
    kFlushDrawWith,     // and a hole card of that suit has rank n or higher
    kThreeToAFlush,     // suited hole cards, and exactly one board card of their suit
    kAnyDraw,           // a flush draw, or a straight draw to n ranks
    kToAStraightFlush,  // n cards of a suit within one straight, a hole card among them
    kPairsBoard,        // a hole card of rank n or higher pairs the board
    kHiddenPair,        // that, or a pocket pair of rank n or higher
    kPointPairsBoard,
    kTopPair,
    kPairFromBottom,   // a hidden pair that is no lower than the board's nth lowest rank
    kTwoCardStraight,  // n ranks within one straight, two of them from the hole cards alone
    kStraightOrDraw,   // a straight, or n ranks would each make one
    kOverpair,
    kOvercards,    // n hole cards outrank the whole board
    kBoardRank,    // a board card has rank n or higher
    kBoardCopies,  // n board cards share a rank
    kOneSuitBoard,
    kBoardSuited,     // n board cards share a suit
    kBoardConnected,  // n ranks of the board lie within one straight
    kShownPairsBoard,
    kShownSuited,  // n board cards have the face-up card's suit
    kOutsBelow,    // fewer than n unseen cards would each give the dealer the better hand
    kUnderpair,    // a pocket pair below every board card
    kGutshot,      // no straight, and exactly one rank would make one
    kRun,          // n ranks in a row but for m gaps, a hole card's among them
    kSuitedRun,    // the same in one suit
    kToARoyal,     // n cards of a royal flush, a hole card among them
    kBestHand,     // no other two hole cards make a better hand

    // These need none.
    kHighCards,      // n of the cards so far have rank m or higher
    kPoints,         // they count n or more, at 2 for a jack to an ace and 1 for a six to a ten
    kPairFromShown,  // a hidden pair is at least n ranks above the face-up card

    // Where two hole cards play, these are asked as ranges.
    kHoleSuited,
    kHoleConnected,  // all the hole cards are in a row but for n gaps
};

inline constexpr std::array kTestNames{"IN_RANGE",
                                       "POINT_RANK",
                                       "SHOWN_RANK",
                                       "SHOWN_PAIRS_HOLE",
                                       "ABOVE_SHOWN",
                                       "MADE",
                                       "IMPROVES",
                                       "STRAIGHT_OR_FLUSH",
                                       "STRAIGHT_DRAW",
                                       "THREE_TO_A_STRAIGHT",
                                       "FLUSH_DRAW",
                                       "FLUSH_DRAW_WITH",
                                       "THREE_TO_A_FLUSH",
                                       "ANY_DRAW",
                                       "TO_A_STRAIGHT_FLUSH",
                                       "PAIRS_BOARD",
                                       "HIDDEN_PAIR",
                                       "POINT_PAIRS_BOARD",
                                       "TOP_PAIR",
                                       "PAIR_FROM_BOTTOM",
                                       "TWO_CARD_STRAIGHT",
                                       "STRAIGHT_OR_DRAW",
                                       "OVERPAIR",
                                       "OVERCARDS",
                                       "BOARD_RANK",
                                       "BOARD_COPIES",
                                       "ONE_SUIT_BOARD",
                                       "BOARD_SUITED",
                                       "BOARD_CONNECTED",
                                       "SHOWN_PAIRS_BOARD",
                                       "SHOWN_SUITED",
                                       "OUTS_BELOW",
                                       "UNDERPAIR",
                                       "GUTSHOT",
                                       "RUN",
                                       "SUITED_RUN",
                                       "TO_A_ROYAL",
                                       "BEST_HAND",
                                       "HIGH_CARDS",
                                       "POINTS",
                                       "PAIR_FROM_SHOWN",
                                       "HOLE_SUITED",
                                       "HOLE_CONNECTED"};
static_assert(kTestNames.size() == static_cast<std::size_t>(Test::kHoleConnected) + 1);

struct Condition {
    Test test = Test::kInRange;
    int number = 0;
    std::array<std::uint64_t, kCards> partners{};  // the range: for each card, a mask of others
    int second = 0;

    // Throws std::invalid_argument if a number is out of range.
    void check_numbers() const;
    // And also if it cannot be asked in hold'em with so many board cards.
    void check(int board_cards, bool shown) const;
};

inline constexpr int kNotShown = -1;

// A hand without its suits. Board counts take four bits for each rank.
struct HandRanks {
    int point, other;
    std::uint64_t board;
    int shown;
};

// One suit of a hand.
struct HandSuit {
    RankSet hole, board;
    int board_cards;  // of all suits
    bool shown;       // the face-up card is of this suit
};

// The ranks of the cards that play together, in any game. Counts take four bits for each rank.
struct RanksSoFar {
    RanksSoFar(std::uint64_t hole_counts, std::uint64_t board_counts, int point, int shown,
               int hand_size);

    std::uint64_t hole_counts, board_counts;
    unsigned hole, hole_pairs, board;  // a bit for each rank
    int point, shown, hand_size;
};

// The meaning of each condition, for both solvers. Those on a range or on the hand's value are
// left to the solver, and are false here.
bool ranks_meet(const Condition& condition, const RanksSoFar& hand);
bool suit_meets(const Condition& condition, const HandSuit& hand, int hand_size);

// Orders up to four cards that are too few for a hand. It is a number in base 13: 0 to 4 for a high
// card, a pair, two pair, trips or quads, and then five ranks, the most telling first, padded with
// 0.
int part_hand(std::uint64_t counts);

// How many of each rank the dealer could still have, and what each would make with the river board.
// Entries 13 to 25 are the cards of the board's flush suit.
using ByKind = std::array<std::uint16_t, 32>;

// Answers some of a list of conditions, chosen by the bits of `asked`. The others' bits stay 0.
class Conditions {
  public:
    Conditions(std::span<const Condition> all, ConditionBits asked);

    ConditionBitsByPoint of_hole(std::span<const Card> hole) const;
    ConditionBits of_ranks(const HandRanks& hand) const;
    ConditionBits of_suit(const HandSuit& hand) const;

    // The conditions that ranks alone cannot meet when the board is itself a flush.
    ConditionBits hidden_by_flush() const { return improves_; }

    // Which points make the best hand, where value(a, b) is that of the hole cards at two places.
    bool asks_best_hand() const { return best_hand_; }
    template <class ValueOf>
    ConditionBitsByPoint of_best(int hole_cards, const ValueOf& value) const;

    bool counts_outs() const { return !outs_.empty(); }
    ConditionBits of_outs(Value hand, const ByKind& left, const ByKind& dealer) const;

    // The facts of real cards, from all of the above. `shown` is a card or kNotShown.
    ConditionBitsByPoint of(std::span<const Card> hole, std::span<const Card> board,
                            int shown) const;

  private:
    struct Asked {
        ConditionBits bit;
        const Condition* condition;
    };
    std::vector<Asked> ranges_, by_value_, others_, outs_;
    ConditionBits improves_ = 0, best_hand_ = 0;
};

// The facts of many hands. Each has `size` cards: the hole cards, a face-up card if one is shown,
// and the board. Throws std::invalid_argument if a hand or a condition does not fit.
std::vector<ConditionBitsByPoint> facts_of(std::span<const Condition> conditions,
                                           std::span<const Card> cards, std::size_t size,
                                           std::size_t hole_cards, bool shown);

// Joins of_hand(point, other), for places among the hole cards, into the facts of each V.
template <class OfHand>
ConditionBitsByPoint by_point(int hole_cards, const OfHand& of_hand) {
    ConditionBitsByPoint facts{};
    for (int point = 0; point < hole_cards; ++point) {
        for (int other = 0; other < hole_cards; ++other)
            if (other != point) facts[point] |= of_hand(point, other);
        facts[kNoPoint] |= facts[point];
    }
    return facts;
}

template <class ValueOf>
ConditionBitsByPoint Conditions::of_best(int hole_cards, const ValueOf& value) const {
    Value best = value(0, 1);
    if (hole_cards == 3) best = std::max({best, value(0, 2), value(1, 2)});
    return by_point(hole_cards, [&](int a, int b) { return value(a, b) == best ? best_hand_ : 0; });
}

// The value of up to seven cards, from their counts by rank and the ranks in their longest suit.
// Fewer than five give only the lowest value of their category.
Value value_of(std::uint64_t counts, RankSet suited = 0);

}  // namespace dh::solve
