// Hands in somebody else's array: any integer type and strides, on any number of threads.
#pragma once

#include <cstddef>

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
};

// Returns the first row that is at fault, or the number of rows if none is.
std::size_t evaluate_array(const CardArray& array, Value* values, int threads,
                           const Progress& progress);

}  // namespace dh
