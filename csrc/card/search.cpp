#include "card/search.hpp"

#include <bit>
#include <cmath>
#include <utility>

#include "eval/random.hpp"

namespace dh::card {
namespace {

// In antes a round.
constexpr double kWorthAsking = 5e-5;  // what a condition must save to be worth a player's trouble
constexpr double kHottest = 6e-4, kCoolest = 4e-6;

constexpr int kChains = 2;
constexpr int kRounds = 200;        // for the longest card; the search can be stopped after each
constexpr int kRoundsForFewer = 3;  // for each shorter card
constexpr int kRoundsApart = 25;    // after so many, the worse chain takes up the better's draft

// A new line is seldom good at once. So a draft may have extra lines during a round, which have
// time to improve before the least useful lines are dropped.
constexpr std::size_t kSpareLines = 2;

// A hot search needs few deals to tell good from bad: it plays this over its temperature in blocks.
constexpr double kResolution = 8e-3;

// What a draft's length counts against it.
double trouble(const Draft& draft) {
    double asked = 0;
    for (const Line& line : draft)
        asked += 1 + line.conditions() + 0.2 * (kMaxSeries - std::ranges::count(line.range, 0));
    return kWorthAsking * asked;
}

// One draft, changed a little at a time.
class Chain {
  public:
    Chain(const Sample& sample, std::uint64_t stream) : sample_(&sample), random_(1, stream) {}

    Draft draft;
    double cost = 0;  // on the whole sample

    double score() const { return cost + trouble(draft); }

    // A change is kept if it costs less than a random allowance, whose mean is the temperature.
    void anneal(std::size_t lines, std::size_t spare, double temperature, std::size_t effort) {
        const auto needed = static_cast<std::size_t>(kResolution / temperature);
        look_at(std::clamp<std::size_t>(needed, 1, sample_->blocks()));
        for (spent_ = 0; spent_ < effort; ++spent_) {
            Draft changed = draft;
            if (!change(changed, lines + spare)) continue;
            const double luck = -std::log((below(1 << 30) + 1.0) / (1 << 30));
            consider(changed, temperature * luck + trouble(draft) - trouble(changed));
        }
        look_at(sample_->blocks());
        while (draft.size() > lines) shorten();
        cost = 0;
        for (std::size_t deal = 0; deal < played_.size() * kBlockDeals; ++deal)
            cost += sample_->regret(played_[deal / kBlockDeals],
                                    first_deal(deal / kBlockDeals) + deal % kBlockDeals);
        cost /= static_cast<double>(played_.size() * kBlockDeals);
    }

  private:
    int below(std::size_t bound) {
        return static_cast<int>(random_.below(static_cast<std::uint32_t>(bound)));
    }

    // Only so many blocks, from a random one on, are played until this is called again.
    void look_at(std::size_t blocks) {
        first_ = below(sample_->blocks());
        played_.resize(blocks);
        tried_.resize(blocks);
        for (std::size_t n = 0; n < blocks; ++n) played_[n] = play(draft, n);
    }
    std::size_t first_deal(std::size_t n) const {
        return (first_ + n) % sample_->blocks() * kBlockDeals;
    }
    Played play(const Draft& some, std::size_t n) const {
        return sample_->play(some, first_deal(n) / kBlockDeals);
    }

    // What a changed draft costs more, or infinity as soon as that is plainly above the allowance.
    // Most changes are bad, and are given up after a few blocks.
    double extra(const Draft& changed, double allowance) {
        const std::size_t blocks = played_.size(), start = below(blocks);
        double sum = 0, squares = 0.25;
        for (std::size_t done = 1; done <= blocks; ++done, ++spent_) {
            const std::size_t n = (start + done) % blocks, first = first_deal(n);
            const Played &was = played_[n], &now = tried_[n] = play(changed, n);
            for (std::size_t word = 0; word < kBlockWords; ++word)
                for (auto deals = now.differences(was, word); deals; deals &= deals - 1) {
                    const std::size_t deal = first + 64 * word + std::countr_zero(deals);
                    const double more = sample_->regret(now, deal) - sample_->regret(was, deal);
                    sum += more;
                    squares += more * more;
                }
            const double excess = sum - allowance * static_cast<double>(done * kBlockDeals);
            if (excess > 0 && excess * excess > 4 * squares) return INFINITY;
        }
        return sum / static_cast<double>(blocks * kBlockDeals);
    }

    void consider(const Draft& changed, double allowance) {
        if (extra(changed, allowance) > allowance) return;
        draft = changed;
        played_.swap(tried_);
    }

    // Takes out the line that is missed least.
    void shorten() {
        Draft best;
        double least = INFINITY;
        for (std::size_t place = 0; place < draft.size(); ++place) {
            Draft fewer = draft;
            fewer.erase(fewer.begin() + place);
            const double missed = extra(fewer, least - trouble(fewer)) + trouble(fewer);
            if (missed < least) {
                best = fewer;
                least = missed;
            }
        }
        consider(best, INFINITY);
    }

