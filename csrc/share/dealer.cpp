#include "share/dealer.hpp"

#include <bit>
#include <utility>

namespace dh::share {

using side::each_holding;
using side::Holding;
using side::kind_rank;
using solve::DealerRule;

// Kinds in the order dealt. A dealer with two cards repeats the second.
void DealerHands::add(std::array<int, 3> kinds, int times) {
    const std::array ranks{kind_rank(kinds[0]), kind_rank(kinds[1]), kind_rank(kinds[2])};
    if (problem_.dealer == DealerRule::kHighPoint)
        std::swap(kinds[0], kinds[std::ranges::max_element(ranks) - ranks.begin()]);
    const auto [a, b, c] = kinds;
    Value value = std::max(pairs_.of[a][b], pairs_.of[a][c]);
    if (problem_.dealer == DealerRule::kBestTwo) value = std::max(value, pairs_.of[b][c]);
    const bool qualified = problem_.calls.empty()
                               ? value >= problem_.qualifier
                               : solve::any_two(problem_.calls[table_],
                                                std::span(ranks).first(problem_.dealer_cards()));
    by_value_[value][qualified] += times;
}

void DealerHands::count(std::span<const Card> board, int suit, std::uint64_t unseen,
                        std::optional<Card> shown, int table) {
    const auto kind = [&](int card) { return rank_of(card) + kRanks * (suit_of(card) == suit); };
    side::Left left{}, ranks_left{};
    for (; unseen; unseen &= unseen - 1) ++left[kind(std::countr_zero(unseen))];
    side::Left dealt = left;
    if (shown) ++dealt[kind(*shown)];
    for (int one = 0; one < side::kKinds; ++one) ranks_left[kind_rank(one)] += dealt[one];

    const Hand cards = Hand::of(board);
    table_ = table;
    ranks_.value_ranks(cards, ranks_left);
    pairs_.add_flushes(ranks_, suit < 0 ? 0 : cards.ranks_in(suit), dealt);

    // A set of kinds counts as often as its cards can be put in order, times its symmetries.
    const bool pointed =
        problem_.dealer == DealerRule::kFirstPoint || problem_.dealer == DealerRule::kHighPoint;
    if (problem_.hidden_cards() == 1)
        for (int one = 0; one < side::kKinds; ++one)
            if (left[one]) add({kind(*shown), one, one}, left[one]);
    if (problem_.hidden_cards() == 2)
        each_holding(left, 2, [&](Holding two, int ways) {
            const int times = ways << (two.a != two.b);
            if (!shown) return add({two.a, two.b, two.b}, times);
            add({kind(*shown), two.a, two.b}, times);
            if (pointed) add({kind(*shown), two.b, two.a}, times);
        });
    if (problem_.hidden_cards() == 3)
        each_holding(left, 3, [&](Holding three, int ways) {
            const auto [a, b, c] = three;
            const int times = ways * (a == c ? 1 : a == b || b == c ? 3 : 6);
            add({a, b, c}, times);
            if (!pointed) return;
            for (const auto& order :
                 {std::array{a, c, b}, {b, a, c}, {b, c, a}, {c, a, b}, {c, b, a}})
                add(order, times);
        });

    std::array<std::uint64_t, kBestValue / 64 + 1> made{};
    each_holding(dealt, 2, [&](Holding two, int) {
        const Value value = pairs_.of[two.a][two.b];
        made[value / 64] |= std::uint64_t{1} << value % 64;
    });
    values_.clear();
    below_.assign(1, {});
    for (std::size_t word = 0; word < made.size(); ++word)
        for (std::uint64_t bits = made[word]; bits; bits &= bits - 1) {
            values_.push_back(static_cast<Value>(64 * word + std::countr_zero(bits)));
            const Hands here = std::exchange(by_value_[values_.back()], {}), lower = below_.back();
            below_.push_back({lower[0] + here[0], lower[1] + here[1]});
        }
}

double DealerHands::mean(Value value, const solve::ByOutcome<solve::Pay>& pays) const {
    const auto [first, last] = std::equal_range(values_.begin(), values_.end(), value);
    const Hands &beaten = below_[first - values_.begin()], &up_to = below_[last - values_.begin()],
                &all = below_.back();
    double sum = 0;
    for (const int q : {0, 1})
        sum += static_cast<double>(pays[q][solve::kWin]) * beaten[q] +
               static_cast<double>(pays[q][solve::kTie]) * (up_to[q] - beaten[q]) +
               static_cast<double>(pays[q][solve::kLoss]) * (all[q] - up_to[q]);
    return sum / (all[0] + all[1]);
}

}  // namespace dh::share
