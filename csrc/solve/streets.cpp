#include "solve/streets.hpp"

#include <algorithm>
#include <utility>

#include "solve/decide.hpp"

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

void Walk::start(const Stage& stage, int street, const Aspect& aspect, bool turn_is_decided) {
    const Problem& problem = stage.problem;
    const bool suited = aspect.view == kSuited;
    const bool two_steps =
        !turn_is_decided && problem.fresh_cards(kRiver) == problem.fresh_cards(kFlop) + 2;
    kinds_ = &stage.kinds(street, aspect.view);
    fresh_ = !(problem.sees >> street & 1);
    plain_edges_ = !(suited && two_steps) ? 1 : street == kRiver ? 0 : 2;
    supply_ = problem.deck.suits - suited;
    missing_ranks_ = kRanks - std::popcount(problem.deck.ranks);
    held_.clear(), boards_.clear();
    for (int rank = 0; rank < kRanks; ++rank)
        held_.insert(held_.end(), aspect.known.count(rank), rank);

    steps_.resize(kinds_->groups.size());
    std::size_t met = 0;
    for (const Group& group : kinds_->groups) {
        steps_[met] = {&group, group.first};
        met += aspect.meets(group);
    }
    steps_.resize(met);
    stretches_.clear();
    Stretch stretch{};
    for (Step& step : steps_) {
        if (street == kRiver && stretch.rows >= kStretch) {
            stretches_.push_back(stretch);
            stretch = {rows(), 0, stretch.first_step + stretch.steps, 0};
        }
        if (street == kRiver) step.row = static_cast<std::uint32_t>(stretch.rows);
        stretch.rows += step.group->size, ++stretch.steps;
    }
    stretches_.push_back(stretch);

    const std::size_t most = kinds_->plains.size() - 1;
    for (std::size_t cards = suited ? 1 : most; cards <= most; ++cards)
        link_plain_cards(aspect.known, cards);
    if (plain_edges_) return;
    const std::size_t width = width_on(problem, kRiver);
    both_plain_.resize(links_[2].size() / 2 * width);
    for (std::size_t i = 0; i < links_[2].size() / 2; ++i) {
        std::int32_t ways = 0;
        for (const Link& link : std::span(links_[2]).subspan(2 * i, 2))
            ways += link.ways * links_[1][link.parent].ways;
        std::fill_n(&both_plain_[i * width], width, ways);
    }
}

void Walk::link_plain_cards(const KindSet& known, std::size_t cards) {
    const auto& edges = kinds_->plains[cards].edges;
    links_[cards].resize(edges.size() * cards);
    Link* link = links_[cards].data();
    const int times = std::max(plain_edges_, 1);
    for (const auto& board : edges)
        for (const Edge& edge : std::span(board).first(cards))
            *link++ = {edge.parent,
                       times * (edge.left - static_cast<int>(known.plain >> 4 * edge.rank & 15))};
}

std::span<const std::uint16_t> Walk::boards() {
    if (boards_.empty())
        for (const Step& step : steps_)
            for (std::uint16_t i = 0; i < step.group->size; ++i)
                boards_.push_back(step.group->first + i);
    return boards_;
}

// Every card of every rank, less those that are gone: this needs few multiplications.
template <int Width>
void Walk::sum_plain_edges(const Group& group, const Pay* values, Pay* before) const {
    const auto* const in = rows_of<Width>(values);
    auto* parent = rows_of<Width>(before) + group.less_plain;
    const int own = group.plain_cards - 1, supply = supply_, missing = missing_ranks_;
    const bool twice = plain_edges_ == 2;
    const std::span held(held_);
    for (const Children& children : kinds_->plains[group.plain_cards].children) {
        Lanes<Count, Width> each{}, gone{};
        for (const std::uint16_t child : children.by_rank) each.add(in[child]);
        if (missing) [[unlikely]]
            each.add(in[0], -missing);
        for (int n = 0; n < own; ++n) gone.add(in[children.by_own[n]]);
        for (const int rank : held) gone.add(in[children.by_rank[rank]]);
        gone.add(each, -supply);
        if (twice) gone.add(gone);
        parent++->add(gone, -1);
    }
}

