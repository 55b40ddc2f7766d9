// The form of every stored thing: a head, numbers and text, and a checksum.
// docs/formats/kit-data.md describes it, and house/vendor/game_data.py writes it for a game.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <limits>
#include <span>
#include <string_view>

#include "include/double_holdem_terminal.h"
#include "kit/amount.hpp"

namespace dh::kit {

// What is stored, and the newest version of it.
struct Form {
    std::string_view mark;
    std::uint32_t version;
};

inline constexpr std::size_t kWord = 4;          // the mark, the version, the size and the checksum
inline constexpr std::size_t kHead = 3 * kWord;  // all but the last
inline constexpr std::size_t kLongestNumber = 10;
inline constexpr std::int64_t kLargest = std::numeric_limits<std::int64_t>::max();

// It trusts nothing. After the first thing that is wrong it is unsound, and each number that it
// gives is the least that was allowed, so one check at the end is enough.
class Reader {
  public:
    // The checksum comes before the version, so that a damaged version is not called newer.
    dh_status open(Form form, const void* data, std::size_t size) {
        if (size && !data) return DH_ERROR_NULL_POINTER;
        const auto* const bytes = static_cast<const std::uint8_t*>(data);
        if (size && std::memcmp(bytes, form.mark.data(), std::min(size, kWord)))
            return DH_ERROR_BAD_DATA;
        if (size < kHead + kWord || size < word(bytes + 2 * kWord)) return DH_ERROR_SHORT_DATA;
        if (size > word(bytes + 2 * kWord) ||
            dh_checksum(bytes, size - kWord) != word(bytes + size - kWord))
            return DH_ERROR_DAMAGED_DATA;
        if (word(bytes + kWord) > form.version) return DH_ERROR_NEWER_DATA;
        if (!word(bytes + kWord)) return DH_ERROR_BAD_DATA;
        rest_ = {bytes + kHead, size - kHead - kWord};
        return DH_OK;
    }

    bool require(bool holds) { return sound_ = sound_ && holds; }
    bool is_sound() const { return sound_; }
    std::span<const std::uint8_t> rest() const { return rest_; }

    std::int64_t wide_number(std::int64_t least, std::int64_t most) {
        std::uint64_t bits = 0;
        for (int shift = 0; require(!rest_.empty() && (shift < 63 || rest_[0] < 2)); shift += 7) {
            const std::uint64_t byte = rest_[0];
            rest_ = rest_.subspan(1);
            bits |= (byte & 0x7f) << shift;
            if (byte < 0x80) break;
        }
        const auto number = static_cast<std::int64_t>(bits & 1 ? ~(bits >> 1) : bits >> 1);
        return require(least <= number && number <= most) ? number : least;
    }

    int number(int least, int most) { return static_cast<int>(wide_number(least, most)); }

    Amount amount(std::int64_t least = -kLargest, std::int64_t most = kLargest) {
        const std::int64_t numerator = wide_number(least, most);
        return {numerator, wide_number(1, most)};
    }

    Amount money() { return amount(0); }

    // It has no closing zero, and none inside.
    std::string_view text() {
        const auto size = static_cast<std::size_t>(wide_number(0, std::ssize(rest_) - 1));
        const std::string_view read(reinterpret_cast<const char*>(rest_.data()), size);
        rest_ = rest_.subspan(require(size <= rest_.size()) ? size : 0);
        return sound_ && require(read.find('\0') == read.npos) ? read : "";
    }

  private:
    static std::uint32_t word(const std::uint8_t* bytes) {
        return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | std::uint32_t{bytes[3]} << 24;
    }

    std::span<const std::uint8_t> rest_;
    bool sound_ = true;
};

// Fills a form of a fixed size, which must have room for all that is written.
class Writer {
  public:
    Writer(Form form, void* saved, std::size_t size)
        : bytes_(static_cast<std::uint8_t*>(saved), size) {
        std::memset(saved, 0, size);
        std::memcpy(saved, form.mark.data(), kWord);
        put_word(kWord, form.version);
        put_word(2 * kWord, static_cast<std::uint32_t>(size));
    }

    void number(std::int64_t number) {
        const auto doubled = static_cast<std::uint64_t>(number) << 1;
        std::uint64_t bits = number < 0 ? ~doubled : doubled;
        for (; bits > 0x7f; bits >>= 7) bytes_[next_++] = static_cast<std::uint8_t>(bits | 0x80);
        bytes_[next_++] = static_cast<std::uint8_t>(bits);
    }

    void amount(Amount amount) {
        number(amount.numerator());
        number(amount.denominator());
    }

    void text(std::string_view text) {
        number(std::ssize(text));
        for (const char letter : text) bytes_[next_++] = static_cast<std::uint8_t>(letter);
    }

    void finish() {
        const std::size_t end = bytes_.size() - kWord;
        put_word(end, dh_checksum(bytes_.data(), end));
    }

  private:
    void put_word(std::size_t place, std::uint32_t word) {
        for (std::size_t byte = 0; byte < kWord; ++byte)
            bytes_[place + byte] = static_cast<std::uint8_t>(word >> 8 * byte);
    }

    std::span<std::uint8_t> bytes_;
    std::size_t next_ = kHead;
};

}  // namespace dh::kit
