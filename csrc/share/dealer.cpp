#include "share/dealer.hpp"

#include <bit>

namespace dh::share {
namespace {

using side::Holding;
using side::kind_rank;

// The weights take long to work out, beside one deal's count.
const side::Side& side_of(DealerRule rule) {
    static const std::array sides{
        side::Side(3, DealerRule::kBestTwo), side::Side(3, DealerRule::kFirstPoint),
        side::Side(3, DealerRule::kHighPoint), side::Side(2, DealerRule::kTwoCards)};
    return sides[static_cast<std::size_t>(rule)];
}

}  // namespace

DealerHands::DealerHands(const solve::Problem& problem)
    : problem_(problem), hands_(side_of(problem.dealer)) {}

void DealerHands::count(std::span<const Card> board, int suit, std::uint64_t unseen,
                        std::optional<Card> shown, int table) {
    side::Left left{}, ranks_left{};
    for (; unseen; unseen &= unseen - 1)
        ++left[solve::kind_of(static_cast<Card>(std::countr_zero(unseen)), suit)];
    side::Left with_shown = left;
    if (shown) ++with_shown[solve::kind_of(*shown, suit)];
    for (int kind = 0; kind < side::kKinds; ++kind) ranks_left[kind_rank(kind)] += with_shown[kind];

    const Hand cards = Hand::of(board);
    ranks_.value_ranks(cards, ranks_left);
    pairs_.add_flushes(ranks_, suit == side::kNoSuit ? 0 : cards.ranks_in(suit), with_shown);
    hands_.set_board(pairs_, with_shown);

    // Each hand goes into the entry above its level, and then the entries are summed upwards.
    below_ = {};
    const int qualifying = hands_.level(problem_.qualifier);
    const solve::RankPairs* const calls = problem_.calls.empty() ? nullptr : &problem_.calls[table];
    const auto add = [&](Holding hand, int level, int times) {
        const std::array ranks{kind_rank(hand.a), kind_rank(hand.b), kind_rank(hand.c)};
        const bool qualified =
            calls ? solve::any_two(*calls, std::span(ranks).first(problem_.dealer_cards()))
                  : level >= qualifying;
        below_[level + 1][qualified] += times;
    };
    const auto add_after_shown = [&](int second, int third, int times) {
        const std::array<int, 3> kinds{solve::kind_of(*shown, suit), second, third};
        const int level = dealer_value(
            problem_.dealer, {kind_rank(kinds[0]), kind_rank(second), kind_rank(third)},
            [&](int i, int j) { return hands_.level_of_two(kinds[i], kinds[j]); });
        add({kinds[0], second, third}, level, times);
    };
    if (!shown) {
        hands_.each_hand(left, [&](Holding hand, int level, int times, const auto& cells) {
            add(hand, level, times * cells[0].ways);
        });
    } else if (problem_.hidden_cards() == 1) {
        for (int kind = 0; kind < side::kKinds; ++kind)
            if (left[kind]) add_after_shown(kind, kind, left[kind]);
    } else {
        side::each_holding(left, 2, [&](Holding two, int ways) {
            const int times = two.a == two.b ? ways : 2 * ways;
            add_after_shown(two.a, two.b, times);
            if (has_fixed_point(problem_.dealer)) add_after_shown(two.b, two.a, times);
        });
    }
    for (int level = 1; level < hands_.levels(); ++level)
        for (const int qualified : {0, 1}) below_[level + 1][qualified] += below_[level][qualified];
}

double DealerHands::mean(Value value, int table) const {
    const auto& pays = problem_.payoffs[table][problem_.line_of(value)];
    const Hands &beaten = below_[hands_.level(value)], &up_to = below_[hands_.level(value + 1)],
                &all = below_[hands_.levels()];
    double sum = 0;
    for (const int q : {0, 1})
        sum += static_cast<double>(pays[q][solve::kWin]) * beaten[q] +
               static_cast<double>(pays[q][solve::kTie]) * (up_to[q] - beaten[q]) +
               static_cast<double>(pays[q][solve::kLoss]) * (all[q] - up_to[q]);
    return sum / (all[0] + all[1]);
}

}  // namespace dh::share
