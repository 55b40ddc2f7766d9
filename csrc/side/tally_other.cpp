// The pass that tallies the other side's hands on each board, and looks up each own holding.
#include <cstring>

#include "side/boards.hpp"

namespace dh::side {
namespace {

// The other side's hands on one board: a row of cells for those below each level.
class OtherTally {
  public:
    OtherTally(const Bet& bet, const Side& other) : hands(other, bet.least), bet_(bet) {}

    DH_KEEP_APART void count(const Pairs& values, const Left& left) {
        solve::vectorized_to_avx2([&] {
            hands.set_board(values, left);
            // Each hand goes into the row above its level, and then the rows are summed upwards.
            const int top = hands.levels();
            std::memset(&below_[1], 0, top * sizeof below_[1]);
            hands.each_hand(left, [&](Holding, int level, int times, const auto& cells) {
                Row& row = below_[level + 1];
                DH_UNROLL_ALL
                for (const CellWays one : cells) row[one.cell] += times * one.ways;
            });
            for (int row = 1; row < top; ++row)
                for (int i = 0; i < kCells; ++i) below_[row + 1][i] += below_[row][i];
        });
        if (bet_.paid_on == PaidOn::kEitherBeaten) find_lines(values, left);
    }

    // Gives a function of a level: how many hands below it share no card with the holding.
    auto avoiding(Holding held, int cards) const {
        // Three cards are themselves one of the hands, which the sum adds back once too often.
        BoardHands::Played itself;
        if (cards == 3 && hands.side().cards == 3)
            itself = hands.played(held, hands.side().has_fixed_point);
        return [rows = below_.data(), at = HoldingCells(held, cards), itself](int level) {
            const Row& row = rows[level];
            const int too_often = (itself.best < level) * itself.best_times +
                                  (itself.middle < level) * itself.middle_times;
            return row[kAllCell] - row[at.a] - row[at.b] - row[at.c] + row[at.ab] + row[at.ac] +
                   row[at.bc] - BoardHands::kScale * too_often;
        };
    }

    BoardHands hands;

    // Only if either hand may be paid: the lines that this side can make, and where each ends.
    std::vector<int> lines;
    std::array<int, solve::kMaxLines> end_levels{};

  private:
    using Row = std::array<std::int32_t, kCells>;

    void find_lines(const Pairs& values, const Left& left) {
        end_levels.fill(0);
        each_holding(left, 2, [&](Holding two, int) {
            const Value value = values.of[two.a][two.b];
            if (value < bet_.least) return;
            int& end = end_levels[bet_.line_of(value)];
            end = std::max(end, hands.level(value + 1));
        });
        lines.clear();
        for (int line = 0; line < bet_.lines; ++line)
            if (end_levels[line]) lines.push_back(line);
    }

    const Bet& bet_;
    alignas(32) std::array<Row, BoardHands::kMaxLevels + 1> below_{};
};

// By line, then by Holding::index, so that holdings met one after another lie together.
using Table = std::vector<std::array<std::int64_t, kHoldings>>;

// The deals of each own holding. BoardCounter describes the methods.
class SumsByOwnHolding {
  public:
    SumsByOwnHolding(const Bet& bet, const Side& other)
        : tables{Table(bet.lines + 1), Table(bet.lines + 1)},
          bet_(bet),
          cards_(bet.own_cards()),
          tallies_{OtherTally(bet, other), OtherTally(bet, other)} {}

    void set_board(SuitView view, const Pairs& values, const Left& left) {
        OtherTally& tally = tallies_[view];
        tally.count(values, left);
        if (view == kFlushSuit) return;
        each_holding(left, cards_, [&](Holding held, int) {
            set_in_any_order(all_hands_, held, cards_,
                             tally.avoiding(held, cards_)(tally.hands.levels()));
        });
    }

    void add_deals(Holding held, std::int64_t times, int weight) {
        tables[kRanksOnly].back()[held.index()] += times * weight * all_hands_[held.ranks_index()];
    }

