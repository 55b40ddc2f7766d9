#include "solve/kinds.hpp"

#include <algorithm>

namespace dh::solve {
namespace {

// Calls visit(rank, copies) for each rank among some plain cards.
template <class Visit>
void each_rank(std::uint64_t counts, const Visit& visit) {
    while (counts) {
        const int rank = std::countr_zero(counts) / 4;
        visit(rank, static_cast<int>(counts >> 4 * rank & 15));
        counts &= ~(std::uint64_t{15} << 4 * rank);
    }
}

// `fewest` has two cards fewer, or none.
Plains one_more(const Deck& deck, View view, const Plains& fewer, const Plains& fewest, int cards) {
    const auto one = [](int rank) { return std::uint64_t{1} << 4 * rank; };
    const auto allows = [&](std::uint64_t before, int rank) {
        return KindSet{before}.count(rank) < supply(deck, view, rank);
    };
    Plains plains;
    plains.index.resize(kChoose[kRanks + cards - 1][cards]);
    for (const std::uint64_t before : fewer.counts) {
        ChildRun& run = plains.runs.emplace_back();
        run.first = static_cast<std::uint16_t>(plains.counts.size());
        if (before) run.lowest_older = static_cast<std::uint8_t>(std::countr_zero(before) / 4);
        for (int rank = 0; rank < kRanks && rank <= run.lowest_older; ++rank) {
            if (!allows(before, rank)) continue;
            plains.index[plain_number(before + one(rank))] = run.first + run.size++;
            plains.counts.push_back(before + one(rank));
        }
        auto edge = run.edges.begin();
        each_rank(before, [&](int rank, int copies) {
            *edge++ = {fewer.runs[fewest.index[plain_number(before - one(rank))]].first,
                       static_cast<std::uint8_t>(rank),
                       static_cast<std::uint8_t>(supply(deck, view, rank) - copies + 1)};
        });
    }
    for (const std::uint64_t before : fewer.counts) {
        Children& children = plains.children.emplace_back();
        for (int rank = 0; rank < kRanks; ++rank)
            if (allows(before, rank))
                children.by_rank[rank] = plains.index[plain_number(before + one(rank))];
        auto own = children.by_own.begin();
        each_rank(before, [&](int rank, int copies) {
            own = std::fill_n(own, copies, children.by_rank[rank]);
        });
    }
    return plains;
}

}  // namespace

KindBoards::KindBoards(const Deck& deck, View view, int cards, const Smaller& fewer)
    : plains{{{0}, {0}, {}, {}}}, cards_(cards), first_(1 << kRanks) {
    const int most_plain = view == kSuited ? 2 : cards;
    for (int plain = 1; plain <= most_plain; ++plain)
        plains.push_back(
            one_more(deck, view, plains.back(), plains[std::max(plain - 2, 0)], plain));
    if (view == kRanksOnly) add_group(0, fewer);
    for (int plain = most_plain; view == kSuited && plain >= 0; --plain)
        for (RankSet suited = 0; suited < 1 << kRanks; ++suited)
            if (!(suited & ~deck.ranks) && std::popcount(suited) == cards - plain)
                add_group(suited, fewer);
}

void KindBoards::add_group(RankSet suited, const Smaller& fewer) {
    Group group{};
    group.suited = suited;
    group.suited_cards = static_cast<std::uint8_t>(std::popcount(suited));
    group.plain_cards = static_cast<std::uint8_t>(cards_ - group.suited_cards);
    const std::vector<std::uint64_t>& choices = plains[group.plain_cards].counts;
    group.first = first_[suited] = static_cast<std::uint16_t>(sets.size());
    group.size = static_cast<std::uint16_t>(choices.size());
    const auto first = [&](int cards_gone, unsigned suited_gone) -> std::uint16_t {
        const KindBoards* boards = fewer[cards_gone - 1];
        return boards ? boards->first_[suited ^ suited_gone] : 0;
    };
    group.less_plain = first(1, 0), group.less_two_plain = first(2, 0);
    for (unsigned bits = suited, n = 0, pairs = 0; bits; bits &= bits - 1, ++n) {
        const unsigned card = 1u << std::countr_zero(bits);
        group.less_suited[n] = first(1, card);
        if (group.plain_cards) group.less_one_of_each[n] = first(2, card);
        for (unsigned more = bits ^ card; more; more &= more - 1)
            group.less_two_suited[pairs++] = first(2, card | 1u << std::countr_zero(more));
    }
    if (group.size) groups.push_back(group);
    for (const std::uint64_t plain : choices) sets.push_back({plain, suited});
    if (group.size > 1 && sets.size() % 2) sets.push_back(sets.back());
}

KindSpace::KindSpace(const Deck& deck) {
    for (std::size_t i = 0; i < boards_.size(); ++i) {
        for (const View view : {kRanksOnly, kSuited})
            boards_[i][view] = KindBoards(
                deck, view, 2 + static_cast<int>(i),
                {i > 0 ? &boards_[i - 1][view] : nullptr, i > 1 ? &boards_[i - 2][view] : nullptr});
        KindBoards& suited = boards_[i][kSuited];
        for (const KindSet& board : suited.sets) {
            KindSet ranks{board.plain};
            for (unsigned bits = board.suited; bits; bits &= bits - 1)
                ranks.add(std::countr_zero(bits));
            suited.unsuited.push_back(boards_[i][kRanksOnly].index(ranks));
        }
    }
}

std::uint32_t real_boards(const Deck& deck, View view, const KindSet& board, const KindSet& gone) {
    std::uint32_t ways = !(board.suited & gone.suited);
    each_rank(board.plain, [&](int rank, int copies) {
        ways *= kChoose[supply(deck, view, rank) - gone.count(rank)][copies];
    });
    return ways;
}

}  // namespace dh::solve
