// Hands in somebody else's array: any integer type and strides, on any number of threads.
#pragma once

#include <cstddef>

#include "eval/batch.hpp"
#include "eval/cards.hpp"
#include "eval/parallel.hpp"

namespace dh {

// Rows as in Batch. Sizes and strides are in bytes, and an item has 1, 2, 4 or 8.
struct CardArray {
    const std::byte* data;
    std::size_t item_size;
    std::size_t rows, width;
    std::ptrdiff_t row_stride, card_stride;
    bool v;
    int hand_size = 5;  // the ranking: how many cards make a hand
};

// As evaluate_many with the check, for a ranking of three or four cards.
std::size_t evaluate_short_rows(int hand_size, Batch batch, Value* values);

// Returns the first row that is at fault, or the number of rows if none is.
std::size_t evaluate_array(const CardArray& array, Value* values, int threads,
                           const Progress& progress);

}  // namespace dh
