#include "equity/unknown.hpp"

#include <algorithm>
#include <array>

#include "eval/deck.hpp"
#include "eval/hand.hpp"

namespace dh {
namespace {

template <int kSize>
using Holding = std::array<Card, kSize>;

// One figure for each two-card hand in a holding. Of three cards, entry i leaves out card i.
template <int kSize>
using Ratings = std::array<int, kSize == 2 ? 1 : 3>;

template <int kSize>
Ratings<kSize> rate_pairs(const Holding<kSize>& cards, auto rate) {
    if constexpr (kSize == 2) {
        return {rate(cards[0], cards[1])};
    } else {
        return {rate(cards[1], cards[2]), rate(cards[0], cards[2]), rate(cards[0], cards[1])};
    }
}

// A rough order of two cards before the flop: high cards, with more for a pair or one suit.
int promise(Card a, Card b) {
    const int high = std::max(rank_of(a), rank_of(b)), low = std::min(rank_of(a), rank_of(b));
    if (high == low) return 22 + 2 * high;
    return 2 * high + low + 3 * (suit_of(a) == suit_of(b)) + (high - low <= 2);
}

auto value_on(Hand board) {
    return [board](Card a, Card b) -> int { return evaluate(board + Hand::of(a) + Hand::of(b)); };
}

template <int kSize>
Holding<kSize> draw(Deck& deck, Random& random) {
    Holding<kSize> cards;
    for (Card& card : cards) card = deck.draw(random);
    return cards;
}

template <int kSize>
Holding<kSize> draw_best_of(int tries, Deck& deck, Random& random, auto rate) {
    if (tries == 1) return draw<kSize>(deck, random);
    const unsigned size = deck.size();
    Holding<kSize> best{};
    for (int best_rating = -1; tries--; deck.restore(size)) {
        const Holding<kSize> cards = draw<kSize>(deck, random);
        const int rating = std::ranges::max(rate_pairs<kSize>(cards, rate));
        if (rating > best_rating) best = cards, best_rating = rating;
    }
    deck.remove(best);
    return best;
}

int final_value(const Holding<2>& cards, Hand, Hand board) {
    return value_on(board)(cards[0], cards[1]);
}

int final_value(const Holding<3>& cards, Hand flop, Hand board) {
    const Ratings<3> on_flop = rate_pairs<3>(cards, value_on(flop));
    const auto point = std::ranges::min_element(on_flop) - on_flop.begin();
    return evaluate_v(board, cards[point], cards[(point + 1) % 3], cards[(point + 2) % 3]);
}

template <int kSize>
std::vector<double> sample(const Holding<kSize>& hole, std::span<const Card> known,
                           std::span<const int> strengths, std::uint64_t samples, Random random) {
    Deck deck;
    deck.remove(hole);
    deck.remove(known);
    const unsigned unseen = deck.size();
    const auto rate_now = [known, now = value_on(Hand::of(known))](Card a, Card b) {
        return known.empty() ? promise(a, b) : now(a, b);
    };
    std::array<Card, kBoardCards> cards{};
    std::ranges::copy(known, cards.begin());
    std::vector<Holding<kSize>> opponents(strengths.size());
    std::vector<double> shares(Ratings<kSize>().size());

    for (std::uint64_t done = 0; done < samples; ++done, deck.restore(unseen)) {
        for (std::size_t seat = 0; seat < opponents.size(); ++seat)
            opponents[seat] = draw_best_of<kSize>(strengths[seat], deck, random, rate_now);
        for (std::size_t place = known.size(); place < kBoardCards; ++place)
            cards[place] = deck.draw(random);
        const Hand flop = Hand::of(std::span(cards).first(kFlopCards));
        const Hand board = flop + Hand::of(std::span(cards).last(2));

        int best = 0, holders = 0;
        for (const Holding<kSize>& opponent : opponents) {
            const int value = final_value(opponent, flop, board);
            holders = value > best ? 1 : holders + (value == best);
            best = std::max(best, value);
        }
        const Ratings<kSize> own = rate_pairs<kSize>(hole, value_on(board));
        for (std::size_t point = 0; point < own.size(); ++point) {
            const int value =
                std::max(own[(point + 1) % own.size()], own[(point + 2) % own.size()]);
            shares[point] += value == best ? 1.0 / (holders + 1) : value > best;
        }
    }
    for (double& share : shares) share /= static_cast<double>(samples);
    return shares;
}

}  // namespace

std::vector<double> equity_against_unknown(std::span<const Card> hole, std::span<const Card> board,
                                           std::span<const int> strengths, std::uint64_t samples,
                                           std::uint64_t seed) {
    const Random random(seed, 0);
    if (hole.size() == 2) return sample<2>({hole[0], hole[1]}, board, strengths, samples, random);
    return sample<3>({hole[0], hole[1], hole[2]}, board, strengths, samples, random);
}

}  // namespace dh
