#pragma once

#include <double_holdem_terminal.h>

#include <fstream>
#include <iterator>
#include <string>
#include <vector>

using Bytes = std::vector<uint8_t>;

inline Bytes read_file(const std::string& path) {
    std::ifstream file(path, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

// With the size and the checksum made right.
inline Bytes sealed(Bytes data) {
    if (data.size() < 16) return data;
    const auto put = [&](std::size_t place, std::size_t word) {
        for (int byte = 0; byte < 4; ++byte) data[place + byte] = word >> 8 * byte & 255;
    };
    put(8, data.size());
    put(data.size() - 4, dh_checksum(data.data(), data.size() - 4));
    return data;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size);

// How many of those inputs have been taken as sound, and used.
extern std::size_t accepted;
