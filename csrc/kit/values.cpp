// double_holdem.h
#include <algorithm>
#include <array>

#include "eval/batch.hpp"
#include "eval/cpu.hpp"
#include "eval/row.hpp"
#include "include/double_holdem.h"

namespace dh {
namespace {

constexpr std::array kLowestValues{kHighCard, kPair,      kTwoPair, kTrips,         kStraight,
                                   kFlush,    kFullHouse, kQuads,   kStraightFlush, kBestValue};
constexpr std::array kCategoryNames{"high card",      "pair",       "two pair",   "three of a kind",
                                    "straight",       "flush",      "full house", "four of a kind",
                                    "straight flush", "royal flush"};
constexpr std::array kMessages{"no error", "a pointer is NULL",
                               "a hand needs 5 to 7 cards, and a V with its board 6 to 8",
                               "a card is not from 0 to 51", "a card appears more than once"};

template <std::size_t kSize>
const char* text_for(int code, const std::array<const char*, kSize>& texts, const char* otherwise) {
    return code >= 0 && code < static_cast<int>(kSize) ? texts[code] : otherwise;
}

dh_status status_of(std::span<const Card> faulty) {
    return find_fault(faulty) == Fault::kUnknownCard ? DH_ERROR_UNKNOWN_CARD
                                                     : DH_ERROR_REPEATED_CARD;
}

dh_status run(Batch batch, Check check, Value* values, std::size_t* rows_done = nullptr) {
    if (rows_done) *rows_done = 0;
    if (!batch.has_legal_width()) return DH_ERROR_CARD_COUNT;
    if (batch.rows && (!batch.cards || !values)) return DH_ERROR_NULL_POINTER;
    const std::size_t done = evaluate_many(batch, check, values);
    if (rows_done) *rows_done = done;
    if (done == batch.rows) return DH_OK;
    return status_of(batch.row(done));
}

template <bool kV>
dh_status run_one(const Card* cards, std::size_t count, Value* value) {
    if (!Batch{cards, 1, count, kV}.has_legal_width()) return DH_ERROR_CARD_COUNT;
    if (!cards || !value) return DH_ERROR_NULL_POINTER;
    const bool done = count == 7 + kV   ? evaluate_row<7 + kV, kV, Check::kYes>(cards, value)
                      : count == 6 + kV ? evaluate_row<6 + kV, kV, Check::kYes>(cards, value)
                                        : evaluate_row<5 + kV, kV, Check::kYes>(cards, value);
    return done ? DH_OK : status_of({cards, count});
}

}  // namespace
}  // namespace dh

using dh::Check;

int dh_version(void) { return DH_VERSION; }

const char* dh_batch_path(void) { return dh::name_of(dh::fastest_path()); }

dh_status dh_evaluate(const uint8_t* cards, size_t count, uint16_t* value) {
    return dh::run_one<false>(cards, count, value);
}

dh_status dh_evaluate_v(const uint8_t* cards, size_t count, uint16_t* value) {
    return dh::run_one<true>(cards, count, value);
}

dh_status dh_evaluate_many(const uint8_t* cards, size_t rows, size_t width, uint16_t* values,
                           size_t* rows_done) {
    return dh::run({cards, rows, width, false}, Check::kYes, values, rows_done);
}

dh_status dh_evaluate_v_many(const uint8_t* cards, size_t rows, size_t width, uint16_t* values,
                             size_t* rows_done) {
    return dh::run({cards, rows, width, true}, Check::kYes, values, rows_done);
}

dh_status dh_evaluate_many_unchecked(const uint8_t* cards, size_t rows, size_t width,
                                     uint16_t* values) {
    return dh::run({cards, rows, width, false}, Check::kNo, values);
}

dh_status dh_evaluate_v_many_unchecked(const uint8_t* cards, size_t rows, size_t width,
                                       uint16_t* values) {
    return dh::run({cards, rows, width, true}, Check::kNo, values);
}

int dh_category(uint16_t value) {
    if (value > dh::kBestValue) return DH_NO_CATEGORY;
    const auto above = std::ranges::upper_bound(dh::kLowestValues, value);
    return static_cast<int>(above - dh::kLowestValues.begin()) - 1;
}

const char* dh_category_name(int category) {
    return dh::text_for(category, dh::kCategoryNames, "no category");
}

const char* dh_status_message(dh_status status) {
    return dh::text_for(status, dh::kMessages, "unknown status");
}
