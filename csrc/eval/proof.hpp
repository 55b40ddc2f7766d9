// Every hand there is, put through every path. It uses no heap, so the C kit runs it too.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <utility>

#include "eval/batch.hpp"
#include "eval/deck.hpp"
#include "eval/hand.hpp"

namespace dh {

using Row = std::array<Card, 8>;
using CardWeights = std::array<std::uint64_t, kCards>;

// Gathers hands with the values that they should have, and holds every batch path to them.
class Comparison {
  public:
    Comparison(std::size_t width, bool v) : width_(width), v_(v) {}

    // The hand is `row` with `card` at `place`.
    void add(const Row& row, int place, Card card, Value value) {
        std::ranges::copy(row, &cards_[rows_ * width_]);
        cards_[rows_ * width_ + place] = card;
        expected_[rows_] = value;
        if (++rows_ == kBlockRows) compare();
    }

    // On how many hands some path has differed.
    std::uint64_t finish() {
        compare();
        return disagreements_;
    }

  private:
    static constexpr std::size_t kBlockRows = 1024, kRoom = kBlockRows + kMostRowsLeft;

    // The spare rows let a vector path take all of the real ones. Every other block goes unchecked,
    // which is code of its own.
    void compare() {
        for (std::size_t row = rows_; row < rows_ + kMostRowsLeft; ++row)
            std::iota(&cards_[row * width_], &cards_[(row + 1) * width_], Card{0});
        const Batch batch{cards_.data(), rows_ + kMostRowsLeft, width_, v_};
        check_ = check_ == Check::kYes ? Check::kNo : Check::kYes;
        std::array<Value, kBlockRows> wrong{};
        for (const CpuPath path : kCpuPaths) {
            if (!can_take(path)) continue;
            std::array<Value, kRoom> values{};
            evaluate_many(batch, check_, values.data(), path);
            for (std::size_t row = 0; row < rows_; ++row)
                wrong[row] |= values[row] ^ expected_[row];
        }
        disagreements_ += kBlockRows - std::ranges::count(wrong, Value{0});
        rows_ = 0;
    }

    std::size_t width_;
    bool v_;
    Check check_ = Check::kNo;
    std::size_t rows_ = 0;
    std::uint64_t disagreements_ = 0;
    std::array<Card, (kRoom + 1) * sizeof(Row)> cards_;
    std::array<Value, kBlockRows> expected_;
};

// Calls record(value) for each hand of `size` cards with these two as its highest.
template <class Record>
class HandWalk {
  public:
    HandWalk(int size, Card top, Card second, const CardWeights& weights, Record record)
        : size_(size), weights_(weights), record_(record), comparison_(size, false) {
        Random random(top, second);
        for (Card third = 0; third < second; ++third) {
            for (int left = size; left > 1; --left)
                std::swap(places_[left - 1], places_[random.below(left)]);
            row_[places_[0]] = top, row_[places_[1]] = second, row_[places_[2]] = third;
            extend<3>(third, Hand::of(top) + Hand::of(second) + Hand::of(third),
                      weights[top] * weights[second] * weights[third]);
        }
        disagreements = comparison_.finish();
    }

    std::uint64_t checksum = 0;       // the sum of each value times its cards' weights, mod 2^64
    std::uint64_t disagreements = 0;  // hands on which a batch path differs from the sum of cards

  private:
    template <int kHeld>
    void extend(Card lowest, Hand hand, std::uint64_t weight) {
        for (Card card = 0; card < lowest; ++card) {
            if (kHeld < 6 && kHeld + 1 < size_) {
                row_[places_[kHeld]] = card;
                extend<std::min(kHeld + 1, 6)>(card, hand + Hand::of(card),
                                               weight * weights_[card]);
            } else {
                const Value value = evaluate(hand + Hand::of(card));
                record_(value);
                checksum += value * weight * weights_[card];
                comparison_.add(row_, places_[kHeld], card, value);
            }
        }
    }

    int size_;
    const CardWeights& weights_;
    Record record_;
    Comparison comparison_;
    Row row_{};
    std::array<std::uint8_t, 7> places_{0, 1, 2, 3, 4, 5, 6};
};

// How many of some random V hands get, on any path, a value other than the better of their two.
inline std::uint64_t count_v_disagreements(int board_size, std::size_t samples,
                                           std::uint64_t seed) {
    Comparison comparison(3 + board_size, true);
    Random random(seed, board_size);
    Deck deck;
    for (Row row; samples--; deck.restore(kCards)) {
        for (Card& card : row) card = deck.draw(random);
        const Hand shared = Hand::of(row[0]) + Hand::of(std::span(row).subspan(3, board_size));
        comparison.add(
            row, 0, row[0],
            std::max(evaluate(shared + Hand::of(row[1])), evaluate(shared + Hand::of(row[2]))));
    }
    return comparison.finish();
}

}  // namespace dh
