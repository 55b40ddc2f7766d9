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

Tally::Tally(const Problem& problem)
    : problem_(problem),
      triple_shares_(problem.dealer_cards() == 3 ? dealer_shares(problem.dealer) : 0),
      grade_of_value_(kBestValue + 1) {
    for (Value value = 1; value <= kBestValue; ++value)
        grade_of_value_[value] =
            static_cast<std::uint8_t>(2 * problem.line_of(value) + (value >= problem.qualifier));
    for (int shares = 0; shares <= kMostShares; ++shares)
        for (int i = 0; i < 2 * kMaxLevels; ++i)
            ramps_[2 * kMaxLevels * shares + i] = static_cast<std::uint16_t>(
                shares * (i >= kMaxLevels) | shares * (i + kBlock >= kMaxLevels) << 8);
}

void Tally::count(const KindSet& board, View view) {
    present_ = 0;
    for (int kind = 0; kind < kKinds; ++kind) {
        kind_[present_] = static_cast<Kind>(kind);
        left_[present_] =
            static_cast<std::uint8_t>(supply(problem_.deck, view, kind) - board.count(kind));
        present_ += left_[present_] > 0;
    }
    std::fill(left_.begin() + present_, left_.end(), 0);
    vectorized([&] {
        rank_pairs(board);
        switch (levels_ / 32) {
            case 0:
                count_pairs<1>();
                break;
            case 1:
                count_pairs<2>();
                break;
            case 2:
                count_pairs<3>();
                break;
            case 3:
                count_pairs<4>();
                break;
            default:
                count_pairs<5>();
        }
        count_all();
    });
    assert(levels_ < kMaxLevels && below(0) == 0);
    assert(below(levels_) ==
           choose(std::reduce(left_.begin(), left_.end(), 0), problem_.dealer_cards()) *
               dealer_shares(problem_.dealer));
}

// Values every two kinds on the board, and numbers the different values in order.
void Tally::rank_pairs(const KindSet& board) {
    Hand ranks;
    std::array<int, kRanks> copies{};
    for (int kind = 0; kind < kKinds; ++kind)
        for (int n = board.count(kind); n; --n)
            ranks += stand_in(kind_rank(kind), copies[kind_rank(kind)]++);

    Value unsuited[kRanks][kRanks] = {};
    for (int a = 0; a < kRanks; ++a)
        for (int b = a; b < kRanks; ++b)
            if (copies[a] < kSuits && copies[b] + (a == b) < kSuits)
                unsuited[a][b] = unsuited[b][a] = evaluate_ranks(ranks + stand_in(a, copies[a]) +
                                                                 stand_in(b, copies[b] + (a == b)));

    Value values[kKinds][kKinds];
    std::array<std::uint64_t, kBestValue / 64 + 1> seen{};
    for (int i = 0; i < present_; ++i)
        for (int j = i; j < present_; ++j) {
            const int a = kind_[i], b = kind_[j];
            const auto suited = static_cast<RankSet>(board.suited | (1u << a | 1u << b) >> kRanks);
            const Value value =
                std::max(unsuited[kind_rank(a)][kind_rank(b)], evaluate_flush(suited));
            values[i][j] = value;
            seen[value / 64] |= std::uint64_t{1} << value % 64;
        }

    std::array<std::uint8_t, kBestValue + 1> level_of;
    levels_ = qualifying_level_ = 0;
    for (std::size_t word = 0; word < seen.size(); ++word)
        for (std::uint64_t bits = seen[word]; bits; bits &= bits - 1) {
            const auto value = static_cast<Value>(64 * word + std::countr_zero(bits));
            level_of[value] = static_cast<std::uint8_t>(levels_);
            qualifying_level_ += value < problem_.qualifier;
            grade_[levels_] = grade_of_value_[value];
            value_[levels_++] = value;
        }
    for (int i = 0; i < present_; ++i)
        for (int j = i; j < present_; ++j) level_[i][j] = level_[j][i] = level_of[values[i][j]];
}

// As a count by level, some shares of one hand are a step: none up to its level, and all of them
// above. Any step is a window on one of the ramps. Gives the steps of the hands through the cards
// at two places, one for each third card and point, and returns how many points there are.
int Tally::steps_through(int i, int j, std::array<Steps, 3>& steps) const {
    const auto step = [](std::uint8_t shares, std::uint8_t level) {
        return static_cast<std::uint16_t>((2 * shares + 1) * kMaxLevels - 1 - level);
    };
    const std::uint8_t ij = level_[i][j];
    if (!triple_shares_) return steps[0][0] = step(1, ij), 1;
    if (triple_shares_ == 1) {
        for (int x = 0; x < kPlaces; ++x)
            steps[0][x] = step(left_[x], larger(ij, larger(level_[i][x], level_[j][x])));
        for (const int held : {i, j}) steps[0][held] -= step(1, 0) - step(0, 0);
        return 1;
    }
    for (int x = 0; x < present_; ++x) {
        const int cards = left_[x] - (x == i) - (x == j);
        const auto shares = point_shares(kind_[i], kind_[j], kind_[x]);
        const std::uint8_t ix = level_[i][x], jx = level_[j][x];
        const std::array levels{larger(ij, ix), larger(ij, jx), larger(ix, jx)};
        for (int point = 0; point < 3; ++point)
            steps[point][x] = step(static_cast<std::uint8_t>(cards * shares[point]), levels[point]);
    }
    return 3;
}

// At most 45 hands go through two cards, so their shares add up in bytes. A vector holds 16 levels
// in its low bytes and the next 16 in its high ones.
template <int Vectors>
void Tally::count_pairs() {
    const int present = present_, third_cards = triple_shares_ ? present : 1;
    for (int i = 0; i < present; ++i) std::fill_n(one_[kind_[i]].begin(), 2 * Vectors, Block{});
    for (int i = 0; i < present; ++i)
        for (int j = i + (left_[i] < 2); j < present; ++j) {
            std::array<Steps, 3> steps;
            Block sums[Vectors];
            for (Block& sum : sums) sum = Block{};
            for (int point = steps_through(i, j, steps); point--;)
                for (int x = 0; x < third_cards; ++x)
                    for (int v = 0; v < Vectors; ++v)
                        sums[v].add_from(&ramps_[steps[point][x] + 32 * v]);

            Row &both = two_[pair_index(kind_[i], kind_[j])], &first = one_[kind_[i]],
                &second = one_[kind_[j]];
            const int more_seconds = left_[j] - (i == j), more_firsts = i == j ? 0 : left_[i];
            both.back()[0] = level_[i][j];
#pragma GCC unroll 10
            for (int block = 0; block < 2 * Vectors; ++block) {
                Block counts = sums[block / 2];
                counts.take_bits(8 * (block % 2), 0xff);
                both[block] = counts;
                first[block].add(counts, more_seconds);
                second[block].add(counts, more_firsts);
            }
        }
}

// A hand of three was met through a card twice, with each other card; and is met through all three.
void Tally::count_all() {
    constexpr std::uint16_t kOneThird = 43691;  // modulo 2^16
    const int halved = triple_shares_ > 0;
    for (int block = 0; block <= levels_ / kBlock; ++block) {
        Block met{};
        for (int i = 0; i < present_; ++i) {
            Block& through = one_[kind_[i]][block];
            through.take_bits(halved);
            met.add(through, left_[i]);
        }
        met.take_bits(1 - halved);
        all_[block] = Block{};
        all_[block].add(met, halved ? kOneThird : 1);
    }
}

}  // namespace dh::solve
