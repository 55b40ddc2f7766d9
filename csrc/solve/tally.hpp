// The dealer's hands on one board, counted once for all the player's holdings.
//
// For each level we count the dealer's hands below it: in all, through one given card, and through
// two. Inclusion and exclusion then gives the hands that avoid any holding, in seven look-ups.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "solve/kinds.hpp"
#include "solve/lanes.hpp"
#include "solve/levels.hpp"

namespace dh::solve {

// A dealer's hand is split into the fewest shares that can be handed out among its points. That
// keeps every count within 16 bits, which counting its six dealing orders would not.
inline int dealer_shares(const Problem& problem) {
    if (problem.dealer == DealerRule::kFirstPoint) return problem.shows() ? 1 : 3;
    return problem.dealer == DealerRule::kHighPoint ? 2 : 1;
}

// Layer 0 has all the dealer's hands. Each range that the dealer calls with adds a layer of the
// hands outside it, all of which count as unqualified.
struct Layers {
    explicit Layers(const Problem& problem);

    std::size_t size() const { return ranges.size() + 1; }
    const RankPairs* range(std::size_t layer) const { return layer ? &ranges[layer - 1] : nullptr; }
    bool operator==(const Layers& other) const { return ranges == other.ranges; }

    std::vector<RankPairs> ranges;
    std::vector<std::size_t> of_table;  // the layer that a payoff table needs besides layer 0
};

// A holding on a board, against all the dealer's hands, in shares. Two of its three points play the
// strong two-card hand, and the other plays the weak one. Two hole cards have only the strong.
struct Showdown {
    struct Standing {
        std::uint16_t beats, beats_or_ties;
    };
    Standing strong;
    std::uint16_t unqualified;
    std::uint16_t tags;  // bits 0-1 the weak point, 2-8 the strong grade, 9-15 the weak grade
    Standing weak;

    unsigned weak_point() const { return tags & 3; }
    unsigned strong_grade() const { return tags >> 2 & 127; }
    unsigned weak_grade() const { return tags >> 9; }
};

// The kinds of a holding's cards, in the order of the points.
using HoleKinds = std::array<Kind, 3>;

inline HoleKinds kinds_of(std::span<const Card> hole, int suit) {
    return {kind_of(hole[0], suit), kind_of(hole[1], suit), kind_of(hole.back(), suit)};
}

// tally.cpp counts the dealer's hands, and against.cpp reads showdowns from the counts.
class Tally {
  public:
    // A holding: its three kinds, a byte each. Three cards are themselves one of the dealer's
    // hands: bits 24-25 are its shares, and each further two those that go to one point.
    using Probe = std::uint32_t;

    // So many holdings are best given to `against` at once.
    static constexpr std::size_t kAtOnce = 256;

    // `problem` gives the deck, the dealer's rule, the qualifier and the hand lines. With `calls`,
    // only the hands outside that range are counted.
    explicit Tally(const Problem& problem, const RankPairs* calls = nullptr);

    // Starts again on a whole board. `shown` is the kind of the dealer's first card, if it is seen.
    void count(const KindSet& board, View view, int shown = kNotShown);

    // In shares of the dealer's hands on this board, whatever the player holds:
    Count hands() const { return one_[kAll][levels_.size()]; }
    Count unqualified() const { return one_[kAll][qualifying_level_]; }

    Probe probe(const HoleKinds& hole) const;

    // Takes at most kAtOnce holdings. One that does not fit beside the board gets a showdown that
    // is well formed, but means nothing.
    void against(std::span<const Probe> probes, Showdown* showdowns) const;

  private:
    static constexpr int kPlaces = 32;  // the kinds and a shown card, padded to a vector
    static constexpr int kAll = kKinds;
    static constexpr int kPairs = kKinds * (kKinds + 1) / 2;
    static constexpr int kMostShares = 2 * kSuits;
    static constexpr int kSteps = (kMostShares + 1) * kMaxLevels;

    // Vectors may write up to level 255. An odd number of cache lines spreads rows over the cache.
    static constexpr int kPairRow = 320, kCardRow = 288;

    using Steps = std::array<std::uint16_t, 3 * kPlaces>;
    using PlaceLevels = ByteTable<kKinds + 1, kPlaces>;

    // Padded: a processor takes a load to depend on a store that lies 4,096 bytes from it.
    using Numbers = std::array<std::uint32_t, kAtOnce + 48>;

    // For the strong and the weak hand of some holdings, the dealer's hands through the third card,
    // and through that and either other. Each is first a place in bytes, and then what lies there.
    struct alignas(64) Thirds {
        std::array<Numbers, 2> card, left, right;
    };

    static int pair_index(int a, int b) {
        const int high = a < b ? b : a;
        return (high * (high - 1) >> 1) + a + b;
    }

    // Where a step lies in steps_, in units of eight bytes.
    template <int Bytes>
    static std::uint16_t step(int shares, int level) {
        return static_cast<std::uint16_t>((shares * kMaxLevels + level) * (Bytes / 8));
    }

    void place_kinds(const KindSet& board, View view, int shown);
    template <int Bytes, int StepsAtOnce>
    void count_pairs();
    DH_FOR_AVX512 void count_by_sets();
    template <int Bytes>
    int steps_through(const PlaceLevels& level, int i, int j, Steps& steps) const;
    template <int Bytes>
    void count_cards();
    void count_lone_cards();
    void count_all();
    void stand_pairs();
    void against_two(std::span<const Probe> probes, Showdown* showdowns) const;
    void against_three(std::span<const Probe> probes, Showdown* showdowns) const;
    DH_FOR_AVX512 void spread_own_bytes();
    DH_FOR_AVX512 void against_three_by_bytes(std::span<const Probe> probes,
                                              Showdown* showdowns) const;
    void look_up(Thirds& thirds, std::size_t size) const;
    std::array<int, 3> point_shares(int a, int b, int c) const;
    bool counts(int a, int b, int c) const;

    const Problem& problem_;
    const RankPairs* const calls_;
    const int hidden_;
    const bool by_sets_, by_bytes_;  // which AVX-512 steps are taken
    Levels levels_;
    Column<std::uint8_t> steps_;  // [which levels][shares][level]: one vector each

    // The kinds with a card left are numbered from 0, those with the fewest first: their places. A
    // shown card has the next.
    int present_ = 0, qualifying_level_ = 0;
    std::array<Kind, kPlaces> kind_{};
    std::array<std::uint8_t, kPlaces> left_{};
    std::array<std::uint8_t, kKinds> left_of_kind_{};
    alignas(64) std::array<std::array<std::uint16_t, kPlaces>, kKinds> pair_{};  // by two places

    // Two kinds as the player's hand.
    struct Own {
        // Their level in bits 24-31, their grade in 17-23, and in 0-14 their part in the
        // unqualified hands that a holding blocks.
        std::uint32_t hand;
        // The hands that avoid them and are below that level (low half) and the next (high half).
        std::uint32_t standing;
    };
    static constexpr int kPaddedPairs = 384;
    alignas(64) std::array<Own, kPaddedPairs> own_{};
    alignas(64) ByteTable<sizeof(Own), kPaddedPairs> own_bytes_{};  // [byte of an Own][pair]

    alignas(64) std::array<std::array<std::uint16_t, kCardRow>, kKinds + 1> one_{};
    alignas(64) ByteTable<kPairs, kPairRow> two_{};
};

}  // namespace dh::solve
