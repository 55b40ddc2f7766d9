// dh_self_test: this build's values against figures that owe nothing to it.
#include <algorithm>
#include <array>
#include <cstdint>

#include "eval/proof.hpp"
#include "eval/short.hpp"
#include "include/double_holdem_rankings.h"

namespace dh::kit {
namespace {

// They are odd, so one wrong value among all the hands always changes a checksum.
constexpr CardWeights kWeights = [] {
    CardWeights weights{};
    std::uint64_t last = 0;
    for (auto& weight : weights)
        weight = (last = last * 6364136223846793005 + 1442695040888963407) | 1;
    return weights;
}();

// Of five, six and seven cards. They come from the rules of poker by combinatorics, with no
// evaluator: tests/evaluator/test_c_interface.py works them out again.
constexpr std::uint64_t kChecksums[]{0xa82b13e736baecb0, 0x4f1d4958bf3e7210, 0xe457b0977b0cfd60};

// The same for the three-card and four-card rankings: of a hand's worth of cards, and one and two
// more.
constexpr std::uint64_t kShortChecksums[2][3]{
    {0xe45f191bd3c82600, 0xa7f9ded5dc3f6277, 0xb188fcb83713a950},
    {0x5a51e96511fb114d, 0xa9a3de3b18b962a0, 0xe9d404a56b160da0}};

constexpr std::size_t kSamples = 200'000;  // of each size of hand that is not walked whole

bool every_hand_is_right(int size) {
    std::uint64_t checksum = 0;
    for (Card top = 0; top < kCards; ++top) {
        for (Card second = 0; second < top; ++second) {
            const HandWalk walk(size, top, second, kWeights, [](Value) {});
            if (walk.disagreements) return false;
            checksum += walk.checksum;
        }
    }
    return checksum == kChecksums[size - 5];
}

// Over every way to add so many more cards, all below `lowest`.
std::uint64_t short_checksum(int ranking, int more, Card lowest = kCards, Hand hand = {}) {
    std::uint64_t sum = 0;
    for (Card card = 0; card < lowest; ++card) {
        const Hand with = hand + Hand::of(card);
        sum += kWeights[card] * (more > 1 ? short_checksum(ranking, more - 1, card, with)
                                          : evaluate_best(ranking, with));
    }
    return sum;
}

// A hand is worth the best that is left when one card is taken away.
bool samples_are_right(int ranking, int size) {
    Random random(ranking, size);
    Deck deck;
    Row row;
    const std::span cards = std::span(row).first(size);
    for (std::size_t sample = 0; sample < kSamples; ++sample, deck.restore(kCards)) {
        for (Card& card : cards) card = deck.draw(random);
        const Hand hand = Hand::of(cards);
        Value best = 0;
        for (const Card card : cards)
            best = std::max(best, evaluate_best(ranking, hand - Hand::of(card)));
        if (evaluate_best(ranking, hand) != best) return false;
    }
    return true;
}

bool short_ranking_is_right(int ranking) {
    int size = ranking;
    for (const std::uint64_t checksum : kShortChecksums[ranking - DH_THREE_CARD])
        if (short_checksum(ranking, size++) != checksum) return false;
    while (size <= 7)
        if (!samples_are_right(ranking, size++)) return false;
    return true;
}

}  // namespace
}  // namespace dh::kit

dh_status dh_self_test(void) {
    for (int size = 5; size <= 7; ++size)
        if (dh::count_v_disagreements(size - 2, dh::kit::kSamples, 0) ||
            !dh::kit::every_hand_is_right(size))
            return DH_ERROR_SELF_TEST;
    for (const int ranking : {DH_THREE_CARD, DH_FOUR_CARD})
        if (!dh::kit::short_ranking_is_right(ranking)) return DH_ERROR_SELF_TEST;
    return DH_OK;
}
