#include "card/search.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <set>
#include <utility>

#include "card/mend.hpp"
#include "eval/cards.hpp"
#include "eval/random.hpp"

namespace dh::card {
namespace {

// In antes a round.
constexpr double kWorthAsking = 5e-5;  // what a condition must save to be worth a player's trouble
constexpr double kHottest = 6e-4, kCoolest = 4e-6;

constexpr int kChains = 4;
constexpr int kRounds = 80;         // for the longest card; the search can be stopped after each
constexpr int kRoundsForFewer = 3;  // for each shorter card
constexpr int kRoundsApart = 10;    // after so many, the worse chains take up the better's drafts

constexpr int kRoundsPerRule = 3;  // a round in so many begins with a rule aimed at the worst cost

// A new line is seldom good at once. So a draft may have extra lines during a round, which have
// time to improve before the least useful lines are dropped.
constexpr std::size_t kSpareLines = 2;

// A hot search needs few deals to tell good from bad: it plays this over its temperature in blocks.
constexpr double kResolution = 8e-3;

constexpr std::size_t kBlocksToShorten = 64;  // at least, when choosing a line to drop

// Changes are weighed from the same block on, so many in a row, since it is then in the cache.
constexpr std::size_t kTriesPerStart = 32;

// Effort is counted in deals whose regret is looked up. These take about as long as so many.
constexpr std::size_t kPlayingABlock = 12, kMakingAChange = 40;

// What a draft's length counts against it.
double trouble(const Draft& draft) {
    double asked = 0;
    for (const Line& line : draft) asked += 1 + line.conditions() + 0.3 * line.terms();
    return kWorthAsking * asked;
}

std::size_t length(const Draft& draft) {
    std::size_t lines = 0;
    for (const Line& line : draft) lines += line.length();
    return lines;
}

// One draft, changed a little at a time.
class Chain {
  public:
    Chain(const Sample& sample, std::uint64_t stream) : sample_(&sample), random_(1, stream) {}

    Draft draft;
    double cost = 0, error = 0;  // on the whole sample, when it was last measured

    double score() const { return cost + trouble(draft); }

    // A change is kept if it costs less than a random allowance, whose mean is the temperature.
    void anneal(std::size_t lines, std::size_t spare, double temperature, std::size_t effort,
                bool add_rule) {
        const auto blocks = static_cast<std::size_t>(kResolution / temperature);
        look_at(blocks);
        if (add_rule && length(draft) < lines + spare) {
            const Draft longer = with_new_rule(*sample_, draft, random_);
            consider(longer, temperature + trouble(draft) - trouble(longer));
        }
        const std::size_t most = std::max(lines + spare, length(draft));
        Draft changed;
        spent_ = 0;
        for (std::size_t tries = 0; spent_ < effort; ++tries, spent_ += kMakingAChange) {
            if (tries % kTriesPerStart == 0) start_ = below(played_.size());
            changed = draft;
            if (!change(changed, most) || length(changed) > most) continue;
            const double luck = -std::log((below(1 << 30) + 1.0) / (1 << 30));
            consider(changed, temperature * luck + trouble(draft) - trouble(changed));
        }
        if (length(draft) > lines) look_at(std::max(blocks, kBlocksToShorten));
        while (length(draft) > lines) shorten();
    }

    // Tries every condition in each place of a line, and as a further one, and then the line in
    // every place of its list. It keeps whatever saves anything at all. Call `measure` first.
    void polish(std::size_t line) {
        const auto keep_if_better = [&](const Draft& changed) {
            consider(changed, trouble(draft) - trouble(changed) - 1e-9);
        };
        const std::vector<int>& menu = sample_->stages()[draft[line].stage].menu;
        const std::set<int> conditions(menu.begin(), menu.end());
        for (int n = 0; n <= draft[line].count && n + draft[line].has_range() < kMaxAsked; ++n)
            for (const int condition : conditions)
                for (const int asked : {2 * condition, 2 * condition + 1}) {
                    Draft changed = draft;
                    changed[line].asked[n] = asked;
                    changed[line].count = std::max(changed[line].count, n + 1);
                    keep_if_better(changed);
                }
        const Draft before = draft;
        for (std::size_t place = 0; place < before.size(); ++place) {
            if (before[place].list() != before[line].list()) continue;
            Draft changed = before;
            changed.erase(changed.begin() + line);
            changed.insert(changed.begin() + place, before[line]);
            keep_if_better(changed);
        }
    }

