// The search for a rack card, for the sanitizers: it must find a card that was planted in a sample.
#include "card/search.hpp"
#include "eval/random.hpp"
#include "expect.hpp"

int main() {
    using namespace dh::card;
    constexpr std::size_t kDeals = 4 * kBlockDeals, kConditions = 4;

    // The point should meet condition 0, and should bet if it meets condition 1.
    dh::Random random(1, 0);
    std::vector<std::uint8_t> met(kConditions * kDeals);
    for (std::uint8_t& lanes : met) lanes = static_cast<std::uint8_t>(random.below(8));
    std::vector<float> regrets;
    for (std::size_t deal = 0; deal < kDeals; ++deal)
        for (int folds = 0; folds < 2; ++folds)
            for (int lane = 0; lane < kMaxLanes; ++lane) {
                const bool wrong_point = met[deal] && !(met[deal] >> lane & 1);
                const bool wrong_bet = (met[kDeals + deal] >> lane & 1) == folds;
                regrets.push_back(static_cast<float>(2 * wrong_point + wrong_bet));
            }
    const Sample sample({{1, 2, true, regrets, {-1, -1}, met, {0, 1, 2, 3}, {}, {-1, -1}}}, kDeals,
                        kMaxLanes);

    const Found found = search(sample, 3, 500'000, 3, {});
    EXPECT(found.costs.front() > 0.5 && found.costs.back() == 0);
    EXPECT(found.costs == search(sample, 3, 500'000, 1, {}).costs);
}
