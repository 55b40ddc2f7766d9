// The pass that tallies the own side's holdings on each board, and looks up each hand of the other.
//
// It adds up the same products as tally_other.cpp in the opposite order. There, a hand adds its
// ways to its cells and a holding reads its cells with signs. Here a holding adds to its cells with
// signs, and a hand reads its cells times its ways. Sums are unsigned, so negative terms wrap
// around.
#include <algorithm>

#include "side/boards.hpp"

namespace dh::side {
namespace {

// A multiple of the ways to draw any holding's kinds from a whole deck: 4 * 4 * 4 * 3 * 3 * 3. With
// it, the deals of one line and one set of three ranks stay below 2^62.
constexpr Count kCommonMultiple = 1728;

// By view and Holding::index: the part of the real holdings that this pass counts, times
// kCommonMultiple and divided by the holding's symmetries.
using OwnWeights = std::array<std::array<Count, kHoldings>, solve::kViews>;

// By line, then by the Holding::index of the other side's hand.
using DealsByLine = std::vector<std::array<Count, kHoldings>>;

// The own holdings on one board, in classes that every hand of the other side treats alike.
class OwnTally {
  public:
    OwnTally(const Bet& bet, const Side& other, DealsByLine& deals)
        : bet_(bet), cards_(bet.own_cards()), hands_(other, bet.least), deals_(deals) {}

    void set_board(const Pairs& values, const Left& left) {
        left_ = left;
        hands_.set_board(values, left);
        each_holding(left, 2, [&](Holding two, int) {
            const Value value = values.of[two.a][two.b];
            line_of_level_[hands_.level_of_two(two.a, two.b)] =
                value >= bet_.least ? bet_.line_of(value) : kNoLine;
        });
    }

    void add(Holding held, Value value, Count times) {
        add(held, Class{bet_.line_of(value), hands_.level(value) + hands_.level(value + 1)}, times);
    }

    void add_to_all_deals(Holding held, Count times) {
        add(held, Class{bet_.lines, kLastPosition}, times);
    }

    // Meets every hand of the other side with what was added, and empties the tally.
    DH_KEEP_APART void finish_board() {
        solve::vectorized_to_avx2([&] {
            sum_rows_upwards();
            if (in_use_.empty()) return;
            find_runs();
            hands_.each_hand(left_, [&](Holding hand, int level, int times, const auto& cells) {
                Count done = 0;
                for (const Run& run : runs_[level]) {
                    Count up_to = 0;
                    DH_UNROLL_ALL
                    for (const CellWays one : cells) up_to += (*run.last_row)[one.cell] * one.ways;
                    if (run.line != kNoLine)
                        deals_[run.line][hand.index()] += (up_to - done) * times;
                    done = up_to;
                }
            });
            for (const int number : in_use_) {
                rows_[number].fill(0);
                classes_[number].reset();
            }
        });
    }

  private:
    using Row = std::array<Count, kCells>;

    // An own hand ties the other side's level n at position 2n + 1, and lies between two levels at
    // an even one. Line and position both rise with its value, so their sum numbers the classes.
    struct Class {
        int line, position;
    };
    static constexpr int kLastPosition = 2 * BoardHands::kMaxLevels;
    static constexpr int kClasses = solve::kMaxLines + kLastPosition + 1;

    // Neighbouring classes that are paid on the same line against one level.
    struct Run {
        const Row* last_row;
        int line;
    };

    // If hands are not compared the other side has one level, below every own hand.
    int paid_line(Class own, int level) const {
        if (own.line == bet_.lines) return own.line;  // the count of all deals
        const int tie = 2 * level + 1;
        if (own.position == tie) return kNoLine;
        const bool wins = own.position > tie;
        if (bet_.paid_on == PaidOn::kEitherBeaten) return wins ? line_of_level_[level] : own.line;
        if (bet_.paid_on == PaidOn::kPlayerBeaten) return wins ? kNoLine : own.line;
        return wins ? own.line : kNoLine;
    }

    void add(Holding held, Class own, Count times) {
        const int number = own.line + own.position;
        classes_[number] = own;
        Row& row = rows_[number];
        const HoldingCells at(held, cards_);
        for (const std::size_t added : {std::size_t{kAllCell}, at.ab, at.ac, at.bc})
            row[added] += times;
        for (const std::size_t taken : {at.a, at.b, at.c}) row[taken] -= times;
        if (cards_ == 2 || hands_.side().cards == 2) return;

        // The same three cards are one of the other side's hands, which the cells count once.
        const auto take_out = [&](int level, int weight) {
            const int line = paid_line(own, level);
            if (line != kNoLine) deals_[line][held.index()] -= times * weight * BoardHands::kScale;
        };
        const BoardHands::Played itself = hands_.played(held, hands_.side().has_fixed_point);
        take_out(itself.best, itself.best_times);
        if (itself.middle_times) take_out(itself.middle, itself.middle_times);
    }

    void sum_rows_upwards() {
        in_use_.clear();
        for (int number = 0; number < kClasses; ++number) {
            if (!classes_[number]) continue;
            if (!in_use_.empty()) {
                const Row& lower = rows_[in_use_.back()];
                for (int i = 0; i < kCells; ++i) rows_[number][i] += lower[i];
            }
            in_use_.push_back(number);
        }
    }

