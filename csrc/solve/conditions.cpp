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

constexpr int kSix = 4, kJack = 9, kAce = 12, kHoldemHand = 5;

// How many cards have this rank or a higher one.
constexpr int cards_from(std::uint64_t counts, int rank) {
    return static_cast<int>((counts >> 4 * rank) * 0x1111111111111111 >> 60);
}

// The ranks moved up one place, with any ace at the bottom too.
constexpr unsigned with_low_ace(unsigned ranks) { return ranks << 1 | ranks >> kAce; }

// The most ranks within `width` in a row, where those have at least `least` of `through`.
int connected(unsigned ranks, int width, unsigned through = (1u << kRanks) - 1, int least = 1) {
    int most = 0;
    for (unsigned row = (1u << width) - 1; row < 2u << kRanks; row <<= 1)
        if (std::popcount(row & with_low_ace(through)) >= least)
            most = std::max(most, std::popcount(row & with_low_ace(ranks)));
    return most;
}

// How many ranks would each make a straight; 0 if there is one already.
int completing_ranks(unsigned ranks, int hand_size) {
    unsigned completing = 0;
    for (unsigned row = (1u << hand_size) - 1; row < 2u << kRanks; row <<= 1) {
        const unsigned missing = row & ~with_low_ace(ranks);
        if (!missing) return 0;
        if (std::has_single_bit(missing)) completing |= missing == 1 ? 1u << kRanks : missing;
    }
    return std::popcount(completing);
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

RanksSoFar::RanksSoFar(std::uint64_t hole_counts, std::uint64_t board_counts, int point, int shown,
                       int hand_size)
    : hole_counts(hole_counts),
      board_counts(board_counts),
      hole(ranks_in(hole_counts)),
      hole_pairs(ranks_in(hole_counts, 2)),
      board(ranks_in(board_counts)),
      point(point),
      shown(shown),
      hand_size(hand_size) {}

bool ranks_meet(const Condition& condition, const RanksSoFar& hand) {
    const int n = condition.number, m = condition.second, size = hand.hand_size;
    const unsigned hole = hand.hole, board = hand.board, all = hole | board;
    const unsigned hidden = hand.hole_pairs | (hole & board);
    const unsigned shown = hand.shown == kNotShown ? 0 : 1u << hand.shown;
    const int above_board = static_cast<int>(std::bit_width(board));
    const std::uint64_t counts = hand.hole_counts + hand.board_counts;
    // clang-format off
    switch (condition.test) {
        case Test::kPointRank: return hand.point >= n;
        case Test::kShownRank: return hand.shown >= n;
        case Test::kShownPairsHole: return hole & shown;
        case Test::kAboveShown: return cards_from(hand.hole_counts, hand.shown + 1) >= n;
        case Test::kStraightOrFlush: return connected(all, size) == size;
        case Test::kAnyDraw:
        case Test::kStraightDraw: return completing_ranks(all, size) >= n;
        case Test::kThreeToAStraight: return connected(all, size, hole) >= 3;
        case Test::kPairsBoard: return (hole & board) >> n;
        case Test::kHiddenPair: return hidden >> n;
        case Test::kPointPairsBoard: return board >> hand.point & 1;
        case Test::kTopPair: return hole & std::bit_floor(board);
        case Test::kPairFromBottom: return std::popcount(board & ((1u << std::bit_width(hidden)) - 1)) >= n;
        case Test::kTwoCardStraight: return connected(all, size, hole & ~board, 2) >= n;
        case Test::kStraightOrDraw: return connected(all, size) == size || completing_ranks(all, size) >= n;
        case Test::kOverpair: return hand.hole_pairs >> above_board;
        case Test::kUnderpair: return hand.hole_pairs && std::countr_zero(hand.hole_pairs) < std::countr_zero(board);
        case Test::kGutshot: return completing_ranks(all, size) == 1;
        case Test::kOvercards: return cards_from(hand.hole_counts, above_board) >= n;
        case Test::kBoardRank: return above_board > n;
        case Test::kBoardCopies: return ranks_in(hand.board_counts, n);
        case Test::kBoardConnected: return connected(board, size) >= n;
        case Test::kShownPairsBoard: return board & shown;
        case Test::kRun: return connected(all, n + m, hole) >= n;
        case Test::kHighCards: return cards_from(counts, m) >= n;
        case Test::kPoints: return cards_from(counts, kSix) + cards_from(counts, kJack) >= n;
        case Test::kPairFromShown: return shown && hidden >> (hand.shown + n);
        case Test::kHoleConnected: {
            const int held = cards_from(hand.hole_counts, 0);
            return connected(hole, held + n) == held;
        }
        default: return false;
    }
    // clang-format on
}

bool suit_meets(const Condition& condition, const HandSuit& hand, int hand_size) {
    const int n = condition.number, m = condition.second;
    const unsigned all = hand.hole | hand.board;
    const int below_royal = kRanks - hand_size;
    const auto cards = [](unsigned ranks) { return std::popcount(ranks); };
    // clang-format off
    switch (condition.test) {
        case Test::kStraightOrFlush: return cards(all) >= hand_size;
        case Test::kToAStraightFlush: return cards(all) >= n && connected(all, hand_size, hand.hole) >= n;
        case Test::kSuitedRun: return cards(all) >= n && connected(all, n + m, hand.hole) >= n;
        case Test::kToARoyal: return hand.hole >> below_royal && cards(all >> below_royal) >= n;
        case Test::kAnyDraw:
        case Test::kFlushDraw: return cards(all) == hand_size - 1;
        case Test::kFlushDrawWith: return cards(all) == hand_size - 1 && hand.hole >> n;
        case Test::kThreeToAFlush: return cards(all) == 3 && cards(hand.hole) >= 2;
        case Test::kOneSuitBoard: return cards(hand.board) == hand.board_cards;
        case Test::kBoardSuited: return cards(hand.board) >= n;
        case Test::kShownSuited: return hand.shown && cards(hand.board) >= n;
        default: return false;
    }
    // clang-format on
}

int part_hand(std::uint64_t counts) {
    constexpr int kRanksNamed = 5;
    const Value kind = value_of(counts);
    int number = (kind >= kPair) + (kind >= kTwoPair) + (kind >= kTrips) + (kind >= kQuads);
    int named = 0;
    for (int group = kSuits; group > 0; --group)
        for (int rank = kAce; rank >= 0; --rank)
            if (copies(counts, rank) == group) {
                number = number * kRanks + rank;
                ++named;
            }
    for (; named < kRanksNamed; ++named) number *= kRanks;
    return number;
}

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

void Condition::check_numbers() const {
    const int most = test == Test::kMade || test == Test::kOutsBelow ? kBestValue + 1 : kRanks + 1;
    if (number < 0 || number > most || second < 0 || (test != Test::kMade && second > kRanks) ||
        ((test == Test::kRun || test == Test::kSuitedRun) && number == 0))
        throw std::invalid_argument("a condition's number is out of range");
}

void Condition::check(int board_cards, bool shown) const {
    check_numbers();
    const auto is = [&](auto... tests) { return ((test == tests) || ...); };
    const auto refuse = [](bool wrong, const char* why) {
        if (wrong) throw std::invalid_argument(why);
    };
    refuse(is(Test::kHoleSuited, Test::kHoleConnected), "two hole cards are asked as a range");
    refuse(test > Test::kMade && test <= Test::kBestHand && !board_cards,
           "a condition needs the board");
    refuse(is(Test::kOutsBelow, Test::kBestHand) && board_cards < kBoardCards,
           "a condition needs the river");
    refuse(!shown && is(Test::kShownRank, Test::kShownPairsHole, Test::kAboveShown,
                        Test::kShownPairsBoard, Test::kShownSuited, Test::kPairFromShown),
           "a condition needs a face-up card");
    refuse(board_cards == kBoardCards &&
               (is(Test::kFlushDraw, Test::kFlushDrawWith, Test::kThreeToAFlush, Test::kAnyDraw,
                   Test::kToAStraightFlush, Test::kSuitedRun, Test::kToARoyal) ||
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
        } else if (test == Test::kMade || test == Test::kImproves) {
            by_value_.push_back(one);
        } else if (test == Test::kBestHand) {
            best_hand_ |= one.bit;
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
    const std::uint64_t hole = one_of(hand.point) + one_of(hand.other);
    const RanksSoFar ranks(hole, hand.board, hand.point, hand.shown, kHoldemHand);
    ConditionBits facts = 0;
    for (const auto& [bit, condition] : others_) facts |= bit * ranks_meet(*condition, ranks);
    if (by_value_.empty()) return facts;
    const Value value = value_of(hole + hand.board);
    for (const auto& [bit, condition] : by_value_) {
        if (condition->test == Test::kImproves) {
            facts |= bit * (category(value) > category(value_of(hand.board)));
        } else if (hand.board) {
            facts |= bit * (value >= condition->number);
        } else {
            facts |= bit * (part_hand(hole) >= condition->second);
        }
    }
    return facts;
}

ConditionBits Conditions::of_suit(const HandSuit& hand) const {
    ConditionBits facts = 0;
    for (const auto& [bit, condition] : others_)
        facts |= bit * suit_meets(*condition, hand, kHoldemHand);
    const Value flush = evaluate_flush(hand.hole | hand.board);
    if (!flush) return facts;
    for (const auto& [bit, condition] : by_value_) {
        if (condition->test == Test::kImproves) {
            facts |= bit * (category(flush) > category(evaluate_flush(hand.board)));
        } else {
            facts |= bit * (flush >= condition->number);
        }
    }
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
    if (best_hand_) {
        const auto value = [&](int a, int b) {
            return evaluate(all + Hand::of(hole[a]) + Hand::of(hole[b]));
        };
        const ConditionBitsByPoint best = of_best(static_cast<int>(hole.size()), value);
        for (std::size_t lane = 0; lane < facts.size(); ++lane) facts[lane] |= best[lane];
    }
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
