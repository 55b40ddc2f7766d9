// A signed number of 128 bits, for sums over all flops. Not every compiler has one.
#pragma once

#include <compare>
#include <cstdint>

namespace dh::solve {

struct Int128 {
    std::int64_t high = 0;
    std::uint64_t low = 0;

    Int128() = default;
    Int128(std::int64_t number) : high(number >> 63), low(static_cast<std::uint64_t>(number)) {}

    Int128& operator+=(const Int128& other) {
        low += other.low;
        high += other.high + (low < other.low);
        return *this;
    }
    friend Int128 operator-(Int128 left, const Int128& right) {
        left.high -= right.high + (left.low < right.low);
        left.low -= right.low;
        return left;
    }
    Int128 times(std::uint32_t factor) const {
        const std::uint64_t middle = (low >> 32) * factor + ((low & 0xffffffff) * factor >> 32);
        Int128 product;
        product.high = high * factor + static_cast<std::int64_t>(middle >> 32);
        product.low = low * factor;
        return product;
    }
    explicit operator double() const {
        if (high < 0) return -static_cast<double>(Int128{} - *this);
        return static_cast<double>(high) * 0x1p64 + static_cast<double>(low);
    }
    auto operator<=>(const Int128&) const = default;
};

}  // namespace dh::solve
