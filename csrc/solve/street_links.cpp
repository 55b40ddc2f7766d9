#include "solve/street_links.hpp"

#include <algorithm>

#include "solve/decide.hpp"

namespace dh::solve {
namespace {

constexpr std::size_t kRiverChunkRows = 182;
constexpr std::size_t kMostHeld = 3 + kMaxSeen;  // hole cards and seen ones

constexpr int pairs_among(int cards) { return cards * (cards - 1) / 2; }

// Adds some rows, `Times` over, to each of the groups of `table` that begin at `firsts`.
template <int Width, int Bytes, int Groups, int Times, class Row>
void add_to_each(const Row* rows, std::size_t size, Row* table, const std::uint16_t* firsts) {
    std::array<Row*, Groups> groups;
    for (int n = 0; n < Groups; ++n) groups[n] = table + firsts[n];
    const auto add = [&]<class Some>(std::size_t i) {
        Some once{};
        once.add_from(rows + i);
        Some value{};
        value.add(once, Times);
        for (int n = 0; n < Groups; ++n) {
            Some sum = value;
            sum.add_from(groups[n] + i);
            sum.store_to(groups[n] + i);
        }
    };
    constexpr std::size_t kAtOnce = kRowsAtOnce<Count, Width, Bytes>;
    for (std::size_t i = 0; i + kAtOnce <= size; i += kAtOnce)
        add.template operator()<SomeRows<Count, Width, Bytes>>(i);
    for (std::size_t i = size - size % kAtOnce; i < size; ++i) add.template operator()<Row>(i);
}

// The reverse: gives a function that adds up those groups' rows from row i, `Times` over.
template <int Groups, int Times, class Row>
auto sum_of_each(const Row* table, const std::uint16_t* firsts) {
    std::array<const Row*, Groups> groups;
    for (int n = 0; n < Groups; ++n) groups[n] = table + firsts[n];
    return [groups]<class Some>(std::size_t i, Some& total) {
        Some sum{};
        for (int n = 0; n < Groups; ++n) sum.add_from(groups[n] + i);
        total.add(sum, Times);
    };
}

}  // namespace

void StreetLinks::start(const BoardTables& board_tables, int street,
                        const HoldingView& holding_view, bool turn_is_decided) {
    const Problem& problem = board_tables.problem;
    const bool suited = holding_view.view == kFlushSuit;
    kinds_ = &board_tables.board_list(street, holding_view.view);
    deals_a_card_ = !problem.sees(street);
    on_river_ = street == kRiver;
    skips_turn_ = suited && !turn_is_decided &&
                  problem.unseen_board_cards(kRiver) == problem.unseen_board_cards(kFlop) + 2;
    supply_ = problem.deck.suits - suited;
    missing_ranks_ = kRanks - std::popcount(problem.deck.ranks);
    held_.clear();
    boards_.clear();
    for (int rank = 0; rank < kRanks; ++rank) {
        copies_held_[rank] = static_cast<std::uint8_t>(holding_view.known.count(rank));
        held_.insert(held_.end(), copies_held_[rank], rank);
    }

    // The ways for a run's new card to come. If it repeats the lowest older rank, that rank's edge
    // already counts it, with one way too many: hence -1.
    const int width = width_on(problem, kRiver);
    for (int lowest = 0; lowest <= kRanks; ++lowest) {
        std::uint32_t* ways =
            at_least(new_card_ways_, (kRanks + 1) * kRanks * width) + lowest * kRanks * width;
        for (int rank = 0; rank < kRanks; ++rank)
            if (problem.deck.has_rank(rank))
                ways = std::fill_n(ways, width, rank == lowest ? -1 : supply_ - copies_held_[rank]);
    }

    groups_.resize(kinds_->groups.size());
    chunks_.clear();
    rows_ = 0;
    std::size_t met = 0;
    for (auto group = kinds_->groups.begin(); group != kinds_->groups.end();) {
        const BoardGroup& like = *group;
        std::size_t first = met;
        for (; group != kinds_->groups.end() && group->offsuit_cards == like.offsuit_cards;
             ++group) {
            groups_[met] = &*group;
            met += holding_view.meets(*group);
        }
        const std::size_t most = on_river_ ? (kRiverChunkRows - 1) / like.size + 1 : met;
        for (; first < met; first += most) {
            const std::size_t groups = std::min(most, met - first);
            chunks_.push_back({on_river_ ? rows_ : 0, groups * like.size, first, groups});
            rows_ += groups * like.size;
        }
    }
    groups_.resize(met);
}

std::span<const std::uint16_t> StreetLinks::boards() {
    if (boards_.empty())
        for (const BoardGroup* group : groups_)
            for (std::uint16_t i = 0; i < group->size; ++i) boards_.push_back(group->first + i);
    return boards_;
}

// Calls visit.operator()<suited cards, offsuit cards>(group, its first row in the chunk).
template <class Visit>
void StreetLinks::each_group(const Chunk& chunk, const Visit& visit) const {
    const auto groups = std::span(groups_).subspan(chunk.first_group, chunk.groups);
    with_count(groups[0]->offsuit_cards, [&]<int Offsuit> {
        with_count(groups[0]->suited_cards, [&]<int Suited> {
            if constexpr (Suited + Offsuit >= 2 && Suited + Offsuit <= kBoardCards &&
                          (Offsuit <= 2 || !Suited)) {
                std::size_t row = 0;
                for (const BoardGroup* group : groups) {
                    visit.template operator()<Suited, Offsuit>(*group,
                                                               on_river_ ? row : group->first);
                    row += group->size;
                }
            }
        });
    });
}

// Calls take(i, sum) for each set i of one offsuit card fewer, with the sum of the values over
// every offsuit card that can be added. It sums over the whole deck and then takes out the cards
// that are gone, which needs few multiplications.
template <int Cards, class Row, class Take>
void StreetLinks::sum_offsuit_edges(const Row* values, Take take) const {
    const int supply = supply_, missing = missing_ranks_;
    const std::size_t holds = held_.size();
    assert(holds <= kMostHeld);
    std::array<std::size_t, kMostHeld> held{};
    for (std::size_t n = 0; n < kMostHeld && n < holds; ++n) held[n] = held_[n];
    const OneCardMore* const all = kinds_->offsuit_sets[Cards].one_more_card.data();
    const std::size_t size = Cards == 1 ? 1 : kinds_->offsuit_sets[Cards].one_more_card.size();
    for (std::size_t i = 0; i < size; ++i) {
        const OneCardMore& one_more_card = all[i];
        Row each{}, gone{}, sum{};
        for (const RowNumber child : one_more_card.by_rank) each.add(child.in(values));
        if (missing) [[unlikely]]
            each.add(values[0], -missing);
        for (int n = 0; n < Cards - 1; ++n) gone.add(one_more_card.by_own[n].in(values));
        for (std::size_t n = 0; n < kMostHeld && n < holds; ++n)
            gone.add(one_more_card.by_rank[held[n]].in(values));
        sum.add(each, supply);
        sum.add(gone, -1);
        take(i, sum);
    }
}

// Gives each set of so many offsuit cards the reach that comes along its offsuit edges, and
// whatever more(i, sum) adds. The last vector of a run spills into the next run, which then writes
// over it.
//
// With two cards, run n is at most n + 1 long, so the loops can be `Unrolled`.
template <int Width, int Bytes, int Cards, bool Unrolled, class Row, class More>
void StreetLinks::spread_offsuit_edges(const Row* before, More more, Row* reach) const {
    using Some = SomeRows<std::uint32_t, Width, Bytes>;
    constexpr int kOlder = std::max(Cards - 1, 0);
    const Row* const all_ways = rows_of<Width>(new_card_ways_.data());
    const std::span runs(kinds_->offsuit_sets[Cards].runs);
    const auto spread_run = [&](std::size_t n, std::size_t size) {
        const std::size_t first = runs[n].first;
        const Row* const new_ways = all_ways + runs[n].lowest_older * kRanks;
        std::array<std::int32_t, kOlder> ways;
        std::array<const Row*, kOlder> parents;
        for (int card = 0; card < kOlder; ++card) {
            const LowerCardRun::Edge edge = runs[n].edges[card];
            ways[card] = edge.left - copies_held_[edge.rank];
            parents[card] = Cards == 2 ? before : before + edge.first_parent;
        }
        Some own{};
        own.add_from(before + n);
        own.template repeat_first<Width>();
        for (std::size_t i = 0; i < size; i += kRowsAtOnce<std::uint32_t, Width, Bytes>) {
            Some sum{}, times{};
            times.add_from(new_ways + i);
            sum.add(own, times);
            for (int card = 0; card < kOlder; ++card) {
                Some parent{};
                parent.add_from(parents[card] + i);
                sum.add(parent, ways[card]);
            }
            more(first + i, sum);
            sum.store_to(reach + first + i);
        }
    };
    if constexpr (Cards == 0) {
        Row sum{};
        more(0, sum);
        *reach = sum;
    } else if constexpr (Unrolled) {
        DH_UNROLL_ALL
        for (std::size_t n = 0; n < kRanks; ++n)
            if (n < runs.size()) spread_run(n, n + 1);
    } else {
        for (std::size_t n = 0; n < runs.size(); ++n) spread_run(n, runs[n].size);
    }
}

void StreetLinks::sum_back(const Chunk& chunk, int width, const Pay* values, Pay* before) const {
    assert(chunk.groups > 0 && (width == 1 || width == kPointLanes));
    vectorized(width, [this, &chunk, values, before]<int Width, int Bytes> {
        using Row = Lanes<Count, Width>;
        Row* const table = rows_of<Width>(before);
        const auto adding_to = [](Row* rows) {
            return [rows](std::size_t i, const Row& sum) { rows[i].add(sum); };
        };
        each_group(chunk, [&]<int Suited, int Offsuit>(const BoardGroup& group, std::size_t row) {
            const Row* const in = rows_of<Width>(values) + row;
            const std::size_t size = Offsuit ? group.size : 1;
            if (!deals_a_card_) {
                add_to_each<Width, Bytes, 1, 1>(in, size, table, &group.first);
            } else if (!skips_turn_) {
                add_to_each<Width, Bytes, Suited, 1>(in, size, table, group.less_suited.data());
                if constexpr (Offsuit > 0)
                    sum_offsuit_edges<Offsuit>(in, adding_to(table + group.less_offsuit));
            } else if constexpr (Suited >= 2) {
                add_to_each<Width, Bytes, pairs_among(Suited), 2>(in, size, table,
                                                                  group.less_two_suited.data());
                if constexpr (Offsuit > 0) {
                    Row turns[kRanks];
                    sum_offsuit_edges<Offsuit>(
                        in, [&](std::size_t i, const Row& sum) { turns[i] = sum; });
                    add_to_each<Width, Bytes, Suited, 2>(
                        turns, Offsuit == 1 ? 1 : kinds_->offsuit_sets[1].counts.size(), table,
                        group.less_one_of_each.data());
                    if constexpr (Offsuit == 2)
                        sum_offsuit_edges<1>(turns, adding_to(table + group.less_two_offsuit));
                }
            }
        });
    });
}

void StreetLinks::spread_forward(const Chunk& chunk, int width, const ReachCount* before,
                                 ReachCount* reach) const {
    assert(chunk.groups > 0 && (width == 1 || width == kPointLanes));
    vectorized(width, [this, &chunk, before, reach]<int Width, int Bytes> {
        using Row = Lanes<std::uint32_t, Width>;
        const Row* const table = rows_of<Width>(before);
        each_group(chunk, [&]<int Suited, int Offsuit>(const BoardGroup& group, std::size_t row) {
            Row* const out = rows_of<Width>(reach) + row;
            if (!deals_a_card_) {
                std::copy_n(table + group.first, group.size, out);
            } else if (!skips_turn_) {
                spread_offsuit_edges<Width, Bytes, Offsuit>(
                    table + group.less_offsuit,
                    sum_of_each<Suited, 1>(table, group.less_suited.data()), out);
            } else if constexpr (Suited >= 2) {
                Row turns[kRanks + kRowsAtOnce<std::uint32_t, Width, Bytes>];
                if constexpr (Offsuit > 0)
                    spread_offsuit_edges<Width, Bytes, Offsuit - 1>(
                        table + group.less_two_offsuit,
                        sum_of_each<Suited, 2>(table, group.less_one_of_each.data()), turns);
                spread_offsuit_edges<Width, Bytes, Offsuit, Offsuit == 2 && Bytes == 64>(
                    turns, sum_of_each<pairs_among(Suited), 2>(table, group.less_two_suited.data()),
                    out);
            }
        });
    });
}

// Calls visit(row of the chunk, its ranks-only board).
template <class Visit>
void StreetLinks::each_board(const Chunk& chunk, const Visit& visit) const {
    const RowNumber* const ranks_only_row = kinds_->ranks_only_row.data();
    const std::size_t size = chunk.rows / chunk.groups;
    std::size_t row = 0;
    for (const BoardGroup* group : std::span(groups_).subspan(chunk.first_group, chunk.groups)) {
        const RowNumber* board = ranks_only_row + group->first;
        std::size_t left = size;
        for (; left >= kRanks; left -= kRanks)  // a full deck's groups are made of thirteens
            for (int n = 0; n < kRanks; ++n) visit(row++, *board++);
        for (; left; --left) visit(row++, *board++);
    }
}

void StreetLinks::subtract_ranks_only(const Chunk& chunk, int width, const Pay* values,
                                      const Pay* ranks_only, Pay* corrections) const {
    vectorized(width, [=, this, &chunk]<int Width> {
        each_board(chunk, [=](std::size_t row, RowNumber board) {
            Lanes<Count, Width> value = rows_of<Width>(values)[row];
            value.add(board.in(rows_of<Width>(ranks_only)), -1);
            rows_of<Width>(corrections)[row] = value;
        });
    });
}

void StreetLinks::add_to_ranks_only(const Chunk& chunk, int width, const ReachCount* reach,
                                    ReachCount* ranks_only) const {
    vectorized(width, [=, this, &chunk]<int Width> {
        each_board(chunk, [=](std::size_t row, RowNumber board) {
            board.in(rows_of<Width>(ranks_only)).add(rows_of<Width>(reach)[row]);
        });
    });
}

}  // namespace dh::solve
