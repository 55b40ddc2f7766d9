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
constexpr int dealer_shares(DealerRule rule) {
    return rule == DealerRule::kFirstPoint ? 3 : rule == DealerRule::kHighPoint ? 2 : 1;
}

// A grade is 2 * the hand line + whether the hand would itself qualify.
inline constexpr int kGrades = 2 * kMaxLines;

// A holding on a board, against all the dealer's hands, in shares. Two of its three points play the
// strong two-card hand, and the other plays the weak one. Two hole cards have only the strong.
struct Showdown {
    struct Standing {
        std::uint16_t beats, beats_or_ties;
    };
    Standing strong, weak;
    std::uint16_t unqualified;
    std::uint16_t tags;  // bits 0-6 the strong grade, 7-13 the weak grade, 14-15 the weak point

    int strong_grade() const { return tags & 127; }
    int weak_grade() const { return tags >> 7 & 127; }
    int weak_point() const { return tags >> 14; }
};

// The kinds of a holding's cards, highest rank first.
using HoleKinds = std::array<Kind, 3>;

inline HoleKinds kinds_of(std::span<const Card> hole, int suit) {
    return {kind_of(hole[0], suit), kind_of(hole[1], suit), kind_of(hole.back(), suit)};
}

class Tally {
  public:
    // Where a holding's counts lie, on any board.
    struct Probe {
        explicit Probe(const HoleKinds& hole);

        std::array<std::uint16_t, 3> pair;  // the two cards that each point cannot play together
        std::array<std::uint16_t, 3> card;
        HoleKinds kinds;
    };

    // `problem` gives the deck, the dealer's rule, the qualifier and the hand lines.
    explicit Tally(const Problem& problem);

    // Starts again on a board of three to five cards.
    void count(const KindSet& board, View view);

    // In shares of all the dealer's hands on this board, whatever the player holds:
    int levels() const { return levels_; }
    Value value(int level) const { return value_[level]; }
    Count below(int level) const { return numbers(all_)[level]; }
    Count qualifying() const { return below(levels_) - below(qualifying_level_); }

    // The holding must fit beside the board.
    template <int HoleCards, bool MayBePointed = true>
    Showdown against(const Probe& probe) const;

  private:
    static constexpr int kMaxLevels = 160;  // 91 pairs of ranks and 56 flushes, with padding
    static constexpr int kPlaces = 32;      // the kinds, padded to a vector
    static constexpr int kBlock = 16;
    static constexpr int kRowLength = kMaxLevels + kBlock;  // a pair's own level follows its counts
    static constexpr int kMostShares = 2 * kSuits;

    using Block = Lanes<std::uint16_t, kBlock>;
    using Row = std::array<Block, kRowLength / kBlock>;
    using Steps = std::array<std::uint16_t, kPlaces>;  // places in ramps_

    static int pair_index(int a, int b) { return a < b ? pair_index(b, a) : a * (a + 1) / 2 + b; }
    static const std::uint16_t* numbers(const Row& row) { return &row[0][0]; }

    void rank_pairs(const KindSet& board);
    template <int Vectors>
    void count_pairs();
    int steps_through(int i, int j, std::array<Steps, 3>& steps) const;
    void count_all();
    std::array<int, 3> point_shares(int a, int b, int c) const;

    const Problem& problem_;
    const int triple_shares_;  // 0 if the dealer has two cards
    std::vector<std::uint8_t> grade_of_value_;
    std::array<std::uint16_t, (kMostShares + 1) * 2 * kMaxLevels> ramps_{};

    // The kinds with a card left are numbered from 0: their places.
    int present_ = 0, levels_ = 0, qualifying_level_ = 0;
    std::array<Kind, kPlaces> kind_{};
    std::array<std::uint8_t, kPlaces> left_{};
    std::array<std::array<std::uint8_t, kPlaces>, kKinds> level_{};

    std::array<Value, kMaxLevels> value_{};
    std::array<std::uint8_t, kMaxLevels> grade_{};
    Row all_{};
    std::array<Row, kKinds> one_{};
    std::array<Row, kKinds*(kKinds + 1) / 2> two_{};
};

