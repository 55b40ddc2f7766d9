// Seeded random numbers for simulation. Not for dealing to people.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace dh {

// Blackman and Vigna's xoshiro256++, seeded through SplitMix64. Give each block of work its own
// stream, and the result does not depend on which thread ran it.
class Random {
  public:
    Random(std::uint64_t seed, std::uint64_t stream) {
        std::uint64_t counter = mix(mix(seed) + stream);
        for (auto& word : state_) word = mix(counter += 0x9e3779b97f4a7c15);
    }

    std::uint64_t next() {
        auto& [a, b, c, d] = state_;
        const std::uint64_t result = std::rotl(a + d, 23) + a, shifted = b << 17;
        c ^= a, d ^= b, b ^= c, a ^= d, c ^= shifted, d = std::rotl(d, 45);
        return result;
    }

    // Uniform below `bound`, without bias (Lemire's multiply-and-reject).
    std::uint32_t below(std::uint32_t bound) {
        for (;;) {
            const std::uint64_t product = (next() >> 32) * bound;
            const auto low = static_cast<std::uint32_t>(product);
            if (low >= bound || low >= (0u - bound) % bound)
                return static_cast<std::uint32_t>(product >> 32);
        }
    }

  private:
    static std::uint64_t mix(std::uint64_t z) {
        z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
        z = (z ^ z >> 27) * 0x94d049bb133111eb;
        return z ^ z >> 31;
    }

    std::array<std::uint64_t, 4> state_;
};

}  // namespace dh