    void add_ranks(Holding held, const auto& each_value, std::int64_t times,
                   const auto& each_recounted) {
        meet(held, each_value, tallies_[kRanksOnly], held, [&](int line, std::int64_t hands) {
            tables[kRanksOnly][line][held.index()] += times * hands;
            each_recounted([&](int index, std::int64_t again) {
                tables[kFlushSuit][line][index] -= again * hands;
            });
        });
    }

    void add_correction(Holding held, const auto& each_value, std::int64_t times, SuitView view,
                        Holding held_in_view) {
        meet(held, each_value, tallies_[view], held_in_view,
             [rows = tables[kFlushSuit].data(), index = held.index(), times](int line, int hands) {
                 rows[line][index] += times * hands;
             });
    }

    void finish_board(SuitView) {}

    std::array<Table, solve::kViews> tables;  // the ranks-only counts, and the corrections

  private:
    // Calls add(line, hands) with the number of the other side's hands against which each line is
    // paid.
    void meet(Holding held, const auto& each_value, const OtherTally& tally, Holding held_in_view,
              const auto& add) const {
        const int all = all_hands_[held.ranks_index()];
        if (!bet_.compares())
            return each_value(
                [&](Value value, int weight) { add(bet_.line_of(value), weight * all); });

        const auto below = tally.avoiding(held_in_view, cards_);
        const bool winning = bet_.paid_on == PaidOn::kPlayerWinning;
        each_value([&](Value value, int weight) {
            const int lower = below(tally.hands.level(winning ? value : value + 1));
            add(bet_.line_of(value), weight * (winning ? lower : all - lower));
            if (bet_.paid_on != PaidOn::kEitherBeaten) return;
            // The hands that this one beats are paid on their own lines.
            const int level = tally.hands.level(value);
            int done = below(tally.hands.level(bet_.least));
            for (const int line : tally.lines) {
                const int up_to = below(std::min(level, tally.end_levels[line]));
                add(line, weight * (up_to - done));
                done = up_to;
                if (tally.end_levels[line] >= level) break;
            }
        });
    }

    const Bet& bet_;
    const int cards_;
    std::array<OtherTally, solve::kViews> tallies_;
    ByRanks<int> all_hands_{};  // of the other side, that avoid the board and a holding
};

}  // namespace

ByRangeSet tally_other_side(const Pass& pass, RangeSet other) {
    const Bet& bet = pass.bet;
    Side side = pass.other;
    for (std::size_t ranks = 0; ranks < side.weights.size(); ++ranks)
        if (pass.other_ranges[ranks] != other) side.weights[ranks] = {};
    const auto counters = count_boards<SumsByOwnHolding>(pass, side);

    // The sums are over every way to draw a holding. Dividing gives the deals of one real holding.
    std::array<Table, solve::kViews> of_one{Table(bet.lines + 1), Table(bet.lines + 1)};
    for (const SuitView view : {kRanksOnly, kFlushSuit})
        each_holding(whole_deck(bet.deck, view), bet.own_cards(), [&](Holding held, int ways) {
            for (int line = 0; line <= bet.lines; ++line) {
                std::int64_t sum = 0;
                for (const auto& counter : counters)
                    sum += counter->sums.tables[view][line][held.index()];
                of_one[view][line][held.index()] = sum / (ways * BoardHands::kScale);
            }
        });

    ByRangeSet deals;
    each_real_holding(bet.deck, bet.own_cards(), [&](auto cards) {
        ByLine& sum = deals.try_emplace(bet.own_ranges().of(cards), bet.lines + 1).first->second;
        const int weight = pass.own_weight(cards);
        for (int suit = kNoSuit; suit < bet.deck.suits; ++suit) {
            const int index = Holding::of(cards, suit).index();
            for (int line = 0; line <= bet.lines; ++line)
                sum[line] += weight * of_one[solve::view_from(suit)][line][index];
        }
    });
    return deals;
}

}  // namespace dh::side
