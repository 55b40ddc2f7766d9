// The hands that one side can have on one board, listed by kinds of card.
//
// The values that two cards can make on the board, in rising order, are numbered: those are its
// levels. Each hand has a weight that goes by its ranks, which is how a range or a seen card is
// picked out. The solver's own tally is faster, but can weigh hands only in a few fixed ways.
#pragma once

#include <optional>

#include "eval/dealer.hpp"
#include "eval/ranking.hpp"
#include "side/holdings.hpp"

namespace dh::side {

// How often a hand counts: in all, and with each of its cards as the fixed point.
struct Weight {
    std::uint8_t all = 0;
    std::array<std::uint8_t, 3> with_point{};
};

// The dealer or the player, as a number of cards and a weight for every hand.
struct Side {
    // With a fixed point, each order of dealing counts once. With `seen_rank`, a hand counts once
    // for each way in which its first card can have that rank.
    Side(int cards, DealerRule rule, std::optional<int> seen_rank = {});

    int cards;  // 0 if a bet does not look at this side: it is then one hand, whatever is dealt
    bool has_fixed_point;
    ByRanks<Weight> weights{};
};

// To count the hands that share no card with a holding, hands are counted in a row of cells: one
// for all of them, one for those that contain a given card of each kind, and one for those that
// contain two given cards. Inclusion and exclusion does the rest.
inline constexpr int kAllCell = 0, kSpareCell = 383, kCells = 384;
constexpr int cell(int kind) { return 1 + kind; }
constexpr int cell(int low, int high) { return 1 + kKinds + pair_index(low, high); }
static_assert(cell(kKinds - 1, kKinds - 1) < kSpareCell);

// The ways to draw a hand so that it belongs in one cell.
struct CellWays {
    int cell, ways;
};

// The cells of a holding's cards and of its pairs of cards. Two cards fill the rest with
// kSpareCell, in which no hand is counted.
struct HoldingCells {
    // Of two cards, the first and last kinds are taken.
    HoldingCells(Holding held, int cards)
        : a(cell(held.a)), c(cell(held.c)), ac(cell(held.a, held.c)) {
        if (cards == 2) return;
        b = cell(held.b);
        ab = cell(held.a, held.b);
        bc = cell(held.b, held.c);
    }

    std::size_t a, c, ac, b = kSpareCell, ab = kSpareCell, bc = kSpareCell;
};

class BoardHands {
  public:
    // Every count is this many times too large, which saves dividing by a hand's symmetries.
    static constexpr int kScale = 6;
    static constexpr int kMaxLevels = 91 + 56;  // pairs of ranks, and flushes

    // Values below `least` share one level.
    explicit BoardHands(const Side& side, Value least = 1) : side_(side), floor_(least - 1) {}

    const Side& side() const { return side_; }

    // `values` says what each two of the cards that are left make with the board.
    void set_board(const Pairs& values, const Left& left) {
        const auto value_of = [&](Holding two) {
            return std::max(values.of[two.a][two.b], floor_);
        };
        ranking_ = {};
        each_holding(left, 2, [&](Holding two, int) { ranking_.note(value_of(two)); });
        ranking_.close();
        each_holding(left, 2, [&](Holding two, int) {
            levels_.set(two, static_cast<Value>(level(value_of(two))));
        });
    }

    // How many levels lie below a value, which may be one above the best.
    int level(int value) const { return ranking_.below(value); }
    int levels() const { return level(kBestValue + 1); }
    Value level_of_two(int a, int b) const { return levels_.of[a][b]; }

    // Three cards play their best two, or their middle two if the fixed point is the third card.
    struct Played {
        int best = 0, best_times = 0, middle = 0, middle_times = 0;  // levels, and their weights
    };
    Played played(Holding hand, bool has_fixed_point) const {
        const Weight& weight = side_.weights[hand.ranks_index()];
        if (!has_fixed_point) return {levels_.best(hand), weight.all};
        const int weak = weight.with_point[levels_.weak_point(hand)];
        return {levels_.best(hand), weight.all - weak, levels_.middle(hand), weak};
    }

    // Calls visit(hand, level, times, cells) for each hand and each level at which it plays.
    // `cells` is an array of CellWays that begins with kAllCell; the hand adds times * ways to
    // each.
    template <class Visit>
    void each_hand(const Left& left, const Visit& visit) const {
        if (side_.cards == 0) {
            visit(Holding{}, 0, kScale, std::array<CellWays, 1>{{{kAllCell, 1}}});
        } else if (side_.cards == 2) {
            each_of_two(left, visit);
        } else if (side_.has_fixed_point) {
            each_of_three<true>(left, visit);
        } else {
            each_of_three<false>(left, visit);
        }
    }

  private:
    template <class Visit>
    void each_of_two(const Left& left, const Visit& visit) const {
        each_holding(left, 2, [&](Holding hand, int ways) {
            const int a = hand.a, b = hand.b, alike = a == b;
            visit(hand, int{levels_.of[a][b]},
                  side_.weights[hand.ranks_index()].all * kScale >> alike,
                  std::array<CellWays, 4>{{{kAllCell, ways},
                                           {cell(a), left[b] - alike},
                                           {cell(b), left[a] - alike},
                                           {cell(a, b), 1 << alike}}});
        });
    }

    // `ab`, `ac` and `bc` are 1 where two cards are of one kind. A given card then leaves one way
    // fewer to draw the other, and two given cards can change places.
    template <bool FixedPoint, class Visit>
    void each_of_three(const Left left, const Visit& visit) const {
        std::array<int, kKinds> kinds;
        int present = 0;
        for (int kind = 0; kind < kKinds; ++kind) {
            kinds[present] = kind;
            present += left[kind] > 0;
        }
        for (int i = 0; i < present; ++i)
            for (int j = i + (left[kinds[i]] < 2); j < present; ++j) {
                const int a = kinds[i], b = kinds[j], ab = a == b;
                const int firsts = left[a], seconds = left[b] - ab;
                const auto with_third = [&](int c, int bc) {
                    const Holding hand{a, b, c};
                    if (!side_.weights[hand.ranks_index()].all) return;
                    const int ac = ab & bc, orders = ac ? 1 : kScale >> (ab | bc);
                    // The ways to draw each card after the other two.
                    const int last_a = firsts - ab - ac, last_b = seconds - bc,
                              last_c = left[c] - ac - bc;
                    const std::array<CellWays, 7> cells{{{kAllCell, last_c * (firsts * seconds)},
                                                         {cell(a), last_c * seconds},
                                                         {cell(b), last_c * (firsts - ab)},
                                                         {cell(a, b), last_c << ab},
                                                         {cell(c), (firsts - ac) * last_b},
                                                         {cell(a, c), last_b << ac},
                                                         {cell(b, c), last_a << bc}}};
                    const Played play = played(hand, FixedPoint);
                    if (!FixedPoint || play.best_times)
                        visit(hand, play.best, play.best_times * orders, cells);
                    if (play.middle_times)
                        visit(hand, play.middle, play.middle_times * orders, cells);
                };
                if (seconds > 1) with_third(b, 1);
                for (int k = j + 1; k < present; ++k) with_third(kinds[k], 0);
            }
    }

    const Side& side_;
    const Value floor_;
    Ranking ranking_;
    Pairs levels_;
};

}  // namespace dh::side