    void find_runs() {
        for (int level = 0; level < hands_.levels(); ++level) {
            std::vector<Run>& runs = runs_[level];
            runs.clear();
            for (const int number : in_use_) {
                const int line = paid_line(*classes_[number], level);
                if (runs.empty() || runs.back().line != line) runs.push_back({nullptr, line});
                runs.back().last_row = &rows_[number];
            }
            if (runs.back().line == kNoLine) runs.pop_back();
        }
    }

    const Bet& bet_;
    const int cards_;
    BoardHands hands_;
    DealsByLine& deals_;
    Left left_{};
    std::array<int, BoardHands::kMaxLevels> line_of_level_{};
    std::array<std::optional<Class>, kClasses> classes_{};
    std::vector<Row> rows_ = std::vector<Row>(kClasses);  // all 0 between boards
    std::vector<int> in_use_;
    std::array<std::vector<Run>, BoardHands::kMaxLevels> runs_;
};

// The deals of each hand of the other side. BoardCounter describes the methods.
class SumsByOtherHand {
  public:
    SumsByOtherHand(const Bet& bet, const Side& other, const OwnWeights& weights)
        : deals(bet.lines + 1),
          weights_(weights),
          tallies_{OwnTally(bet, other, deals), OwnTally(bet, other, deals)} {}

    void set_board(SuitView view, const Pairs& values, const Left& left) {
        tallies_[view].set_board(values, left);
    }

    void add_deals(Holding held, std::int64_t times, int weight) {
        tallies_[kRanksOnly].add_to_all_deals(held,
                                              weights_[kRanksOnly][held.index()] * times * weight);
    }

    void add_ranks(Holding held, const auto& each_value, std::int64_t times,
                   const auto& each_recounted) {
        Count net = weights_[kRanksOnly][held.index()] * times;
        each_recounted(
            [&](int index, std::int64_t again) { net -= weights_[kFlushSuit][index] * again; });
        add(kRanksOnly, held, each_value, net);
    }

    void add_correction(Holding held, const auto& each_value, std::int64_t times, SuitView view,
                        Holding held_in_view) {
        add(view, held_in_view, each_value, weights_[kFlushSuit][held.index()] * times);
    }

    void finish_board(SuitView view) { tallies_[view].finish_board(); }

    DealsByLine deals;

  private:
    void add(SuitView view, Holding held, const auto& each_value, Count times) {
        if (times)
            each_value(
                [&](Value value, int weight) { tallies_[view].add(held, value, times * weight); });
    }

    const OwnWeights& weights_;
    std::array<OwnTally, solve::kViews> tallies_;
};

OwnWeights weigh_own_holdings(const Pass& pass, RangeSet own) {
    const Bet& bet = pass.bet;
    OwnWeights weights{};
    each_real_holding(bet.deck, bet.own_cards(), [&](auto cards) {
        if (bet.own_ranges().of(cards) != own) return;
        for (int suit = kNoSuit; suit < bet.deck.suits; ++suit)
            weights[solve::view_from(suit)][Holding::of(cards, suit).index()] +=
                pass.own_weight(cards);
    });
    for (const SuitView view : {kRanksOnly, kFlushSuit})
        each_holding(whole_deck(bet.deck, view), bet.own_cards(), [&](Holding held, int ways) {
            assert(kCommonMultiple % ways == 0);
            weights[view][held.index()] *= kCommonMultiple / ways;
        });
    return weights;
}

}  // namespace

ByRangeSet tally_own_side(const Pass& pass, RangeSet own) {
    const Bet& bet = pass.bet;
    const int cards = pass.other.cards;
    assert(cards > 0);
    const OwnWeights weights = weigh_own_holdings(pass, own);
    const auto counters = count_boards<SumsByOtherHand>(pass, pass.other, weights);

    // Only the sum over all the hands with the same ranks is a whole number of deals.
    std::map<int, std::vector<Count>> by_ranks;
    Left any_kinds;
    any_kinds.fill(cards);
    each_holding(any_kinds, cards, [&](Holding hand, int) {
        Holding ranks = hand.ranks();
        if (cards == 2) ranks.b = ranks.c;
        auto& sums = by_ranks.try_emplace(ranks.ranks_index(), bet.lines + 1).first->second;
        for (int line = 0; line <= bet.lines; ++line)
            for (const auto& counter : counters)
                sums[line] += counter->sums.deals[line][hand.index()];
    });

    ByRangeSet deals;
    for (const auto& [ranks, sums] : by_ranks) {
        ByLine& sum = deals.try_emplace(pass.other_ranges[ranks], bet.lines + 1).first->second;
        for (int line = 0; line <= bet.lines; ++line) {
            assert(sums[line] % (kCommonMultiple * BoardHands::kScale) == 0);
            sum[line] +=
                static_cast<std::int64_t>(sums[line] / (kCommonMultiple * BoardHands::kScale));
        }
    }
    return deals;
}

}  // namespace dh::side
