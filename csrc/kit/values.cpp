// The values and codes of double_holdem.h.
#include <algorithm>
#include <array>
#include <cstring>

#include "eval/batch.hpp"
#include "eval/cpu.hpp"
#include "eval/row.hpp"
#include "include/double_holdem_hints.h"
#include "include/double_holdem_terminal.h"
#include "kit/ranking.hpp"
#include "kit/status.hpp"

namespace dh {
namespace {

constexpr std::array kCategoryNames{"high card",      "pair",       "two pair",   "three of a kind",
                                    "straight",       "flush",      "full house", "four of a kind",
                                    "straight flush", "royal flush"};
constexpr std::array kMessages{
    "no error",
    "a pointer is NULL",
    "the number of cards is wrong: a hand needs 5 to 7 (or from 3 or 4, in those rankings), a V "
    "with its board 6 to 8, and a turn the board of its street",
    "a card is not from 0 to 51",
    "a card appears more than once",
    "the text is not cards, such as As Td",
    "the result needs more room",
    "this build gives some hand a wrong value",
    "this is not a game that export wrote",
    "the game is newer than this call: use the dh_any calls, or update the library",
    "a round has 1 to 7 seats",
    "the choice is not allowed now",
    "a seat still has a choice to make",
    "an amount is negative or malformed, the ante is 0, or a side bet does not take this stake",
    "an amount does not fit in 64 bits",
    "there is not enough memory",
    "a ranking is of 3, 4 or 5 cards",
    "too many deals can follow this turn to count them",
    "the data is cut short",
    "the data is damaged: its size or its checksum is wrong",
    "the data is of a newer version: update the library",
    "the data is not of this kind, or what it holds is not sound",
    "this was saved from another game",
    "a name for the log may hold only letters, digits, spaces and _ - . : / #, and must start "
    "with a letter or a digit"};
static_assert(kMessages.size() == DH_ERROR_BAD_NAME + 1);

// By code. house/game/settlement.py has the same words, which an exported game carries.
constexpr std::array kReasons{"no reason",
                              "the player folded",
                              "the player's hand won",
                              "the hand is below the paytable",
                              "the hands tied",
                              "the dealer's hand won",
                              "a hand this good is paid when beaten",
                              "the dealer did not qualify",
                              "the win is above the payout cap",
                              "the cards made a paying hand",
                              "the cards made no paying hand",
                              "the hand did not beat the dealer's",
                              "the hand was not beaten",
                              "the hands tied, and the dealer wins ties",
                              "the hands tied, and the player wins ties",
                              "a hand this good is paid a bonus",
                              "another player's hand paid envy"};
static_assert(kReasons.size() == DH_REASON_ENVY + 1);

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
[[gnu::noinline]] dh_status run_one(const Card* cards, std::size_t count, Value* value) {
    if (!Batch{cards, 1, count, kV}.has_legal_width()) return DH_ERROR_CARD_COUNT;
    if (!cards || !value) return DH_ERROR_NULL_POINTER;
    const bool done = count == 7 + kV   ? evaluate_row<7 + kV, kV, Check::kYes>(cards, value)
                      : count == 6 + kV ? evaluate_row<6 + kV, kV, Check::kYes>(cards, value)
                                        : evaluate_row<5 + kV, kV, Check::kYes>(cards, value);
    return done ? DH_OK : status_of({cards, count});
}

#if DH_HAS_AVX2
// Each card's key. A byte that is no card has a bit that no sum of keys reaches.
constexpr std::uint64_t kNoCard = std::uint64_t{1} << 60;
constexpr auto kKeysOfBytes = [] {
    std::array<std::uint64_t, 256> keys{};
    for (std::size_t byte = 0; byte < keys.size(); ++byte)
        keys[byte] = byte < kCards ? dh_keys_[byte] : kNoCard;
    return keys;
}();

// It is false until the library's initialisers have run, which is slower and as right.
const bool kHasPopcnt = (__builtin_cpu_init(), __builtin_cpu_supports("popcnt"));

// The usual call in the fewest instructions: seven sound cards. False for any other.
// A build for any x86-64 would not choose these two instructions.
bool evaluate_usual(const Card* cards, Value* value) {
    if (DH_SELDOM(!cards) || DH_SELDOM(!kHasPopcnt) || DH_SELDOM(!value)) return false;
    std::uint64_t key = 0, held = 0;
#pragma GCC unroll 7
    for (int place = 0; place < 7; ++place) {
        const std::uint64_t card = cards[place];
        key += kKeysOfBytes[card];
        asm("bts %2, %0" : "+r"(held), "+r"(key) : "r"(card) : "cc");
    }
    asm volatile("popcnt %0, %0" : "+r"(held) : : "cc");
    if (DH_SELDOM(key & (dh_flush_flags_(~0ull) | 7 * kNoCard))) {
        if (key >= kNoCard || held != 7) return false;
        *value = dh_flush_value_(key, dh_bits_of_(cards, 7));
        return true;
    }
    if (DH_SELDOM(held != 7)) return false;
    *value = evaluate_ranks(key);
    return true;
}
#else
bool evaluate_usual(const Card*, Value*) { return false; }
#endif

}  // namespace
}  // namespace dh

