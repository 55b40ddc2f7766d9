#include "solve/tally.hpp"

#include <bit>
#include <cstring>

#include "eval/hand.hpp"
#include "solve/lanes.hpp"

namespace dh::solve {
namespace {

// Running sums along a row whose length is a multiple of four, four counts to a multiplication.
void accumulate(std::uint16_t* row, int length) {
    static_assert(std::endian::native == std::endian::little);
    std::uint64_t carry = 0;
    for (int i = 0; i < length; i += 4) {
        std::uint64_t four;
        std::memcpy(&four, row + i, sizeof four);
        four = (four + carry) * 0x0001000100010001;
        std::memcpy(row + i, &four, sizeof four);
        carry = four >> 48;
    }
}

// sum += row * times, along a row whose length is a multiple of sixteen.
void add_row(std::uint16_t* sum, const std::uint16_t* row, int times, int length) {
    for (int i = 0; i < length; i += 16) {
        Lanes<std::uint16_t, 16> total, term;
        std::memcpy(&total, sum + i, sizeof total);
        std::memcpy(&term, row + i, sizeof term);
        total.add(term, times);
        std::memcpy(sum + i, &total, sizeof total);
    }
}

// A card to stand for the given copy of a rank. Its suit is not looked at.
Hand stand_in(int rank, int copy) { return Hand::of(make_card(rank, copy)); }

}  // namespace

Tally::Tally(const Problem& problem)
    : problem_(problem),
      grade_of_value_(kBestValue + 1),
      one_(kKinds * kMaxLevels),
      two_(kKinds * (kKinds + 1) / 2 * kMaxLevels) {
    for (Value value = 1; value <= kBestValue; ++value)
        grade_of_value_[value] =
            static_cast<std::uint8_t>(2 * problem.line_of(value) + (value >= problem.qualifier));
}

void Tally::count(const KindSet& board, View view) {
    present_ = 0;
    for (int kind = 0; kind < kKinds; ++kind) {
        left_[kind] =
            static_cast<std::uint8_t>(supply(problem_.deck, view, kind) - board.count(kind));
        if (left_[kind]) kinds_[present_++] = static_cast<Kind>(kind);
    }
    vectorized([&] {
        rank_pairs(board);
        sum_up();
    });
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
            const int a = kinds_[i], b = kinds_[j];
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
    stride_ = (levels_ + 16) / 16 * 16;
    for (int i = 0, row = 0; i < present_; ++i)
        for (int j = i; j < present_; ++j, row += stride_) {
            const int a = kinds_[i], b = kinds_[j];
            level_[a][b] = level_[b][a] = level_of[values[i][j]];
            row_[a][b] = row_[b][a] = static_cast<std::uint16_t>(row);
        }
}

// Adds each dealer's hand through two given cards to row[its level + 1].
void Tally::count_through(int a, int b, std::uint16_t* row) const {
    const std::uint8_t ab = level_[a][b];
    if (problem_.dealer == DealerRule::kTwoCards) {
        ++row[ab + 1];
    } else if (problem_.dealer == DealerRule::kBestTwo) {
        std::array<std::uint8_t, kRow> best;
        for (int x = 0; x < kRow; ++x) best[x] = std::max({ab, level_[a][x], level_[b][x]});
        for (int i = 0; i < present_; ++i) row[best[kinds_[i]] + 1] += left_[kinds_[i]];
        --row[best[a] + 1];
        --row[best[b] + 1];
    } else {
        for (int i = 0; i < present_; ++i) {
            const int x = kinds_[i], ways = left_[x] - (x == a) - (x == b);
            const std::uint8_t ax = level_[a][x], bx = level_[b][x];
            row[std::max(ab, ax) + 1] += static_cast<std::uint16_t>(ways * point_orders(a, b, x));
            row[std::max(ab, bx) + 1] += static_cast<std::uint16_t>(ways * point_orders(b, a, x));
            row[std::max(ax, bx) + 1] += static_cast<std::uint16_t>(ways * point_orders(x, a, b));
        }
    }
}

void Tally::sum_up() {
    const int stride = stride_;
    std::fill_n(one_.begin(), kKinds * stride, 0);
    std::fill_n(two_.begin(), present_ * (present_ + 1) / 2 * stride, 0);
    const auto each_pair = [&](auto visit) {
        for (int i = 0; i < present_; ++i)
            for (int j = i + (left_[kinds_[i]] < 2); j < present_; ++j)
                visit(kinds_[i], kinds_[j], &two_[row_[kinds_[i]][kinds_[j]]]);
    };
    each_pair([&](int a, int b, std::uint16_t* row) { count_through(a, b, row); });
    each_pair([&](int, int, std::uint16_t* row) { accumulate(row, stride); });
    each_pair([&](int a, int b, std::uint16_t* row) {
        add_row(&one_[a * stride], row, left_[b] - (a == b), stride);
        if (a != b) add_row(&one_[b * stride], row, left_[a], stride);
    });

    // A hand of n cards was met through n - 1 partners of each card, and is met through n cards.
    const bool three = problem_.dealer_cards() == 3;
    std::array<std::uint32_t, kMaxLevels> met{};
    for (int i = 0; i < present_; ++i) {
        std::uint16_t* row = &one_[kinds_[i] * stride];
        const std::uint32_t cards = left_[kinds_[i]];
        for (int level = 0; level < stride; ++level) met[level] += cards * (row[level] >>= three);
    }
    for (int level = 0; level < stride; ++level)
        all_[level] = three ? met[level] / 3 : met[level] / 2;
}

}  // namespace dh::solve
