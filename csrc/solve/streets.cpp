#include "solve/streets.hpp"

#include <algorithm>

namespace dh::solve {
namespace {

// Calls link(real board, each), where each(visit) visits the rows of `split` that are its parts.
template <int Width, class SplitTable, class Link>
void link_parts(const Orbits& boards, std::size_t first, std::size_t end, const Holding& holding,
                SplitTable& split, Link link) {
    const auto ranks = rows_of<Width>(split[0].data());
    const Parts* const parts = boards.parts.data();
    for (const Suiting& suiting : boards.suitings) {
        const std::size_t from = std::max(first, suiting.first), to = std::min(end, suiting.end);
        if (from >= to) continue;
        with_count(static_cast<int>(suiting.live_suits.size()), [&]<int Suits> {
            std::array<std::remove_const_t<decltype(ranks)>, Suits> suited;
            for (int n = 0; n < Suits; ++n)
                suited[n] = rows_of<Width>(split[holding.aspect[suiting.live_suits[n]]].data());
            DH_UNROLL
            for (std::size_t board = from; board < to; ++board)
                link(board, [&](auto visit) {
                    visit(parts[board].ranks_only.in(ranks));
                    for (int n = 0; n < std::min(Suits, kSuits); ++n)
                        visit(parts[board].suited[n].in(suited[n]));
                });
        });
    }
}

// Calls link(flop, turn) for each turn that can follow each flop.
template <class Link>
void link_turns(const Stage& stage, const Holding& holding, Link link) {
    const RealBoards& boards = stage.boards(holding.suits_used);
    const std::uint64_t unknown = mask_of(stage.problem.deck.cards()) & ~holding.known;
    for (std::size_t flop = 0; flop < boards.flops.size(); ++flop) {
        if (boards.flops.masks[flop] & ~unknown) continue;
        if (boards.turn_after.empty()) {
            link(flop, flop);
            continue;
        }
        const std::uint32_t* turn_after = boards.turn_after[flop].data();
        for (auto cards = unknown & ~boards.flops.masks[flop]; cards; cards &= cards - 1)
            link(flop, turn_after[std::countr_zero(cards)]);
    }
}

}  // namespace

void split_to_real(const Orbits& boards, std::size_t first, std::size_t rows,
                   const Holding& holding, int width, const Split<Pay>& split, Pay* real) {
    vectorized(width, [=, &boards, &holding, &split]<int Width> {
        link_parts<Width>(boards, first, first + rows, holding, split,
                          [first, out = rows_of<Width>(real)](std::size_t board, auto each) {
                              Lanes<Count, Width> sum{};
                              each([&](const auto& part) { sum.add(part); });
                              out[board - first] = sum;
                          });
    });
}

void real_to_split(const Orbits& boards, const Holding& holding, int width, const Reach* real,
                   Split<Reach>& split) {
    vectorized(width, [=, &boards, &holding, &split]<int Width> {
        link_parts<Width>(boards, 0, boards.size(), holding, split,
                          [in = rows_of<Width>(real)](std::size_t board, auto each) {
                              const auto reach = in[board];
                              each([&](auto& part) { part.add(reach); });
                          });
    });
}

void turns_to_flops(const Stage& stage, const Holding& holding, int width, const Pay* turns,
                    Pay* flops) {
    vectorized(width, [=, &stage, &holding]<int Width> {
        link_turns(stage, holding, [&](std::size_t flop, std::size_t turn) {
            rows_of<Width>(flops)[flop].add(rows_of<Width>(turns)[turn]);
        });
    });
}

void flops_to_turns(const Stage& stage, const Holding& holding, int width, const Reach* flops,
                    Reach* turns) {
    vectorized(width, [=, &stage, &holding]<int Width> {
        link_turns(stage, holding, [&](std::size_t flop, std::size_t turn) {
            rows_of<Width>(turns)[turn].add(rows_of<Width>(flops)[flop]);
        });
    });
}

}  // namespace dh::solve