    void measure() {
        look_at(sample_->blocks());
        double sum = 0, squares = 0;
        for (std::size_t n = 0; n < played_.size(); ++n)
            for (std::size_t deal = 0; deal < kBlockDeals; ++deal) {
                const double regret = sample_->regret(played_[n], block_at(n) * kBlockDeals + deal);
                sum += regret;
                squares += regret * regret;
            }
        const auto deals = static_cast<double>(played_.size() * kBlockDeals);
        cost = sum / deals;
        error = std::sqrt(std::max(0.0, squares / deals - cost * cost) / deals);
    }

  private:
    int below(std::size_t bound) {
        return static_cast<int>(random_.below(static_cast<std::uint32_t>(bound)));
    }

    // Only so many blocks, from a random one on, are played until this is called again.
    void look_at(std::size_t blocks) {
        first_ = below(sample_->blocks());
        played_.resize(std::clamp<std::size_t>(blocks, 1, sample_->blocks()));
        play(kEveryList);
    }
    std::size_t block_at(std::size_t n) const { return (first_ + n) % sample_->blocks(); }
    void play(Lists lists) {
        for (std::size_t n = 0; n < played_.size(); ++n)
            sample_->play(draft, lists, block_at(n), played_[n]);
        spent_ += kPlayingABlock * played_.size();
    }

    // What a changed draft costs more, or infinity as soon as that is plainly above the allowance.
    // Most changes are bad, and are given up within a block or two.
    double extra(const Draft& changed, Lists lists, double allowance) {
        double sum = 0, squares = 0.25;  // so that a few small losses are not taken as proof
        Played now;
        for (std::size_t done = 0; done < played_.size(); ++done) {
            const std::size_t n = (start_ + done) % played_.size(), block = block_at(n);
            const Played& was = played_[n];
            const Bits differ = sample_->play_changed(changed, lists, block, was, now);
            spent_ += kPlayingABlock;
            for (std::size_t word = 0; word < kBlockWords; ++word) {
                if (!differ[word]) continue;
                const std::size_t first = block * kBlockDeals + 64 * word;
                for (auto deals = differ[word]; deals; deals &= deals - 1, ++spent_) {
                    const std::size_t deal = first + std::countr_zero(deals);
                    const double more = sample_->regret(now, deal) - sample_->regret(was, deal);
                    sum += more;
                    squares += more * more;
                }
                if (plainly_above(sum, squares, allowance, done * kBlockDeals + 64 * (word + 1)))
                    return INFINITY;
            }
            if (plainly_above(sum, squares, allowance, (done + 1) * kBlockDeals)) return INFINITY;
        }
        return sum / static_cast<double>(played_.size() * kBlockDeals);
    }

    static bool plainly_above(double sum, double squares, double allowance, std::size_t deals) {
        const double excess = sum - allowance * static_cast<double>(deals);
        return excess > 0 && excess * excess > 4 * squares;
    }

    void consider(const Draft& changed, double allowance) {
        const Lists lists = lists_that_differ(draft, changed);
        if (!lists || extra(changed, lists, allowance) > allowance) return;
        draft = changed;
        play(lists);
    }

