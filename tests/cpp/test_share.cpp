// The count of the dealer's hands for shared cards, against a listing of them on the full deck.
#include <vector>

#include "eval/random.hpp"
#include "expect.hpp"
#include "share/dealer.hpp"

namespace {

using namespace dh;
using namespace dh::solve;

// `cards` has the board, then any face-up card, and then the cards that a hidden one may be.
void check(DealerRule rule, std::span<const Card> cards, bool shows, const RankPairs& calls) {
    const auto board = cards.first(kBoardCards), left = cards.subspan(kBoardCards + shows);
    const int suit = flush_suit(board);
    Problem problem;
    problem.lines = {kHighCard};
    HandLevels levels(problem);
    levels.set(KindCounts::of(board, suit));

    share::DealerCards dealer{rule, {}, {}};
    std::vector<Card> hand;
    for (const Card card : left) ++dealer.left[kind_of(card, suit)];
    if (shows) {
        hand.push_back(cards[kBoardCards]);
        dealer.shown = kind_of(hand[0], suit);
    }
    share::HandsBelow counted, listed{};
    share::count_hands(levels, dealer, share::not_calling(calls), counted);

    const auto deal = [&](const auto& self) -> void {
        if (std::ssize(hand) == dealer_cards(rule)) {
            const std::array ranks = ranks_of_hole(hand);
            const int level = dealer_value(rule, ranks, [&](int i, int j) {
                return levels.with(kind_of(hand[i], suit))[kind_of(hand[j], suit)];
            });
            listed[level] += !any_two(calls, std::span(ranks).first(hand.size()));
            return;
        }
        for (const Card card : left) {
            if (std::ranges::count(hand, card)) continue;
            hand.push_back(card);
            self(self);
            hand.pop_back();
        }
    };
    deal(deal);
    for (int level = 0; level < levels.size(); ++level)
        EXPECT(counted[level + 1] - counted[level] == listed[level]);
}

}  // namespace

int main() {
    Random random(1, 0);
    RankPairs calls{};
    for (int rank = 0; rank < kRanks; rank += 2) {
        calls[rank] |= static_cast<RankSet>(1 << rank | 1 << (kRanks - 1));
        calls[kRanks - 1] |= static_cast<RankSet>(1 << rank);
    }
    for (const DealerRule rule : {DealerRule::kBestTwo, DealerRule::kFirstPoint,
                                  DealerRule::kHighPoint, DealerRule::kTwoCards})
        for (int round = 0; round < 24; ++round) {
            std::vector<Card> deck = Deck{}.cards();
            for (unsigned i = 0; i < deck.size(); ++i)
                std::swap(deck[i], deck[i + random.below(kCards - i)]);
            // So many clubs go to the front, for the board.
            for (int i = 0; i < round % 6; ++i)
                std::iter_swap(deck.begin() + i, std::find_if(deck.begin() + i, deck.end(),
                                                              [](Card c) { return !suit_of(c); }));
            const int undealt = round % 5 ? share::kMostUndealt : 26;
            check(rule, std::span(deck).first(kBoardCards + undealt), round / 6 % 2,
                  round < 12 ? RankPairs{} : calls);
        }
}
