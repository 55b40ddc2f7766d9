#include "card/sample.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>

#include "solve/vectorized.hpp"

namespace dh::card {
namespace {

// As much of a block's bits as one instruction takes.
template <int VectorBytes>
struct SliceOf {
#ifdef __GNUC__
    typedef std::uint64_t Type __attribute__((vector_size(VectorBytes)));
#else
    using Type = std::uint64_t;
#endif
};

constexpr std::uint64_t kAll = ~std::uint64_t{0};

void check(const Stage& stage, std::size_t deals, int lanes, int later_nodes) {
    const auto below = [](const std::vector<int>& numbers, int least, std::size_t end) {
        return std::ranges::all_of(numbers, [=](int n) { return n >= least && n < int(end); });
    };
    const std::size_t choices = stage.leads_to.size(), conditions = stage.met.size() / deals;
    bool sound = stage.nodes > 0 && stage.options > 0 && stage.options <= 1 << kOptionBits &&
                 (stage.sets_point ? lanes == kMaxLanes : stage.options > 1) &&
                 choices == std::size_t(stage.nodes) * stage.options &&
                 stage.regrets.size() == deals * choices * lanes && stage.met.size() % deals == 0 &&
                 below(stage.leads_to, -1, later_nodes) &&
                 !(stage.menu.empty() && stage.series.empty()) &&
                 below(stage.menu, 0, conditions) && stage.series.size() <= kMaxSeries &&
                 std::ssize(stage.needs) == stage.options && below(stage.needs, -1, conditions);
    for (const auto& series : stage.series) sound &= below(series, 0, conditions);
    if (!sound) throw std::invalid_argument("a stage's tables do not agree");
}

}  // namespace

int Line::terms() const {
    if (!has_range()) return 0;
    int found = range[0] > 0;
    for (int suited = 1; suited + 1 < kMaxSeries; suited += 2)
        found +=
            (range[suited] > 0) + (range[suited + 1] > 0 && range[suited + 1] != range[suited]);
    return found;
}

int Line::length() const { return std::max(1, (terms() + kTermsInALine - 1) / kTermsInALine); }

std::span<const Line> lines_of(const Draft& draft, int list) {
    return {std::ranges::lower_bound(draft, list, {}, &Line::list),
            std::ranges::upper_bound(draft, list, {}, &Line::list)};
}

void insert(Draft& draft, std::size_t place, const Line& line) {
    const std::span<const Line> list = lines_of(draft, line.list());
    const std::size_t first = list.data() - draft.data();
    draft.insert(draft.begin() + std::clamp(place, first, first + list.size()), line);
}

Lists lists_that_differ(const Draft& a, const Draft& b) {
    Lists lists = 0;
    for (int list = 0; list <= kMaxStages; ++list)
        if (!std::ranges::equal(lines_of(a, list), lines_of(b, list))) lists |= 1u << list;
    return lists;
}

Sample::Sample(std::vector<Stage> stages, std::size_t deals, int lanes)
    : stages_(std::move(stages)), blocks_(deals / kBlockDeals), lanes_(lanes) {
    if (!blocks_ || deals % kBlockDeals || stages_.empty() || stages_.size() > kMaxStages ||
        (lanes != 1 && lanes != kMaxLanes))
        throw std::invalid_argument("a sample is whole blocks of deals, with 1 to 4 stages");
    for (std::size_t n = 0; n < stages_.size(); ++n) {
        const Stage& stage = stages_[n];
        check(stage, deals, lanes, n + 1 < stages_.size() ? stages_[n + 1].nodes : 0);
        const int option_bits = static_cast<int>(std::bit_width(stage.options - 1u));
        first_option_[n + 1] = first_option_[n] + option_bits * lanes;
        auto& met = met_.emplace_back(stage.met.size() / kBlockDeals * lanes);
        for (std::size_t start = 0; start < stage.met.size(); start += 64)
            for (int lane = 0; lane < lanes; ++lane) {
                std::uint64_t word = 0;
                for (int bit = 0; bit < 64; ++bit)
                    word |= std::uint64_t(stage.met[start + bit] >> lane & 1) << bit;
                met[start / kBlockDeals * lanes + lane][start / 64 % kBlockWords] = word;
            }
    }
}

// Plays lines on one block. All the lanes of a line's bits fit the processor's registers.
template <int VectorBytes, int Lanes>
class Sample::Player {
  public:
    Player(const Sample& sample, std::size_t block) : sample_(sample), block_(block) {}

    void play(const Draft& draft, Lists lists, Played& played) const {
        for (auto first = draft.begin(); lists; lists &= lists - 1) {
            const int list = std::countr_zero(lists);
            while (first != draft.end() && first->list() < list) ++first;
            auto end = first;
            while (end != draft.end() && end->list() == list) ++end;
            if (list == 0) {
                choose_point({first, end}, slices(played.point[0]));
            } else if (list <= std::ssize(sample_.stages_)) {
                follow_rules(list - 1, {first, end}, played);
            }
        }
    }

    void copy(const Played& from, Played& to) const {
        for (int n = 0; n < kMaxLanes * kEach; ++n)
            slices(to.point[0])[n] = slices(from.point[0])[n];
        for (int first = 0; first < options_used(); first += Lanes)
            each([&](int n) { slices(to.options[first])[n] = slices(from.options[first])[n]; });
    }

