#include "solve/condition_tables.hpp"

#include <cassert>

#include "eval/hand.hpp"

namespace dh::solve {
namespace {

// A suited kind's rank as a bit; 0 for an offsuit kind.
RankSet bit_of(int kind) { return static_cast<RankSet>((1u << kind) >> kRanks); }

// Counts by rank, whatever the suits.
std::uint64_t counts_of(const KindCounts& cards) {
    KindCounts ranks{cards.offsuit};
    for (unsigned bits = cards.suited; bits; bits &= bits - 1) ranks.add(std::countr_zero(bits));
    return ranks.offsuit;
}

template <class... Sources>
ConditionBitsByPoint joined(const Sources&... sources) {
    ConditionBitsByPoint facts;
    for (std::size_t lane = 0; lane < facts.size(); ++lane) facts[lane] = (sources[lane] | ...);
    return facts;
}

}  // namespace

ConditionTables::ConditionTables(const Problem& problem, int street)
    : problem_(problem),
      street_(street),
      conditions_(problem.conditions, asked_on(problem, street)),
      set_number_(1 << kRanks) {
    for (RankSet ranks = 0; ranks < 1 << kRanks; ++ranks) {
        const int cards = std::popcount(ranks);
        if (ranks & ~problem.deck.ranks || cards > board_size(street) ||
            (street == kRiver && cards < 3))
            continue;
        set_number_[ranks] = static_cast<std::uint16_t>(rank_sets_.size());
        rank_sets_.push_back(ranks);
    }
}

const ConditionBitsByPoint* ConditionTables::facts(const Situations& situations) {
    facts_.resize(situations.rows);
    if (street_ == kPreflop) {
        const auto hole = std::span(situations.holding().cards).first(problem_.hole_cards);
        const int shown = situations.layout.holdings.seen_views[0].shown;
        facts_[0] =
            joined(situations.holding().facts, by_point(problem_.hole_cards, [&](int a, int b) {
                       return conditions_.of_ranks({rank_of(hole[a]), rank_of(hole[b]), 0, shown});
                   }));
        return facts_.data();
    }
    if (situations.family != family_ || situations.layout.seen_cards != seen_cards_)
        set_family(situations);
    if (street_ == kRiver) {
        look_at_rivers(situations);
    } else {
        look_at_real_boards(situations);
    }
    if (conditions_.counts_outs()) count_outs(situations);
    if (conditions_.asks_best_hand()) find_best_hands(situations);
    return facts_.data();
}

void ConditionTables::set_family(const Situations& situations) {
    if (situations.layout.seen_cards != seen_cards_) {
        by_two_ranks_ = {};
        outs_.clear();
    }
    seen_cards_ = situations.layout.seen_cards;
    family_ = situations.family;
    const std::vector<HoldingView>& holding_views = situations.rank_family().holding_views;
    const HoleKinds& ranks = holding_views[0].kinds;
    std::array<std::array<const ConditionBits*, 3>, 3> hands{};
    for (int a = 0; a < problem_.hole_cards; ++a)
        for (int b = 0; b < problem_.hole_cards; ++b)
            if (a != b) hands[a][b] = of_ranks(situations, ranks[a], ranks[b]).data();
    by_ranks_.resize(situations.layout.board_tables->board_list(street_, kRanksOnly).size());
    for (std::size_t board = 0; board < by_ranks_.size(); ++board)
        by_ranks_[board] =
            by_point(problem_.hole_cards, [&](int a, int b) { return hands[a][b][board]; });
    by_suit_.resize(holding_views.size());
    for (std::size_t i = 1; i < holding_views.size(); ++i)
        by_suit_[i] = of_suit(situations, holding_views[i]);
}

const std::vector<ConditionBits>& ConditionTables::of_ranks(const Situations& situations, int point,
                                                            int other) {
    std::vector<ConditionBits>& facts = by_two_ranks_[kRanks * point + other];
    if (facts.empty())
        for (const KindCounts& board :
             situations.layout.board_tables->board_list(street_, kRanksOnly).sets)
            facts.push_back(conditions_.of_ranks(
                {point, other, board.offsuit, situations.layout.holdings.seen_views[0].shown}));
    return facts;
}

std::vector<ConditionBitsByPoint> ConditionTables::of_suit(const Situations& situations,
                                                           const HoldingView& holding_view) const {
    const bool shown =
        situations.layout.holdings.seen_views[holding_view.seen_view].shown >= kRanks;
    std::vector<ConditionBitsByPoint> facts(rank_sets_.size());
    for (std::size_t set = 0; set < facts.size(); ++set) {
        if (rank_sets_[set] & holding_view.known.suited) continue;
        std::array<ConditionBits, 3> without{};  // of the hand that leaves out each card
        for (int out = problem_.hole_cards == 2 ? 2 : 0; out < 3; ++out) {
            const auto hole = static_cast<RankSet>(bit_of(holding_view.kinds[(out + 1) % 3]) |
                                                   bit_of(holding_view.kinds[(out + 2) % 3]));
            without[out] = conditions_.of_suit({hole, rank_sets_[set], board_size(street_), shown});
        }
        facts[set] =
            by_point(problem_.hole_cards, [&](int a, int b) { return without[3 - a - b]; });
    }
    return facts;
}

void ConditionTables::look_at_real_boards(const Situations& situations) {
    const Holding& holding = situations.holding();
    const DistinctBoards& distinct_boards = situations.distinct_boards();
    auto& sets = board_sets_[holding.suits_used - 1];
    for (std::size_t board = sets.size(); board < distinct_boards.size(); ++board) {
        std::array<RankSet, kSuits> ranks{};
        for (std::uint64_t cards = distinct_boards.masks[board]; cards; cards &= cards - 1) {
            const auto card = static_cast<Card>(std::countr_zero(cards));
            ranks[suit_of(card)] |= static_cast<RankSet>(1 << rank_of(card));
        }
        sets.push_back({set_number_[ranks[0]], set_number_[ranks[1]], set_number_[ranks[2]],
                        set_number_[ranks[3]]});
    }
    // A suit that a small deck lacks has been given another suit's view, whose facts must not
    // count.
    const std::array<ConditionBitsByPoint, 1> nothing{};
    std::array<const ConditionBitsByPoint*, kSuits> suits;
    for (int suit = 0; suit < kSuits; ++suit)
        suits[suit] = suit < problem_.deck.suits ? by_suit_[holding.holding_view[suit]].data()
                                                 : nothing.data();
    for (std::size_t row = 0; row < situations.rows; ++row) {
        const auto& set = sets[situations.first_row + row];
        facts_[row] = joined(
            holding.facts, by_ranks_[distinct_boards.ranks_only_row[situations.first_row + row]],
            suits[0][set[0]], suits[1][set[1]], suits[2][set[2]], suits[3][set[3]]);
    }
}

void ConditionTables::look_at_rivers(const Situations& situations) {
    const ConditionBitsByPoint& hole =
        situations.layout.holdings.all[situations.rank_family().holdings[0]].facts;
    const BoardList& boards =
        situations.layout.board_tables->board_list(kRiver, situations.holding_view().view);
    for (std::size_t row = 0; row < situations.rows; ++row) {
        const std::size_t board = situations.river_boards[situations.first_row + row];
        if (situations.index == 0) {
            facts_[row] = joined(hole, by_ranks_[board]);
            continue;
        }
        const KindCounts& cards = boards.sets[board];
        ConditionBitsByPoint ranks = by_ranks_[boards.ranks_only_row[board]];
        for (ConditionBits& facts : ranks)
            facts &= cards.offsuit ? ~ConditionBits{0} : ~conditions_.hidden_by_flush();
        facts_[row] = joined(hole, ranks, by_suit_[situations.index][set_number_[cards.suited]]);
    }
}

void ConditionTables::count_outs(const Situations& situations) {
    assert(street_ == kRiver);
    const HoldingView& holding_view = situations.holding_view();
    const SeenCardsView& seen_view = situations.layout.holdings.seen_views[holding_view.seen_view];
    const BoardList& boards = situations.layout.board_tables->board_list(kRiver, holding_view.view);
    outs_.resize(situations.layout.holdings.seen_views.size());
    auto& known = outs_[holding_view.seen_view];
    for (std::size_t board = known.size(); board < boards.size(); ++board) {
        auto& [left, dealer] = known.emplace_back();
        const KindCounts open = boards.sets[board] + seen_view.seen;
        const std::uint64_t counts = counts_of(open);
        for (int kind = 0; kind < kKinds; ++kind) {
            left[kind] = static_cast<std::uint16_t>(supply(problem_.deck, holding_view.view, kind) -
                                                    open.count(kind));
            if (left[kind])
                dealer[kind] = value_of(counts + (Count{1} << 4 * kind_rank(kind)),
                                        open.suited | bit_of(kind));
        }
    }
    const auto hole = std::span(holding_view.kinds).first(problem_.hole_cards);
    for (std::size_t row = 0; row < situations.rows; ++row) {
        const std::size_t board = situations.river_boards[situations.first_row + row];
        auto [left, dealer] = known[board];
        for (const CardKind kind : hole) --left[kind];
        std::array<ConditionBits, 3> without{};  // of the hand that leaves out each card
        for (int out = hole.size() == 2 ? 2 : 0; out < 3; ++out) {
            const int a = hole[(out + 1) % 3], b = hole[(out + 2) % 3];
            without[out] = conditions_.of_outs(river_value(situations, board, a, b), left, dealer);
        }
        facts_[row] =
            joined(facts_[row],
                   by_point(problem_.hole_cards, [&](int a, int b) { return without[3 - a - b]; }));
    }
}

void ConditionTables::find_best_hands(const Situations& situations) {
    assert(street_ == kRiver);
    const HoleKinds& hole = situations.holding_view().kinds;
    for (std::size_t row = 0; row < situations.rows; ++row) {
        const std::size_t board = situations.river_boards[situations.first_row + row];
        facts_[row] =
            joined(facts_[row], conditions_.of_best(problem_.hole_cards, [&](int a, int b) {
                return river_value(situations, board, hole[a], hole[b]);
            }));
    }
}

// The hand that hole cards of two kinds make with a river board.
inline Value ConditionTables::river_value(const Situations& situations, std::size_t board, int a,
                                          int b) {
    const auto view = situations.holding_view().view;
    const BoardList& boards = situations.layout.board_tables->board_list(kRiver, view);
    const std::size_t ranks =
        view == kFlushSuit ? std::size_t{boards.ranks_only_row[board]} : board;
    return std::max(values_by_ranks(situations, kind_rank(a), kind_rank(b))[ranks],
                    evaluate_flush(boards.sets[board].suited | bit_of(a) | bit_of(b)));
}

const std::vector<Value>& ConditionTables::values_by_ranks(const Situations& situations, int a,
                                                           int b) {
    std::vector<Value>& values = values_[kRanks * a + b];
    if (values.empty())
        for (const KindCounts& board :
             situations.layout.board_tables->board_list(kRiver, kRanksOnly).sets)
            values.push_back(value_of(board.offsuit + (Count{1} << 4 * a) + (Count{1} << 4 * b)));
    return values;
}

}  // namespace dh::solve
