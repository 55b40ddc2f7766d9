#include "solve/streets.hpp"

#include <algorithm>
#include <cassert>

namespace dh::solve {
namespace {

// Calls link(real board, the rows of `split` that are its parts).
template <int Width, class SplitTable, class Link>
void link_parts(std::span<const Parts> boards, const Holding& holding, SplitTable& split,
                Link link) {
    const auto column = [&](int aspect) { return rows_of<Width>(split[aspect].data()); };
    const auto ranks = column(0), a = column(holding.aspect[0]), b = column(holding.aspect[1]),
               c = column(holding.aspect[2]), d = column(holding.aspect[3]);
    for (std::size_t board = 0; board < boards.size(); ++board) {
        const Parts& of = boards[board];
        link(board, ranks[of.ranks_only], a[of.suited[0]], b[of.suited[1]], c[of.suited[2]],
             d[of.suited[3]]);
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

// Calls run.operator()<n>() for a number from 0 to 5.
template <class Run>
void with_count(int n, const Run& run) {
    [&]<int... N>(std::integer_sequence<int, N...>) {
        (void)((n == N && (run.template operator()<N>(), true)) || ...);
    }(std::make_integer_sequence<int, 6>{});
}

}  // namespace

void Walk::start(const Stage& stage, int street, const Aspect& aspect) {
    const Deck& deck = stage.problem.deck;
    const bool fresh = !(stage.problem.sees >> street & 1);
    kinds_ = &stage.kinds(street, aspect.view);
    supply_ = deck.suits - (aspect.view == kSuited);
    missing_ranks_ = kRanks - std::popcount(deck.ranks);
    held_.clear(), steps_.clear(), boards_.clear();
    for (int rank = 0; rank < kRanks; ++rank)
        held_.insert(held_.end(), aspect.known.count(rank), rank);

    stretches_.assign(1, {});
    for (const Group& group : kinds_->groups) {
        if (!aspect.meets(group)) continue;
        if (street == kRiver && stretches_.back().rows >= kStretch)
            stretches_.push_back({rows(), 0, steps_.size(), 0});
        Stretch& stretch = stretches_.back();
        Step& step = steps_.emplace_back(
            Step{group, street == kRiver ? static_cast<std::uint16_t>(stretch.rows) : group.first});
        // If the street's card was seen from the start, a board's one edge leads to itself.
        if (!fresh) step.suited_cards = 1, step.plain_cards = 0, step.less_suited[0] = group.first;
        stretch.rows += group.size, ++stretch.steps;
    }
    for (std::size_t cards = 1; fresh && cards < kinds_->plains.size(); ++cards) {
        const auto& edges = kinds_->plains[cards].edges;
        links_[cards].resize(edges.size() * cards);
        Link* link = links_[cards].data();
        for (const auto& board : edges)
            for (const Edge& edge : std::span(board).first(cards))
                *link++ = {edge.parent, edge.left ? edge.left - aspect.known.count(edge.rank) : 0};
    }
}

std::span<const std::uint16_t> Walk::boards() {
    if (boards_.empty())
        for (const Step& step : steps_)
            for (std::uint16_t i = 0; i < step.size; ++i) boards_.push_back(step.first + i);
    return boards_;
}

void Walk::sum_down(const Stretch& stretch, int width, const Pay* values, Pay* before) const {
    vectorized(width, [this, steps = steps(stretch), values, before]<int Width> {
        auto* const out = rows_of<Width>(before);
        for (const Step& step : steps) {
            const auto* const in = rows_of<Width>(values) + step.row;
            const std::size_t size = step.size;
            with_count(step.suited_cards, [&]<int Suited> {
                std::array<Lanes<Count, Width>*, Suited> parents;
                for (int n = 0; n < Suited; ++n) parents[n] = out + step.less_suited[n];
                for (std::size_t i = 0; i < size; ++i) {
                    const Lanes<Count, Width> value = in[i];
                    for (int n = 0; n < Suited; ++n) parents[n][i].add(value);
                }
            });
            if (!step.plain_cards) continue;

            // Every card of every rank, less those that are gone: this needs one multiplication.
            auto* parent = out + step.less_plain;
            const int own = step.plain_cards - 1, supply = supply_, missing = missing_ranks_;
            const std::span held(held_);
            for (const Children& children : kinds_->plains[step.plain_cards].children) {
                Lanes<Count, Width> each{}, gone{};
                for (const std::uint16_t child : children.by_rank) each.add(in[child]);
                if (missing) [[unlikely]]
                    each.add(in[0], -missing);
                for (int n = 0; n < own; ++n) gone.add(in[children.by_own[n]]);
                for (const int rank : held) gone.add(in[children.by_rank[rank]]);
                gone.add(each, -supply);
                parent++->add(gone, -1);
            }
        }
    });
}

void Walk::spread_up(const Stretch& stretch, int width, const Reach* before, Reach* reach) const {
    vectorized(width, [this, steps = steps(stretch), before, reach]<int Width> {
        const auto* const in = rows_of<Width>(before);
        for (const Step& step : steps) {
            auto* const out = rows_of<Width>(reach) + step.row;
            const std::size_t size = step.size;
            with_count(step.plain_cards, [&]<int Plain> {
                const Link* link = links_[Plain].data();
                const auto* const parents = in + step.less_plain;
                for (std::size_t i = 0; i < size; ++i) {
                    Lanes<std::uint32_t, Width> sum{};
                    for (int n = 0; n < Plain; ++n, ++link)
                        sum.add(parents[link->parent], link->ways);
                    out[i] = sum;
                }
            });
            with_count(step.suited_cards, [&]<int Suited> {
                std::array<const Reach*, Suited> parents;
                for (int n = 0; n < Suited; ++n) parents[n] = before + step.less_suited[n] * Width;
                Reach* __restrict sums = reach + step.row * Width;
                for (std::size_t i = 0; i < size * Width; ++i)
                    for (int n = 0; n < Suited; ++n) sums[i] += parents[n][i];
            });
        }
    });
}

void Walk::subtract_ranks_only(const Stretch& stretch, int width, const Pay* values,
                               const Pay* ranks_only, Pay* corrections) const {
    vectorized(width, [=, steps = steps(stretch), unsuited = kinds_->unsuited.data()]<int Width> {
        const auto* in = rows_of<Width>(values);
        auto* out = rows_of<Width>(corrections);
        for (const Step& step : steps)
            for (const std::uint16_t board : std::span(unsuited + step.first, step.size)) {
                Lanes<Count, Width> value = *in++;
                value.add(rows_of<Width>(ranks_only)[board], -1);
                *out++ = value;
            }
    });
}

void Walk::add_to_ranks_only(const Stretch& stretch, int width, const Reach* reach,
                             Reach* ranks_only) const {
    vectorized(width, [=, steps = steps(stretch), unsuited = kinds_->unsuited.data()]<int Width> {
        const auto* in = rows_of<Width>(reach);
        for (const Step& step : steps)
            for (const std::uint16_t board : std::span(unsuited + step.first, step.size))
                rows_of<Width>(ranks_only)[board].add(*in++);
    });
}

void split_to_real(std::span<const Parts> boards, const Holding& holding, int width,
                   const Split<Pay>& split, Pay* real) {
    vectorized(width, [=, &holding, &split]<int Width> {
        link_parts<Width>(boards, holding, split, [&](std::size_t board, const auto&... rows) {
            Lanes<Count, Width> sum{};
            (sum.add(rows), ...);
            rows_of<Width>(real)[board] = sum;
        });
    });
}

void real_to_split(std::span<const Parts> boards, const Holding& holding, int width,
                   const Reach* real, Split<Reach>& split) {
    vectorized(width, [=, &holding, &split]<int Width> {
        link_parts<Width>(boards, holding, split, [&](std::size_t board, auto&... rows) {
            const auto reach = rows_of<Width>(real)[board];
            (rows.add(reach), ...);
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
