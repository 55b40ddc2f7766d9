// The other side's hands on one board, counted once for all the holdings that meet them.
//
// The board's two-card values, in order, are its levels. Below each level the hands are counted in
// all, through one given card and through two. Inclusion and exclusion then gives the hands that
// avoid any holding. Unlike the solver's tally, this one weighs each hand by its ranks, which is
// how it picks out a range, or a seen card.
#pragma once

#include "eval/ranking.hpp"
#include "side/bet.hpp"
#include "side/holdings.hpp"

namespace dh::side {

// How often a hand counts: in all, and with each card as a point that was not freely chosen.
struct Weight {
    std::uint8_t all = 0;
    std::array<std::uint8_t, 3> with_point{};
};

struct Side {
    int cards = 0;  // 0 if the bet does not look at it: it is then one hand, whatever is dealt
    bool pointed = false;
    ByRanks<Weight> weights{};
};

class Others {
  public:
    // Every count is this many times too large, which saves dividing by a hand's symmetries.
    static constexpr int kScale = 6;

    // Values below `least` share a level.
    Others(const Side& side, int own_cards, Value least)
        : side_(side), own_cards_(own_cards), floor_(least - 1) {}

    void count(const Pairs& values, const Left& left);

    // How many levels lie below a value, which may be one above the best.
    int level(int value) const { return ranking_.below(value); }
    int levels() const { return level(kBestValue + 1); }

    // The hands that avoid one holding.
    class Avoiding;

  private:
    static constexpr int kMaxLevels = 91 + 56;  // pairs of ranks, and flushes
    static constexpr int kAll = 0, kUnused = 383;
    using Row = std::array<std::int32_t, kUnused + 1>;
    static constexpr int cell(int kind) { return 1 + kind; }
    static constexpr int cell(int a, int b) { return 1 + kKinds + pair_index(a, b); }

    // A hand of three cards plays its best two, or with the weak point its middle two.
    struct Played {
        int best = 0, best_times = 0, middle = 0, middle_times = 0;
    };
    Played played(Holding hand, bool pointed) const {
        const Weight& weight = side_.weights[hand.ranks_index()];
        if (!pointed) return {levels_.best(hand), weight.all};
        const int weak = weight.with_point[levels_.weak_point(hand)];
        return {levels_.best(hand), weight.all - weak, levels_.middle(hand), weak};
    }

    void add_two(Holding hand, const Left& left, int ways);
    template <bool Pointed>
    void add_threes(Left left);

    const Side& side_;
    const int own_cards_;
    const Value floor_;
    Ranking ranking_;
    Pairs levels_;
    alignas(32) std::array<Row, kMaxLevels + 1> below_{};
};

// The first and last kinds are two of the cards. If there is no other, its cells are always 0.
class Others::Avoiding {
  public:
    Avoiding(const Others& others, Holding held)
        : below_(others.below_.data()),
          a_(cell(held.a)),
          c_(cell(held.c)),
          ac_(cell(held.a, held.c)) {
        if (others.own_cards_ == 2) return;
        b_ = cell(held.b), ab_ = cell(held.a, held.b), bc_ = cell(held.b, held.c);
        if (others.side_.cards == 3) itself_ = others.played(held, others.side_.pointed);
    }

    int below(int level) const {
        const Row& row = below_[level];
        const int itself = (itself_.best < level) * itself_.best_times +
                           (itself_.middle < level) * itself_.middle_times;
        return row[kAll] - row[a_] - row[b_] - row[c_] + row[ab_] + row[ac_] + row[bc_] -
               kScale * itself;
    }

  private:
    const Row* below_;
    std::size_t a_, c_, ac_, b_ = kUnused, ab_ = kUnused, bc_ = kUnused;
    Played itself_;  // the holding is one of the hands, and was added back once too often
};

}  // namespace dh::side