    int any_condition(const Line& line) {
        const auto& menu = sample_->stages()[line.stage].menu;
        return 2 * menu[below(menu.size())] + (below(3) == 0);
    }

    Line any_line() {
        Line line{below(sample_->stages().size())};
        const Stage& stage = sample_->stages()[line.stage];
        line.is_preference = stage.sets_point && (stage.options == 1 || below(2));
        line.option = line.is_preference ? 0 : below(stage.options);
        if (!stage.series.empty() && (stage.menu.empty() || below(2))) {
            // A range lists what to bet, so it never takes the last option.
            line.option = line.is_preference ? 0 : below(stage.options - 1);
            if (below(2))  // it starts as every hand, or as next to none
                for (std::size_t n = 0; n < stage.series.size(); ++n)
                    line.range[n] = static_cast<std::uint8_t>(stage.series[n].size());
            move_range_end(line);
            return line;
        }
        line.count = line.is_preference ? 1 + below(2) : below(3);
        for (int n = 0; n < line.count; ++n) line.asked[n] = any_condition(line);
        return line;
    }

    // Widens or narrows a line's range, by moving the end of one series.
    void move_range_end(Line& line) {
        const auto& series = sample_->stages()[line.stage].series;
        const int n = below(series.size());
        line.range[n] = static_cast<std::uint8_t>(below(series[n].size() + 1));
    }

    // Makes one random change, and returns whether that gave a different draft that is allowed.
    bool change(Draft& some, std::size_t lines) {
        const auto insert = [&](const Line& line) {
            some.insert(some.begin() + below(some.size() + 1), line);
            return line.has_range() || !sample_->stages()[line.stage].menu.empty();
        };
        if (some.empty() || (some.size() < lines && below(4) == 0))
            return lines && insert(any_line());
        const auto place = some.begin() + below(some.size());
        Line line = *place;
        switch (below(16)) {
            case 0:
                some.erase(place);
                return true;
            case 1:
                some.erase(place);
                return insert(line);
            case 2:
            case 3:
            case 4:
                some.erase(place);
                return insert(any_line());
            default:
                return reword(*place) && place->conditions() <= kMaxAsked;
        }
    }

    bool reword(Line& line) {
        const Stage& stage = sample_->stages()[line.stage];
        if (stage.menu.empty() || (line.has_range() && below(3))) {
            const auto before = line.range;
            move_range_end(line);
            return line.range != before && line.has_range();
        }
        const int how = below(12);
        if (how == 0) {
            const int before = std::exchange(line.option, below(stage.options));
            return !line.is_preference && !line.has_range() && line.option != before;
        }
        if (how < 4 && line.count < kMaxAsked) {
            line.asked[line.count++] = any_condition(line);
            return true;
        }
        if (!line.count) return false;
        int& asked = line.asked[below(line.count)];
        if (how == 4) {  // drop the condition
            asked = line.asked[--line.count];
            return true;
        }
        if (how > 6) {
            asked = any_condition(line);
            return true;
        }
        asked += below(2) ? 2 : -2;  // a neighbouring condition, which is usually the next rank
        return asked >= 0 && std::ranges::count(stage.menu, asked / 2);
    }

    const Sample* sample_;
    Random random_;
    std::size_t first_ = 0, spent_ = 0;
    std::vector<Played> played_, tried_;  // by block
};

}  // namespace

Found search(const Sample& sample, int lines, std::size_t effort, int threads,
             const Progress& progress) {
    std::vector<Chain> chains;
    for (int n = 0; n < kChains; ++n) chains.emplace_back(sample, n);
    const int all_rounds = kRounds + kRoundsForFewer * lines;
    int rounds_done = 0;
    const auto best = [&]() -> Chain& {
        return *std::ranges::min_element(chains, {}, &Chain::score);
    };
    const auto gather = [&] {
        const Draft draft = best().draft;
        for (Chain& chain : chains) chain.draft = draft;
    };
    // The last round for a length has no spare lines, which would have no time to improve.
    const auto cool = [&](std::size_t size, int rounds, double hottest) {
        for (int n = 1; n <= rounds; ++n) {
            const double temperature = hottest * std::pow(kCoolest / hottest, 1.0 * n / rounds);
            parallel_for(kChains, threads, {}, [&](std::size_t chain, int) {
                const std::size_t share = effort / (kChains * all_rounds);
                chains[chain].anneal(size, n < rounds ? kSpareLines : 0, temperature, share);
            });
            if (n % kRoundsApart == 0) gather();
            if (progress) progress(1.0 * ++rounds_done / all_rounds);
        }
        const Found result{best().draft, {best().cost}};
        gather();
        return result;
    };

    // Shorter cards come from the longest, a line at a time.
    Found found = cool(lines, kRounds, kHottest);
    for (std::size_t size = found.draft.size(); size--;)
        found.costs.insert(found.costs.begin(), cool(size, kRoundsForFewer, kHottest).costs[0]);
    for (std::size_t size = 1; size + 1 < found.costs.size(); ++size)
        found.costs[size] = std::min(found.costs[size], found.costs[size - 1]);
    return found;
}

}  // namespace dh::card
