#include "card/mend.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <set>

namespace dh::card {
namespace {

constexpr std::size_t kBlocks = 8, kWords = kBlocks * kBlockWords;
constexpr std::size_t kBeam = 3;  // how many rules are taken on to another condition

// What a rule still loses counts this much when it has 1, 2 and 3 conditions, since further ones
// can narrow that away.
constexpr std::array<double, kMaxAsked> kLossWeights{0.2, 0.5, 1};

using Deals = std::array<std::uint64_t, kWords>;

// A rule, the deals in which it changes the cost, and what it saves and loses in them.
struct Candidate {
    Line rule;
    Deals deals{};
    double saved = 0, lost = 0;
};

class Mender {
  public:
    Mender(const Sample& sample, const Draft& draft, std::size_t place, std::size_t first_block)
        : sample_(sample), draft_(draft), place_(place), first_(first_block) {
        for (std::size_t n = 0; n < kBlocks; ++n)
            sample.play(draft, kEveryList, block(n), played_[n]);
    }

    Draft with(const Line& rule) const {
        Draft longer = draft_;
        insert(longer, place_, rule);
        return longer;
    }

    // Notes what each deal would save if a rule with no conditions took it.
    Candidate open(const Line& rule) {
        const Draft longer = with(rule);
        Candidate all{rule};
        for (std::size_t n = 0; n < kBlocks; ++n) {
            Played now;
            const Bits differ =
                sample_.play_changed(longer, 1u << rule.list(), block(n), played_[n], now);
            for (std::size_t word = 0; word < kBlockWords; ++word) {
                auto deals = all.deals[n * kBlockWords + word] = differ[word];
                for (; deals; deals &= deals - 1) {
                    const std::size_t at = 64 * word + std::countr_zero(deals);
                    const std::size_t deal = block(n) * kBlockDeals + at;
                    const float saving =
                        sample_.regret(played_[n], deal) - sample_.regret(now, deal);
                    savings_[n * kBlockDeals + at] = saving;
                    (saving > 0 ? all.saved : all.lost) += std::abs(saving);
                }
            }
        }
        return all;
    }

    // A beam search for the conditions that save most.
    Candidate narrow(const Line& rule) {
        Candidate best = open(rule);
        const std::vector<std::pair<int, Deals>> conditions = conditions_for(rule);
        std::vector<Candidate> beam{best}, next;
        for (const double weight : kLossWeights) {
            const auto worth = [=](const Candidate& one) { return one.saved - weight * one.lost; };
            for (const Candidate& wider : beam)
                for (const auto& [asked, deals] : conditions) {
                    const Candidate one = narrowed(wider, asked, deals);
                    if (one.saved - one.lost > best.saved - best.lost) best = one;
                    const auto same = [&](const Candidate& other) {
                        return other.deals == one.deals;
                    };
                    if (same(wider) || std::ranges::any_of(next, same)) continue;
                    next.insert(std::ranges::upper_bound(next, worth(one), std::greater{}, worth),
                                one);
                    if (next.size() > kBeam) next.pop_back();
                }
            beam.swap(next);
            next.clear();
        }
        return best;
    }

  private:
    std::size_t block(std::size_t n) const { return (first_ + n) % sample_.blocks(); }

    // Each condition on the menu and its opposite, with the deals in which it holds.
    std::vector<std::pair<int, Deals>> conditions_for(Line rule) const {
        const std::vector<int>& menu = sample_.stages()[rule.stage].menu;
        std::vector<std::pair<int, Deals>> found;
        rule.count = 1;
        for (const int condition : std::set<int>(menu.begin(), menu.end()))
            for (const int asked : {2 * condition, 2 * condition + 1}) {
                rule.asked[0] = asked;
                Deals& deals = found.emplace_back(asked, Deals{}).second;
                for (std::size_t n = 0; n < kBlocks; ++n)
                    std::ranges::copy(sample_.applies(rule, played_[n], block(n)),
                                      deals.begin() + n * kBlockWords);
            }
        return found;
    }

    Candidate narrowed(const Candidate& wider, int asked, const Deals& holds) const {
        Candidate one{wider.rule};
        one.rule.asked[one.rule.count++] = asked;
        float net = 0, size = 0;
        for (std::size_t word = 0; word < kWords; ++word)
            for (auto deals = one.deals[word] = wider.deals[word] & holds[word]; deals;
                 deals &= deals - 1) {
                const float saving = savings_[64 * word + std::countr_zero(deals)];
                net += saving;
                size += std::abs(saving);
            }
        one.saved = (size + net) / 2;
        one.lost = (size - net) / 2;
        return one;
    }

    const Sample& sample_;
    const Draft& draft_;
    std::size_t place_, first_;
    std::array<Played, kBlocks> played_;
    std::array<float, kBlocks * kBlockDeals> savings_{};
};

}  // namespace

Draft with_new_rule(const Sample& sample, const Draft& draft, Random& random) {
    const auto below = [&](std::size_t n) { return random.below(static_cast<std::uint32_t>(n)); };
    const std::size_t preferences = std::ranges::count_if(draft, &Line::is_preference);
    const std::size_t place = below(2) ? 0 : preferences + below(draft.size() - preferences + 1);
    Mender mender(sample, draft, place, below(sample.blocks()));

    // A street and a move are drawn in proportion to what that move could save there.
    constexpr std::uint32_t kSteps = 1 << 30;
    Line rule;
    double total = 0;
    for (int number = 0; const Stage& stage : sample.stages()) {
        for (int option = 0; stage.options > 1 && option < stage.options; ++option) {
            const Candidate all = mender.open({number, false, option});
            total += all.saved;
            if (total * below(kSteps) < all.saved * kSteps) rule = all.rule;
        }
        ++number;
    }
    if (total == 0) return draft;
    const Candidate best = mender.narrow(rule);
    return best.saved > best.lost ? mender.with(best.rule) : draft;
}

}  // namespace dh::card
