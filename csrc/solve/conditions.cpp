#include "solve/conditions.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>

#include "eval/board.hpp"
#include "eval/hand.hpp"

namespace dh::solve {
namespace {

constexpr std::uint64_t one_of(int rank) { return std::uint64_t{1} << 4 * rank; }
constexpr int copies(std::uint64_t counts, int rank) { return counts >> 4 * rank & 15; }

// The ranks that come at least so often.
unsigned ranks_in(std::uint64_t counts, int least = 1) {
    unsigned ranks = 0;
    for (int rank = 0; rank < kRanks; ++rank) ranks |= (copies(counts, rank) >= least) << rank;
    return ranks;
}

int category(Value value) {
    constexpr std::array kFirst{kPair,      kTwoPair, kTrips,         kStraight, kFlush,
                                kFullHouse, kQuads,   kStraightFlush, kBestValue};
    return static_cast<int>(std::ranges::upper_bound(kFirst, value) - kFirst.begin());
}

// The five ranks of each straight, from the wheel up.
constexpr unsigned straight(int n) { return n ? 31u << (n - 1) : 0b1'0000'0000'1111; }

// The most ranks within one straight that has at least `least` of `through`.
int connected(unsigned ranks, unsigned through = ~0u, int least = 1) {
    int most = 0;
    for (int n = 0; n < 10; ++n)
        if (std::popcount(straight(n) & through) >= least)
            most = std::max(most, std::popcount(ranks & straight(n)));
    return most;
}

int completing_ranks(unsigned ranks) {
    unsigned missing = 0;
    for (int n = 0; n < 10; ++n)
        if (std::popcount(ranks & straight(n)) == 4) missing |= straight(n) & ~ranks;
    return connected(ranks) == 5 ? 0 : std::popcount(missing);
}

bool ranks_meet(const Condition& condition, const HandRanks& hand, unsigned board) {
    const int n = condition.number, top = static_cast<int>(std::bit_width(board)) - 1;
    const unsigned hole = 1u << hand.point | 1u << hand.other;
    const bool pocket_pair = hand.point == hand.other;
    const unsigned hidden = pocket_pair ? hole : hole & board;
    const auto value = [&] {
        return value_of(hand.board + one_of(hand.point) + one_of(hand.other));
    };
    const auto above = [&](int rank) { return (hand.point > rank) + (hand.other > rank); };
    // clang-format off
    switch (condition.test) {
        case Test::kPointRank: return hand.point >= n;
        case Test::kShownRank: return hand.shown >= n;
        case Test::kShownPairsHole: return hole >> hand.shown & 1;
        case Test::kAboveShown: return above(hand.shown) >= n;
        case Test::kMade: return value() >= n;
        case Test::kImproves: return category(value()) > category(value_of(hand.board));
        case Test::kStraightOrFlush: return connected(hole | board) == 5;
        case Test::kAnyDraw:
        case Test::kStraightDraw: return completing_ranks(hole | board) >= n;
        case Test::kThreeToAStraight: return connected(hole | board, hole) >= 3;
        case Test::kPairsBoard: return (hole & board) >> n;
        case Test::kHiddenPair: return hidden >> n;
        case Test::kPointPairsBoard: return board >> hand.point & 1;
        case Test::kTopPair: return hole >> top & 1;
        case Test::kPairFromBottom: return std::popcount(board & ((1u << std::bit_width(hidden)) - 1)) >= n;
        case Test::kTwoCardStraight: return std::popcount(hole & ~board) == 2 && connected(hole | board, hole, 2) >= n;
        case Test::kStraightOrDraw: return connected(hole | board) == 5 || completing_ranks(hole | board) >= n;
        case Test::kOverpair: return pocket_pair && hand.point > top;
        case Test::kUnderpair: return pocket_pair && hand.point < std::countr_zero(board);
        case Test::kGutshot: return completing_ranks(hole | board) == 1;
        case Test::kOvercards: return above(top) >= n;
        case Test::kBoardRank: return top >= n;
        case Test::kBoardCopies: return ranks_in(hand.board, n);
        case Test::kBoardConnected: return connected(board) >= n;
        case Test::kShownPairsBoard: return board >> hand.shown & 1;
        default: return false;
    }
    // clang-format on
}

bool suit_meets(const Condition& condition, const HandSuit& hand) {
    const int n = condition.number, hole = std::popcount(hand.hole),
              board = std::popcount(hand.board);
    const Value flush = evaluate_flush(hand.hole | hand.board);
    // clang-format off
    switch (condition.test) {
        case Test::kMade: return flush >= n;
        case Test::kImproves: return flush && category(flush) > category(evaluate_flush(hand.board));
        case Test::kStraightOrFlush: return flush;
        case Test::kToAStraightFlush: return connected(hand.hole | hand.board, hand.hole) >= n;
        case Test::kAnyDraw:
        case Test::kFlushDraw: return hole + board == 4;
        case Test::kFlushDrawWith: return hole + board == 4 && hand.hole >> n;
        case Test::kThreeToAFlush: return hole == 2 && board == 1;
        case Test::kOneSuitBoard: return board == hand.board_cards;
        case Test::kBoardSuited: return board >= n;
        case Test::kShownSuited: return hand.shown && board >= n;
        default: return false;
    }
    // clang-format on
}

ConditionBits real_outs(const Conditions& conditions, Value hand, std::span<const Card> hole,
                        std::span<const Card> board, int shown) {
    std::vector<Card> open(board.begin(), board.end());
    if (shown != kNotShown) open.push_back(static_cast<Card>(shown));
    ByKind outs{}, dealer{kBestValue + 1};  // all counted under one kind, which always wins
    for (Card card = 0; card < kCards; ++card)
        outs[0] += !std::ranges::count(open, card) && !std::ranges::count(hole, card) &&
                   evaluate(Hand::of(open) + Hand::of(card)) > hand;
    return conditions.of_outs(hand, outs, dealer);
}

}  // namespace

Value value_of(std::uint64_t counts, RankSet suited) {
    Hand hand;
    int cards = 0, pairs = 0, most = 0;
    for (int rank = 0; rank < kRanks; ++rank) {
        const int n = copies(counts, rank);
        if (n > kSuits) return 0;  // the solver asks about some hands that cannot be dealt
        for (int suit = 0; suit < n; ++suit) hand += Hand::of(make_card(rank, suit));
        cards += n;
        pairs += n == 2;
        most = std::max(most, n);
    }
    if (cards >= 5) return std::max(evaluate_ranks(hand), evaluate_flush(suited));
    if (most == 4) return kQuads;
    if (most == 3) return kTrips;
    if (pairs == 2) return kTwoPair;
    return pairs ? kPair : kHighCard;
}

void Condition::check(int board_cards, bool shown) const {
    const auto is = [&](auto... tests) { return ((test == tests) || ...); };
    const auto refuse = [](bool wrong, const char* why) {
        if (wrong) throw std::invalid_argument(why);
    };
    refuse(number < 0 || (number > kRanks && !is(Test::kMade, Test::kOutsBelow)),
           "a condition's number is out of range");
    refuse(test >= Test::kMade && !board_cards, "a condition needs the board");
    refuse(is(Test::kOutsBelow) && board_cards < kBoardCards, "outs are counted on the river");
    refuse(!shown && is(Test::kShownRank, Test::kShownPairsHole, Test::kAboveShown,
                        Test::kShownPairsBoard, Test::kShownSuited),
           "a condition needs a face-up card");
    refuse(board_cards == kBoardCards &&
               (is(Test::kFlushDraw, Test::kFlushDrawWith, Test::kThreeToAFlush, Test::kAnyDraw,
                   Test::kToAStraightFlush) ||
                (is(Test::kBoardSuited, Test::kShownSuited) && number < 3)),
           "on the river only a suit with three board cards can be asked about");
}

Conditions::Conditions(std::span<const Condition> all, ConditionBits asked) {
    for (; asked; asked &= asked - 1) {
        const int number = std::countr_zero(asked);
        const Asked one{ConditionBits{1} << number, &all[number]};
        const Test test = one.condition->test;
        if (test == Test::kInRange) {
            ranges_.push_back(one);
        } else if (test == Test::kOutsBelow) {
            outs_.push_back(one);
        } else {
            others_.push_back(one);
        }
        if (test == Test::kImproves) improves_ |= one.bit;
    }
}

ConditionBitsByPoint Conditions::of_hole(std::span<const Card> hole) const {
    return by_point(static_cast<int>(hole.size()), [&](int point, int other) {
        ConditionBits facts = 0;
        for (const auto& [bit, condition] : ranges_)
            if (condition->partners[hole[point]] >> hole[other] & 1) facts |= bit;
        return facts;
    });
}

ConditionBits Conditions::of_ranks(const HandRanks& hand) const {
    const unsigned board = ranks_in(hand.board);
    ConditionBits facts = 0;
    for (const auto& [bit, condition] : others_) facts |= bit * ranks_meet(*condition, hand, board);
    return facts;
}

ConditionBits Conditions::of_suit(const HandSuit& hand) const {
    ConditionBits facts = 0;
    for (const auto& [bit, condition] : others_) facts |= bit * suit_meets(*condition, hand);
    return facts;
}

ConditionBits Conditions::of_outs(Value hand, const ByKind& left, const ByKind& dealer) const {
    std::uint16_t outs = 0;
    for (std::size_t kind = 0; kind < left.size(); ++kind)
        outs += left[kind] & -static_cast<std::uint16_t>(dealer[kind] > hand);
    ConditionBits facts = 0;
    for (const auto& [bit, condition] : outs_) facts |= bit * (outs < condition->number);
    return facts;
}

ConditionBitsByPoint Conditions::of(std::span<const Card> hole, std::span<const Card> board,
                                    int shown) const {
    const Hand all = Hand::of(board);
    std::uint64_t counts = 0;
    for (const Card card : board) counts += one_of(rank_of(card));
    const bool shows = shown != kNotShown;
    const auto up = static_cast<Card>(shown);
    ConditionBitsByPoint facts = by_point(static_cast<int>(hole.size()), [&](int point, int other) {
        const Hand two = Hand::of(hole[point]) + Hand::of(hole[other]);
        ConditionBits found = of_ranks(
            {rank_of(hole[point]), rank_of(hole[other]), counts, shows ? rank_of(up) : kNotShown});
        if (all.flush_flags()) found &= ~hidden_by_flush();
        for (int suit = 0; suit < kSuits; ++suit)
            found |= of_suit({two.ranks_in(suit), all.ranks_in(suit),
                              static_cast<int>(board.size()), shows && suit_of(up) == suit});
        if (counts_outs()) found |= real_outs(*this, evaluate(all + two), hole, board, shown);
        return found;
    });
    const ConditionBitsByPoint ranges = of_hole(hole);
    for (std::size_t lane = 0; lane < facts.size(); ++lane) facts[lane] |= ranges[lane];
    return facts;
}

std::vector<ConditionBitsByPoint> facts_of(std::span<const Condition> conditions,
                                           std::span<const Card> cards, std::size_t size,
                                           std::size_t hole_cards, bool shown) {
    const std::size_t board = size - hole_cards - shown;
    if (conditions.size() > kMaxConditions || hole_cards < 2 || hole_cards > 3 ||
        board > kBoardCards || (board > 0 && board < kFlopCards))
        throw std::invalid_argument("too many conditions, or the wrong number of cards");
    for (const Condition& condition : conditions) condition.check(static_cast<int>(board), shown);
    const Conditions all(conditions,
                         conditions.empty() ? 0 : ~ConditionBits{0} >> (64 - conditions.size()));
    std::vector<ConditionBitsByPoint> facts;
    for (; !cards.empty(); cards = cards.subspan(size)) {
        const auto hand = cards.first(size);
        for (const Card card : hand)
            if (card >= kCards || std::ranges::count(hand, card) > 1)
                throw std::invalid_argument("a card is repeated or is not in the deck");
        facts.push_back(
            all.of(hand.first(hole_cards), hand.last(board), shown ? hand[hole_cards] : kNotShown));
    }
    return facts;
}

}  // namespace dh::solve
