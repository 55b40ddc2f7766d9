// A sample of deals in which every choice has its exact value, and how a rack card fares on it.
//
// Against best play, a strategy loses the sum of its regrets: at each decision that it comes to,
// the best choice's value less that of its own. So one table of regrets prices any card. A card is
// played on a block of deals at once, with one bit for each deal.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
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

inline constexpr std::array<std::uint8_t, kMaxSeries> kNoRange{};

// One line of a card: a preference for the point, or a betting rule.
struct Line {
    int stage = 0;
    bool is_preference = false;
    int option = 0;
    int count = 0;                                 // how many of `asked` are in use
    std::array<int, kMaxAsked> asked{};            // twice a condition's number, plus 1 for "not"
    std::array<std::uint8_t, kMaxSeries> range{};  // how far down each series it goes; 0 for none

    bool operator==(const Line&) const = default;

    // Which list of the card it is in: 0 for the preferences, and then each stage's rules.
    int list() const { return is_preference ? 0 : 1 + stage; }

    bool has_range() const { return std::memcmp(range.data(), kNoRange.data(), kMaxSeries) != 0; }
    int conditions() const { return count + has_range(); }

    // Of its range as it is written. "K9s+, K9o+" is the one term "K9+".
    int terms() const;
    // How many lines of a card it takes to say.
    int length() const;
};

// A card's lines, list after list. Those of one list are tried in order.
using Draft = std::vector<Line>;

std::span<const Line> lines_of(const Draft& draft, int list);

// Puts a line into its own list, as near to a place in the draft as it can be.
void insert(Draft& draft, std::size_t place, const Line& line);

// Bit n stands for the lines whose list() is n.
using Lists = unsigned;
inline constexpr Lists kEveryList = (2u << kMaxStages) - 1;

Lists lists_that_differ(const Draft& a, const Draft& b);

// One bit for each deal of a block.
struct alignas(64) Bits : std::array<std::uint64_t, kBlockWords> {};

// What a card does in a block. The options are kept for every point, so that each list of the card
// can be played again without the others.
struct Played {
    std::array<Bits, kMaxLanes> point;
    // [stage][bit of the option's number][lane], with no room left for what a game does not have
    std::array<Bits, kMaxStages * kOptionBits * kMaxLanes> options;
};

class Sample {
  public:
    // Throws std::invalid_argument if the sizes do not agree. The spans must outlive the sample.
    Sample(std::vector<Stage> stages, std::size_t deals, int lanes);

    // Plays some lists of a draft, and leaves the rest of `played` as it is.
    void play(const Draft& draft, Lists lists, std::size_t block, Played& played) const;

    // Plays a draft that differs only in some lists from the one that played `was`. Returns the
    // deals in which the two do different things.
    Bits play_changed(const Draft& draft, Lists lists, std::size_t block, const Played& was,
                      Played& now) const;

    float regret(const Played& played, std::size_t deal) const;

    // The deals of a block in which a rule's conditions hold, with the points that were played.
    Bits applies(const Line& rule, const Played& played, std::size_t block) const;

    const std::vector<Stage>& stages() const { return stages_; }
    std::size_t blocks() const { return blocks_; }

  private:
    template <int VectorBytes, int Lanes>
    class Player;
    template <class Job>
    void with_player(std::size_t block, const Job& job) const;

    std::vector<Stage> stages_;
    std::size_t blocks_;
    int lanes_;
    std::vector<std::vector<Bits>> met_;              // [stage][condition, block, lane]
    std::array<int, kMaxStages + 1> first_option_{};  // each stage's place in Played::options
};

inline float Sample::regret(const Played& played, std::size_t deal) const {
    const auto bit = [word = deal / 64 % kBlockWords, place = deal % 64](const Bits& bits) {
        return static_cast<int>(bits[word] >> place & 1);
    };
    const int lane = bit(played.point[1]) + 2 * bit(played.point[2]);
    float total = 0;
    for (int n = 0, node = 0;; ++n) {
        const Stage& stage = stages_[n];
        int option = 0;
        for (int at = first_option_[n + 1]; at > first_option_[n]; at -= lanes_)
            option = 2 * option + bit(played.options[at - lanes_ + lane]);
        const int choice = node * stage.options + option;
        total += stage.regrets[(deal * stage.leads_to.size() + choice) * lanes_ + lane];
        node = stage.leads_to[choice];
        if (node < 0) return total;
    }
}

}  // namespace dh::card
