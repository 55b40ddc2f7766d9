#include "solve/distinct_boards.hpp"

#include <algorithm>
#include <map>

namespace dh::solve {
namespace {

// The one board that stands for this: the suits that are not in use are sorted.
std::uint64_t representative(std::uint64_t mask, int suits_used) {
    std::array<std::uint64_t, kSuits> suits;
    for (int suit = 0; suit < kSuits; ++suit) suits[suit] = mask >> suit & kClubs;
    for (int i = suits_used; i < kSuits; ++i)
        for (int j = i + 1; j < kSuits; ++j)
            if (suits[i] < suits[j]) std::swap(suits[i], suits[j]);
    return suits[0] | suits[1] << 1 | suits[2] << 2 | suits[3] << 3;
}

std::array<int, kSuits> suit_lengths(std::uint64_t mask) {
    std::array<int, kSuits> cards;
    for (int suit = 0; suit < kSuits; ++suit) cards[suit] = std::popcount(mask >> suit & kClubs);
    return cards;
}

KindCounts kinds_in(std::uint64_t mask, int suit_in_view) {
    KindCounts set;
    for (; mask; mask &= mask - 1)
        set.add(kind_of(static_cast<Card>(std::countr_zero(mask)), suit_in_view));
    return set;
}

}  // namespace

DistinctBoards::DistinctBoards(const Deck& deck, const BoardLists& lists, int cards, int suits_used)
    : index_(kChoose[kCards][cards]) {
    std::map<std::array<int, kSuits>, std::vector<std::uint64_t>> by_lengths;
    std::vector<std::uint64_t> listed;
    each_combination(deck, cards, [&](std::span<const Card> board) {
        const std::uint64_t mask = mask_of(board);
        if (representative(mask, suits_used) != mask) return;
        by_lengths[suit_lengths(mask)].push_back(mask);
        listed.push_back(mask);
    });
    for (const auto& [lengths, alike] : by_lengths) {
        SuitPattern& pattern =
            patterns.emplace_back(SuitPattern{size(), size() + alike.size(), lengths, {}});
        for (int suit = 0; suit < deck.suits; ++suit)
            if (cards - lengths[suit] <= 2) pattern.flush_suits.push_back(suit);
        for (const std::uint64_t mask : alike) {
            index_[colex(mask)] = static_cast<std::uint32_t>(size());
            masks.push_back(mask);
            ViewRows& rows = parts.emplace_back();
            rows.ranks_only = lists.of(cards, kRanksOnly).index(kinds_in(mask, kNoSuit));
            std::ranges::transform(pattern.flush_suits, rows.suited.begin(), [&](int suit) {
                return lists.of(cards, kFlushSuit).index(kinds_in(mask, suit));
            });
        }
    }
    for (const std::uint64_t mask : listed) in_card_order.push_back(index(mask));
    multiplicity.resize(size());
    each_combination(deck, cards, [&](std::span<const Card> board) {
        const std::uint64_t mask = mask_of(board);
        const std::uint32_t distinct = index(representative(mask, suits_used));
        index_[colex(mask)] = distinct;
        ++multiplicity[distinct];
    });
}

RealBoards::RealBoards(const Problem& problem, const BoardLists& lists, int suits_used)
    : flops(problem.deck, lists, problem.unseen_board_cards(kFlop), suits_used) {
    if (!problem.has_decision(kTurn)) return;
    turns = DistinctBoards(problem.deck, lists, problem.unseen_board_cards(kTurn), suits_used);
    if (problem.sees(kTurn)) return;
    turn_after.resize(flops.size());
    const std::vector<Card> cards = problem.deck.cards();
    for (std::size_t flop = 0; flop < flops.size(); ++flop)
        for (const Card card : cards)
            if (!(flops.masks[flop] >> card & 1))
                turn_after[flop][card] = turns.index(flops.masks[flop] | std::uint64_t{1} << card);
}

}  // namespace dh::solve
