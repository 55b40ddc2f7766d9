// Cards, hands and amounts for a screen. house/cards.py does the same in Python.
#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <string_view>

#include "eval/short.hpp"
#include "kit/amount.hpp"
#include "kit/status.hpp"

namespace dh::kit {
namespace {

constexpr std::string_view kRankLetters = "23456789TJQKA", kSuitLetters = "cdhs";
constexpr const char* kRankNames[]{"two",  "three", "four", "five",  "six",  "seven", "eight",
                                   "nine", "ten",   "jack", "queen", "king", "ace"};

// By category. A digit is the rank of that card of the hand, and an s after it makes it plural.
constexpr const char* kHandNames[]{"0 high",
                                   "Pair of 0s",
                                   "Two pair, 0s and 2s",
                                   "Three of a kind, 0s",
                                   "Straight, 0 high",
                                   "Flush, 0 high",
                                   "Full house, 0s over 3s",
                                   "Four of a kind, 0s",
                                   "Straight flush, 0 high",
                                   "Royal flush"};

// Not toupper, which depends on the locale.
constexpr char upper(char letter) {
    return letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
}

void write_name(const char* pattern, dh_shown_hand& shown) {
    char* out = shown.name;
    for (const char* in = pattern; *in; ++in) {
        if (*in < '0' || *in > '4') {
            *out++ = *in;
            continue;
        }
        const std::string_view rank = kRankNames[rank_of(shown.cards[*in - '0'])];
        out = std::ranges::copy(rank, out).out;
        if (in[1] == 's' && rank.back() == 'x') *out++ = 'e';
    }
    shown.name[0] = upper(shown.name[0]);
}

// Of equally good hands, the one with the highest cards plays.
dh_shown_hand show(int ranking, Cards cards) {
    dh_shown_hand shown{};
    shown.value = evaluate_best(ranking, Hand::of(cards));
    std::uint64_t best = 0;
    for (unsigned kept = 0; kept < 1u << cards.size(); ++kept) {
        if (std::popcount(kept) != ranking) continue;
        Hand hand;
        std::uint64_t bits = 0;
        for (std::size_t place = 0; place < cards.size(); ++place) {
            if (!(kept >> place & 1)) continue;
            hand += Hand::of(cards[place]);
            bits |= std::uint64_t{1} << cards[place];
        }
        if (evaluate_best(ranking, hand) == shown.value) best = std::max(best, bits);
    }
    std::ranges::fill(shown.cards, Card{DH_NO_CARD});
    Card* out = shown.cards;
    for (int copies = kSuits; copies; --copies)
        for (Card card = kCards; card--;)
            if (best >> card & 1 && std::popcount(best >> 4 * rank_of(card) & 15) == copies)
                *out++ = card;
    const int category = dh_category_in(ranking, shown.value);
    const bool is_run = category == DH_STRAIGHT || category == DH_STRAIGHT_FLUSH;
    if (is_run && rank_of(shown.cards[0]) > rank_of(shown.cards[1]) + 1)  // the ace is low
        std::rotate(shown.cards, shown.cards + 1, out);
    const bool is_mini = category == DH_ROYAL_FLUSH && ranking == DH_THREE_CARD;
    write_name(is_mini ? "Mini royal" : kHandNames[category], shown);
    return shown;
}

bool skip(const char*& text, std::string_view start) {
    const bool found = !std::strncmp(text, start.data(), start.size());
    if (found) text += start.size();
    return found;
}

// The place of the next letter among `letters`, or -1.
int read_letter(const char*& text, std::string_view letters) {
    for (std::size_t place = 0; place < letters.size(); ++place)
        if (upper(*text) == upper(letters[place])) return ++text, static_cast<int>(place);
    return -1;
}

int read_suit(const char*& text) {
    // The black symbols and then the white ones, in UTF-8.
    constexpr const char* kSymbols[]{"\xe2\x99\xa3", "\xe2\x99\xa6", "\xe2\x99\xa5",
                                     "\xe2\x99\xa0", "\xe2\x99\xa7", "\xe2\x99\xa2",
                                     "\xe2\x99\xa1", "\xe2\x99\xa4"};
    for (int symbol = 0; symbol < 2 * kSuits; ++symbol) {
        if (!skip(text, kSymbols[symbol])) continue;
        if (!skip(text, "\xef\xb8\x8f")) skip(text, "\xef\xb8\x8e");  // emoji or plain style
        return symbol % kSuits;
    }
    return read_letter(text, kSuitLetters);
}

}  // namespace
}  // namespace dh::kit

