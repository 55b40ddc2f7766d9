#include "share/dealer.hpp"

#include <bit>

namespace dh::share {
namespace {

using side::Holding;
using side::kind_rank;

// The weights take long to work out, beside one deal's count.
const side::Side& side_of(DealerRule rule) {
    static const std::array sides{side::Side(3, DealerRule::kBestTwo),
                                  side::Side(3, DealerRule::kFirstPoint),
                                  side::Side(3, DealerRule::kHighPoint)};
    return sides.at(static_cast<std::size_t>(rule));
}

// From the dealer's hands below the player's, those no higher than it, and all of them.
std::array<std::int32_t, solve::kResults> by_result(int below, int up_to, int all) {
    return {below, up_to - below, all - up_to};
}

}  // namespace

inline void TwoCardDealer::add(const Showing& showing, Value value, int rank, int other, int ways) {
    const bool qualified =
        showing.calls ? (*showing.calls)[rank] >> other & 1 : value >= qualifier_;
    values_[size_] = static_cast<std::int16_t>(value);
    ways_[size_] = static_cast<std::int16_t>(ways);
    qualified_ways_[size_++] = static_cast<std::int16_t>(qualified ? ways : 0);
}

void TwoCardDealer::count(const Showing& showing) {
    size_ = 0;
    if (showing.shown) {
        const Hand known = Hand::of(showing.board) + Hand::of(*showing.shown);
        for (std::uint64_t cards = showing.unseen; cards; cards &= cards - 1) {
            const auto card = static_cast<Card>(std::countr_zero(cards));
            add(showing, value_in_view(known + Hand::of(card), showing.suit),
                rank_of(*showing.shown), rank_of(card), 1);
        }
    } else {
        add_hidden_pairs(showing);
    }
    while (size_ % kAtOnce) add(showing, 0, 0, 0, 0);
}

void TwoCardDealer::add_hidden_pairs(const Showing& showing) {
    const Hand board = Hand::of(showing.board);
    const auto pairs = [](const std::array<int, kRanks>& cards, int a, int b) {
        return a == b ? cards[a] * (cards[a] - 1) / 2 : cards[a] * cards[b];
    };
    std::array<int, kRanks> left{};
    for (std::uint64_t cards = showing.unseen; cards; cards &= cards - 1)
        ++left[std::countr_zero(cards) / kSuits];
    std::array<std::array<Value, kRanks>, kRanks> by_ranks;
    for (int a = 0; a < kRanks; ++a) {
        const Hand with_one = board + side::any_card(a);
        for (int b = a; b < kRanks; ++b)
            if (const int ways = pairs(left, a, b)) {
                by_ranks[a][b] = by_ranks[b][a] = evaluate_ranks(with_one + side::any_card(b));
                add(showing, by_ranks[a][b], a, b, ways);
            }
    }
    if (showing.suit == side::kNoSuit) return;

    const RankSet on_board = board.ranks_in(showing.suit);
    const int missing = kBoardCards - std::popcount(on_board);  // from a flush
    const auto flush = [&](int a, int b, unsigned suited, int ways) {
        const Value value = evaluate_flush(static_cast<RankSet>(on_board | suited));
        if (!ways || value <= by_ranks[a][b]) return;
        add(showing, by_ranks[a][b], a, b, -ways);
        add(showing, value, a, b, ways);
    };
    unsigned suited = 0;
    std::array<int, kRanks> offsuit = left;
    for (int rank = 0; rank < kRanks; ++rank) {
        const unsigned is_left = showing.unseen >> make_card(rank, showing.suit) & 1;
        suited |= is_left << rank;
        offsuit[rank] -= static_cast<int>(is_left);
    }
    for (unsigned firsts = suited; firsts; firsts &= firsts - 1) {
        const int a = std::countr_zero(firsts);
        for (unsigned seconds = firsts & (firsts - 1); seconds; seconds &= seconds - 1) {
            const int b = std::countr_zero(seconds);
            flush(a, b, 1u << a | 1u << b, 1);
        }
        for (int b = 0; missing <= 1 && b < kRanks; ++b) flush(a, b, 1u << a, offsuit[b]);
    }
    for (int a = 0; missing == 0 && a < kRanks; ++a)
        for (int b = a; b < kRanks; ++b) flush(a, b, 0, pairs(offsuit, a, b));
}

Meetings TwoCardDealer::meet(Value value) const {
    Meetings meetings;
    solve::vectorized([&, own = static_cast<std::int16_t>(value), size = size_] {
        std::int16_t all = 0, below = 0, up_to = 0;
        std::int16_t qualified = 0, qualified_below = 0, qualified_up_to = 0;
        for (int i = 0; i < size; ++i) {
            const std::int16_t beats = values_[i] < own ? -1 : 0, holds = values_[i] > own ? 0 : -1;
            all += ways_[i];
            below += ways_[i] & beats;
            up_to += ways_[i] & holds;
            qualified += qualified_ways_[i];
            qualified_below += qualified_ways_[i] & beats;
            qualified_up_to += qualified_ways_[i] & holds;
        }
        meetings = {by_result(below - qualified_below, up_to - qualified_up_to, all - qualified),
                    by_result(qualified_below, qualified_up_to, qualified)};
    });
    return meetings;
}

ThreeCardDealer::ThreeCardDealer(const solve::Problem& problem)
    : problem_(problem), hands_(side_of(problem.dealer)) {}

void ThreeCardDealer::count(const Showing& showing) {
    solve::vectorized([&] { tally(showing); });
}

inline void ThreeCardDealer::tally(const Showing& showing) {
    const int suit = showing.suit;
    const std::optional<Card> shown = showing.shown;
    side::Left left{}, ranks_left{};
    for (std::uint64_t unseen = showing.unseen; unseen; unseen &= unseen - 1)
        ++left[solve::kind_of(static_cast<Card>(std::countr_zero(unseen)), suit)];
    side::Left with_shown = left;
    if (shown) ++with_shown[solve::kind_of(*shown, suit)];
    for (int kind = 0; kind < side::kKinds; ++kind) ranks_left[kind_rank(kind)] += with_shown[kind];

    const Hand cards = Hand::of(showing.board);
    ranks_.value_ranks(cards, ranks_left);
    pairs_.add_flushes(ranks_, suit == side::kNoSuit ? 0 : cards.ranks_in(suit), with_shown);
    hands_.set_board(pairs_, with_shown);

    // Each hand goes into the entry above its level, and then the entries are summed upwards.
    below_ = {};
    const int qualifying = hands_.level(problem_.qualifier);
    const solve::RankPairs* const calls = showing.calls;
    const auto add = [&](Holding hand, int level, int times) {
        const std::array ranks{kind_rank(hand.a), kind_rank(hand.b), kind_rank(hand.c)};
        const bool qualified = calls ? solve::any_two(*calls, ranks) : level >= qualifying;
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

Meetings ThreeCardDealer::meet(Value value) const {
    const Hands &below = below_[hands_.level(value)], &up_to = below_[hands_.level(value + 1)],
                &all = below_[hands_.levels()];
    return {by_result(below[0], up_to[0], all[0]), by_result(below[1], up_to[1], all[1])};
}

}  // namespace dh::share