    void compare(const Played& a, const Played& b, Bits& differ) const {
        const Slice *point = slices(a.point[0]), *other_point = slices(b.point[0]);
        Slice found[kEach]{};
        each([&](int n) { found[n % kEach] |= point[n] ^ other_point[n]; });
        for (int first = 0; first < options_used(); first += Lanes) {
            const Slice *one = slices(a.options[first]), *other = slices(b.options[first]);
            each([&](int n) { found[n % kEach] |= point[n] & (one[n] ^ other[n]); });
        }
        for (int n = 0; n < kEach; ++n) slices(differ)[n] = found[n];
    }

    void applies(const Line& rule, const Played& played, Bits& found) const {
        ByLane met;
        holds(rule, met);
        each([&](int n) { slices(found)[n % kEach] |= slices(played.point[0])[n] & met[n]; });
    }

  private:
    using Slice = typename SliceOf<VectorBytes>::Type;
    static constexpr int kEach = sizeof(Bits) / sizeof(Slice);  // slices in one lane
    using ByLane = Slice[Lanes * kEach];

    static Slice* slices(Bits& first) { return reinterpret_cast<Slice*>(&first); }
    static const Slice* slices(const Bits& first) { return reinterpret_cast<const Slice*>(&first); }

    template <class Step>
    static void each(Step step) {
        DH_UNROLL_ALL
        for (int n = 0; n < Lanes * kEach; ++n) step(n);
    }

    int options_used() const { return sample_.first_option_[sample_.stages_.size()]; }

    void holds(const Line& line, ByLane& all) const {
        const Stage& stage = sample_.stages_[line.stage];
        const auto where = [&](int condition) {
            const std::size_t place = (condition * sample_.blocks_ + block_) * Lanes;
            return slices(sample_.met_[line.stage][place]);
        };
        const bool has_range = !stage.series.empty() && line.has_range();
        each([&](int n) { all[n] = has_range ? Slice{} : ~Slice{}; });
        for (std::size_t series = 0; has_range && series < stage.series.size(); ++series)
            if (const int depth = line.range[series])
                each(
                    [&, met = where(stage.series[series][depth - 1])](int n) { all[n] |= met[n]; });
        for (const int asked : std::span(line.asked).first(line.count)) {
            const std::uint64_t flip = asked % 2 ? kAll : 0;
            each([&, met = where(asked / 2)](int n) { all[n] &= met[n] ^ flip; });
        }
        if (const int needed = stage.needs[line.option]; needed >= 0 && !line.is_preference)
            each([&, met = where(needed)](int n) { all[n] &= met[n]; });
    }

    void choose_point(std::span<const Line> preferences, Slice* point) const {
        Slice left[kMaxLanes][kEach];
        for (int n = 0; n < kMaxLanes * kEach; ++n) left[n / kEach][n % kEach] = ~Slice{};
        for (const Line& line : preferences) {
            ByLane met;
            holds(line, met);
            Slice any[kEach]{};
            each([&](int n) { any[n % kEach] |= left[n / kEach][n % kEach] & met[n]; });
            each([&](int n) { left[n / kEach][n % kEach] &= met[n] | ~any[n % kEach]; });
        }
        for (int n = 0; n < kEach; ++n) {
            point[n] = left[0][n];
            point[kEach + n] = left[1][n] & ~left[0][n];
            point[2 * kEach + n] = ~(left[0][n] | left[1][n]);
        }
    }

    // From the last rule to the first, each overwrites the option where it holds.
    void follow_rules(int stage, std::span<const Line> rules, Played& played) const {
        const int first = sample_.first_option_[stage], end = sample_.first_option_[stage + 1];
        const auto each_bit = [&](int option, const auto& step) {
            for (int at = first; at < end; at += Lanes, option /= 2)
                each([&, bits = slices(played.options[at]), ones = option % 2 ? kAll : 0](int n) {
                    step(bits[n], ones, n);
                });
        };
        each_bit(sample_.stages_[stage].options - 1,
                 [](Slice& bits, std::uint64_t ones, int) { bits = ones ? ~Slice{} : Slice{}; });
        for (auto rule = rules.rbegin(); rule != rules.rend(); ++rule) {
            ByLane met;
            holds(*rule, met);
            each_bit(rule->option, [&](Slice& bits, std::uint64_t ones, int n) {
                bits ^= (bits ^ ones) & met[n];
            });
        }
    }

    const Sample& sample_;
    std::size_t block_;
};

template <class Job>
void Sample::with_player(std::size_t block, const Job& job) const {
    solve::vectorized([&]<int VectorBytes> {
        if (lanes_ == 1) return job(Player<VectorBytes, 1>(*this, block));
        job(Player<VectorBytes, kMaxLanes>(*this, block));
    });
}

void Sample::play(const Draft& draft, Lists lists, std::size_t block, Played& played) const {
    with_player(block, [&](const auto& player) { player.play(draft, lists, played); });
}

Bits Sample::play_changed(const Draft& draft, Lists lists, std::size_t block, const Played& was,
                          Played& now) const {
    Bits differ;
    with_player(block, [&](const auto& player) {
        player.copy(was, now);
        player.play(draft, lists, now);
        player.compare(was, now, differ);
    });
    return differ;
}

Bits Sample::applies(const Line& rule, const Played& played, std::size_t block) const {
    Bits found{};
    with_player(block, [&](const auto& player) { player.applies(rule, played, found); });
    return found;
}

}  // namespace dh::card
