#include "solve/needs.hpp"

#include <bit>

namespace dh::solve {
namespace {

// For a row that no deal comes to. Its cards may be more than the evaluator can take.
constexpr HandsSoFar kNoDeal{kBestValue, kBestValue, kBestValue, kBestValue};

Hand any_card(int rank) { return Hand::of(make_card(rank, 0)); }

bool has_five_of_a_rank(std::uint64_t counts) {
    return (counts + 3 * kClubs) & 8 * kClubs;  // no count is above 12
}

}  // namespace

Needs::Ranks Needs::Ranks::of(const KindCounts& cards) {
    Ranks ranks;
    for (int kind = 0; kind < kKinds; ++kind)
        for (int copies = cards.count(kind); copies; --copies) {
            ranks.counts += std::uint64_t{1} << 4 * kind_rank(kind);
            ranks.hand += any_card(kind_rank(kind));
        }
    return ranks;
}

void Needs::look(const Situations& situations) {
    hands_.resize(situations.rows);
    if (situations.street == kPreflop) {
        const int hole_cards = situations.layout.problem.hole_cards;
        hands_[0] = hands_so_far(std::span(situations.holding().cards).first(hole_cards));
    } else if (situations.street == kRiver) {
        look_at_rivers(situations);
    } else {
        look_at_real_boards(situations);
    }
}

void Needs::look_at_real_boards(const Situations& situations) {
    const Problem& problem = situations.layout.problem;
    const Holding& holding = situations.holding();
    const auto hole = std::span(holding.cards).first(problem.hole_cards);
    const int seen_by_now =
        board_size(situations.street) - problem.unseen_board_cards(situations.street);
    const Hand seen =
        Hand::of(std::span(situations.layout.seen_cards).subspan(problem.dealer_seen, seen_by_now));
    const std::uint64_t* const masks = &situations.distinct_boards().masks[situations.first_row];
    for (std::size_t row = 0; row < situations.rows; ++row) {
        Hand board = seen;
        for (std::uint64_t cards = masks[row]; cards; cards &= cards - 1)
            board += Hand::of(static_cast<Card>(std::countr_zero(cards)));
        hands_[row] = masks[row] & holding.known ? kNoDeal : hands_so_far(hole, board);
    }
}

void Needs::look_at_rivers(const Situations& situations) {
    const BoardTables& board_tables = *situations.layout.board_tables;
    if (river_ranks_.empty())
        for (const KindCounts& board : board_tables.board_list(kRiver, kRanksOnly).sets)
            river_ranks_.push_back(Ranks::of(board));

    const HoldingView& holding_view = situations.holding_view();
    const BoardList& boards = board_tables.board_list(kRiver, holding_view.view);
    const KindCounts& seen = situations.layout.holdings.seen_views[holding_view.seen_view].board;
    const std::uint64_t known = Ranks::of(holding_view.known).counts;
    std::array<Hand, 3> ranks;
    std::array<unsigned, 3> suited{};
    for (std::size_t i = 0; i < ranks.size(); ++i) {
        ranks[i] = any_card(kind_rank(holding_view.kinds[i]));
        suited[i] = (1u << holding_view.kinds[i]) >> kRanks;
    }
    const Hand seen_ranks = Ranks::of(seen).hand;

    for (std::size_t row = 0; row < situations.rows; ++row) {
        const std::size_t number = situations.river_boards[situations.first_row + row];
        const Ranks& board = river_ranks_[holding_view.view == kFlushSuit
                                              ? std::size_t{boards.ranks_only_row[number]}
                                              : number];
        if (has_five_of_a_rank(board.counts + known)) {
            hands_[row] = kNoDeal;
            continue;
        }
        const unsigned on_board = boards.sets[number].suited | seen.suited;
        hands_[row] = best_by_point(board_tables.problem.hole_cards, [&](int a, int b) {
            return std::max(evaluate_ranks(board.hand + seen_ranks + ranks[a] + ranks[b]),
                            evaluate_flush(static_cast<RankSet>(on_board | suited[a] | suited[b])));
        });
    }
}

template <class T>
OptionValues<T> Needs::bar(const Node& node, OptionValues<T> option_values, int slot) {
    const int width = option_values.after;
    for (int option = 0; option < option_values.options; ++option) {
        const Value needed = node.options[option].needs;
        if (!needed) continue;
        std::vector<T>& copy = std::get<Copies<T>>(copies_)[slot][option];
        const T* const values = option_values.columns[option];
        copy.assign(values, values + option_values.rows * width);
        for (std::size_t row = 0; row < option_values.rows; ++row)
            for (int lane = 0; lane < lanes_used(width); ++lane) {
                T& value = copy[row * width + lane];
                const Value held = hands_[row][width == 1 ? kNoPoint : lane];
                value = held < needed ? barred_value<T>() : value;
            }
        option_values.columns[option] = copy.data();
    }
    return option_values;
}

template OptionValues<Pay> Needs::bar(const Node&, OptionValues<Pay>, int);
template OptionValues<Int128> Needs::bar(const Node&, OptionValues<Int128>, int);

}  // namespace dh::solve
