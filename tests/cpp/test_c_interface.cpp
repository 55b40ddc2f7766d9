#include <double_holdem.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string_view>
#include <thread>
#include <vector>

#include "expect.hpp"

namespace {

constexpr std::array<uint8_t, 8> kRoyal{51, 47, 0, 43, 39, 35, 5, 10};

// This file is linked first, so this runs before the library's own initialisers.
const uint16_t kEarlyValue = [] {
    uint16_t value = 0;
    dh_evaluate(kRoyal.data(), 7, &value);
    return value;
}();

void use_every_call() {
    constexpr size_t kRows = 1000;
    std::vector<uint8_t> plain, v;
    for (size_t row = 0; row < kRows; ++row) {
        plain.insert(plain.end(), kRoyal.begin(), kRoyal.begin() + 7);
        v.insert(v.end(), kRoyal.begin(), kRoyal.end());
    }
    std::vector<uint16_t> values(4 * kRows + 2);
    uint16_t* const out = values.data();
    size_t done = 0;
    EXPECT(dh_evaluate_many(plain.data(), kRows, 7, out, &done) == DH_OK && done == kRows);
    EXPECT(dh_evaluate_v_many(v.data(), kRows, 8, out + kRows, nullptr) == DH_OK);
    EXPECT(dh_evaluate_many_unchecked(plain.data(), kRows, 7, out + 2 * kRows) == DH_OK);
    EXPECT(dh_evaluate_v_many_unchecked(v.data(), kRows, 8, out + 3 * kRows) == DH_OK);
    EXPECT(dh_evaluate(plain.data(), 7, out + 4 * kRows) == DH_OK);
    EXPECT(dh_evaluate_v(v.data(), 8, out + 4 * kRows + 1) == DH_OK);
    EXPECT(std::ranges::all_of(values, [](uint16_t value) { return value == 7462; }));

    plain[7 * 500] = 47;
    EXPECT(dh_evaluate_many(plain.data(), kRows, 7, out, &done) == DH_ERROR_REPEATED_CARD);
    EXPECT(done == 500);
}

}  // namespace

int main() {
    EXPECT(kEarlyValue == 7462);
    std::array<std::thread, 4> threads;
    for (std::thread& thread : threads) thread = std::thread(use_every_call);
    for (std::thread& thread : threads) thread.join();
    if (std::getenv("DOUBLE_HOLDEM_PORTABLE"))
        EXPECT(dh_batch_path() == std::string_view("portable"));
}
