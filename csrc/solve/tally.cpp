#include "solve/tally.hpp"

#include <cassert>
#include <numeric>

#include "eval/hand.hpp"

namespace dh::solve {
namespace {

// Unlike std::max this returns a value, which lets a loop be vectorized.
std::uint8_t larger(std::uint8_t a, std::uint8_t b) { return a < b ? b : a; }

// A card to stand for the given copy of a rank. Its suit is not looked at.
Hand stand_in(int rank, int copy) { return Hand::of(make_card(rank, copy)); }

}  // namespace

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
      grade_of_value_(kBestValue + 1) {
    for (Value value = 1; value <= kBestValue; ++value)
        grade_of_value_[value] =
            static_cast<std::uint8_t>(2 * problem.line_of(value) + (value >= problem.qualifier));

    // A byte holds one level in its low four bits, and in its high four the level a vector above.
    vectorized([&]<int Bytes> {
        for (int shares = 0; shares <= kMostShares; ++shares)
            for (int i = 0; i < kRampLength; ++i)
                ramps_[kRampLength * shares + i] = static_cast<std::uint8_t>(
                    shares * ((i >= kMaxLevels) | (i + Bytes >= kMaxLevels) << 4));
    });
}

Tally::Probe Tally::probe(const HoleKinds& hole) const {
    Probe probe{};
    const auto shares = point_shares(hole[0], hole[1], hole[2]);
    unsigned itself = dealer_shares(problem_);
    for (int i = 0; i < 3; ++i) {
        probe.pair[i] =
            static_cast<std::uint16_t>(pair_index(hole[(i + 1) % 3], hole[(i + 2) % 3]));
        probe.pair_row[i] = static_cast<std::uint16_t>(probe.pair[i] * kPairRow / 8);
        probe.card_row[i] = static_cast<std::uint16_t>(hole[i] * kCardRow / 4);
        if (problem_.dealer != DealerRule::kBestTwo) itself |= shares[i] << (2 + 2 * i);
    }
    if (hidden_ == 3 && counts(hole[0], hole[1], hole[2]))
        probe.itself = static_cast<std::uint16_t>(itself);
    return probe;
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
    present_ = 0;
    for (int kind = 0; kind < kKinds; ++kind) {
        const int left = supply(problem_.deck, view, kind) - board.count(kind) - (kind == shown);
        assert(left >= 0);
        kind_[present_] = static_cast<Kind>(kind);
        left_[present_] = static_cast<std::uint8_t>(left);
        present_ += left > 0;
    }
    std::fill(left_.begin() + present_, left_.end(), 0);
    kind_[present_] = static_cast<Kind>(std::max(shown, 0));

    // Steps are added in four bits, so only a few may be added at once.
    const int most_in_a_step = problem_.dealer == DealerRule::kHighPoint ? kMostShares
                               : view == kSuited                         ? kSuits - 1
                                                                         : kSuits;
    const int at_once = hidden_ < 3 ? 1 : 15 / most_in_a_step;
    vectorized([&]<int Bytes> {
        rank_pairs(board);
        if (hidden_ == 1) return count_lone_cards(), count_all();
        at_once == 5   ? count_pairs<Bytes, 5>()
        : at_once == 3 ? count_pairs<Bytes, 3>()
                       : count_pairs<Bytes, 1>();
        count_cards<Bytes>();
        count_all();
    });
    assert(levels_ < kMaxLevels && one_[kAll][0] == 0);
    assert(calls_ || hands() == choose(std::reduce(left_.begin(), left_.end(), 0), hidden_) *
                                    dealer_shares(problem_));
}

// Values every two kinds on the board, and numbers the different values in order.
void Tally::rank_pairs(const KindSet& board) {
    Hand ranks;
    std::array<int, kRanks> copies{};
    for (int rank = 0; rank < kRanks; ++rank) {
        copies[rank] = board.count(rank) + board.count(rank + kRanks);
        for (int copy = 0; copy < copies[rank]; ++copy) ranks += stand_in(rank, copy);
    }
    std::array<std::uint64_t, kBestValue / 64 + 1> seen{};
    std::array<std::uint64_t, 2> words_seen{};
    const auto note = [&](Value value) {
        seen[value / 64] |= std::uint64_t{1} << value % 64;
        return value;
    };

    // A pair's value is the better of what its ranks make, and what its suited cards do.
    const Value board_flush = evaluate_flush(board.suited);
    Value unsuited[kRanks][kRanks];
    for (int a = 0; a < kRanks; ++a)
        for (int b = a; b < kRanks; ++b) {
            const int second = copies[b] + (a == b);
            unsuited[a][b] = unsuited[b][a] =
                copies[a] < kSuits && second < kSuits
                    ? std::max(board_flush,
                               evaluate_ranks(ranks + stand_in(a, copies[a]) + stand_in(b, second)))
                    : Value{0};
        }
    const int places = present_ + problem_.shows();
    std::array<std::uint8_t, kPlaces> rank{};
    std::array<RankSet, kPlaces> suited{};
    for (int i = 0; i < places; ++i) {
        rank[i] = static_cast<std::uint8_t>(kind_rank(kind_[i]));
        suited[i] = static_cast<RankSet>(board.suited | (1u << kind_[i]) >> kRanks);
    }
    Value values[kKinds + 1][kKinds + 1];
    for (int i = 0; i < present_; ++i)
        for (int j = i + (left_[i] < 2); j < places; ++j)
            values[i][j] =
                note(std::max(unsuited[rank[i]][rank[j]], evaluate_flush(suited[i] | suited[j])));

    std::array<std::uint8_t, kBestValue + 1> level_of;
    int levels = 0, unqualified = 0;
    for (std::size_t word = 0; word < seen.size(); ++word)
        words_seen[word / 64] |= std::uint64_t{seen[word] != 0} << word % 64;
    for (std::size_t half = 0; half < words_seen.size(); ++half)
        for (std::uint64_t words = words_seen[half]; words; words &= words - 1) {
            const std::size_t word = 64 * half + std::countr_zero(words);
            for (std::uint64_t bits = seen[word]; bits; bits &= bits - 1) {
                const std::size_t value = 64 * word + std::countr_zero(bits);
                level_of[value] = static_cast<std::uint8_t>(levels++);
                unqualified += value < problem_.qualifier;
            }
        }
    levels_ = levels, qualifying_level_ = calls_ ? levels : unqualified;

    const std::uint8_t* grade = grade_of_value_.data();
    for (int i = 0, present = present_; i < present; ++i)
        for (int j = i + (left_[i] < 2); j < places; ++j) {
            const Value value = values[i][j];
            const std::uint8_t level = level_[i][j] = level_[j][i] = level_of[value];
            if (j < present)
                own_[kind_[j] * (kind_[j] + 1) / 2 + kind_[i]] = level << 9 | grade[value] << 2;
        }
}

// As a count by level, some shares of one hand are a step: none up to its level, and all of them
// above. Any step is a window on one of the ramps. Gives the steps of the hands through the cards
// at two places, with a few empty steps behind them, and returns how many there are.
int Tally::steps_through(int i, int j, Steps& steps) const {
    const std::uint8_t ij = level_[i][j];
    const bool best_two = problem_.dealer == DealerRule::kBestTwo;
    if (best_two && hidden_ == 3 && !calls_) {
        for (int x = 0; x < kPlaces; ++x)
            steps[x] = step(left_[x], larger(ij, larger(level_[i][x], level_[j][x])));
        steps[i] -= kRampLength, steps[j] -= kRampLength;
        return present_;
    }
    if (problem_.dealer == DealerRule::kTwoCards)
        return steps[0] = step(counts(kind_[i], kind_[j], 0), ij), 1;

    int found = 0;
    const auto add = [&](int shares, int level) {
        steps[found] = step(shares, level);
        found += shares > 0;
    };
    const auto third = [&](int x, int cards) {
        if (!counts(kind_[i], kind_[j], kind_[x])) return;
        const std::uint8_t ix = level_[i][x], jx = level_[j][x];
        if (best_two) return add(cards, larger(ij, larger(ix, jx)));
        const auto shares = point_shares(kind_[i], kind_[j], kind_[x]);
        add(cards * shares[0], larger(ij, ix));
        add(cards * shares[1], larger(ij, jx));
        add(cards * shares[2], larger(ix, jx));
    };
    if (hidden_ == 2) return third(present_, 1), found;
    for (int x = 0; x < present_; ++x) third(x, left_[x] - (x == i) - (x == j));
    std::fill_n(steps.begin() + found, 4, step(0, 0));
    return found;
}

// At most 45 hands go through two cards, so their shares add up in bytes.
template <int Bytes, int StepsAtOnce>
void Tally::count_pairs() {
    using Vector = Lanes<std::uint16_t, Bytes / 2>;
    const int present = present_, levels = levels_;
    Steps steps;
    for (int i = 0; i < present; ++i)
        for (int j = i + (left_[i] < 2); j < present; ++j) {
            const int count = steps_through(i, j, steps);
            auto* row = reinterpret_cast<Vector*>(two_[pair_index(kind_[j], kind_[i])].data());
            for (int first = 0; first <= levels; first += 2 * Bytes) {
                Vector low{}, high{};
                for (int n = 0; n < count; n += StepsAtOnce) {
                    Vector both{};
                    for (int k = 0; k < StepsAtOnce; ++k)
                        both.add_from(ramps_.data() + first + steps[n + k]);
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

// A hand of three was met through a card twice, once with each other card.
template <int Bytes>
void Tally::count_cards() {
    using Vector = Lanes<std::uint16_t, Bytes / 2>;
    const int present = present_, halved = hidden_ == 3;
    for (int i = 0; i < present; ++i)
        for (int first = 0; first <= levels_; first += Bytes) {
            Vector even{}, odd{};  // levels
            for (int j = 0; j < present; ++j) {
                Vector both{};
                both.add_from(&two_[pair_index(kind_[i], kind_[j])][first]);
                const int cards = left_[j] - (i == j);
                even.add(both, cards);
                both.take_bits(8);
                odd.add(both, cards);
            }
            even.add(odd, -256);
            std::uint16_t* row = &one_[kind_[i]][first];
            for (int n = 0; n < Bytes / 2; ++n)
                row[2 * n] = even[n] >> halved, row[2 * n + 1] = odd[n] >> halved;
        }
}

// A dealer with one hidden card has one hand through it, and none through two.
void Tally::count_lone_cards() {
    for (int i = 0; i < present_; ++i) {
        const std::uint16_t hands = counts(kind_[i], kind_[present_], 0), own = level_[i][present_];
        for (std::uint16_t level = 0; level < kMaxLevels; ++level)
            one_[kind_[i]][level] = level > own ? hands : 0;
    }
}

// Each hand was met through each of its hidden cards.
void Tally::count_all() {
    constexpr std::uint16_t kOneThird = 43691;  // modulo 2^16
    using Vector = Lanes<std::uint16_t, 16>;
    for (int first = 0; first <= levels_; first += 16) {
        Vector met{}, all{};
        for (int i = 0; i < present_; ++i)
            met.add(*reinterpret_cast<const Vector*>(&one_[kind_[i]][first]), left_[i]);
        met.take_bits(hidden_ == 2);
        all.add(met, hidden_ == 3 ? kOneThird : 1);
        *reinterpret_cast<Vector*>(&one_[kAll][first]) = all;
    }
}

}  // namespace dh::solve