using namespace dh;
using namespace dh::kit;

dh_status dh_show_hand(const uint8_t* cards, size_t count, dh_shown_hand* shown) {
    return dh_show_in(DH_FIVE_CARD, cards, count, shown);
}

dh_status dh_show_in(int ranking, const uint8_t* cards, size_t count, dh_shown_hand* shown) {
    Value value;
    DH_TRY(dh_evaluate_in(ranking, cards, count, shown ? &value : nullptr));
    *shown = show(ranking, {cards, count});
    return DH_OK;
}

dh_status dh_show_v(const uint8_t* cards, size_t count, dh_shown_hand* shown) {
    Value value;
    DH_TRY(dh_evaluate_v(cards, count, shown ? &value : nullptr));
    std::array<Card, 7> hand{cards[0], cards[1]};
    std::copy(cards + 3, cards + count, hand.begin() + 2);
    if (dh_value(hand.data(), count - 1) < value) hand[1] = cards[2];
    *shown = show(DH_FIVE_CARD, {hand.data(), count - 1});
    return DH_OK;
}

dh_status dh_parse_cards(const char* text, uint8_t* cards, size_t room, size_t* count) {
    if (!text || !cards || !count) return DH_ERROR_NULL_POINTER;
    std::array<Card, kCards> read;
    std::size_t size = 0;
    CardCheck check;
    while (*(text += std::strspn(text, " ,\t\n\v\f\r"))) {
        const int rank = skip(text, "10") ? 8 : read_letter(text, kRankLetters);
        const int suit = read_suit(text);
        if (rank < 0 || suit < 0) return DH_ERROR_BAD_TEXT;
        const Card card = make_card(rank, suit);
        DH_TRY(check.add({&card, 1}));
        read[size++] = card;
    }
    if (size > room) return DH_ERROR_NO_ROOM;
    std::copy_n(read.begin(), *count = size, cards);
    return DH_OK;
}

dh_status dh_format_cards(const uint8_t* cards, size_t count, char* text, size_t room) {
    if ((count && !cards) || !text) return DH_ERROR_NULL_POINTER;
    if (!room || count > room / 3) return DH_ERROR_NO_ROOM;
    if (std::any_of(cards, cards + count, [](Card card) { return card >= kCards; }))
        return DH_ERROR_UNKNOWN_CARD;
    for (std::size_t place = 0; place < count; ++place) {
        if (place) *text++ = ' ';
        *text++ = kRankLetters[rank_of(cards[place])];
        *text++ = kSuitLetters[suit_of(cards[place])];
    }
    *text = 0;
    return DH_OK;
}

dh_status dh_amount_in_units(dh_amount amount, int64_t per_whole, int64_t* units, int* exact) {
    if (!units) return DH_ERROR_NULL_POINTER;
    if (!Amount(amount).is_sound() || per_whole <= 0) return DH_ERROR_BAD_AMOUNT;
    const Amount scaled = Amount(amount) * per_whole;
    if (!scaled.is_sound()) return DH_ERROR_OVERFLOW;
    const std::int64_t rest = scaled.numerator() % scaled.denominator();
    *units = scaled.numerator() / scaled.denominator() - (rest < 0);
    if (exact) *exact = !rest;
    return DH_OK;
}

dh_status dh_format_amount(dh_amount given, char* text) {
    if (!text) return DH_ERROR_NULL_POINTER;
    const Amount amount = given;
    if (!amount.is_sound()) return DH_ERROR_BAD_AMOUNT;
    const auto write = [&](std::int64_t number) {
        char* const first = text;
        do *text++ = static_cast<char>('0' + number % 10);
        while (number /= 10);
        std::reverse(first, text);
    };
    if (amount.numerator() < 0) *text++ = '-';
    const std::int64_t size = std::abs(amount.numerator()), denominator = amount.denominator();
    if (1'000'000'000 % denominator) {
        write(size), *text++ = '/', write(denominator);
    } else {
        write(size / denominator);
        if (denominator > 1) *text++ = '.';
        for (std::int64_t rest = size % denominator; rest; rest = rest * 10 % denominator)
            write(rest * 10 / denominator);
    }
    *text = 0;
    return DH_OK;
}
