#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <stdexcept>
#include <vector>

#include "eval/array.hpp"
#include "eval/batch.hpp"
#include "eval/census.hpp"
#include "eval/deck.hpp"
#include "eval/hand.hpp"
#include "expect.hpp"

using namespace dh;

namespace {

// Exactly as long as it needs to be, so that a sanitizer sees any read past the end.
std::vector<Card> deal_rows(std::size_t rows, std::size_t width) {
    std::vector<Card> cards(rows * width);
    Random random(rows, width);
    Deck deck;
    for (std::size_t place = 0; place < cards.size(); ++place) {
        if (place % width == 0) deck.restore(kCards);
        cards[place] = deck.draw(random);
    }
    return cards;
}

Value one_by_one(std::span<const Card> row, bool v) {
    return v ? evaluate_v(Hand::of(row.subspan(3)), row[0], row[1], row[2])
             : evaluate(Hand::of(row));
}

void every_length_gives_the_single_values(std::size_t width, bool v, CpuPath path) {
    for (std::size_t rows = 0; rows <= 600; rows += rows < 140 ? 1 : 23) {
        const std::vector<Card> cards = deal_rows(rows, width);
        const Batch batch{cards.data(), rows, width, v};
        for (const Check check : {Check::kNo, Check::kYes}) {
            std::vector<Value> values(rows);
            EXPECT(evaluate_many(batch, check, values.data(), path) == rows);
            for (std::size_t row = 0; row < rows; ++row)
                EXPECT(values[row] == one_by_one(batch.row(row), v));
        }
    }
}

void every_fault_is_found_at_its_row(std::size_t width, bool v, CpuPath path) {
    constexpr std::size_t kRows = 140;
    std::vector<Card> cards = deal_rows(kRows, width);
    for (std::size_t place = 0; place < cards.size(); place += place < 70 * width ? 1 : 11) {
        const std::size_t row = place / width;
        const Card sound = cards[place];
        std::vector<Card> wrong{52, 63, 64, 127, 128, 179, 180, 255};
        for (std::size_t other = row * width; other < place; ++other) wrong.push_back(cards[other]);
        for (const Card card : wrong) {
            cards[place] = card;
            std::vector<Value> values(kRows);
            EXPECT(evaluate_many({cards.data(), kRows, width, v}, Check::kYes, values.data(),
                                 path) == row);
            EXPECT(std::ranges::count(values, 0) == static_cast<std::ptrdiff_t>(kRows - row));
        }
        cards[place] = sound;
    }
}

void ranks_and_flushes_can_be_read_apart() {
    Hand royal;
    for (int rank = 8; rank < kRanks; ++rank) royal += Hand::of(make_card(rank, 2));
    EXPECT(evaluate(royal) == kBestValue);
    EXPECT(evaluate_ranks(royal) == kFlush - 1);
    EXPECT(evaluate_flush(royal.ranks_in(2)) == kBestValue);
    EXPECT(evaluate_flush(0b1111) == 0);
}

void the_census_of_five_cards_has_the_known_counts() {
    std::array<std::uint64_t, kCards> weights;
    weights.fill(1);
    const Census census = take_census(5, weights, 3, {});
    const auto from = [&](Value least) {
        return std::accumulate(census.counts.begin() + least, census.counts.end(),
                               std::uint64_t{0});
    };
    EXPECT(census.disagreements == 0);
    EXPECT(std::ranges::count(census.counts, 0u) == 1);
    EXPECT(from(kHighCard) == 2598960 && from(kPair) == 1296420 && from(kStraightFlush) == 40);
    for (int board = 3; board <= 5; ++board) EXPECT(count_v_disagreements(board, 50000, 1) == 0);
}

void threads_report_the_first_fault_of_a_wide_array() {
    constexpr std::size_t kRows = 300000;
    const std::vector<Card> cards = deal_rows(kRows, 7);
    std::vector<std::int32_t> wide(cards.begin(), cards.end());
    const CardArray array{reinterpret_cast<std::byte*>(wide.data()), 4, kRows, 7, 28, 4, false};
    std::vector<Value> values(kRows), expected(kRows);
    evaluate_many({cards.data(), kRows, 7}, Check::kYes, expected.data());
    EXPECT(evaluate_array(array, values.data(), 3, {}) == kRows);
    EXPECT(values == expected);
    wide[7 * 290000] += 256;
    wide[7 * 140000 + 6] -= 256;
    for (const int threads : {1, 3})
        EXPECT(evaluate_array(array, values.data(), threads, {}) == 140000);
}

void an_exception_in_a_task_reaches_the_caller() {
    bool caught = false;
    try {
        parallel_for(100, 3, {}, [](std::size_t task, int) {
            if (task == 40) throw std::runtime_error("stop");
        });
    } catch (const std::runtime_error&) {
        caught = true;
    }
    EXPECT(caught);
}

}  // namespace

int main() {
    for (const bool v : {false, true}) {
        for (std::size_t width = 5 + v; width <= 7u + v; ++width) {
            for (const CpuPath path : kCpuPaths) {
                if (!can_take(path)) continue;
                every_length_gives_the_single_values(width, v, path);
                every_fault_is_found_at_its_row(width, v, path);
            }
        }
    }
    ranks_and_flushes_can_be_read_apart();
    the_census_of_five_cards_has_the_known_counts();
    threads_report_the_first_fault_of_a_wide_array();
    an_exception_in_a_task_reaches_the_caller();
}