void Walk::sum_down(const Stretch& stretch, int width, const Pay* values, Pay* before,
                    Pay* flops) const {
    vectorized(width, [this, steps = steps(stretch), values, before, flops]<int Width> {
        for (const Step& step : steps) {
            const Group* const group = step.group;
            const std::size_t row = step.row;
            const auto* const in = rows_of<Width>(values) + row;
            const std::size_t size = group->size;
            with_count(fresh_ ? group->suited_cards : 1, [&]<int Suited> {
                std::array<Lanes<Count, Width>*, Suited> parents;
                for (int n = 0; n < Suited; ++n)
                    parents[n] =
                        rows_of<Width>(before) + (fresh_ ? group->less_suited[n] : group->first);
                DH_INDEPENDENT_ROWS
                for (std::size_t i = 0; i < size; ++i) {
                    const Lanes<Count, Width> value = in[i];
                    for (int n = 0; n < Suited; ++n) parents[n][i].add(value);
                }
            });
            if (fresh_ && plain_edges_ && group->plain_cards)
                sum_plain_edges<Width>(*group, values + row * Width, before);
            if (plain_edges_ || group->plain_cards < 2) continue;
            std::array<Count, Width> sum{};
            const Pay* numbers = values + row * Width;
            const std::uint32_t* ways = both_plain_.data();
            for (std::size_t i = 0; i < size * Width; i += Width)
                for (int lane = 0; lane < Width; ++lane)
                    sum[lane] += static_cast<Count>(numbers[i + lane]) * ways[i + lane];
            rows_of<Width>(flops)[group->less_two_plain].add_from(sum.data());
        }
    });
}

void Walk::spread_up(const Stretch& stretch, int width, const Reach* before, const Reach* flops,
                     Reach* reach) const {
    vectorized(width, [this, steps = steps(stretch), before, flops, reach]<int Width> {
        for (const Step& step : steps) {
            const Group* const group = step.group;
            const std::size_t row = step.row;
            const std::size_t size = group->size;
            Reach* const out = reach + row * Width;
            if (!fresh_) {
                std::copy_n(before + group->first * Width, size * Width, out);
                continue;
            }
            // Gives each lane of each row what start(lane, place) does, and its suited edges.
            const auto add_suited_edges = [&](auto start) {
                with_count(group->suited_cards, [&]<int Suited> {
                    std::array<const Reach*, Suited> parents;
                    for (int n = 0; n < Suited; ++n)
                        parents[n] = before + group->less_suited[n] * Width;
                    DH_INDEPENDENT_ROWS
                    for (std::size_t i = 0; i < size * Width; i += Width)
                        for (int lane = 0; lane < Width; ++lane) {
                            Reach sum = start(lane, i + lane);
                            for (int n = 0; n < Suited; ++n) sum += parents[n][i + lane];
                            out[i + lane] = sum;
                        }
                });
            };
            if (plain_edges_ && group->plain_cards) {
                with_count(group->plain_cards, [&]<int Plain> {
                    const Link* link = links_[Plain].data();
                    const auto* const parents = rows_of<Width>(before) + group->less_plain;
                    for (std::size_t i = 0; i < size; ++i) {
                        Lanes<std::uint32_t, Width> sum{};
                        for (int n = 0; n < Plain; ++n, ++link)
                            sum.add(parents[link->parent], link->ways);
                        rows_of<Width>(out)[i] = sum;
                    }
                });
                add_suited_edges([out](int, std::size_t i) { return out[i]; });
            } else if (group->plain_cards == 2) {
                std::array<Reach, Width> flop;
                std::copy_n(flops + group->less_two_plain * Width, Width, flop.begin());
                add_suited_edges([flop, ways = both_plain_.data()](int lane, std::size_t i) {
                    return flop[lane] * static_cast<Reach>(ways[i]);
                });
            } else {
                add_suited_edges([](int, std::size_t) { return Reach{0}; });
            }
        }
    });
}

void Walk::subtract_ranks_only(const Stretch& stretch, int width, const Pay* values,
                               const Pay* ranks_only, Pay* corrections) const {
    vectorized(width, [=, steps = steps(stretch), unsuited = kinds_->unsuited.data()]<int Width> {
        const auto* in = rows_of<Width>(values);
        auto* out = rows_of<Width>(corrections);
        for (const Step& step : steps)
            for (const std::uint16_t board :
                 std::span(unsuited + step.group->first, step.group->size)) {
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
            for (const std::uint16_t board :
                 std::span(unsuited + step.group->first, step.group->size))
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