    // Takes out the line, or the term of a range, that is missed least for the room that it takes.
    void shorten() {
        Draft best;
        double least = INFINITY;
        const auto weigh = [&](const Draft& fewer, double room) {
            const double easier = trouble(draft) - trouble(fewer);
            const double missed =
                (extra(fewer, lists_that_differ(draft, fewer), least * room + easier) - easier) /
                room;
            if (missed >= least) return;
            best = fewer;
            least = missed;
        };
        for (std::size_t place = 0; place < draft.size(); ++place) {
            const Line& line = draft[place];
            Draft fewer = draft;
            fewer.erase(fewer.begin() + place);
            weigh(fewer, line.length());
            for (int n = 0; line.length() > 1 && n < kMaxSeries; ++n) {
                // Two terms of one high card become one, and one becomes none.
                fewer = draft;
                auto& range = fewer[place].range;
                if (n > 0 && range[n] != range[twin(n)]) {
                    range[n] = range[twin(n)];
                } else {
                    range[n] = range[n > 0 ? twin(n) : n] = 0;
                }
                if (fewer[place].terms() < line.terms()) weigh(fewer, 1.0 / kTermsInALine);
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
            if (below(2))  // it starts as the pairs and all the highest cards, or as next to none
                for (std::size_t n = 1 + 2 * below(kRanks - 1); n < stage.series.size(); ++n)
                    line.range[n] = static_cast<std::uint8_t>(stage.series[n].size());
            line.range[0] = line.has_range() ? kRanks : 0;
            move_range_end(line);
            return line;
        }
        line.count = line.is_preference ? 1 + below(2) : below(3);
        for (int n = 0; n < line.count; ++n) line.asked[n] = any_condition(line);
        return line;
    }

    // The series of the same high card, suited where this one is offsuit.
    static int twin(int series) { return series % 2 ? series + 1 : series - 1; }

    // Widens or narrows a line's range, by moving the end of one series.
    void move_range_end(Line& line) {
        const auto& series = sample_->stages()[line.stage].series;
        const int n = below(series.size());
        line.range[n] = static_cast<std::uint8_t>(below(series[n].size() + 1));
        if (n > 0 && below(2)) line.range[twin(n)] = line.range[n];
    }

    // Makes one random change, and returns whether that gave a different draft that is allowed.
    bool change(Draft& some, std::size_t lines) {
        const auto insert = [&](const Line& line) {
            const std::span<const Line> list = lines_of(some, line.list());
            some.insert(some.begin() + (list.data() - some.data()) + below(list.size() + 1), line);
            return line.has_range() || !sample_->stages()[line.stage].menu.empty();
        };
        if (some.empty() || (length(some) < lines && below(4) == 0))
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
            line.asked[line.count] = 0;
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
    std::size_t first_ = 0;  // the first block that is looked at
    std::size_t start_ = 0;  // among those, where the weighing of a change begins
    std::size_t spent_ = 0;
    std::vector<Played> played_;  // by block
};

}  // namespace

Found search(const Sample& sample, int lines, std::size_t effort, int threads,
             const Progress& progress) {
    std::vector<Chain> chains;
    for (int n = 0; n < kChains; ++n) chains.emplace_back(sample, n);
    const int all_rounds = kRounds + kRoundsForFewer * lines;
    int rounds_done = 0;
    const auto tell = [&](double = 0) {
        if (progress) progress(1.0 * rounds_done / all_rounds);
    };
    // This also puts the best chain first.
    const auto keep_better_half = [&] {
        std::ranges::stable_sort(chains, {}, &Chain::score);
        for (int n = 0; n < kChains / 2; ++n) chains[kChains / 2 + n].draft = chains[n].draft;
    };
    const auto polish = [&] {
        for (int line = 0; line < lines; ++line)
            parallel_for(kChains / 2, threads, tell, [&](std::size_t chain, int) {
                if (line < std::ssize(chains[chain].draft)) chains[chain].polish(line);
            });
        for (Chain& chain : chains) chain.measure();
        keep_better_half();
    };
    // The last round for a length has no spare lines, which would have no time to improve.
    const auto cool = [&](std::size_t size, int rounds) {
        for (int n = 1; n <= rounds; ++n) {
            const double temperature = kHottest * std::pow(kCoolest / kHottest, 1.0 * n / rounds);
            const bool compared = n % kRoundsApart == 0 || n == rounds;
            parallel_for(kChains, threads, tell, [&](std::size_t chain, int) {
                chains[chain].anneal(size, n < rounds ? kSpareLines : 0, temperature,
                                     effort / (kChains * all_rounds), n % kRoundsPerRule == 1);
                if (compared) chains[chain].measure();
            });
            if (compared) keep_better_half();
            ++rounds_done;
            tell();
        }
        if (rounds == kRounds) polish();
        const Chain& best = chains.front();
        return Found{best.draft, {best.cost}, best.error};
    };

    // Shorter cards come from the longest, a line at a time. One of them may turn out better.
    Found found = cool(lines, kRounds);
    for (std::size_t size = length(found.draft); size--;) {
        const Found shorter = cool(size, kRoundsForFewer);
        if (shorter.costs[0] + trouble(shorter.draft) < found.costs.back() + trouble(found.draft)) {
            found = shorter;
            size = length(found.draft);
        } else {
            found.costs.insert(found.costs.begin(), shorter.costs[0]);
        }
    }
    for (std::size_t size = 1; size + 1 < found.costs.size(); ++size)
        found.costs[size] = std::min(found.costs[size], found.costs[size - 1]);
    return found;
}

}  // namespace dh::card