using dh::Check;

int dh_version(void) { return DH_VERSION; }

const char* dh_batch_path(void) { return dh::name_of(dh::fastest_path()); }

dh_status dh_evaluate(const uint8_t* cards, size_t count, uint16_t* value) {
    if (!DH_SELDOM(count != 7) && dh::evaluate_usual(cards, value)) return DH_OK;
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

dh_status dh_evaluate_in(int ranking, const uint8_t* cards, size_t count, uint16_t* value) {
    if (ranking == DH_FIVE_CARD) return dh_evaluate(cards, count, value);
    return dh_evaluate_many_in(ranking, cards, 1, count, value, nullptr);
}

dh_status dh_evaluate_many_in(int ranking, const uint8_t* cards, size_t rows, size_t width,
                              uint16_t* values, size_t* rows_done) {
    if (ranking == DH_FIVE_CARD) return dh_evaluate_many(cards, rows, width, values, rows_done);
    if (rows_done) *rows_done = 0;
    if (!dh::kit::is_ranking(ranking)) return DH_ERROR_NO_RANKING;
    if (width < static_cast<size_t>(ranking) || width > 7) return DH_ERROR_CARD_COUNT;
    if (rows && (!cards || !values)) return DH_ERROR_NULL_POINTER;
    for (size_t row = 0; row < rows; ++row) {
        const dh::kit::Cards hand(cards + row * width, width);
        DH_TRY(dh::status_of(hand));
        values[row] = dh::evaluate_best(ranking, dh::Hand::of(hand));
        if (rows_done) *rows_done = row + 1;
    }
    return DH_OK;
}

int dh_category(uint16_t value) { return dh_category_in(DH_FIVE_CARD, value); }

int dh_category_in(int ranking, uint16_t value) {
    int category = DH_NO_CATEGORY;
    if (!dh::kit::is_ranking(ranking) || value > dh::best_value(ranking)) return category;
    for (const auto [kind, lowest] : dh::kit::categories(ranking))
        if (value >= lowest) category = kind;
    return category;
}

const char* dh_category_name(int category) {
    return dh::text_for(category, dh::kCategoryNames, "no category");
}

const char* dh_status_message(dh_status status) {
    return dh::text_for(status, dh::kMessages, "unknown status");
}

int dh_reason_code(const char* reason) {
    for (int code = 0; reason && code < std::ssize(dh::kReasons); ++code)
        if (!std::strcmp(reason, dh::kReasons[code])) return code;
    return DH_NO_REASON;
}

const char* dh_reason_text(int code) { return dh::text_for(code, dh::kReasons, dh::kReasons[0]); }
