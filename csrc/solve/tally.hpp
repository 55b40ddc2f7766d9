// The dealer's hands on one board, counted once for all the player's holdings.
//
// A board's two-card hands take about a hundred different values, here called levels. For each
// level we count the dealer's hands below it: in all, through one given card, and through two.
// Inclusion and exclusion then gives the hands that avoid any holding, in seven look-ups.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "solve/kinds.hpp"
#include "solve/lanes.hpp"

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

// A grade is 2 * the hand line + whether the hand would itself qualify.
inline constexpr int kGrades = 2 * kMaxLines;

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

class Tally {
  public:
    // Where a holding's counts lie, on any board.
    struct Probe {
        std::array<std::uint16_t, 3> pair;  // the two cards that each point cannot play together
        std::array<std::uint16_t, 3> pair_row, card_row;  // in units of eight bytes

        // A holding of three is itself one of the dealer's hands. Bits 0-1 are its shares, and
        // each further two those that play its weak hand if that point is the weak one.
        std::uint16_t itself;
    };

    // `problem` gives the deck, the dealer's rule, the qualifier and the hand lines. With `calls`,
    // only the hands outside that range are counted.
    explicit Tally(const Problem& problem, const RankPairs* calls = nullptr);

    // Starts again on a whole board. `shown` is the kind of the dealer's first card, if it is seen.
    void count(const KindSet& board, View view, int shown = kNotShown);

    // In shares of the dealer's hands on this board, whatever the player holds:
    Count hands() const { return one_[kAll][levels_]; }
    Count unqualified() const { return one_[kAll][qualifying_level_]; }

    Probe probe(const HoleKinds& hole) const;

    // A holding that does not fit beside the board gets a showdown that is well formed, but means
    // nothing. `Shared` may be false if dealer_shares is 1.
    template <int HoleCards, bool Shared = true>
    Showdown against(const Probe& probe) const;

  private:
    static constexpr int kMaxLevels = 160;  // 91 pairs of ranks and 45 flushes, with padding
    static constexpr int kPlaces = 32;      // the kinds and a shown card, padded to a vector
    static constexpr int kAll = kKinds;
    static constexpr int kPairs = kKinds * (kKinds + 1) / 2;
    static constexpr int kMostShares = 2 * kSuits;
    static constexpr int kRampLength = 448;

    // Vectors may write up to level 255. An odd number of cache lines spreads rows over the cache.
    static constexpr int kPairRow = 320, kCardRow = 288;

    using Steps = std::array<std::uint16_t, 3 * kPlaces>;  // places in ramps_

    static int pair_index(int a, int b) { return a < b ? pair_index(b, a) : a * (a + 1) / 2 + b; }
    static std::uint16_t step(int shares, int level) {
        return static_cast<std::uint16_t>(shares * kRampLength + kMaxLevels - 1 - level);
    }

    void rank_pairs(const KindSet& board);
    template <int Bytes, int StepsAtOnce>
    void count_pairs();
    int steps_through(int i, int j, Steps& steps) const;
    template <int Bytes>
    void count_cards();
    void count_lone_cards();
    void count_all();
    std::array<int, 3> point_shares(int a, int b, int c) const;
    bool counts(int a, int b, int c) const;

    const Problem& problem_;
    const RankPairs* const calls_;
    const int hidden_;
    std::vector<std::uint8_t> grade_of_value_;
    std::array<std::uint8_t, (kMostShares + 1) * kRampLength> ramps_{};

    // The kinds with a card left are numbered from 0: their places. A shown card has the next.
    int present_ = 0, levels_ = 0, qualifying_level_ = 0;
    std::array<Kind, kPlaces> kind_{};
    std::array<std::uint8_t, kPlaces> left_{};
    std::array<std::array<std::uint8_t, kPlaces>, kKinds + 1> level_{};

    std::array<std::uint32_t, kPairs> own_{};  // two kinds' level, above their grade in bits 2-8
    alignas(64) std::array<std::array<std::uint16_t, kCardRow>, kKinds + 1> one_{};
    alignas(64) std::array<std::array<std::uint8_t, kPairRow>, kPairs> two_{};
};

template <int HoleCards, bool Shared>
Showdown Tally::against(const Probe& probe) const {
    // The hands that avoid the holding, below a level (low half) and below the next (high half).
    static_assert(std::endian::native == std::endian::little);
    const auto avoiding = [&](std::size_t level) {
        const char* one = reinterpret_cast<const char*>(&one_) + 2 * level;
        const char* two = reinterpret_cast<const char*>(&two_) + level;
        const auto card = [&](std::size_t row) {
            std::uint32_t both;
            std::memcpy(&both, one + 8 * row, sizeof both);
            return both;
        };
        const auto pair = [&](int point) -> std::uint32_t {
            std::uint16_t both;
            std::memcpy(&both, two + 8 * std::size_t{probe.pair_row[point]}, sizeof both);
            return both;
        };
        const auto widen = [](std::uint32_t both) { return both + (both >> 8) * 0xff00; };
        const std::uint32_t rest =
            card(kAll * kCardRow / 4) - card(probe.card_row[0]) - card(probe.card_row[1]);
        if constexpr (HoleCards == 2) return rest + widen(pair(2));
        return rest - card(probe.card_row[2]) +
               (Shared ? widen(pair(0)) + widen(pair(1)) + widen(pair(2))
                       : widen(pair(0) + pair(1) + pair(2)));
    };
    const auto standing = [](std::uint32_t both) {
        return std::bit_cast<Showdown::Standing>(both);
    };
    const unsigned qualifying = qualifying_level_;
    if constexpr (HoleCards == 2) {
        const std::uint32_t own = own_[probe.pair[2]];
        return {standing(avoiding(own >> 9)),
                static_cast<std::uint16_t>(avoiding(qualifying)),
                static_cast<std::uint16_t>(own & 511),
                {}};
    } else {
        // Under each pair's level and grade is the point that cannot play the pair.
        const std::uint32_t a = own_[probe.pair[0]], b = own_[probe.pair[1]] + 1,
                            c = own_[probe.pair[2]] + 2;
        const std::uint32_t top = std::max(a, std::max(b, c)),
                            middle = a ^ b ^ c ^ top ^ std::min(a, std::min(b, c));
        const unsigned best = top >> 9, second = middle >> 9;

        // The holding itself was added back too often.
        const unsigned as_second = Shared ? probe.itself >> (2 + 2 * (top & 3)) & 3 : 0;
        const unsigned as_best = (probe.itself & 3) - as_second;
        const auto itself = [&](unsigned level) {
            return (second < level) * as_second + (best < level) * as_best;
        };
        const std::uint32_t strong =
            avoiding(best) - (second < best) * as_second - ((as_second + as_best) << 16);
        const std::uint32_t weak =
            avoiding(second) - ((as_second + (best == second) * as_best) << 16);
        return {standing(strong),
                static_cast<std::uint16_t>(avoiding(qualifying) - itself(qualifying)),
                static_cast<std::uint16_t>((top & 511) | (middle & 508) << 7), standing(weak)};
    }
}

}  // namespace dh::solve
