#include "card/sample.hpp"

#include <algorithm>
#include <stdexcept>

namespace dh::card {
namespace {

template <class Word>
Bits each_word(Word word) {
    Bits bits;
    for (std::size_t w = 0; w < kBlockWords; ++w) bits[w] = word(w);
    return bits;
}

Bits operator&(const Bits& a, const Bits& b) {
    return each_word([&](std::size_t w) { return a[w] & b[w]; });
}
Bits operator|(const Bits& a, const Bits& b) {
    return each_word([&](std::size_t w) { return a[w] | b[w]; });
}
Bits operator~(const Bits& a) {
    return each_word([&](std::size_t w) { return ~a[w]; });
}

const Bits kAll = ~Bits{};

void check(const Stage& stage, std::size_t deals, int lanes, int later_nodes) {
    const auto below = [](const std::vector<int>& numbers, int least, std::size_t end) {
        return std::ranges::all_of(numbers, [=](int n) { return n >= least && n < int(end); });
    };
    const std::size_t choices = stage.leads_to.size(), conditions = stage.met.size() / deals;
    bool sound = stage.nodes > 0 && stage.options > 0 && stage.options <= 1 << kOptionBits &&
                 (stage.options > 1 || stage.sets_point) &&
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
    int found = range[0] > 0;
    for (int suited = 1; suited + 1 < kMaxSeries; suited += 2)
        found +=
            (range[suited] > 0) + (range[suited + 1] > 0 && range[suited + 1] != range[suited]);
    return found;
}

int Line::length() const { return std::max(1, (terms() + kTermsInALine - 1) / kTermsInALine); }

std::uint64_t Played::differences(const Played& other, std::size_t word) const {
    std::uint64_t found = 0;
    for (int lane = 0; lane < kMaxLanes; ++lane)
        found |= point[lane][word] ^ other.point[lane][word];
    for (int stage = 0; stage < kMaxStages; ++stage)
        for (int bit = 0; bit < kOptionBits; ++bit)
            found |= option[stage][bit][word] ^ other.option[stage][bit][word];
    return found;
}

Sample::Sample(std::vector<Stage> stages, std::size_t deals, int lanes)
    : stages_(std::move(stages)), blocks_(deals / kBlockDeals), lanes_(lanes) {
    if (!blocks_ || deals % kBlockDeals || stages_.empty() || stages_.size() > kMaxStages ||
        (lanes != 1 && lanes != kMaxLanes))
        throw std::invalid_argument("a sample is whole blocks of deals, with 1 to 4 stages");
    for (std::size_t n = 0; n < stages_.size(); ++n) {
        const Stage& stage = stages_[n];
        check(stage, deals, lanes, n + 1 < stages_.size() ? stages_[n + 1].nodes : 0);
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

Bits Sample::holds(const Line& line, std::size_t block, int lane) const {
    const auto where = [&](int condition) -> const Bits& {
        return met(line.stage, condition, block, lane);
    };
    Bits all = kAll;
    if (line.has_range()) {
        all = {};
        const auto& series = stages_[line.stage].series;
        for (std::size_t n = 0; n < series.size(); ++n)
            if (line.range[n]) all = all | where(series[n][line.range[n] - 1]);
    }
    for (int n = 0; n < line.count; ++n)
        all = all & (line.asked[n] & 1 ? ~where(line.asked[n] / 2) : where(line.asked[n] / 2));
    return all;
}

Bits Sample::applies(const Line& rule, const Played& played, std::size_t block) const {
    const int needed = stages_[rule.stage].needs[rule.option];
    Bits found{};
    for (int lane = 0; lane < lanes_; ++lane) {
        const Bits& allowed = needed < 0 ? kAll : met(rule.stage, needed, block, lane);
        found = found | (played.point[lane] & allowed & holds(rule, block, lane));
    }
    return found;
}

std::array<Bits, kMaxLanes> Sample::choose_point(const Draft& draft, std::size_t block) const {
    std::array<Bits, kMaxLanes> left{kAll, kAll, kAll};
    for (const Line& line : draft) {
        if (!line.is_preference) continue;
        std::array<Bits, kMaxLanes> met{};
        for (int lane = 0; lane < lanes_; ++lane) met[lane] = left[lane] & holds(line, block, lane);
        const Bits none = ~(met[0] | met[1] | met[2]);
        for (int lane = 0; lane < lanes_; ++lane) left[lane] = met[lane] | (left[lane] & none);
    }
    return {left[0], left[1] & ~left[0], ~(left[0] | left[1])};
}

Played Sample::play(const Draft& draft, std::size_t block) const {
    Played played{choose_point(draft, block)};
    std::array<Bits, kMaxStages> open{kAll, kAll, kAll, kAll};
    const auto take = [&](std::size_t stage, int option, const Bits& deals) {
        for (int bit = 0; bit < kOptionBits; ++bit)
            if (option >> bit & 1) played.option[stage][bit] = played.option[stage][bit] | deals;
    };
    for (const Line& line : draft) {
        if (line.is_preference) continue;
        const Bits met = applies(line, played, block);
        take(line.stage, line.option, met & open[line.stage]);
        open[line.stage] = open[line.stage] & ~met;
    }
    for (std::size_t n = 0; n < stages_.size(); ++n) take(n, stages_[n].options - 1, open[n]);
    return played;
}

float Sample::regret(const Played& played, std::size_t deal) const {
    const auto bit = [&](const Bits& bits) {
        return static_cast<int>(bits[deal / 64 % kBlockWords] >> deal % 64 & 1);
    };
    const int lane = bit(played.point[1]) + 2 * bit(played.point[2]);
    float total = 0;
    for (int n = 0, node = 0; node >= 0; ++n) {
        const Stage& stage = stages_[n];
        const auto& bits = played.option[n];
        const int choice =
            node * stage.options + (bit(bits[0]) | bit(bits[1]) << 1 | bit(bits[2]) << 2);
        total += stage.regrets[(deal * stage.leads_to.size() + choice) * lanes_ + lane];
        node = stage.leads_to[choice];
    }
    return total;
}

}  // namespace dh::card
