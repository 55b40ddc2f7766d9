// Some hand values, fewer than 256, numbered in order.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "eval/cards.hpp"

namespace dh {

class Ranking {
  public:
    void note(Value value) { seen_[value / 64] |= std::uint64_t{1} << value % 64; }

    // Ends the noting.
    void close() {
        int values = 0;
        for (int word = 0; word < kWords; ++word) {
            before_[word] = static_cast<std::uint8_t>(values);
            values += std::popcount(seen_[word]);
        }
    }

    // How many lie below a value, which may be one above the best.
    int below(int value) const {
        const std::uint64_t lower = (std::uint64_t{1} << value % 64) - 1;
        return before_[value / 64] + std::popcount(seen_[value / 64] & lower);
    }

  private:
    static constexpr int kWords = (kBestValue + 1) / 64 + 1;

    std::array<std::uint64_t, kWords> seen_{};  // a bit for each
    std::array<std::uint8_t, kWords> before_{};
};

}  // namespace dh
