// Side bets on a small deck, for the sanitizers: the two counts against each other, and against
// shuffled cards. tests/analysis
// checks them against every deal.
#include <algorithm>
#include <cmath>

#include "expect.hpp"
#include "side/any_bet.hpp"

namespace {

using namespace dh;
using namespace dh::side;

Count total(const auto& counts) {
    Count all = 0;
    for (const auto& [outcome, deals] : counts) all += deals;
    return all;
}

void check(int hole_cards, int board_cards, Uses uses, PaidOn paid_on, DealerRule dealer) {
    Ranges::List aces(1);
    for (Card a = make_card(12, 0); a < kCards; ++a)
        for (Card b = a + 1; b < kCards; ++b) aces[0].emplace_back(a, b);
    const Deck deck{0b1'0000'0010'1111, 3};
    const std::vector<Value> lines{kHighCard, kTwoPair, kStraight, kFlush};
    const Bet bet(deck, hole_cards, board_cards, uses, paid_on, dealer, lines, aces, aces);
    const Counts counts = count(bet, {}, 3, {});
    EXPECT(counts == count(bet, {}, 1, {}));
    EXPECT(total(count(bet, {Where::kDealer, 12}, 2, {})) > 0);

    const AnyBet any{deck,
                     5,
                     hole_cards,
                     dealer_cards(dealer),
                     kBoardCards,
                     board_cards,
                     Holds::kOwnSide,
                     uses,
                     paid_on,
                     dealer,
                     lines_by_value(lines, kBestValue),
                     {},
                     Ranges(aces),
                     Ranges(aces),
                     false,
                     false,
                     false,
                     1,
                     false,
                     nullptr};
    std::map<Sighting, std::uint8_t> marks;
    const auto sighting = [](Outcome one) {
        return Sighting{one.hole, one.dealer, static_cast<std::int8_t>(one.line)};
    };
    for (const auto& [outcome, deals] : counts) marks.emplace(sighting(outcome), marks.size());
    const std::vector<std::uint8_t> dealt = deal(any, marks, 1, 0, 20'000, 2, {});
    const auto share = [](Count deals, Count all) {
        return static_cast<double>(deals) / static_cast<double>(all);
    };
    for (const auto& [outcome, deals] : counts) {
        const double expected = 20'000 * share(deals, total(counts));
        const auto found = static_cast<double>(std::ranges::count(dealt, marks[sighting(outcome)]));
        EXPECT(std::abs(found - expected) < 5 * std::sqrt(expected) + 2);
    }
    if (board_cards != kBoardCards) return;  // the plain count of that is slow under a sanitizer

    const Sightings plain = count(any, kSeesNothing, 2, {});
    EXPECT(plain.size() == counts.size());
    for (const auto& [outcome, deals] : counts)
        EXPECT(std::abs(share(plain.at(sighting(outcome)), total(plain)) -
                        share(deals, total(counts))) < 1e-14);
}

// Three cards against four, where every deal is folded, and a seen card changes no total.
void check_folds() {
    const Deck deck{0b1'0000'0000'0111, 4};
    const Knowledge known(3, 1, {});
    const auto folds = std::make_shared<Folds>(known, list_situations(known, deck, known.cards));
    const AnyBet bet{deck,
                     3,
                     3,
                     4,
                     0,
                     0,
                     Holds::kOwnSide,
                     Uses::kAllCards,
                     PaidOn::kEitherBeaten,
                     std::nullopt,
                     lines_by_value({1, three_card::kStraight}, three_card::kBestValue),
                     {},
                     Ranges({}),
                     Ranges({}),
                     true,
                     true,
                     false,
                     1,
                     false,
                     folds};
    const Sightings counts = count(bet, kSeesDealer, 2, {});
    EXPECT(total(counts) == 16 * solve::choose(15, 3) * solve::choose(12, 3));
    EXPECT(std::ranges::all_of(counts, [](const auto& entry) { return entry.first.folded; }));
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
            {kHighCard, kTwoPair, kStraight, kFlush, kQuads}, on_dealer ? by_rank : suited,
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
    check(3, 3, Uses::kAllCards, PaidOn::kPlayerBeaten, DealerRule::kHighPoint);
    check(3, 5, Uses::kBothHands, PaidOn::kEitherBeaten, DealerRule::kFirstPoint);
    check(3, 5, Uses::kAllCards, PaidOn::kPlayerWinning, DealerRule::kBestTwo);
    check(2, 5, Uses::kAllCards, PaidOn::kDealer, DealerRule::kTwoCards);
    check_both_passes();
    check_folds();
}
