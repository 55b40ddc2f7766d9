#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>
#include <vector>

#include "eval/deck.hpp"
#include "eval/equity.hpp"
#include "eval/hand.hpp"
#include "eval/point.hpp"
#include "eval/unknown.hpp"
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
                          .points = {std::nullopt, 1, std::nullopt},
                          .board = {34, 22, 2, 7},
                          .dead = {8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19}};
    const auto exact = count_showdowns(matchup, 3, {});
    const auto alone = sample_showdowns(matchup, 20000, 5, 1, {});
    const auto shared = sample_showdowns(matchup, 20000, 5, 3, {});
    EXPECT(std::accumulate(exact[0].played.begin(), exact[0].played.end(), 0.0) == 4060 * 27);
    for (std::size_t seat = 0; seat < 3; ++seat) {
        EXPECT(alone[seat].played == shared[seat].played);
        EXPECT(std::abs(share(alone[seat].played) - share(exact[seat].played)) < 0.015);
    }
}

void a_royal_flush_beats_a_full_table() {
    const std::vector<Card> hole{51, 47, 0}, board{43, 39, 35};
    const auto shares = equity_against_unknown(hole, board, std::vector(9, 3), 500, 1);
    EXPECT(shares[0] == 1 && shares[1] == 1 && shares[2] < 0.9);
}

}  // namespace

int main() {
    the_point_is_the_one_that_plain_counting_gives();
    samples_agree_with_the_count_on_any_number_of_threads();
    a_royal_flush_beats_a_full_table();
}
