// A sum over all flops, which can pass 64 bits.
#pragma once

#include <compare>
#include <cstdint>

namespace dh::solve {

struct Wide {
    std::int64_t high = 0;
    std::uint64_t low = 0;

    Wide() = default;
    Wide(std::int64_t number) : high(number >> 63), low(static_cast<std::uint64_t>(number)) {}

    Wide& operator+=(const Wide& other) {
        low += other.low;
        high += other.high + (low < other.low);
        return *this;
    }
    friend Wide operator-(Wide left, const Wide& right) {
        left.high -= right.high + (left.low < right.low);
        left.low -= right.low;
        return left;
    }
    Wide times(std::uint32_t factor) const {
        const std::uint64_t middle = (low >> 32) * factor + ((low & 0xffffffff) * factor >> 32);
        Wide product;
        product.high = high * factor + static_cast<std::int64_t>(middle >> 32);
        product.low = low * factor;
        return product;
    }
    explicit operator double() const {
        if (high < 0) return -static_cast<double>(Wide{} - *this);
        return static_cast<double>(high) * 0x1p64 + static_cast<double>(low);
    }
    auto operator<=>(const Wide&) const = default;
};

}  // namespace dh::solve
