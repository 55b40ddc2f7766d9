#include <algorithm>
#include <stdexcept>

#include "eval/hand.hpp"
#include "eval/random.hpp"
#include "side/bet.hpp"

namespace dh::side {
namespace {

using Cards = std::span<const Card>;

// The hands that leave out the first, the second and the third card. Two cards make only one.
std::array<Value, 3> without_each(Cards hole, Hand board) {
    const auto two = [&](int a, int b) {
        return evaluate(board + Hand::of(hole[a]) + Hand::of(hole[b]));
    };
    if (hole.size() == 2) return {two(0, 1), 0, 0};
    return {two(1, 2), two(0, 2), two(0, 1)};
}

Value own_value(Uses uses, Cards hole, Cards board) {
    const auto [a, b, c] = without_each(hole, Hand::of(board));
    if (uses == Uses::kBothHands) return std::max(std::min(a, b), std::min(std::max(a, b), c));
    Value best = std::max({a, b, c});
    if (uses == Uses::kAllCards && hole.size() == 3)
        for (std::size_t out = 0; out < board.size(); ++out)
            best = std::max(best, evaluate(Hand::of(hole) + Hand::of(board.first(out)) +
                                           Hand::of(board.subspan(out + 1))));
    return best;
}

int paid_line(const Bet& bet, Cards hole, Cards dealer, Cards board) {
    const Cards own = bet.on_dealer() ? dealer : hole;
    if (!bet.board_cards) return bet.line_of(own);
    const Value value = own_value(bet.uses, own, board.first(bet.board_cards));
    if (!bet.compares()) return bet.line_of(value);
    const Value other = dealer_value(bet.dealer, dealer, Hand::of(board));
    const bool either = bet.paid_on == PaidOn::kEitherBeaten;
    const Value paid = either ? std::min(value, other) : value;
    const bool hit = either || (value > other) == (bet.paid_on == PaidOn::kPlayerWinning);
    return hit && value != other && paid >= bet.least ? bet.line_of(paid) : kNoLine;
}

}  // namespace

std::vector<std::uint8_t> deal(const Bet& bet, const std::map<Outcome, std::uint8_t>& marks,
                               std::uint64_t seed, Count first_block, std::size_t deals,
                               int threads, const Progress& progress) {
    if (threads < 1) throw std::invalid_argument("threads must be at least 1");
    std::vector<std::uint8_t> marked(deals);
    const std::size_t blocks = (deals + kDealsPerBlock - 1) / kDealsPerBlock;
    parallel_for(blocks, threads, progress, [&](std::size_t block, int) {
        Random random(seed, ~(first_block + block));  // the main game's streams count upwards
        std::vector<Card> deck = bet.deck.cards();
        const Cards hole = Cards(deck).first(bet.hole_cards);
        const Cards dealer = Cards(deck).subspan(hole.size(), bet.dealer_cards());
        const Cards board = Cards(deck).subspan(hole.size() + dealer.size(), kBoardCards);
        const std::size_t end = std::min(deals, (block + 1) * kDealsPerBlock);
        for (std::size_t n = block * kDealsPerBlock; n < end; ++n) {
            for (std::size_t i = 0; i < hole.size() + dealer.size() + kBoardCards; ++i)
                std::swap(deck[i], deck[i + random.below(static_cast<unsigned>(deck.size() - i))]);
            const auto mark =
                marks.find(bet.outcome(paid_line(bet, hole, dealer, board),
                                       bet.own_ranges().of(bet.on_dealer() ? dealer : hole),
                                       bet.other_ranges().of(bet.on_dealer() ? hole : dealer)));
            if (mark == marks.end()) throw std::logic_error("a deal came that was never counted");
            marked[n] = mark->second;
        }
    });
    return marked;
}

}  // namespace dh::side
