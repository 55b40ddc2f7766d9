#include "solve/card_kinds.hpp"

#include <algorithm>

namespace dh::solve {
namespace {

// Calls visit(rank, copies) for each rank among some offsuit cards.
template <class Visit>
void each_rank(std::uint64_t counts, const Visit& visit) {
    while (counts) {
        const int rank = std::countr_zero(counts) / 4;
        visit(rank, static_cast<int>(counts >> 4 * rank & 15));
        counts &= ~(std::uint64_t{15} << 4 * rank);
    }
}

// The sets of so many offsuit cards, from those with one card fewer and with two fewer.
OffsuitSets one_more(const Deck& deck, SuitView view, const OffsuitSets& fewer,
                     const OffsuitSets& fewest, int cards) {
    const auto one = [](int rank) { return std::uint64_t{1} << 4 * rank; };
    const auto allows = [&](std::uint64_t before, int rank) {
        return KindCounts{before}.count(rank) < supply(deck, view, rank);
    };
    OffsuitSets offsuit_sets;
    offsuit_sets.index.resize(kChoose[kRanks + cards - 1][cards]);
    for (const std::uint64_t before : fewer.counts) {
        LowerCardRun& run = offsuit_sets.runs.emplace_back();
        run.first = static_cast<std::uint16_t>(offsuit_sets.counts.size());
        if (before) run.lowest_older = static_cast<std::uint8_t>(std::countr_zero(before) / 4);
        for (int rank = 0; rank < kRanks && rank <= run.lowest_older; ++rank) {
            if (!allows(before, rank)) continue;
            offsuit_sets.index[offsuit_number(before + one(rank))] = run.first + run.size++;
            offsuit_sets.counts.push_back(before + one(rank));
        }
        auto edge = run.edges.begin();
        each_rank(before, [&](int rank, int copies) {
            *edge++ = {fewer.runs[fewest.index[offsuit_number(before - one(rank))]].first,
                       static_cast<std::uint8_t>(rank),
                       static_cast<std::uint8_t>(supply(deck, view, rank) - copies + 1)};
        });
    }
    for (const std::uint64_t before : fewer.counts) {
        OneCardMore& one_more_card = offsuit_sets.one_more_card.emplace_back();
        for (int rank = 0; rank < kRanks; ++rank)
            if (allows(before, rank))
                one_more_card.by_rank[rank] =
                    offsuit_sets.index[offsuit_number(before + one(rank))];
        auto own = one_more_card.by_own.begin();
        each_rank(before, [&](int rank, int copies) {
            own = std::fill_n(own, copies, one_more_card.by_rank[rank]);
        });
    }
    return offsuit_sets;
}

}  // namespace

BoardList::BoardList(const Deck& deck, SuitView view, int cards, const Smaller& fewer)
    : offsuit_sets{{{0}, {0}, {}, {}}}, cards_(cards), first_(1 << kRanks) {
    const int most_offsuit = view == kFlushSuit ? 2 : cards;
    for (int offsuit = 1; offsuit <= most_offsuit; ++offsuit)
        offsuit_sets.push_back(one_more(deck, view, offsuit_sets.back(),
                                        offsuit_sets[std::max(offsuit - 2, 0)], offsuit));
    if (view == kRanksOnly) add_group(0, fewer);
    for (int offsuit = most_offsuit; view == kFlushSuit && offsuit >= 0; --offsuit)
        for (RankSet suited = 0; suited < 1 << kRanks; ++suited)
            if (!(suited & ~deck.ranks) && std::popcount(suited) == cards - offsuit)
                add_group(suited, fewer);
}

void BoardList::add_group(RankSet suited, const Smaller& fewer) {
    BoardGroup group{};
    group.suited = suited;
    group.suited_cards = static_cast<std::uint8_t>(std::popcount(suited));
    group.offsuit_cards = static_cast<std::uint8_t>(cards_ - group.suited_cards);
    const std::vector<std::uint64_t>& choices = offsuit_sets[group.offsuit_cards].counts;
    group.first = first_[suited] = static_cast<std::uint16_t>(sets.size());
    group.size = static_cast<std::uint16_t>(choices.size());
    const auto first = [&](int cards_gone, unsigned suited_gone) -> std::uint16_t {
        const BoardList* boards = fewer[cards_gone - 1];
        return boards ? boards->first_[suited ^ suited_gone] : 0;
    };
    group.less_offsuit = first(1, 0);
    group.less_two_offsuit = first(2, 0);
    for (unsigned bits = suited, n = 0, pairs = 0; bits; bits &= bits - 1, ++n) {
        const unsigned card = 1u << std::countr_zero(bits);
        group.less_suited[n] = first(1, card);
        if (group.offsuit_cards) group.less_one_of_each[n] = first(2, card);
        for (unsigned more = bits ^ card; more; more &= more - 1)
            group.less_two_suited[pairs++] = first(2, card | 1u << std::countr_zero(more));
    }
    if (group.size) groups.push_back(group);
    for (const std::uint64_t offsuit : choices) sets.push_back({offsuit, suited});
    if (group.size > 1 && sets.size() % 2) sets.push_back(sets.back());
}

BoardLists::BoardLists(const Deck& deck) {
    for (std::size_t i = 0; i < boards_.size(); ++i) {
        for (const SuitView view : {kRanksOnly, kFlushSuit})
            boards_[i][view] = BoardList(
                deck, view, 2 + static_cast<int>(i),
                {i > 0 ? &boards_[i - 1][view] : nullptr, i > 1 ? &boards_[i - 2][view] : nullptr});
        BoardList& suited = boards_[i][kFlushSuit];
        for (const KindCounts& board : suited.sets) {
            KindCounts ranks{board.offsuit};
            for (unsigned bits = board.suited; bits; bits &= bits - 1)
                ranks.add(std::countr_zero(bits));
            suited.ranks_only_row.push_back(boards_[i][kRanksOnly].index(ranks));
        }
    }
}

std::uint32_t real_boards(const Deck& deck, SuitView view, const KindCounts& board,
                          const KindCounts& gone) {
    std::uint32_t ways = !(board.suited & gone.suited);
    each_rank(board.offsuit, [&](int rank, int copies) {
        ways *= kChoose[supply(deck, view, rank) - gone.count(rank)][copies];
    });
    return ways;
}

}  // namespace dh::solve
