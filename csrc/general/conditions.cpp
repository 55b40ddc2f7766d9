#include "general/conditions.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <optional>
#include <stdexcept>

#include "eval/hand.hpp"
#include "eval/short.hpp"

namespace dh::general {
namespace {

using solve::Test;

constexpr std::size_t kMostCards = 7;

// Four bits for each rank.
std::uint64_t counts_of(std::span<const Card> cards) {
    std::uint64_t counts = 0;
    for (const Card card : cards) counts += std::uint64_t{1} << 4 * rank_of(card);
    return counts;
}

std::uint64_t mask_of(std::span<const Card> cards) {
    std::uint64_t mask = 0;
    for (const Card card : cards) mask |= std::uint64_t{1} << card;
    return mask;
}

// The place of the cards' kind of hand in the ranking, from 0 for a high card. There may be fewer
// cards than make a hand.
int kind_of(int hand_size, Hand cards, std::uint64_t counts) {
    static constexpr std::array kThree{three_card::kPair,          three_card::kFlush,
                                       three_card::kStraight,      three_card::kTrips,
                                       three_card::kStraightFlush, three_card::kBestValue};
    static constexpr std::array kFour{
        four_card::kPair,  four_card::kTwoPair,       four_card::kStraight, four_card::kFlush,
        four_card::kTrips, four_card::kStraightFlush, four_card::kQuads};
    static constexpr std::array kFive{kPair,      kTwoPair, kTrips,         kStraight, kFlush,
                                      kFullHouse, kQuads,   kStraightFlush, kBestValue};
    const auto place = [](std::span<const Value> lowest, Value value) {
        return static_cast<int>(std::ranges::upper_bound(lowest, value) - lowest.begin());
    };
    if (cards.size() >= hand_size) {
        const Value value = evaluate_best(hand_size, cards);
        if (hand_size == 3) return place(kThree, value);
        return hand_size == 4 ? place(kFour, value) : place(kFive, value);
    }
    const Value kind = solve::value_of(counts);
    if (hand_size == 4 && kind == kTrips) return place(kFour, four_card::kTrips);
    return place(kFive, kind);  // a pair is second from the bottom in every ranking
}

bool needs_the_cards(Test test) {
    return test == Test::kInRange || test == Test::kHoleSuited || test == Test::kMade ||
           test == Test::kImproves || test == Test::kOutsBelow || test == Test::kBestHand;
}

}  // namespace

// All that the player sees.
struct Conditions::Table {
    std::span<const Card> hole, board, shown;
    Hand board_hand;
    std::uint64_t board_counts;
    RecentFacts* recent;  // or null
};

Conditions::Conditions(std::span<const Condition> all, std::uint64_t asked, int hand_size,
                       bool all_play, std::uint64_t deck)
    : hand_size_(hand_size), all_play_(all_play), deck_(deck) {
    if (hand_size < 3 || hand_size > 5) throw std::invalid_argument("no such ranking");
    for (; asked; asked &= asked - 1) {
        const auto number = static_cast<std::size_t>(std::countr_zero(asked));
        if (number >= all.size()) throw std::invalid_argument("no such condition");
        all[number].check_numbers();
        auto& list = needs_the_cards(all[number].test) ? by_cards_ : by_parts_;
        list.push_back({std::uint64_t{1} << number, &all[number]});
    }
}

std::uint64_t Conditions::of(std::span<const Card> hole, std::span<const Card> board,
                             std::span<const Card> shown, int point, RecentFacts* recent) const {
    const Table table{hole,
                      board,
                      shown.first(std::min<std::size_t>(shown.size(), 1)),
                      Hand::of(board),
                      counts_of(board),
                      recent};
    if (all_play_) return of_holding(hole, table);
    std::uint64_t facts = 0;
    for (int first = 0; first < std::ssize(hole); ++first) {
        if (point >= 0 && first != point) continue;
        for (int other = 0; other < std::ssize(hole); ++other)
            if (other != first) facts |= of_holding(std::array{hole[first], hole[other]}, table);
    }
    return facts;
}

std::uint64_t Conditions::of_holding(std::span<const Card> held, const Table& table) const {
    std::uint64_t facts = 0;
    const Hand all = Hand::of(held) + table.board_hand;
    const bool whole = all.size() >= hand_size_;
    const Value value = whole && !by_cards_.empty() ? evaluate_best(hand_size_, all) : 0;
    std::optional<int> outs;  // slow to count, and a search asks about every number of them
    for (const auto& [bit, condition] : by_cards_) {
        if (condition->test == Test::kMade && whole) {
            if (value >= condition->number) facts |= bit;
        } else if (condition->test == Test::kOutsBelow && whole) {
            if (!outs) outs = dealer_outs(value, table);
            if (*outs < condition->number) facts |= bit;
        } else if (cards_meet(*condition, held, table)) {
            facts |= bit;
        }
    }
    return by_parts_.empty() ? facts : facts | of_parts(held, table);
}

std::uint64_t Conditions::of_parts(std::span<const Card> held, const Table& table) const {
    const auto those_that = [&](const auto& meet) {
        std::uint64_t facts = 0;
        for (const auto& [bit, condition] : by_parts_) facts |= meet(*condition) ? bit : 0;
        return facts;
    };
    const auto recall = [&](const RecentFacts::Key& key, const auto& find) {
        return table.recent ? table.recent->of(key, find) : find();
    };
    const bool shows = !table.shown.empty();
    const int point = rank_of(held[0]), shown = shows ? rank_of(table.shown[0]) : solve::kNotShown;
    const std::uint64_t own_counts = counts_of(held), point_and_shown = 16 * point + shown + 1;
    std::uint64_t facts = recall({own_counts, table.board_counts << 8 | point_and_shown}, [&] {
        const solve::RanksSoFar ranks(own_counts, table.board_counts, point, shown, hand_size_);
        return those_that([&](const Condition& one) { return solve::ranks_meet(one, ranks); });
    });
    const Hand own = Hand::of(held);
    for (int number = 0; number < kSuits; ++number) {
        const solve::HandSuit suit{own.ranks_in(number), table.board_hand.ranks_in(number),
                                   static_cast<int>(table.board.size()),
                                   shows && suit_of(table.shown[0]) == number};
        const std::uint64_t ranks = std::uint64_t{suit.hole} << kRanks | suit.board;
        facts |= recall({0, ranks << 2 | suit.shown << 1 | 1}, [&] {
            return those_that(
                [&](const Condition& one) { return solve::suit_meets(one, suit, hand_size_); });
        });
    }
    return facts;
}

bool Conditions::cards_meet(const Condition& condition, std::span<const Card> held,
                            const Table& table) const {
    const Hand all = table.board_hand + Hand::of(held);
    const bool whole = all.size() >= hand_size_;
    const auto counts = [&] { return table.board_counts + counts_of(held); };
    switch (condition.test) {
        case Test::kInRange: {
            const std::uint64_t mask = mask_of(held);
            return std::ranges::any_of(held, [&](Card c) { return condition.partners[c] & mask; });
        }
        case Test::kHoleSuited:
            return std::ranges::all_of(held,
                                       [&](Card c) { return suit_of(c) == suit_of(held[0]); });
        case Test::kMade:  // with too few cards for a hand
            return solve::part_hand(counts()) >= condition.second;
        case Test::kImproves:
            return kind_of(hand_size_, all, counts()) >
                   kind_of(hand_size_, table.board_hand, table.board_counts);
        case Test::kBestHand: {
            if (!whole || all_play_) return whole;
            const Value value = evaluate_best(hand_size_, all);
            for (std::size_t a = 0; a < table.hole.size(); ++a)
                for (std::size_t b = 0; b < a; ++b) {
                    const Hand two = Hand::of(table.hole[a]) + Hand::of(table.hole[b]);
                    if (evaluate_best(hand_size_, table.board_hand + two) > value) return false;
                }
            return true;
        }
        default:
            return false;
    }
}

int Conditions::dealer_outs(Value hand, const Table& table) const {
    const Hand open = table.board_hand + Hand::of(table.shown);
    if (open.size() + 1 < hand_size_) return 0;
    int outs = 0;
    auto unseen = deck_ & ~(mask_of(table.hole) | mask_of(table.board) | mask_of(table.shown));
    for (; unseen; unseen &= unseen - 1) {
        const auto card = static_cast<Card>(std::countr_zero(unseen));
        outs += evaluate_best(hand_size_, open + Hand::of(card)) > hand;
    }
    return outs;
}

std::vector<solve::ConditionBitsByPoint> facts_of(std::span<const Condition> conditions,
                                                  std::span<const Card> cards, std::size_t size,
                                                  std::size_t hole_cards, bool shown, int hand_size,
                                                  bool all_play) {
    if (conditions.size() > solve::kMaxConditions || hole_cards < 2 || size < hole_cards + shown)
        throw std::invalid_argument("too many conditions, or too few cards");
    const std::size_t board = size - hole_cards - shown;
    if (board > 5 || (all_play ? hole_cards + board > kMostCards : hole_cards > 3))
        throw std::invalid_argument("too many cards");
    const std::uint64_t every = conditions.empty() ? 0 : ~0ull >> (64 - conditions.size());
    const Conditions all(conditions, every, hand_size, all_play);
    const bool has_points = !all_play && hole_cards == 3;

    RecentFacts recent(std::min<std::size_t>(cards.size(), 1 << 17));
    std::vector<solve::ConditionBitsByPoint> facts;
    for (; !cards.empty(); cards = cards.subspan(size)) {
        const auto hand = cards.first(size);
        if (std::ranges::max(hand) >= kCards || std::popcount(mask_of(hand)) != std::ssize(hand))
            throw std::invalid_argument("a card is repeated or is not in the deck");
        const auto with = [&](int point) {
            return all.of(hand.first(hole_cards), hand.last(board), hand.subspan(hole_cards, shown),
                          point, &recent);
        };
        auto& found = facts.emplace_back();
        if (has_points) {
            for (int point = 0; point < 3; ++point) found[point] = with(point);
            found[solve::kNoPoint] = found[0] | found[1] | found[2];
        } else {
            found.fill(with(-1));
        }
    }
    return facts;
}

}  // namespace dh::general
