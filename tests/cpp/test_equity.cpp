#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>
#include <vector>

#include "equity/equity.hpp"
#include "equity/holdings.hpp"
#include "equity/point.hpp"
#include "equity/unknown.hpp"
#include "eval/deck.hpp"
#include "eval/hand.hpp"
#include "expect.hpp"

using namespace dh;

namespace {

long total_value(Hand board, std::span<const Card> unseen, int missing, std::array<Card, 3> v) {
    if (!missing) return evaluate_v(board, v[0], v[1], v[2]);
    long total = 0;
    for (std::size_t next = 0; next < unseen.size(); ++next)
        total +=
            total_value(board + Hand::of(unseen[next]), unseen.subspan(next + 1), missing - 1, v);
    return total;
}

void the_point_is_the_one_that_plain_counting_gives() {
    Random random(1, 0);
    for (int trial = 0; trial < 600; ++trial) {
        Deck deck;
        std::array<Card, 3> hole;
        std::vector<Card> board(3 + trial % 3);
        for (Card& card : hole) card = deck.draw(random);
        for (Card& card : board) card = deck.draw(random);
        const int best = std::ranges::max(std::array{0, 1, 2}, {}, [&](int point) {
            const std::array v{hole[point], hole[(point + 1) % 3], hole[(point + 2) % 3]};
            return std::pair(total_value(Hand::of(board), deck.cards(), 2 - trial % 3, v), v[0]);
        });
        EXPECT(choose_point(hole, board) == best);
    }
}

double share(const Splits& splits) {
    double won = 0;
    for (int winners = 1; winners <= kMaxHands; ++winners) won += splits[winners] / double(winners);
    return won / std::accumulate(splits.begin(), splits.end(), 0.0);
}

void samples_agree_with_the_count_on_any_number_of_threads() {
    const Matchup matchup{.hole_size = 3,
                          .holes = {{50, 46, 28}, {43, 41, 0}, {}},
                          .ranges = {{}, {}, {}},
                          .points = {std::nullopt, 1, std::nullopt},
                          .board = {34, 22, 2, 7},
                          .dead = {8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19}};
    const auto exact = *count_showdowns(matchup, 60, 3, {});
    const auto alone = sample_showdowns(matchup, 20000, 5, 1, {});
    const auto shared = sample_showdowns(matchup, 20000, 5, 3, {});
    EXPECT(std::accumulate(exact[0].played.begin(), exact[0].played.end(), 0.0) == 4060 * 27);
    for (std::size_t seat = 0; seat < 3; ++seat) {
        EXPECT(alone[seat].played == shared[seat].played);
        EXPECT(std::abs(share(alone[seat].played) - share(exact[seat].played)) < 0.015);
    }
}

// On a whole board, kings lose to aces and beat queens. The aces are three times as likely.
void samples_follow_the_weights() {
    const Matchup matchup{.hole_size = 2,
                          .holes = {{44, 45}, {}},
                          .ranges = {{}, {{48, 49}, {40, 41}}},
                          .points = {std::nullopt, std::nullopt},
                          .board = {0, 5, 14, 23, 31},
                          .dead = {},
                          .weights = {{}, {0.75, 0.25}}};
    const std::uint64_t wins = sample_showdowns(matchup, 40'000, 1, 2, {})[0].played[1];
    EXPECT(wins > 9'600 && wins < 10'400);
}

// Every deal and board, one at a time.
struct PlainCount {
    const Matchup& matchup;
    std::vector<Splits> splits = std::vector<Splits>(matchup.holes.size());
    std::vector<Holding> dealt = {};

    void deal(CardSet used) {
        const int shown = static_cast<int>(matchup.board.size());
        if (dealt.size() == splits.size())
            return finish(Hand::of(matchup.board), used, 5 - shown, 0);
        for (Holding holding : holdings_of(matchup, dealt.size())) {
            if (holding.bits & used) continue;
            if (matchup.hole_size == 3)
                std::swap(holding.cards[0],
                          holding.cards[choose_point(holding.cards, matchup.board)]);
            dealt.push_back(holding);
            deal(used | holding.bits);
            dealt.pop_back();
        }
    }

    void finish(Hand board, CardSet used, int missing, Card from) {
        for (Card card = from; missing && card < kCards; ++card)
            if (!(used & Hand::of(card).bits()))
                finish(board + Hand::of(card), used, missing - 1, card + 1);
        if (missing) return;
        std::array<Value, kMaxHands> values{};
        std::ranges::transform(dealt, values.begin(), [&](const Holding& holding) {
            return evaluate_v(board, holding.cards[0], holding.cards[1], holding.cards[2]);
        });
        const Value best = std::ranges::max(values);
        for (std::size_t seat = 0; seat < splits.size(); ++seat)
            ++splits[seat][values[seat] == best ? std::ranges::count(values, best) : 0];
    }
};

// A few ranks in a run, so that straights, flushes and full houses all meet. Half of the matchups
// treat some suits alike.
Matchup make_up_matchup(Random& random) {
    Matchup matchup{};
    matchup.hole_size = 2 + random.below(3) / 2;
    const bool even = random.below(2);
    const int lowest = random.below(kRanks), ranks = matchup.hole_size == 2 ? 6 : 5;
    Deck deck;
    for (Card card = 0; card < kCards; ++card)
        if ((rank_of(card) + kRanks - lowest) % kRanks >= ranks || (!even && !random.below(9)))
            matchup.dead.push_back(card);
    deck.remove(matchup.dead);
    matchup.board.resize(matchup.hole_size == 2 ? random.below(6) : 3 + random.below(3));
    const std::size_t room = (deck.size() - 5) / matchup.hole_size;
    const std::size_t seats = std::min<std::size_t>(room, 2 + random.below(6 - matchup.hole_size));
    for (Card& card : matchup.board) card = deck.draw(random);
    matchup.holes.resize(seats), matchup.ranges.resize(seats), matchup.points.resize(seats);
    for (std::size_t seat = 0; seat < seats; ++seat) {
        Range& range = matchup.ranges[seat];
        if (seat > 2 || (seat && matchup.hole_size == 3 && seats > 2) || !random.below(4)) {
            for (int card = 0; card < matchup.hole_size; ++card)
                matchup.holes[seat].push_back(deck.draw(random));
        } else if (seat && !matchup.ranges[seat - 1].empty() && !random.below(3)) {
            range = matchup.ranges[seat - 1];
        } else {
            for (int part = 0; part < 2; ++part) {
                const int high = rank_of(deck.cards()[random.below(deck.size())]);
                const int low = rank_of(deck.cards()[random.below(deck.size())]);
                for (int suits = 0; suits < 16; ++suits) {
                    const Card a = make_card(high, suits / 4), b = make_card(low, suits % 4);
                    const bool wanted =
                        even ? part || high == low || suits % 5 == 0 : random.below(2);
                    if (a != b && wanted) range.push_back({a, b});
                }
            }
            if (range.empty()) range.push_back({deck.cards()[0], deck.cards()[1]});
        }
    }
    return matchup;
}

void counting_by_groups_gives_what_plain_counting_does() {
    Random random(2, 0);
    for (int trial = 0; trial < 100; ++trial) {
        const Matchup matchup = make_up_matchup(random);
        CardSet gone = Hand::of(matchup.board).bits();
        for (const Card card : matchup.dead) gone |= Hand::of(card).bits();
        PlainCount plain{matchup};
        plain.deal(gone);
        const auto tallies = *count_showdowns(matchup, 60, 2, {});
        for (std::size_t seat = 0; seat < tallies.size(); ++seat)
            EXPECT(tallies[seat].played == plain.splits[seat]);
        EXPECT(may_be_dealt(matchup) == (plain.splits[0] != Splits{}));
    }
}

void a_royal_flush_beats_a_full_table() {
    const std::vector<Card> hole{51, 47, 0}, board{43, 39, 35};
    const auto shares = equity_against_unknown(hole, board, std::vector(9, 3), 500, 1);
    EXPECT(shares[0] == 1 && shares[1] == 1 && shares[2] < 0.9);
}

}  // namespace

int main() {
    samples_follow_the_weights();
    the_point_is_the_one_that_plain_counting_gives();
    samples_agree_with_the_count_on_any_number_of_threads();
    counting_by_groups_gives_what_plain_counting_does();
    a_royal_flush_beats_a_full_table();
}
