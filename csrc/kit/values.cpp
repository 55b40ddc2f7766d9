// The values and codes of double_holdem.h.
#include <algorithm>
#include <array>

#include "eval/batch.hpp"
#include "eval/cpu.hpp"
#include "eval/row.hpp"
#include "kit/status.hpp"

namespace dh {
namespace {

constexpr std::array kLowestValues{kHighCard, kPair,      kTwoPair, kTrips,         kStraight,
                                   kFlush,    kFullHouse, kQuads,   kStraightFlush, kBestValue};
constexpr std::array kCategoryNames{"high card",      "pair",       "two pair",   "three of a kind",
                                    "straight",       "flush",      "full house", "four of a kind",
                                    "straight flush", "royal flush"};
constexpr std::array kMessages{
    "no error",
    "a pointer is NULL",
    "the number of cards is wrong: a hand needs 5 to 7, a V with its board 6 to 8, and a hint the "
    "board of its street",
    "a card is not from 0 to 51",
    "a card appears more than once",
    "the text is not cards, such as As Td",
    "the result needs more room",
    "this build gives some hand a wrong value",
    "this is not a game that export wrote",
    "the game was exported by a newer version: update the library",
    "a round has 1 to 7 seats",
    "the choice is not allowed now",
    "a seat still has a choice to make",
    "an amount is negative or malformed, the ante is 0, or a side bet does not take this stake",
    "an amount does not fit in 64 bits",
    "there is not enough memory"};
static_assert(kMessages.size() == DH_ERROR_NO_MEMORY + 1);

template <std::size_t kSize>
const char* text_for(int code, const std::array<const char*, kSize>& texts, const char* otherwise) {
    return code >= 0 && code < static_cast<int>(kSize) ? texts[code] : otherwise;
}

dh_status status_of(kit::Cards faulty) { return kit::CardCheck().add(faulty); }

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