inline Tally::Probe::Probe(const HoleKinds& hole) : kinds(hole) {
    for (int i = 0; i < 3; ++i) {
        pair[i] = static_cast<std::uint16_t>(kRowLength *
                                             pair_index(hole[(i + 1) % 3], hole[(i + 2) % 3]));
        card[i] = static_cast<std::uint16_t>(kRowLength * hole[i]);
    }
}

// How a dealer who does not choose the point shares a hand among its three points.
inline std::array<int, 3> Tally::point_shares(int a, int b, int c) const {
    if (problem_.dealer == DealerRule::kFirstPoint) return {1, 1, 1};
    a = kind_rank(a), b = kind_rank(b), c = kind_rank(c);
    const int top = std::max({a, b, c}), tops = (a == top) + (b == top) + (c == top);
    if (tops == 3) return {2, 0, 0};  // three of a rank make the same hand with any point
    return {(a == top) * (3 - tops), (b == top) * (3 - tops), (c == top) * (3 - tops)};
}

template <int HoleCards, bool MayBePointed>
Showdown Tally::against(const Probe& probe) const {
    const std::uint16_t *one = numbers(one_[0]), *two = numbers(two_[0]);
    const std::uint16_t *a = one + probe.card[0], *b = one + probe.card[1],
                        *c = one + probe.card[2];
    const std::uint16_t *bc = two + probe.pair[0], *ac = two + probe.pair[1],
                        *ab = two + probe.pair[2];

    // The hands that avoid the holding, below a level (low half) and below the next (high half).
    static_assert(std::endian::native == std::endian::little);
    const auto avoiding = [&](std::size_t level) {
        const auto at = [&](const std::uint16_t* row) {
            std::uint32_t both;
            std::memcpy(&both, row + level, sizeof both);
            return both;
        };
        const std::uint32_t two_cards = at(numbers(all_)) - at(a) - at(b) + at(ab);
        return HoleCards == 2 ? two_cards : two_cards - at(c) + at(ac) + at(bc);
    };
    const auto standing = [](std::uint32_t both) {
        return std::bit_cast<Showdown::Standing>(both);
    };
    const unsigned qualifying = qualifying_level_;
    if constexpr (HoleCards == 2) {
        const unsigned level = ab[kMaxLevels];
        return {standing(avoiding(level)),
                {},
                static_cast<std::uint16_t>(avoiding(qualifying)),
                grade_[level]};
    } else {
        // A pair's level, and under it the point that cannot play the pair.
        int top = 4 * bc[kMaxLevels], middle = 4 * ac[kMaxLevels] + 1, low = 4 * ab[kMaxLevels] + 2;
        const auto order = [](int& larger, int& smaller) {  // a branch here would be a coin toss
            const int wrong = (larger - smaller) & (larger - smaller) >> 31;
            larger -= wrong, smaller += wrong;
        };
        order(top, middle), order(top, low), order(middle, low);
        const unsigned best = top >> 2, second = middle >> 2, weak = top & 3;

        // The holding is itself one of a three-card dealer's hands, and was added back too often.
        const bool pointed = MayBePointed && triple_shares_ > 1;
        const unsigned as_second =
            pointed ? point_shares(probe.kinds[0], probe.kinds[1], probe.kinds[2])[weak] : 0;
        const unsigned as_best = triple_shares_ - as_second;
        const auto itself = [&](unsigned level) {
            return (second < level ? as_second : 0) + (best < level ? as_best : 0);
        };
        const auto hand = [&](unsigned level) {
            return standing(avoiding(level) - itself(level) - (itself(level + 1) << 16));
        };
        return {hand(best), hand(second),
                static_cast<std::uint16_t>(avoiding(qualifying) - itself(qualifying)),
                static_cast<std::uint16_t>(grade_[best] | grade_[second] << 7 | weak << 14)};
    }
}

}  // namespace dh::solve
