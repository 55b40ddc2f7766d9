#include "solve/tally.hpp"

#include <cassert>
#include <numeric>

namespace dh::solve {

Layers::Layers(const Problem& problem) : of_table(problem.payoffs.size()) {
    for (std::size_t table = 0; table < problem.calls.size(); ++table) {
        of_table[table] = std::ranges::find(ranges, problem.calls[table]) - ranges.begin() + 1;
        if (of_table[table] == size()) ranges.push_back(problem.calls[table]);
    }
}

Tally::Tally(const Problem& problem, const RankPairs* calls)
    : problem_(problem),
      calls_(calls),
      hidden_(problem.hidden_cards()),
      by_sets_(problem.dealer == DealerRule::kBestTwo && hidden_ == 3 && !calls && use_avx512()),
      by_bytes_(problem.hole_cards == 3 && use_avx512()),
      levels_(problem) {
    if (by_sets_) return;

    // A byte holds one level in its low four bits, and in its high four the level a vector above.
    vectorized([&]<int Bytes> {
        std::uint8_t* step = at_least(steps_, (kMaxLevels / (2 * Bytes) + 1) * kSteps * Bytes);
        for (int first = 0; first < kMaxLevels; first += 2 * Bytes)
            for (int shares = 0; shares <= kMostShares; ++shares)
                for (int level = 0; level < kMaxLevels; ++level, step += Bytes) {
                    for (int i = 0; i < Bytes; ++i)
                        step[i] = static_cast<std::uint8_t>(
                            shares * ((first + i > level) | (first + Bytes + i > level) << 4));
                }
    });
}

// How a dealer who does not choose the point shares a hand among its three points. A shown card,
// which was dealt first, is given last.
std::array<int, 3> Tally::point_shares(int a, int b, int c) const {
    const int open = !problem_.shows();
    if (problem_.dealer == DealerRule::kFirstPoint) return {open, open, 1};
    a = kind_rank(a), b = kind_rank(b), c = kind_rank(c);
    const int top = std::max({a, b, c}), tops = (a == top) + (b == top) + (c == top);
    // Three of a rank make the same hand with any point.
    if (tops == 3 || (c == top && !open)) return {0, 0, 2};
    return {(a == top) * (3 - tops), (b == top) * (3 - tops), (c == top) * (3 - tops)};
}

// Whether a hand of these kinds is in the layer. A dealer with two cards has no third.
bool Tally::counts(int a, int b, int c) const {
    const std::array ranks{kind_rank(a), kind_rank(b), kind_rank(c)};
    return !calls_ || !any_two(*calls_, std::span(ranks).first(problem_.dealer_cards()));
}

void Tally::count(const KindSet& board, View view, int shown) {
    assert((shown != kNotShown) == problem_.shows());

    // Steps are added in four bits, so only a few may be added at once.
    const int most_in_a_step = problem_.dealer == DealerRule::kHighPoint ? kMostShares
                               : view == kSuited                         ? kSuits - 1
                                                                         : kSuits;
    const int at_once = hidden_ < 3 ? 1 : 15 / most_in_a_step;
    levels_.set(board);
    qualifying_level_ = calls_ ? levels_.size() : levels_.unqualified();
    vectorized([&]<int Bytes> {
        place_kinds(board, view, shown);
        if (hidden_ == 1) {
            count_lone_cards();
        } else if (!by_sets_) {
            at_once == 5   ? count_pairs<Bytes, 5>()
            : at_once == 3 ? count_pairs<Bytes, 3>()
                           : count_pairs<Bytes, 1>();
            count_cards<Bytes>();
        } else if constexpr (Bytes == 64) {
            count_by_sets();
        }
        count_all();
    });
    stand_pairs();
    assert(one_[kAll][0] == 0);
    assert(calls_ || hands() == choose(std::reduce(left_.begin(), left_.end(), 0), hidden_) *
                                    dealer_shares(problem_));
}

void Tally::place_kinds(const KindSet& board, View view, int shown) {
    std::array<std::uint32_t, kSuits + 1> kinds_with{};  // so many cards left
    for (int kind = 0; kind < kKinds; ++kind) {
        const int left = supply(problem_.deck, view, kind) - board.count(kind) - (kind == shown);
        assert(left >= 0);
        left_of_kind_[kind] = static_cast<std::uint8_t>(left);
        kinds_with[left] |= 1u << kind;
    }
    int present = 0;
    left_ = {};
    for (std::uint8_t left = 1; left <= kSuits; ++left)
        for (std::uint32_t kinds = kinds_with[left]; kinds; kinds &= kinds - 1, ++present)
            kind_[present] = static_cast<Kind>(std::countr_zero(kinds)), left_[present] = left;
    kind_[present] = static_cast<Kind>(std::max(shown, 0));
    present_ = present;

    std::array<std::uint16_t, kPlaces> kinds, first_pairs;
    for (int j = 0; j < kPlaces; ++j)
        kinds[j] = kind_[j], first_pairs[j] = static_cast<std::uint16_t>(pair_index(kind_[j], 0));
    for (int i = 0; i < present; ++i)
        for (int j = 0; j < kPlaces; ++j)
            pair_[i][j] = static_cast<std::uint16_t>(larger(first_pairs[i], first_pairs[j]) +
                                                     smaller(kinds[i], kinds[j]));
}

// As a count by level, some shares of one hand are a step: none up to its level, and all of them
// above. Gives the steps of the hands through the cards
// at two places, with a few empty steps behind them, and returns how many there are.
template <int Bytes>
int Tally::steps_through(const PlaceLevels& level, int i, int j, Steps& steps) const {
    const std::uint8_t ij = level[i][j];
    const bool best_two = problem_.dealer == DealerRule::kBestTwo;
    if (best_two && hidden_ == 3 && !calls_) {
        for (int x = 0; x < kPlaces; ++x)
            steps[x] = step<Bytes>(left_[x], larger(ij, larger(level[i][x], level[j][x])));
        steps[i] -= step<Bytes>(1, 0), steps[j] -= step<Bytes>(1, 0);
        return present_;
    }
    if (problem_.dealer == DealerRule::kTwoCards)
        return steps[0] = step<Bytes>(counts(kind_[i], kind_[j], 0), ij), 1;

    int found = 0;
    const auto add = [&](int shares, int of_hand) {
        steps[found] = step<Bytes>(shares, of_hand);
        found += shares > 0;
    };
    const auto third = [&](int x, int cards) {
        if (!counts(kind_[i], kind_[j], kind_[x])) return;
        const std::uint8_t ix = level[i][x], jx = level[j][x];
        if (best_two) return add(cards, larger(ij, larger(ix, jx)));
        const auto shares = point_shares(kind_[i], kind_[j], kind_[x]);
        add(cards * shares[0], larger(ij, ix));
        add(cards * shares[1], larger(ij, jx));
        add(cards * shares[2], larger(ix, jx));
    };
    if (hidden_ == 2) return third(present_, 1), found;
    for (int x = 0; x < present_; ++x) third(x, left_[x] - (x == i) - (x == j));
    std::fill_n(steps.begin() + found, 4, step<Bytes>(0, 0));
    return found;
}

// At most 45 hands go through two cards, so their shares add up in bytes.
template <int Bytes, int StepsAtOnce>
void Tally::count_pairs() {
    using Vector = Lanes<std::uint16_t, Bytes / 2>;
    const int present = present_, levels = levels_.size();
    const std::uint8_t* const all_steps = steps_.data();
    alignas(64) PlaceLevels level{};
    for (int i = 0; i < present; ++i)
        for (int j = 0; j < present + problem_.shows(); ++j)
            if (j != i || left_[i] > 1) level[i][j] = levels_.with(kind_[i])[kind_[j]];
    alignas(64) Steps steps;
    for (int i = 0; i < present; ++i)
        for (int j = i + (left_[i] < 2); j < present; ++j) {
            const int count = steps_through<Bytes>(level, i, j, steps);
            auto* row = reinterpret_cast<Vector*>(two_[pair_[i][j]].data());
            const std::uint8_t* table = all_steps;
            for (int first = 0; first <= levels; first += 2 * Bytes, table += kSteps * Bytes) {
                Vector low{}, high{};
                for (int n = 0; n < count; n += StepsAtOnce) {
                    Vector both{};
                    for (int k = 0; k < StepsAtOnce; ++k)
                        both.add_from(table + 8 * std::size_t{steps[n + k]});
                    low.add(both);
                    both.take_bits(4, 0x0f0f);
                    high.add(both);
                }
                low.add(high, -16);
                *row++ = low;
                *row++ = high;
            }
        }
}

// A hand of three was met through a card twice, once with each other card. Pairs are added in bytes
// for as long as they fit, and the kinds have as many cards left.
template <int Bytes>
void Tally::count_cards() {
    using Vector = Lanes<std::uint16_t, Bytes / 2>;
    const int present = present_, halved = hidden_ == 3;
    const int most_at_once = 255 / ((halved ? 45 : 1) * dealer_shares(problem_));
    std::array<int, kKinds> ends;
    std::size_t batches = 0;
    for (int j = 1, start = 0; j <= present; ++j)
        if (left_[j] != left_[start] || j - start == most_at_once) ends[batches++] = start = j;

    for (int i = 0; i < present; ++i)
        for (int first = 0; first <= levels_.size(); first += 2 * Bytes) {
            Vector even[2]{}, odd[2]{};  // levels
            const auto add = [&](int from, int end, int times) {
                Vector both[2]{};
                for (int j = from; j < end; ++j)
                    for (int half = 0; half < 2; ++half)
                        both[half].add_from(&two_[pair_[i][j]][first + half * Bytes]);
                for (int half = 0; half < 2; ++half) {
                    even[half].add(both[half], times);
                    both[half].take_bits(8);
                    odd[half].add(both[half], times);
                }
            };
            if (left_[i] > 1) add(i, i + 1, -1);  // no card pairs with itself
            if (left_[i] == 1) std::fill_n(&two_[pair_[i][i]][first], 2 * Bytes, 0);
            int from = 0;
            for (const int end : std::span(ends).first(batches))
                add(from, end, left_[from]), from = end;
            for (int half = 0; half < 2; ++half) {
                Vector evens = even[half], odds = odd[half];
                evens.add(odds, -256);
                evens.take_bits(halved), odds.take_bits(halved);
                std::uint16_t* row = &one_[kind_[i]][first + half * Bytes];
                for (int n = 0; n < Bytes / 2; ++n) row[2 * n] = evens[n], row[2 * n + 1] = odds[n];
            }
        }
}

// A dealer with one hidden card has one hand through it, and none through two.
void Tally::count_lone_cards() {
    for (int i = 0; i < present_; ++i) {
        const std::uint16_t hands = counts(kind_[i], kind_[present_], 0),
                            own = levels_.with(kind_[i])[kind_[present_]];
        for (std::uint16_t level = 0; level < kMaxLevels; ++level)
            one_[kind_[i]][level] = level > own ? hands : 0;
    }
}

// Each hand was met through each of its hidden cards.
void Tally::count_all() {
    constexpr std::uint16_t kOneThird = 43691;  // modulo 2^16
    using Vector = Lanes<std::uint16_t, 16>;
    for (int first = 0; first <= levels_.size(); first += 16) {
        Vector met{}, all{};
        for (int i = 0; i < present_; ++i)
            met.add(*reinterpret_cast<const Vector*>(&one_[kind_[i]][first]), left_[i]);
        met.take_bits(hidden_ == 2);
        all.add(met, hidden_ == 3 ? kOneThird : 1);
        *reinterpret_cast<Vector*>(&one_[kAll][first]) = all;
    }
}

}  // namespace dh::solve
