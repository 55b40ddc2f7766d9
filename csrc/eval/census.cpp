#include "eval/census.hpp"

#include <algorithm>
#include <mutex>
#include <numeric>
#include <utility>

#include "eval/batch.hpp"
#include "eval/deck.hpp"
#include "eval/hand.hpp"

namespace dh {
namespace {

constexpr std::size_t kBlockRows = 1024;

// Gathers hands with the values that they should have, and holds both batch paths to them.
class Comparison {
  public:
    Comparison(std::size_t width, bool v) : width_(width), v_(v) {}

    bool is_at_start() const { return rows_ == 0; }

    void add(const std::array<Card, 8>& cards, Value value) {
        std::ranges::copy(cards, cards_.begin() + rows_ * width_);
        expected_[rows_] = value;
        if (++rows_ == kBlockRows) compare();
    }

    std::uint64_t finish() {
        compare();
        return disagreements_;
    }

  private:
    // The rows past the block let the vector path, which reads ahead, take all of it.
    void compare() {
        for (std::size_t row = rows_; row < rows_ + kSpareRows; ++row)
            std::iota(&cards_[row * width_], &cards_[(row + 1) * width_], Card{0});
        const Batch batch{cards_.data(), rows_ + kSpareRows, width_, v_};
        std::array<Value, kBlockRows + kSpareRows> chosen{}, portable{};
        evaluate_many(batch, Check::kYes, chosen.data());
        evaluate_many_portable(batch, Check::kYes, portable.data());
        for (std::size_t row = 0; row < rows_; ++row)
            disagreements_ += chosen[row] != expected_[row] || portable[row] != expected_[row];
        rows_ = 0;
    }

    static constexpr std::size_t kSpareRows = 34;
    std::size_t width_;
    bool v_;
    std::size_t rows_ = 0;
    std::uint64_t disagreements_ = 0;
    std::array<Card, (kBlockRows + kSpareRows + 1) * 8> cards_;
    std::array<Value, kBlockRows> expected_;
};

// All the hands that have the same two highest cards.
class Share {
  public:
    Share(int size, const std::array<std::uint64_t, kCards>& weights, Card top, Card second)
        : size_(size), weights_(weights), comparison_(size, false), random_(top, second) {
        census.counts.resize(kBestValue + 1);
        cards_[0] = top, cards_[1] = second;
        extend(2, Hand::of(top) + Hand::of(second), weights[top] * weights[second]);
        census.disagreements = comparison_.finish();
    }

    Census census;

  private:
    void extend(int held, Hand hand, std::uint64_t weight) {
        for (Card card = 0; card < cards_[held - 1]; ++card) {
            cards_[held] = card;
            if (held + 1 < size_) {
                extend(held + 1, hand + Hand::of(card), weight * weights_[card]);
            } else {
                record(evaluate(hand + Hand::of(card)), weight * weights_[card]);
            }
        }
    }

    void record(Value value, std::uint64_t weight) {
        ++census.counts[value <= kBestValue ? value : 0];
        census.checksum += value * weight;
        if (comparison_.is_at_start())
            for (int left = size_; left > 1; --left)
                std::swap(order_[left - 1], order_[random_.below(left)]);
        std::array<Card, 8> shuffled;
        for (int place = 0; place < 8; ++place) shuffled[place] = cards_[order_[place]];
        comparison_.add(shuffled, value);
    }

    int size_;
    const std::array<std::uint64_t, kCards>& weights_;
    Comparison comparison_;
    Random random_;
    std::array<Card, 8> cards_{};
    std::array<std::uint8_t, 8> order_{0, 1, 2, 3, 4, 5, 6, 7};
};

}  // namespace

Census take_census(int size, const std::array<std::uint64_t, kCards>& weights, int threads,
                   const Progress& progress) {
    Census total{std::vector<std::uint64_t>(kBestValue + 1)};
    std::mutex adding;
    constexpr std::size_t kTasks = kCards * kCards;
    parallel_for(kTasks, threads, progress, [&](std::size_t task, int) {
        // A stride with no factor in common with 52 spreads the long tasks over the whole run.
        const std::size_t pair = task * 1669 % kTasks;
        const auto top = static_cast<Card>(pair / kCards),
                   second = static_cast<Card>(pair % kCards);
        if (second >= top) return;
        const Census part = Share(size, weights, top, second).census;
        const std::scoped_lock lock(adding);
        std::ranges::transform(total.counts, part.counts, total.counts.begin(), std::plus());
        total.checksum += part.checksum;
        total.disagreements += part.disagreements;
    });
    return total;
}

std::uint64_t count_v_disagreements(int board_size, std::size_t samples, std::uint64_t seed) {
    Comparison comparison(3 + board_size, true);
    Random random(seed, board_size);
    Deck deck;
    for (std::array<Card, 8> cards; samples--; deck.restore(kCards)) {
        for (Card& card : cards) card = deck.draw(random);
        const Hand shared = Hand::of(cards[0]) + Hand::of(std::span(cards).subspan(3, board_size));
        comparison.add(cards, std::max(evaluate(shared + Hand::of(cards[1])),
                                       evaluate(shared + Hand::of(cards[2]))));
    }
    return comparison.finish();
}

}  // namespace dh
