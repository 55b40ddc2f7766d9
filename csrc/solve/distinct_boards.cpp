#include "solve/distinct_boards.hpp"

#include <algorithm>
#include <map>
#include <tuple>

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

// Of four bits for each rank, those that are not all 0. That says all but which the ranks are.
std::uint32_t without_ranks(std::uint64_t by_rank) {
    std::uint32_t digits = 0;
    while (by_rank) {
        by_rank >>= std::countr_zero(by_rank) / 4 * 4;
        digits = digits << 4 | (by_rank & 15);
        by_rank >>= 4;
    }
    return digits;
}

// A view's rows, sorted by all but their ranks, and then by those.
std::vector<RowNumber> in_patterns(const BoardList& boards) {
    std::vector<std::tuple<std::uint32_t, std::uint64_t, std::size_t>> keys;
    for (const BoardGroup& group : boards.groups) {
        std::uint64_t suited = 0;
        for (unsigned bits = group.suited; bits; bits &= bits - 1)
            suited += std::uint64_t{1} << 4 * std::countr_zero(bits);
        for (std::size_t row = group.first; row < group.first + group.size; ++row) {
            const std::uint64_t offsuit = boards.sets[row].offsuit;
            keys.emplace_back(without_ranks(offsuit + 8 * suited), offsuit + suited, row);
        }
    }
    std::sort(keys.begin(), keys.end());
    std::vector<RowNumber> rows;
    for (const auto& key : keys) rows.push_back(std::get<2>(key));
    return rows;
}

}  // namespace

DistinctBoards::DistinctBoards(const Deck& deck, const BoardLists& lists, int cards, int suits_used)
    : index_(kChoose[kCards][cards]) {
    std::array<std::vector<std::size_t>, kViews> place_of_row;
    for (const SuitView view : {kRanksOnly, kFlushSuit}) {
        view_order[view] = in_patterns(lists.of(cards, view));
        place_of_row[view].resize(lists.of(cards, view).size());
        for (std::size_t place = 0; place < view_order[view].size(); ++place)
            place_of_row[view][view_order[view][place]] = place;
    }
    const auto place_from = [&](int suit, std::uint64_t mask) {
        const SuitView view = view_from(suit);
        return place_of_row[view][lists.of(cards, view).index(kinds_in(mask, suit))];
    };

    // Patterns that pair the same cards come together, since they share the views' rows.
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::vector<std::uint64_t>> by_pattern;
    std::vector<std::uint64_t> listed;
    each_combination(deck, cards, [&](std::span<const Card> board) {
        const std::uint64_t mask = mask_of(board);
        if (representative(mask, suits_used) != mask) return;
        by_pattern[{without_ranks(KindCounts::of(board, kNoSuit).offsuit), without_ranks(mask)}]
            .push_back(mask);
        listed.push_back(mask);
    });
    for (auto& [key, alike] : by_pattern) {
        std::sort(alike.begin(), alike.end());  // within a pattern, that sorts them by ranks
        SuitPattern& pattern = patterns.emplace_back(SuitPattern{size(),
                                                                 size() + alike.size(),
                                                                 suit_lengths(alike[0]),
                                                                 place_from(kNoSuit, alike[0]),
                                                                 {}});
        for (int suit = 0; suit < deck.suits; ++suit)
            if (cards - pattern.cards[suit] <= 2)
                pattern.flush_suits.push_back({suit, place_from(suit, alike[0])});
        for (std::size_t place = pattern.first_ranks_only_place; const std::uint64_t mask : alike) {
            assert(place == place_from(kNoSuit, mask));
            index_[colex(mask)] = static_cast<std::uint32_t>(size());
            masks.push_back(mask);
            ranks_only_row.push_back(view_order[kRanksOnly][place++]);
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
