// Side bets on a small deck, for the sanitizers: each count against shuffled cards. tests/analysis
// checks them against every deal.
#include <algorithm>
#include <cmath>

#include "expect.hpp"
#include "side/bet.hpp"

namespace {

using namespace dh;
using namespace dh::side;

Count total(const Counts& counts) {
    Count all = 0;
    for (const auto& [sighting, deals] : counts) all += deals;
    return all;
}

void check(int hole_cards, int board_cards, Uses uses, PaidOn paid_on, DealerRule dealer) {
    Ranges::List aces(1);
    for (Card a = make_card(12, 0); a < kCards; ++a)
        for (Card b = a + 1; b < kCards; ++b) aces[0].emplace_back(a, b);
    const HoleLine paired = [](const std::vector<Card>& hole) {
        return int{rank_of(hole[0]) == rank_of(hole[1]) ||
                   rank_of(hole[1]) == rank_of(hole.back())};
    };
    const Bet bet({0b1'0000'0010'1111, 3}, hole_cards, board_cards, uses, paid_on, dealer,
                  {kHighCard, kTwoPair, kStraight, kFlush}, paired, aces, aces);
    const Counts counts = count(bet, {}, 3, {});
    EXPECT(counts == count(bet, {}, 1, {}));
    EXPECT(total(count(bet, {Where::kDealer, 12}, 2, {})) > 0);

    std::map<Sighting, std::uint8_t> marks;
    for (const auto& [sighting, deals] : counts) marks.emplace(sighting, marks.size());
    const std::vector<std::uint8_t> dealt = deal(bet, marks, 1, 0, 20'000, 2, {});
    for (const auto& [sighting, deals] : counts) {
        const double expected =
            20'000.0 * static_cast<double>(deals) / static_cast<double>(total(counts));
        const auto found = static_cast<double>(std::ranges::count(dealt, marks[sighting]));
        EXPECT(std::abs(found - expected) < 5 * std::sqrt(expected) + 2);
    }
}

}  // namespace

int main() {
    check(3, 0, Uses::kBestTwo, PaidOn::kPlayer, DealerRule::kBestTwo);
    check(3, 3, Uses::kAllCards, PaidOn::kPlayerBeaten, DealerRule::kHighPoint);
    check(3, 5, Uses::kBothHands, PaidOn::kEitherBeaten, DealerRule::kFirstPoint);
    check(3, 5, Uses::kAllCards, PaidOn::kPlayerWinning, DealerRule::kBestTwo);
    check(2, 5, Uses::kBestTwo, PaidOn::kDealer, DealerRule::kTwoCards);
}
