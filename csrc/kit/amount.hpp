// Exact money in 64 bits.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <limits>
#include <numeric>

#include "include/double_holdem_game.h"

namespace dh::kit {

// A fraction in lowest terms. A result that does not fit is unsound, as is all that is made from
// it, so one check at the end is enough.
class Amount {
  public:
    Amount(std::int64_t numerator = 0, std::int64_t denominator = 1) {
        if (numerator == kUnsound || denominator <= 0) return;
        const std::int64_t common = std::gcd(numerator, denominator);
        value_ = {numerator / common, denominator / common};
    }
    Amount(dh_amount given)
        : Amount(given.numerator, given.numerator || given.denominator ? given.denominator : 1) {}

    static Amount unsound() { return kUnsound; }

    operator dh_amount() const { return value_; }
    std::int64_t numerator() const { return value_.numerator; }
    std::int64_t denominator() const { return value_.denominator; }
    bool is_sound() const { return denominator(); }
    bool is_zero() const { return is_sound() && !numerator(); }

    friend bool operator==(Amount a, Amount b) {
        return a.numerator() == b.numerator() && a.denominator() == b.denominator();
    }

    friend Amount operator*(Amount a, Amount b) {
        if (!a.is_sound() || !b.is_sound()) return kUnsound;
        const Amount first(a.numerator(), b.denominator()), second(b.numerator(), a.denominator());
        return {times(first.numerator(), second.numerator()),
                times(first.denominator(), second.denominator())};
    }

    friend Amount operator+(Amount a, Amount b) {
        if (!a.is_sound() || !b.is_sound()) return kUnsound;
        const Amount ratio(a.denominator(), b.denominator());
        return {plus(times(a.numerator(), ratio.denominator()),
                     times(b.numerator(), ratio.numerator())),
                times(a.denominator(), ratio.denominator())};
    }

    friend Amount operator-(Amount a, Amount b) { return a + b * -1; }

  private:
    static constexpr std::int64_t kUnsound = std::numeric_limits<std::int64_t>::min();
    static constexpr std::int64_t kMost = std::numeric_limits<std::int64_t>::max();

    static std::int64_t times(std::int64_t a, std::int64_t b) {
        return b && std::abs(a) > kMost / std::abs(b) ? kUnsound : a * b;
    }
    static std::int64_t plus(std::int64_t a, std::int64_t b) {
        if (a == kUnsound || b == kUnsound) return kUnsound;
        return (a < 0) == (b < 0) && std::abs(a) > kMost - std::abs(b) ? kUnsound : a + b;
    }

    dh_amount value_{1, 0};
};

inline bool is_money(Amount amount) { return amount.is_sound() && amount.numerator() >= 0; }

}  // namespace dh::kit
