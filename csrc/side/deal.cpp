#include <algorithm>
#include <bitset>
#include <stdexcept>

#include "eval/random.hpp"
#include "side/any_bet.hpp"

namespace dh::side {
namespace {

Sighting sighting_of(const AnyBet& bet, const Dealt& dealt, std::span<const Card> dealer) {
    Sighting seen;
    bet.see_side(kHole, dealt, seen);
    bet.see_side(kDealer, dealt, seen);
    Value value = bet.own_value(dealt);
    Hand cards = bet.own_cards(dealt);
    if (bet.compares()) {
        const Value other = bet.dealer_value(dealer, dealt[kBoard]);
        bool paid = bet.paid_on == PaidOn::kPlayerWinning ? value > other : value < other;
        if (bet.paid_on == PaidOn::kEitherBeaten && other < value) {
            paid = true;
            value = other;
            cards = dealt[kDealer] + dealt[kBoard];
        }
        paid = paid && value >= bet.least && (seen.hole || !bet.in_ranges);
        if (!paid && !bet.pushes) return seen;
        seen.pushed = !paid;
    }
    bet.see_hand(value, cards, seen);
    seen.colour = colour_of(seen.colour);
    return seen;
}

// The roles of a deal's cards: the hole cards, then the dealer's, then the board.
std::vector<Roles> roles_in_order(const AnyBet& bet) {
    bet.check();
    const Places places = bet.places(kSeesNothing);
    std::vector<Roles> roles;
    for (const auto& side : {places.hole, places.dealer, places.board})
        roles.insert(roles.end(), side.begin(), side.end());
    return roles;
}

std::uint8_t mark_of(const AnyBet& bet, const std::map<Sighting, std::uint8_t>& marks,
                     std::span<const Roles> roles, std::span<const Card> cards) {
    Dealt dealt;
    for (std::size_t i = 0; i < roles.size(); ++i) dealt.add(roles[i], Hand::of(cards[i]));
    const auto dealer = cards.subspan(bet.hole_cards, bet.dealer_cards);
    const auto found = marks.find(sighting_of(bet, dealt, dealer));
    if (found == marks.end()) throw std::logic_error("a deal came that was never counted");
    return found->second;
}

}  // namespace

std::vector<std::uint8_t> deal(const AnyBet& bet, const std::map<Sighting, std::uint8_t>& marks,
                               std::uint64_t seed, Count first_block, std::size_t deals,
                               int threads, const Progress& progress) {
    require(threads >= 1, "threads must be at least 1");
    const std::vector<Roles> roles = roles_in_order(bet);
    std::vector<std::uint8_t> marked(deals);
    const std::size_t blocks = (deals + kDealsPerBlock - 1) / kDealsPerBlock;
    parallel_for(blocks, threads, progress, [&](std::size_t block, int) {
        Random random(seed, ~(first_block + block));  // the main game's streams count upwards
        std::vector<Card> deck = bet.deck.cards();
        const std::size_t end = std::min(deals, (block + 1) * kDealsPerBlock);
        for (std::size_t n = block * kDealsPerBlock; n < end; ++n) {
            for (std::size_t i = 0; i < roles.size(); ++i)
                std::swap(deck[i], deck[i + random.below(static_cast<unsigned>(deck.size() - i))]);
            marked[n] = mark_of(bet, marks, roles, deck);
        }
    });
    return marked;
}

std::vector<std::uint8_t> mark(const AnyBet& bet, const std::map<Sighting, std::uint8_t>& marks,
                               std::span<const Card> cards) {
    const std::vector<Roles> roles = roles_in_order(bet);
    require(cards.size() % roles.size() == 0, "the last deal is not whole");
    std::vector<std::uint8_t> marked;
    for (; !cards.empty(); cards = cards.subspan(roles.size())) {
        std::bitset<kCards> held;
        for (const Card card : cards.first(roles.size())) {
            require(card < kCards && !held[card], "a card is repeated or is not in the deck");
            held[card] = true;
        }
        marked.push_back(mark_of(bet, marks, roles, cards));
    }
    return marked;
}

}  // namespace dh::side
