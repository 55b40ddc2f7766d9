#include "eval/array.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <vector>

#include "eval/short.hpp"

namespace dh {
namespace {

constexpr std::size_t kTaskRows = 1 << 17;
constexpr std::size_t kCopyRows = 1 << 11;
constexpr std::size_t kTasksBetweenReports = 64;

bool is_contiguous(const CardArray& array) {
    return array.card_stride == static_cast<std::ptrdiff_t>(array.item_size) &&
           array.row_stride == static_cast<std::ptrdiff_t>(array.item_size * array.width);
}

// A loop that compilers vectorise. Returns whether every item fitted in a card's byte.
template <class Item>
bool narrow(const std::byte* items, std::size_t count, Card* cards) {
    Item any = 0;
    for (std::size_t place = 0; place < count; ++place) {
        Item item;
        std::memcpy(&item, items + place * sizeof item, sizeof item);
        cards[place] = static_cast<Card>(item);
        any |= item;
    }
    return any == static_cast<Card>(any);
}

// Read as unsigned, a negative number is as far out of range as a large one.
template <class Item>
void copy_rows(const CardArray& array, std::size_t first, std::size_t count, Card* cards) {
    const std::ptrdiff_t row_stride = array.row_stride;
    const std::size_t width = array.width;
    const std::byte* const start = array.data + static_cast<std::ptrdiff_t>(first) * row_stride;
    if (is_contiguous(array) && narrow<Item>(start, count * width, cards)) return;
    for (std::size_t column = 0; column < width; ++column) {
        const std::byte* const top =
            start + static_cast<std::ptrdiff_t>(column) * array.card_stride;
        for (std::size_t row = 0; row < count; ++row) {
            Item item;
            std::memcpy(&item, top + static_cast<std::ptrdiff_t>(row) * row_stride, sizeof item);
            cards[row * width + column] = static_cast<Card>(std::min<Item>(item, kCards));
        }
    }
}

// Returns the first row at fault from `first` up to `end`, or else `end`.
std::size_t evaluate_part(const CardArray& array, std::size_t first, std::size_t end,
                          Value* values) {
    const auto evaluate_next = [&](const Card* cards, std::size_t count) {
        const Batch batch{cards, count, array.width, array.v};
        if (array.hand_size < 5) return evaluate_short_rows(array.hand_size, batch, values + first);
        return evaluate_many(batch, Check::kYes, values + first);
    };
    if (array.item_size == 1 && is_contiguous(array)) {
        const Card* const cards = reinterpret_cast<const Card*>(array.data);
        return first + evaluate_next(cards + first * array.width, end - first);
    }
    const auto copy = array.item_size == 1   ? copy_rows<std::uint8_t>
                      : array.item_size == 2 ? copy_rows<std::uint16_t>
                      : array.item_size == 4 ? copy_rows<std::uint32_t>
                                             : copy_rows<std::uint64_t>;
    std::array<Card, kCopyRows * 8> cards;
    for (; first < end; first += kCopyRows) {
        const std::size_t count = std::min(kCopyRows, end - first);
        copy(array, first, count, cards.data());
        const std::size_t done = evaluate_next(cards.data(), count);
        if (done < count) return first + done;
    }
    return end;
}

}  // namespace

std::size_t evaluate_short_rows(int hand_size, Batch batch, Value* values) {
    for (std::size_t row = 0; row < batch.rows; ++row) {
        Hand hand;
        for (const Card card : batch.row(row)) {
            if (card >= kCards || hand.bits() & Hand::of(card).bits()) return row;
            hand += Hand::of(card);
        }
        values[row] = hand_size == 3 ? evaluate_three(hand) : evaluate_four(hand);
    }
    return batch.rows;
}

std::size_t evaluate_array(const CardArray& array, Value* values, int threads,
                           const Progress& progress) {
    const std::size_t tasks = (array.rows + kTaskRows - 1) / kTaskRows;
    const auto run = [&](std::size_t task) {
        const std::size_t end = std::min(array.rows, (task + 1) * kTaskRows);
        const std::size_t stop = evaluate_part(array, task * kTaskRows, end, values);
        return stop < end ? stop : array.rows;
    };
    if (threads > 1 && tasks > 1) {
        std::vector<std::size_t> faults(tasks);
        parallel_for(tasks, threads, progress,
                     [&](std::size_t task, int) { faults[task] = run(task); });
        return std::ranges::min(faults);
    }
    for (std::size_t task = 0; task < tasks; ++task) {
        if (const std::size_t fault = run(task); fault < array.rows) return fault;
        if (progress && (task + 1) % kTasksBetweenReports == 0)
            progress(static_cast<double>(task) / static_cast<double>(tasks));
    }
    return array.rows;
}

}  // namespace dh
