// The dealer's hands on one board, counted once for all the player's holdings.
//
// For each level we count the dealer's hands below it: all of them, those that contain one given
// card, and those that contain two. Inclusion and exclusion then gives the hands that share no card
// with any holding, in seven look-ups. README.md works through an example.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "solve/card_kinds.hpp"
#include "solve/lanes.hpp"
#include "solve/levels.hpp"

namespace dh::solve {

// What one of the dealer's hands counts for in a tally. If the order of dealing fixes the point,
// the hand's weight is divided among the cards that may be the point. This is the least weight that
// divides evenly, and keeps every count within 16 bits, which six dealing orders would not.
inline int dealer_hand_weight(const Problem& problem) {
    if (problem.hidden_cards() < 2) return 1;
    if (problem.dealer == DealerRule::kFirstPoint) return problem.shows() ? 1 : 3;
    return problem.dealer == DealerRule::kHighPoint ? 2 : 1;
}

// The sets of dealer's hands that are tallied. Subset 0 has them all. Each range that the dealer
// calls with adds the subset of the hands outside it, all of which count as unqualified.
struct DealerSubsets {
    explicit DealerSubsets(const Problem& problem);

    std::size_t size() const { return ranges.size() + 1; }
    const RankPairs* range(std::size_t subset) const {
        return subset ? &ranges[subset - 1] : nullptr;
    }
    bool operator==(const DealerSubsets& other) const { return ranges == other.ranges; }

    std::vector<RankPairs> ranges;
    std::vector<std::size_t> of_table;  // the subset that a payoff table needs besides subset 0
};

// A holding on a board, against all the dealer's hands, which are counted by their weight.
//
// Two of a V's three points can play the best two hole cards: the strong hand. The third, the weak
// point, plays the second best two: the weak hand. Two hole cards have only the strong.
struct Showdown {
    struct Standing {
        std::uint16_t beats, beats_or_ties;
    };
    Standing strong;
    std::uint16_t unqualified;
    // bits 0-1   the weak point
    // bits 2-8   the strong hand's pay class
    // bits 9-15  the weak hand's pay class
    std::uint16_t tags;
    Standing weak;

    unsigned weak_point() const { return tags & 3; }
    unsigned strong_pay_class() const { return tags >> 2 & 127; }
    unsigned weak_pay_class() const { return tags >> 9; }
};

// Vector code reads and writes a showdown as three numbers of four bytes.
static_assert(sizeof(Showdown) == 12);

// The kinds of a holding's cards, in the order of the points.
using HoleKinds = std::array<CardKind, 3>;

inline HoleKinds kinds_of(std::span<const Card> hole, int suit) {
    return {kind_of(hole[0], suit), kind_of(hole[1], suit), kind_of(hole.back(), suit)};
}

// dealer_tally.cpp counts the dealer's hands, dealer_tally_sets.cpp counts them faster for the
// usual dealer, and dealer_tally_read.cpp reads showdowns from the counts.
class DealerTally {
  public:
    // bits 0-23   the holding's three kinds, a byte each
    // bits 24-25  the weight that the same three cards would have as the dealer's hand
    // bits 26-31  the part of that weight that goes to each point, two bits each
    using PackedHolding = std::uint32_t;

    // The most holdings that read_showdowns takes, and the best number to give it.
    static constexpr std::size_t kAtOnce = 256;

    // `problem` gives the deck, the dealer's rule, the qualifier and the hand lines. With `calls`,
    // only the hands outside that range are counted.
    explicit DealerTally(const Problem& problem, const RankPairs* calls = nullptr);

    // Starts again on a whole board. `shown` has the kinds of the dealer's cards that are seen.
    void count(const KindCounts& board, SuitView view, std::span<const CardKind> shown = {});

    // The weight of the dealer's hands on this board, whatever the player holds:
    Count hands() const { return with_card_[kAll][levels_.size()]; }
    Count unqualified() const { return with_card_[kAll][qualifying_level_]; }

    PackedHolding pack(const HoleKinds& hole) const;

    // Takes at most kAtOnce holdings. One that does not fit beside the board gets a showdown that
    // is well formed, but means nothing.
    void read_showdowns(std::span<const PackedHolding> holdings, Showdown* showdowns) const;

  private:
    static constexpr int kPlaces = 32;   // the kinds and a shown card, padded to a vector
    static constexpr int kAll = kKinds;  // the row of with_card_ that has all the hands
    static constexpr int kPairs = kKinds * (kKinds + 1) / 2;
    static constexpr int kMostWeight = 2 * kSuits;
    static constexpr int kSteps = (kMostWeight + 1) * kMaxLevels;

    // The lengths of the rows of with_pair_ and with_card_. Vectors may write up to level 255, and
    // an odd number of cache lines spreads the rows over the cache.
    static constexpr int kPairRow = 320, kCardRow = 288;

