#include "solve/observer.hpp"

#include <cassert>

#include "eval/hand.hpp"

namespace dh::solve {
namespace {

RankSet bit_of(int kind) { return static_cast<RankSet>((1u << kind) >> kRanks); }

// Counts by rank, whatever the suits.
std::uint64_t counts_of(const KindSet& cards) {
    KindSet ranks{cards.plain};
    for (unsigned bits = cards.suited; bits; bits &= bits - 1) ranks.add(std::countr_zero(bits));
    return ranks.plain;
}

template <class... Parts>
PointFacts joined(const Parts&... parts) {
    PointFacts facts;
    for (std::size_t lane = 0; lane < facts.size(); ++lane) facts[lane] = (parts[lane] | ...);
    return facts;
}

}  // namespace

Observer::Observer(const Problem& problem, int street)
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

const PointFacts* Observer::facts(const Spot& spot) {
    facts_.resize(spot.rows);
    if (street_ == kPreflop) {
        const auto hole = std::span(spot.holding().cards).first(problem_.hole_cards);
        const int shown = spot.layout.holdings.scenes[0].shown;
        facts_[0] =
            joined(spot.holding().facts, by_point(problem_.hole_cards, [&](int a, int b) {
                       return conditions_.of_ranks({rank_of(hole[a]), rank_of(hole[b]), 0, shown});
                   }));
        return facts_.data();
    }
    if (spot.family != family_ || spot.layout.glimpse != glimpse_) set_family(spot);
    street_ == kRiver ? look_at_rivers(spot) : look_at_real_boards(spot);
    if (conditions_.counts_outs()) count_outs(spot);
    return facts_.data();
}

void Observer::set_family(const Spot& spot) {
    if (spot.layout.glimpse != glimpse_) by_two_ranks_ = {}, outs_.clear();
    glimpse_ = spot.layout.glimpse, family_ = spot.family;
    const std::vector<Aspect>& aspects = spot.relatives().aspects;
    const HoleKinds& ranks = aspects[0].kinds;
    std::array<std::array<const Facts*, 3>, 3> hands{};
    by_point(problem_.hole_cards, [&](int a, int b) {
        hands[a][b] = of_ranks(spot, ranks[a], ranks[b]).data();
        return Facts{0};
    });
    by_ranks_.resize(spot.layout.stage->kinds(street_, kRanksOnly).size());
    for (std::size_t board = 0; board < by_ranks_.size(); ++board)
        by_ranks_[board] =
            by_point(problem_.hole_cards, [&](int a, int b) { return hands[a][b][board]; });
    by_suit_.resize(aspects.size());
    for (std::size_t i = 1; i < aspects.size(); ++i) by_suit_[i] = of_suit(spot, aspects[i]);
}

const std::vector<Facts>& Observer::of_ranks(const Spot& spot, int point, int other) {
    std::vector<Facts>& facts = by_two_ranks_[kRanks * point + other];
    if (facts.empty())
        for (const KindSet& board : spot.layout.stage->kinds(street_, kRanksOnly).sets)
            facts.push_back(conditions_.of_ranks(
                {point, other, board.plain, spot.layout.holdings.scenes[0].shown}));
    return facts;
}

std::vector<PointFacts> Observer::of_suit(const Spot& spot, const Aspect& aspect) const {
    const bool shown = spot.layout.holdings.scenes[aspect.scene].shown >= kRanks;
    std::vector<PointFacts> facts(rank_sets_.size());
    for (std::size_t set = 0; set < facts.size(); ++set) {
        if (rank_sets_[set] & aspect.known.suited) continue;
        std::array<Facts, 3> without{};  // each card
        for (int out = problem_.hole_cards == 2 ? 2 : 0; out < 3; ++out) {
            const auto hole = static_cast<RankSet>(bit_of(aspect.kinds[(out + 1) % 3]) |
                                                   bit_of(aspect.kinds[(out + 2) % 3]));
            without[out] = conditions_.of_suit({hole, rank_sets_[set], board_size(street_), shown});
        }
        facts[set] =
            by_point(problem_.hole_cards, [&](int a, int b) { return without[3 - a - b]; });
    }
    return facts;
}

void Observer::look_at_real_boards(const Spot& spot) {
    const Holding& holding = spot.holding();
    const Orbits& orbits = spot.orbits();
    auto& sets = orbit_sets_[holding.suits_used - 1];
    for (std::size_t board = sets.size(); board < orbits.size(); ++board) {
        std::array<RankSet, kSuits> ranks{};
        for (std::uint64_t cards = orbits.masks[board]; cards; cards &= cards - 1) {
            const auto card = static_cast<Card>(std::countr_zero(cards));
            ranks[suit_of(card)] |= static_cast<RankSet>(1 << rank_of(card));
        }
        sets.push_back({set_number_[ranks[0]], set_number_[ranks[1]], set_number_[ranks[2]],
                        set_number_[ranks[3]]});
    }
    // A suit that the deck lacks has been given another suit's aspect, which must not speak for it.
    const std::array<PointFacts, 1> nothing{};
    std::array<const PointFacts*, kSuits> suits;
    for (int suit = 0; suit < kSuits; ++suit)
        suits[suit] =
            suit < problem_.deck.suits ? by_suit_[holding.aspect[suit]].data() : nothing.data();
    for (std::size_t row = 0; row < spot.rows; ++row) {
        const auto& set = sets[spot.first_row + row];
        facts_[row] =
            joined(holding.facts, by_ranks_[orbits.parts[spot.first_row + row].ranks_only],
                   suits[0][set[0]], suits[1][set[1]], suits[2][set[2]], suits[3][set[3]]);
    }
}

void Observer::look_at_rivers(const Spot& spot) {
    const PointFacts& hole = spot.layout.holdings.all[spot.relatives().holdings[0]].facts;
    const KindBoards& boards = spot.layout.stage->kinds(kRiver, spot.aspect().view);
    for (std::size_t row = 0; row < spot.rows; ++row) {
        const std::size_t board = spot.river_boards[spot.first_row + row];
        if (spot.index == 0) {
            facts_[row] = joined(hole, by_ranks_[board]);
            continue;
        }
        const KindSet& cards = boards.sets[board];
        PointFacts ranks = by_ranks_[boards.unsuited[board]];
        for (Facts& facts : ranks)
            facts &= cards.plain ? ~Facts{0} : ~conditions_.hidden_by_flush();
        facts_[row] = joined(hole, ranks, by_suit_[spot.index][set_number_[cards.suited]]);
    }
}

void Observer::count_outs(const Spot& spot) {
    assert(street_ == kRiver);
    const Aspect& aspect = spot.aspect();
    const Scene& scene = spot.layout.holdings.scenes[aspect.scene];
    const KindBoards& boards = spot.layout.stage->kinds(kRiver, aspect.view);
    outs_.resize(spot.layout.holdings.scenes.size());
    auto& known = outs_[aspect.scene];
    for (std::size_t board = known.size(); board < boards.size(); ++board) {
        auto& [left, dealer] = known.emplace_back();
        const KindSet open = boards.sets[board] + scene.seen;
        const std::uint64_t counts = counts_of(open);
        for (int kind = 0; kind < kKinds; ++kind) {
            left[kind] = static_cast<std::uint16_t>(supply(problem_.deck, aspect.view, kind) -
                                                    open.count(kind));
            if (left[kind])
                dealer[kind] = value_of(counts + (Count{1} << 4 * kind_rank(kind)),
                                        open.suited | bit_of(kind));
        }
    }
    const auto hole = std::span(aspect.kinds).first(problem_.hole_cards);
    for (std::size_t row = 0; row < spot.rows; ++row) {
        const std::size_t board = spot.river_boards[spot.first_row + row];
        const std::size_t ranks =
            aspect.view == kSuited ? std::size_t{boards.unsuited[board]} : board;
        auto [left, dealer] = known[board];
        for (const Kind kind : hole) --left[kind];
        std::array<Facts, 3> without{};  // each card
        for (int out = hole.size() == 2 ? 2 : 0; out < 3; ++out) {
            const int a = hole[(out + 1) % 3], b = hole[(out + 2) % 3];
            const Value hand =
                std::max(values_by_ranks(spot, kind_rank(a), kind_rank(b))[ranks],
                         evaluate_flush(boards.sets[board].suited | bit_of(a) | bit_of(b)));
            without[out] = conditions_.of_outs(hand, left, dealer);
        }
        facts_[row] =
            joined(facts_[row],
                   by_point(problem_.hole_cards, [&](int a, int b) { return without[3 - a - b]; }));
    }
}

const std::vector<Value>& Observer::values_by_ranks(const Spot& spot, int a, int b) {
    std::vector<Value>& values = values_[kRanks * a + b];
    if (values.empty())
        for (const KindSet& board : spot.layout.stage->kinds(kRiver, kRanksOnly).sets)
            values.push_back(value_of(board.plain + (Count{1} << 4 * a) + (Count{1} << 4 * b)));
    return values;
}

}  // namespace dh::solve
