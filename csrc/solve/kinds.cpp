#include "solve/kinds.hpp"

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
    return plains;
}

void link_views(KindBoards& suited, KindBoards& ranks_only) {
    for (std::size_t board = 0; board < suited.size(); ++board) {
        KindSet ranks{suited.sets[board].plain};
        for (unsigned bits = suited.sets[board].suited; bits; bits &= bits - 1)
            ranks.add(std::countr_zero(bits));
        suited.unsuited.push_back(ranks_only.index(ranks));
        ranks_only.real[suited.unsuited.back()] -= suited.real[board];
    }
}

}  // namespace

KindBoards::KindBoards(const Deck& deck, View view, int cards, const KindBoards* before)
    : plains{{{0}, {{}}, {0}}}, cards_(cards), first_(1 << kRanks) {
    const int most_plain = view == kSuited ? 2 : cards;
    for (int plain = 1; plain <= most_plain; ++plain)
        plains.push_back(one_more(deck, view, plains.back(), plain));
    if (view == kRanksOnly) add_group(deck, view, 0, before);
    for (int plain = most_plain; view == kSuited && plain >= 0; --plain)
        for (RankSet suited = 0; suited < 1 << kRanks; ++suited)
            if (!(suited & ~deck.ranks) && std::popcount(suited) == cards - plain)
                add_group(deck, view, suited, before);
}

void KindBoards::add_group(const Deck& deck, View view, RankSet suited, const KindBoards* before) {
    const std::vector<std::uint64_t>& choices = plains[cards_ - std::popcount(suited)].counts;
    first_[suited] = static_cast<std::uint16_t>(sets.size());
    Group group{suited, first_[suited], static_cast<std::uint16_t>(choices.size()), {}, 0};
    if (before) {
        group.less_plain = before->first_[suited];
        for (unsigned bits = suited, n = 0; bits; bits &= bits - 1)
            group.less_suited[n++] = before->first_[suited ^ 1u << std::countr_zero(bits)];
    }
    groups.push_back(group);
    for (const std::uint64_t plain : choices) {
        sets.push_back({plain, suited});
        std::uint32_t ways = view == kRanksOnly ? 1 : deck.suits * (std::popcount(suited) >= 3);
        each_rank(plain,
                  [&](int rank, int copies) { ways *= kChoose[supply(deck, view, rank)][copies]; });
        real.push_back(ways);
    }
}

KindSpace::KindSpace(const Deck& deck) {
    for (std::size_t i = 0; i < boards_.size(); ++i) {
        for (const View view : {kRanksOnly, kSuited})
            boards_[i][view] = KindBoards(deck, view, 3 + static_cast<int>(i),
                                          i ? &boards_[i - 1][view] : nullptr);
        link_views(boards_[i][kSuited], boards_[i][kRanksOnly]);
    }
}

}  // namespace dh::solve