    using Steps = std::array<std::uint16_t, 3 * kPlaces>;
    using PlaceLevels = ByteTable<kKinds + 1, kPlaces>;

    // Padded: a processor takes a load to depend on a store that lies 4,096 bytes from it.
    using Numbers = std::array<std::uint32_t, kAtOnce + 48>;

    // A hand plays two of a holding's cards. For the strong and the weak hand of some holdings,
    // these are the dealer's hands that contain the third card, and those that contain it and
    // either of the other two. Each entry is first an offset in bytes, which look_up replaces with
    // the count that lies there.
    struct alignas(64) ThirdCardLookups {
        std::array<Numbers, 2> card, left, right;
    };

    static int pair_index(int a, int b) {
        const int high = a < b ? b : a;
        return (high * (high - 1) >> 1) + a + b;
    }

    // As counts by level, one hand is a step: 0 up to its own level, and its weight above. Every
    // such row is made beforehand in steps_. This gives where one lies, in units of eight bytes.
    template <int Bytes>
    static std::uint16_t step(int weight, int level) {
        return static_cast<std::uint16_t>((weight * kMaxLevels + level) * (Bytes / 8));
    }

    void place_kinds(const KindCounts& board, SuitView view, std::span<const CardKind> shown);
    template <int Bytes, int StepsAtOnce>
    void count_pairs();
    void count_by_sets();
    template <int Bytes>
    void count_by_sets(int vectors);
    template <int Bytes>
    void count_two_hidden();
    template <int Bytes>
    int steps_through(const PlaceLevels& level, int i, int j, Steps& steps) const;
    template <int Bytes>
    void count_cards();
    void count_lone_cards(std::span<const CardKind> shown);
    void count_one_hand(const HoleKinds& hand, std::uint16_t* by_level) const;
    void count_all();
    void fill_pair_entries();
    template <bool OneHand>
    void fill_pair_entries();
    void read_two_cards(std::span<const PackedHolding> holdings, Showdown* showdowns) const;
    template <bool OneHand>
    void read_three_cards(std::span<const PackedHolding> holdings, Showdown* showdowns) const;
    DH_FOR_AVX512 void spread_entry_bytes();
    DH_FOR_AVX512 void read_three_cards_by_bytes(std::span<const PackedHolding> holdings,
                                                 Showdown* showdowns) const;
    void look_up(ThirdCardLookups& thirds, std::size_t size) const;
    std::array<int, 3> point_weights(int a, int b, int c) const;
    bool counts(int a, int b, int c) const;

    const Problem& problem_;
    const RankPairs* const calls_;
    const int hidden_;

    // With fewer than three hidden cards, at most one hand contains two given cards. Unless its
    // weight is divided, that hand's level in hand_levels_ takes the place of a row of with_pair_.
    const bool one_hand_;
    const bool by_sets_, by_bytes_;  // which faster forms of counting and reading are taken
    HandLevels levels_;
    Column<std::uint8_t> steps_;  // [block of levels][weight][level]: one vector each

    // The kinds that have a card left are given places, numbered from 0, those with the fewest
    // cards first. The first shown card has the place after the last.
    int present_ = 0, qualifying_level_ = 0;
    std::array<CardKind, kPlaces> kind_{};
    std::array<std::uint8_t, kPlaces> left_{};
    std::array<std::uint8_t, kKinds> left_of_kind_{};
    alignas(64) std::array<std::array<std::uint16_t, kPlaces>, kKinds> pair_{};  // by two places

    // Two kinds as the player's hand.
    struct PairEntry {
        // bits 0-14   their part in the unqualified hands that a holding rules out; with one_hand_,
        //             that is in bits 8-14, and bits 0-7 are the level of the dealer's hand
        // bits 15-16  0; a reader puts there the point that cannot play them
        // bits 17-23  their pay class
        // bits 24-31  their level
        std::uint32_t hand;
        // The dealer's hands that contain neither card, as in Showdown::Standing:
        // bits 0-15   those that they beat
        // bits 16-31  those that they beat or tie
        std::uint32_t standing;
    };
    static constexpr int kPaddedPairs = 384;
    alignas(64) std::array<PairEntry, kPaddedPairs> pair_entries_{};
    // [byte of an entry][pair]
    alignas(64) ByteTable<sizeof(PairEntry), kPaddedPairs> entry_bytes_{};

    // The tally itself: [kind or pair of kinds][level] is the weight of the hands below that level
    // that contain a given card of the kind, or two given cards.
    alignas(64) std::array<std::array<std::uint16_t, kCardRow>, kKinds + 1> with_card_{};
    alignas(64) ByteTable<kPairs, kPairRow> with_pair_{};
    alignas(64) ByteTable<kKinds, kPlaces> hand_levels_;  // [place][kind], with two hidden cards
};

}  // namespace dh::solve
