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
    for (const auto& [outcome, deals] : counts) all += deals;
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

    std::map<Outcome, std::uint8_t> marks;
    for (const auto& [outcome, deals] : counts) marks.emplace(outcome, marks.size());
    const std::vector<std::uint8_t> dealt = deal(bet, marks, 1, 0, 20'000, 2, {});
    for (const auto& [outcome, deals] : counts) {
        const double expected =
            20'000.0 * static_cast<double>(deals) / static_cast<double>(total(counts));
        const auto found = static_cast<double>(std::ranges::count(dealt, marks[outcome]));
        EXPECT(std::abs(found - expected) < 5 * std::sqrt(expected) + 2);
    }
}

// Both kinds of pass must give the same counts, for every kind of bet. The own side has a range
// that tells suits apart, and the other side has ranges that overlap.
void check_both_passes(int hole_cards, int board_cards, Uses uses, PaidOn paid_on,
                       DealerRule dealer, int variant) {
    Ranges::List suited(1), by_rank(2);
    for (Card a = 0; a < kCards; ++a)
        for (Card b = a + 1; b < kCards; ++b) {
            if (rank_of(b) == 12 && suit_of(a) == suit_of(b) && suit_of(a) != 1)
                suited[0].emplace_back(a, b);
            if (rank_of(b) == 12) by_rank[0].emplace_back(a, b);
            if (rank_of(a) == 1 && rank_of(b) <= 3) by_rank[1].emplace_back(a, b);
        }
    const bool on_dealer = paid_on == PaidOn::kDealer;
    const Deck deck = variant % 2 ? Deck{0b1'0000'0010'1111, 3} : Deck{0b1'0000'0000'1111, 4};
    Bet bet(deck, hole_cards, board_cards, uses, paid_on, dealer,
            {kHighCard, kTwoPair, kStraight, kFlush, kQuads}, {}, on_dealer ? by_rank : suited,
            on_dealer ? suited : by_rank);
    if (bet.compares() && variant % 3) bet = bet.paying_from(kTrips, variant % 3 == 2);
    const Seen seen{static_cast<Where>(variant % 5), 12};
    const Counts counts = count(bet, seen, 2, {}, Tallied::kOwnSide);
    EXPECT(total(counts) > 0 && counts == count(bet, seen, 1, {}, Tallied::kOtherSide));
}

void check_both_passes() {
    int variant = 0;
    for (const PaidOn paid_on : {PaidOn::kPlayer, PaidOn::kDealer, PaidOn::kPlayerWinning,
                                 PaidOn::kPlayerBeaten, PaidOn::kEitherBeaten})
        for (const int board_cards : {kFlopCards, kBoardCards}) {
            check_both_passes(2, board_cards, Uses::kBestTwo, paid_on, DealerRule::kTwoCards,
                              variant++);
            check_both_passes(2, board_cards, Uses::kBestTwo, paid_on, DealerRule::kHighPoint,
                              variant++);
            check_both_passes(3, board_cards, Uses::kAllCards, paid_on, DealerRule::kTwoCards,
                              variant++);
            check_both_passes(3, board_cards, Uses::kBestTwo, paid_on, DealerRule::kBestTwo,
                              variant++);
            check_both_passes(3, board_cards, Uses::kBothHands, paid_on, DealerRule::kFirstPoint,
                              variant++);
            check_both_passes(3, board_cards, Uses::kAllCards, paid_on, DealerRule::kHighPoint,
                              variant++);
            check_both_passes(3, board_cards, Uses::kAllCards, paid_on, DealerRule::kBestTwo,
                              variant++);
        }
}

}  // namespace

int main() {
    check(3, 0, Uses::kBestTwo, PaidOn::kPlayer, DealerRule::kBestTwo);
    check(3, 3, Uses::kAllCards, PaidOn::kPlayerBeaten, DealerRule::kHighPoint);
    check(3, 5, Uses::kBothHands, PaidOn::kEitherBeaten, DealerRule::kFirstPoint);
    check(3, 5, Uses::kAllCards, PaidOn::kPlayerWinning, DealerRule::kBestTwo);
    check(2, 5, Uses::kBestTwo, PaidOn::kDealer, DealerRule::kTwoCards);
    check_both_passes();
}
