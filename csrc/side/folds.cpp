#include "side/folds.hpp"

#include <algorithm>
#include <stdexcept>

namespace dh::side {

Knowledge::Knowledge(int hole_cards, int dealer_cards, const std::vector<int>& board_cards) {
    if (dealer_cards > 2 || board_cards.size() > kRoles - kKnown)
        throw std::invalid_argument("a player cannot know these cards");
    parts.push_back({only(kHole), hole_cards});
    for (int card = 0; card < dealer_cards; ++card) parts.push_back({only(kFirst + card), 1});
    for (int role = kKnown; const int size : board_cards) parts.push_back({only(role++), size});
    for (const Part& part : parts) cards += part.cards;
    if (cards > kMostCards || std::ranges::min(parts, {}, &Part::cards).cards < 1)
        throw std::invalid_argument("folds cannot be listed by so many cards");
}

std::vector<Card> list_situations(const Knowledge& known, Deck deck, int width) {
    if (width < known.cards || width > deck.size()) throw std::invalid_argument("bad width");
    const std::vector<Card> all = deck.cards();
    std::vector<Card> rows;
    Dealt dealt;
    CardSets(deck).each(known.parts, dealt, 0, 1, kAllAlike, [&](CardSet taken, Count, Twins) {
        const std::size_t end = rows.size() + width;
        for (const Part& part : known.parts)
            for (CardSet left = dealt[std::countr_zero(part.roles)].bits(); left; left &= left - 1)
                rows.push_back(lowest_card(left));
        for (auto spare = all.begin(); rows.size() < end; ++spare)
            if (!(Hand::of(*spare).bits() & taken)) rows.push_back(*spare);
    });
    return rows;
}

Folds::Folds(Knowledge known, std::span<const Card> situations) : known_(std::move(known)) {
    if (situations.size() % known_.cards ||
        std::ranges::any_of(situations, [](Card card) { return card >= kCards; }))
        throw std::invalid_argument("these are not whole situations");
    while (!situations.empty()) {
        Dealt dealt;
        for (const Part& part : known_.parts) {
            dealt.add(part.roles, Hand::of(situations.first(part.cards)));
            situations = situations.subspan(part.cards);
        }
        patterns_.push_back(pattern(dealt));
    }
    std::ranges::sort(patterns_);
}

bool Folds::has(const Dealt& dealt) const {
    return std::ranges::binary_search(patterns_, pattern(dealt));
}

// Each suit is a word with a letter for each card: its part and its rank. The words are sorted, and
// joined by zeros. Six letters and three zeros fit in 63 bits.
std::uint64_t Folds::pattern(const Dealt& dealt) const {
    constexpr int kLetterBits = 7;
    std::array<std::uint64_t, kSuits> words{};
    int first_letter = 1;
    for (const Part& part : known_.parts) {
        for (CardSet left = dealt[std::countr_zero(part.roles)].bits(); left; left &= left - 1) {
            const Card card = lowest_card(left);
            std::uint64_t& word = words[suit_of(card)];
            word = word << kLetterBits | (first_letter + rank_of(card));
        }
        first_letter += kRanks;
    }
    std::ranges::sort(words);
    std::uint64_t joined = 0;
    for (const std::uint64_t word : words) {
        const auto letters = (std::bit_width(word) + kLetterBits - 1) / kLetterBits;
        joined = joined << kLetterBits * (letters + 1) | word;
    }
    return joined;
}

}  // namespace dh::side
