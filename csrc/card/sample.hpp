// A sample of deals in which every choice has its exact value, and how a rack card fares on it.
//
// Against best play, a strategy loses the sum of its regrets: at each decision that it comes to,
// the best choice's value less that of its own. So one table of regrets prices any card. A card is
// played on a block of deals at once, with one bit for each deal.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace dh::card {

inline constexpr int kMaxStages = 4, kMaxLanes = 3, kOptionBits = 3;
inline constexpr int kMaxAsked = 3;    // conditions in a line
inline constexpr int kMaxSeries = 25;  // of a range: pairs, and each high card suited or not
inline constexpr int kTermsInALine = 3;
inline constexpr std::size_t kBlockWords = 8, kBlockDeals = 64 * kBlockWords;

// One street with a decision. A lane is a choice of point; before it is set, all lanes are alike.
struct Stage {
    int nodes = 1, options = 1;  // the last option checks or folds
    bool sets_point = false;
    std::span<const float> regrets;     // [deal][node][option][lane]
    std::vector<int> leads_to;          // [node][option]: the next stage's node, or -1
    std::span<const std::uint8_t> met;  // [condition][deal]: a bit for each lane where it holds

    std::vector<int> menu;  // the conditions to try; likelier ones are repeated
    // A range of starting hands is made of series, such as the pairs or the suited aces. Each lists
    // its conditions from the narrowest to the widest. The pairs come first, and then each high
    // card suited and offsuit.
    std::vector<std::vector<int>> series;

    // For each option, the condition without which a rule that takes it does not apply, or -1.
    std::vector<int> needs;
};

// One line of a card: a preference for the point, or a betting rule.
struct Line {
    int stage = 0;
    bool is_preference = false;
    int option = 0;
    int count = 0;                                 // how many of `asked` are in use
    std::array<int, kMaxAsked> asked{};            // twice a condition's number, plus 1 for "not"
    std::array<std::uint8_t, kMaxSeries> range{};  // how far down each series it goes; 0 for none

    bool has_range() const { return range != decltype(range){}; }
    int conditions() const { return count + has_range(); }

    // Of its range as it is written. "K9s+, K9o+" is the one term "K9+".
    int terms() const;
    // How many lines of a card it takes to say.
    int length() const;
};

// Lines are tried in this order, among those of their own stage and kind.
using Draft = std::vector<Line>;

using Bits = std::array<std::uint64_t, kBlockWords>;

// What a card does in a block: the point, and each stage's option in binary.
struct Played {
    std::array<Bits, kMaxLanes> point{};
    std::array<std::array<Bits, kOptionBits>, kMaxStages> option{};

    // The deals of one word in which the two differ.
    std::uint64_t differences(const Played& other, std::size_t word) const;
};

class Sample {
  public:
    // Throws std::invalid_argument if the sizes do not agree. The spans must outlive the sample.
    Sample(std::vector<Stage> stages, std::size_t deals, int lanes);

    Played play(const Draft& draft, std::size_t block) const;
    float regret(const Played& played, std::size_t deal) const;

    // The deals of a block in which a rule's conditions hold, with the points that were played.
    Bits applies(const Line& rule, const Played& played, std::size_t block) const;

    const std::vector<Stage>& stages() const { return stages_; }
    std::size_t blocks() const { return blocks_; }

  private:
    const Bits& met(int stage, int condition, std::size_t block, int lane) const {
        return met_[stage][(condition * blocks_ + block) * lanes_ + lane];
    }
    Bits holds(const Line& line, std::size_t block, int lane) const;
    std::array<Bits, kMaxLanes> choose_point(const Draft& draft, std::size_t block) const;

    std::vector<Stage> stages_;
    std::size_t blocks_;
    int lanes_;
    std::vector<std::vector<Bits>> met_;  // [stage][condition, block, lane]
};

}  // namespace dh::card
