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

Plains one_more(const Deck& deck, View view, const Plains& fewer, int cards) {
    Plains plains;
    plains.index.resize(kChoose[kRanks + cards - 1][cards]);
    for (const std::uint64_t before : fewer.counts)
        for (int rank = 0; rank < kRanks && rank <= std::countr_zero(before) / 4; ++rank) {
            if (KindSet{before}.count(rank) == supply(deck, view, rank)) continue;
            const std::uint64_t counts = before + (std::uint64_t{1} << 4 * rank);
            plains.index[plain_number(counts)] = static_cast<std::uint16_t>(plains.counts.size());
            plains.counts.push_back(counts);
            Edge* edge = plains.edges.emplace_back().data();
            each_rank(counts, [&](int gone, int copies) {
                *edge++ = {fewer.index[plain_number(counts - (std::uint64_t{1} << 4 * gone))],
                           static_cast<std::uint8_t>(gone),
                           static_cast<std::uint8_t>(supply(deck, view, gone) - copies + 1)};
            });
        }
    plains.children.resize(fewer.counts.size());
    for (std::size_t child = 0; child < plains.counts.size(); ++child)
        for (const Edge& edge : plains.edges[child])
            if (edge.left)
                plains.children[edge.parent].by_rank[edge.rank] = static_cast<std::uint16_t>(child);
    for (std::size_t parent = 0; parent < fewer.counts.size(); ++parent) {
        Children& children = plains.children[parent];
        auto own = children.by_own.begin();
        each_rank(fewer.counts[parent], [&](int rank, int copies) {
            own = std::fill_n(own, copies, children.by_rank[rank]);
        });
    }
    return plains;
}

}  // namespace

KindBoards::KindBoards(const Deck& deck, View view, int cards, const KindBoards* before)
    : plains{{{0}, {{}}, {}, {0}}}, cards_(cards), first_(1 << kRanks), less_plain_(1 << kRanks) {
    const int most_plain = view == kSuited ? 2 : cards;
    for (int plain = 1; plain <= most_plain; ++plain)
        plains.push_back(one_more(deck, view, plains.back(), plain));
    if (view == kRanksOnly) add_group(0, before);
    for (int plain = most_plain; view == kSuited && plain >= 0; --plain)
        for (RankSet suited = 0; suited < 1 << kRanks; ++suited)
            if (!(suited & ~deck.ranks) && std::popcount(suited) == cards - plain)
                add_group(suited, before);
}

void KindBoards::add_group(RankSet suited, const KindBoards* before) {
    Group group{};
    group.suited = suited;
    group.suited_cards = static_cast<std::uint8_t>(std::popcount(suited));
    group.plain_cards = static_cast<std::uint8_t>(cards_ - group.suited_cards);
    const std::vector<std::uint64_t>& choices = plains[group.plain_cards].counts;
    group.first = first_[suited] = static_cast<std::uint16_t>(sets.size());
    group.size = static_cast<std::uint16_t>(choices.size());
    if (before) {
        group.less_plain = before->first_[suited];
        group.less_two_plain = before->less_plain_[suited];
        less_plain_[suited] = group.less_plain;
        for (unsigned bits = suited, n = 0; bits; bits &= bits - 1)
            group.less_suited[n++] = before->first_[suited ^ 1u << std::countr_zero(bits)];
    }
    if (group.size) groups.push_back(group);
    for (const std::uint64_t plain : choices) sets.push_back({plain, suited});
}

KindSpace::KindSpace(const Deck& deck) {
    for (std::size_t i = 0; i < boards_.size(); ++i) {
        for (const View view : {kRanksOnly, kSuited})
            boards_[i][view] = KindBoards(deck, view, 2 + static_cast<int>(i),
                                          i ? &boards_[i - 1][view] : nullptr);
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
