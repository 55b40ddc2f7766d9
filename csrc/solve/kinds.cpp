#include "solve/kinds.hpp"

namespace dh::solve {
namespace {

template <class Visit>
void each_set(const Deck& deck, View view, KindSet set, int top_kind, int cards, int least_suited,
              const Visit& visit) {
    if (!cards) return least_suited > 0 ? void() : visit(set);
    for (int kind = top_kind; kind >= (least_suited > 0 ? kRanks : 0); --kind) {
        if (set.count(kind) == supply(deck, view, kind)) continue;
        KindSet more = set;
        more.add(kind);
        each_set(deck, view, more, kind, cards - 1, least_suited - (kind >= kRanks), visit);
    }
}

// Calls visit(kind) once for each different kind, suited ones first.
template <class Visit>
void each_kind(const KindSet& set, const Visit& visit) {
    for (unsigned bits = set.suited; bits; bits &= bits - 1) visit(kRanks + std::countr_zero(bits));
    for (std::uint64_t counts = set.plain; counts;) {
        const int kind = std::countr_zero(counts) / 4;
        visit(kind);
        counts &= ~(std::uint64_t{15} << 4 * kind);
    }
}

std::size_t multisets(int cards) { return kChoose[kRanks + cards - 1][cards]; }

void link_parents(const Deck& deck, View view, KindBoards& boards, const KindBoards& parents) {
    boards.edges.resize(boards.size());
    for (std::size_t board = 0; board < boards.size(); ++board) {
        Edge* edge = boards.edges[board].data();
        each_kind(boards.sets[board], [&](int kind) {
            KindSet parent = boards.sets[board];
            parent.add(kind, -1);
            const int left = supply(deck, view, kind) - parent.count(kind);
            *edge++ = {parents.index(parent), static_cast<Kind>(kind),
                       static_cast<std::uint8_t>(left)};
        });
    }
}

void link_views(KindBoards& suited, KindBoards& ranks_only) {
    for (std::size_t board = 0; board < suited.size(); ++board) {
        KindSet ranks{suited.sets[board].plain, 0};
        each_kind({0, suited.sets[board].suited}, [&](int kind) { ranks.add(kind_rank(kind)); });
        suited.unsuited.push_back(ranks_only.index(ranks));
        ranks_only.real[suited.unsuited.back()] -= suited.real[board];
    }
}

}  // namespace

KindBoards::KindBoards(const Deck& deck, View view, int cards) : cards_(cards) {
    for (int suited = 0; suited <= cards; ++suited)
        first_number_[suited + 1] =
            first_number_[suited] + kChoose[kRanks][suited] * multisets(cards - suited);
    index_.resize(first_number_[cards + 1]);
    const int least_suited = view == kSuited ? cards - 2 : 0;
    each_set(deck, view, {}, kKinds - 1, cards, least_suited, [&](const KindSet& set) {
        index_[number(set)] = static_cast<std::uint16_t>(sets.size());
        sets.push_back(set);
        std::uint32_t ways = view == kRanksOnly ? 1 : deck.suits * (std::popcount(set.suited) >= 3);
        each_kind(set, [&](int k) { ways *= kChoose[supply(deck, view, k)][set.count(k)]; });
        real.push_back(ways);
    });
}

std::size_t KindBoards::number(const KindSet& set) const {
    std::size_t plain = 0;
    int seen = 0;
    for (std::uint64_t counts = set.plain; counts; ++seen) {
        const int rank = std::countr_zero(counts) / 4;
        plain += kChoose[rank + seen][seen + 1];
        counts -= std::uint64_t{1} << 4 * rank;
    }
    return first_number_[cards_ - seen] + colex(set.suited) * multisets(seen) + plain;
}

KindSpace::KindSpace(const Deck& deck) {
    for (std::size_t i = 0; i < boards_.size(); ++i) {
        for (const View view : {kRanksOnly, kSuited}) {
            boards_[i][view] = KindBoards(deck, view, 3 + static_cast<int>(i));
            if (i) link_parents(deck, view, boards_[i][view], boards_[i - 1][view]);
        }
        link_views(boards_[i][kSuited], boards_[i][kRanksOnly]);
    }
}

}  // namespace dh::solve
