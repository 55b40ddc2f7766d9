// The dealer's hands on one board, counted once for all the player's holdings.
//
// A board's two-card hands take about a hundred different values, here called levels. For each
// level we count the dealer's hands below it: in all, through one given card, and through two.
// Inclusion and exclusion then gives the hands that avoid any holding, in seven look-ups.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "solve/kinds.hpp"

namespace dh::solve {

// A holding on a board, against all the dealer's hands. Two of its three points play the best
// two-card hand, and the other point plays the second best. With two cards `weak` is unused.
struct Showdown {
    // Bits 0-16: the dealer's hands that lose; 17-33: those that tie; 34-40: the grade, which is
    // 2 * the hand line + whether the hand would itself qualify. From bit 41, `strong` has the
    // dealer's hands that do not qualify (17 bits) and the weak point; `weak` has the board.
    std::uint64_t strong, weak;

    static constexpr std::uint64_t kCountMask = (1 << 17) - 1;
    static constexpr int kTiesShift = 17, kGradeShift = 34, kRestShift = 41, kPointShift = 58;

    static std::int64_t below(std::uint64_t hand) { return hand & kCountMask; }
    static std::int64_t ties(std::uint64_t hand) { return hand >> kTiesShift & kCountMask; }
    static int grade(std::uint64_t hand) { return hand >> kGradeShift & 127; }
    std::int64_t unqualified() const { return strong >> kRestShift & kCountMask; }
    int weak_point() const { return static_cast<int>(strong >> kPointShift); }
    std::size_t board() const { return weak >> kRestShift; }
};

inline constexpr int kGrades = 2 * kMaxLines;

// The kinds of a holding's cards, highest rank first.
using HoleKinds = std::array<Kind, 3>;

inline HoleKinds kinds_of(std::span<const Card> hole, int suit) {
    return {kind_of(hole[0], suit), kind_of(hole[1], suit), kind_of(hole.back(), suit)};
}

class Tally {
  public:
    // `problem` gives the deck, the dealer's rule, the qualifier and the hand lines.
    explicit Tally(const Problem& problem);

    // Starts again on a board of three to five cards.
    void count(const KindSet& board, View view);

    // Of all the dealer's hands on this board, whatever the player holds:
    int levels() const { return levels_; }
    Value value(int level) const { return value_[level]; }
    Count below(int level) const { return all_[level]; }
    Count qualifying() const { return all_[levels_] - all_[qualifying_level_]; }

    // `hole` must fit beside the board.
    template <int HoleCards>
    Showdown against(const HoleKinds& hole, std::uint64_t board) const;

  private:
    static constexpr int kMaxLevels = 176;  // 91 pairs of ranks and 56 flushes, with padding
    static constexpr int kRow = 32;         // the kinds, padded to a vector

    void rank_pairs(const KindSet& board);
    void count_through(int a, int b, std::uint16_t* row) const;
    void sum_up();
    int point_orders(int point, int other, int another) const;
    const std::uint16_t* through(int a) const { return &one_[a * stride_]; }
    const std::uint16_t* through(int a, int b) const { return &two_[row_[a][b]]; }

    const Problem& problem_;
    std::vector<std::uint8_t> grade_of_value_;

    int present_ = 0, levels_ = 0, stride_ = 0, qualifying_level_ = 0;
    std::array<Kind, kKinds> kinds_{};  // those with a card left
    std::array<std::uint8_t, kKinds> left_{};
    std::array<std::array<std::uint8_t, kRow>, kKinds> level_{};  // of two kinds
    std::array<std::array<std::uint16_t, kRow>, kKinds> row_{};   // their place in two_
    std::array<Value, kMaxLevels> value_{};
    std::array<std::uint8_t, kMaxLevels> grade_{};
    std::array<std::uint32_t, kMaxLevels> all_{};
    std::vector<std::uint16_t> one_, two_;
};

// Of the orders in which three cards can be dealt, those that make `point` the dealer's point.
inline int Tally::point_orders(int point, int other, int another) const {
    if (problem_.dealer != DealerRule::kHighPoint)
        return problem_.dealer == DealerRule::kFirstPoint ? 2 : 0;
    const int rank = kind_rank(point), second = kind_rank(other), third = kind_rank(another);
    constexpr int kShared[] = {6, 3, 2};
    return rank < std::max(second, third) ? 0 : kShared[(rank == second) + (rank == third)];
}

template <int HoleCards>
Showdown Tally::against(const HoleKinds& hole, std::uint64_t board) const {
    const auto [a, b, c] = hole;
    const std::uint16_t *ta = through(a), *tb = through(b), *tab = through(a, b);
    const auto pack = [&](int level, std::uint64_t below, std::uint64_t up_to, std::uint64_t rest) {
        return below | (up_to - below) << Showdown::kTiesShift |
               std::uint64_t{grade_[level]} << Showdown::kGradeShift | rest << Showdown::kRestShift;
    };
    if constexpr (HoleCards == 2) {
        const auto below = [&](int at) { return all_[at] - ta[at] - tb[at] + tab[at]; };
        const int level = level_[a][b];
        return {pack(level, below(level), below(level + 1), below(qualifying_level_)),
                board << Showdown::kRestShift};
    } else {
        const std::uint16_t *tc = through(c), *tac = through(a, c), *tbc = through(b, c);
        // A pair's level, and under it the point that cannot play the pair.
        const int ab = level_[a][b] << 2 | 2, ac = level_[a][c] << 2 | 1, bc = level_[b][c] << 2;
        const int top = std::max({ab, ac, bc}), weak = top & 3, best = top >> 2;
        const int second = (ab + ac + bc - top - std::min({ab, ac, bc})) >> 2;

        // The holding itself is among the dealer's hands, if the dealer has three cards.
        const int orders = problem_.dealer_cards() == 3 ? dealing_orders(problem_.dealer) : 0;
        const int as_second =
            orders > 1 ? point_orders(hole[weak], hole[(weak + 1) % 3], hole[(weak + 2) % 3]) : 0;
        const auto below = [&](int at) -> std::uint32_t {
            const int itself = as_second * (second < at) + (orders - as_second) * (best < at);
            return all_[at] - ta[at] - tb[at] - tc[at] + tab[at] + tac[at] + tbc[at] - itself;
        };
        const std::uint64_t rest =
            below(qualifying_level_) | weak << (Showdown::kPointShift - Showdown::kRestShift);
        return {pack(best, below(best), below(best + 1), rest),
                pack(second, below(second), below(second + 1), board)};
    }
}

}  // namespace dh::solve
