// The hints: a game's data as a solver's problem, and the solver's sums as values.
#include <algorithm>
#include <exception>
#include <new>
#include <system_error>
#include <vector>

#include "general/solver.hpp"
#include "include/double_holdem_hints.h"
#include "kit/decisions.hpp"
#include "solve/advice.hpp"
#include "solve/solver.hpp"

namespace dh::kit {
namespace {

// The C interface numbers streets and the dealer's rules as the core does.
static_assert(int{DH_PREFLOP} == kPreflop && int{DH_RIVER} == kRiver);
static_assert(DealerRule{DH_DEALER_BEST_TWO} == DealerRule::kBestTwo &&
              DealerRule{DH_DEALER_FIRST_POINT} == DealerRule::kFirstPoint &&
              DealerRule{DH_DEALER_HIGH_POINT} == DealerRule::kHighPoint &&
              DealerRule{DH_DEALER_TWO_CARDS} == DealerRule::kTwoCards);

constexpr double kMostShowdowns = 5e9, kLargestSum = 0x1p62;

// The mean net in antes, by option and then by the place of the point in point_order.
using Values = std::vector<std::vector<Amount>>;

// What a seat knows at its turn. A V's cards are in point_order.
struct Turn {
    const Rules& rules;
    const Position& position;
    Cards hole, shown;
};

// The dealer's range goes by ranks alone.
solve::RankPairs ranks_of(const dh_range& range) {
    solve::RankPairs pairs{};
    for (int first = 0; first < kRanks; ++first)
        for (int second = 0; second < kRanks; ++second)
            if (range.partners[make_card(first, 0)] >> make_card(second, 1) & 1)
                pairs[first] |= 1 << second;
    return pairs;
}

Amount mean(solve::Int128 sum, std::int64_t scale, std::int64_t deals) {
    const auto narrow = static_cast<std::int64_t>(sum.low);
    return sum == narrow ? Amount(narrow, deals) * Amount(1, scale) : Amount::unsound();
}

Values means(const auto& sums, std::int64_t scale, std::int64_t deals) {
    Values values;
    for (const auto& by_point : sums) {
        values.emplace_back();
        for (const solve::Int128 sum : by_point) values.back().push_back(mean(sum, scale, deals));
    }
    return values;
}

// With a board of five, a dealer can play only two cards, and so can the player.
bool is_holdem(const Rules& rules) {
    return rules.deal.ranking == DH_FIVE_CARD &&
           std::ranges::equal(rules.deal.board_cards, Rules::kHoldem.board_cards) &&
           rules.game.dealer_cards;
}

Values by_holdem_solver(const Turn& turn) {
    const dh_game& game = turn.rules.game;
    const Decisions decisions(turn.rules, turn.position, true);
    solve::Problem problem;
    problem.hole_cards = game.hole_cards;
    problem.point_street = game.point_street;
    problem.dealer = static_cast<DealerRule>(game.dealer_hand);
    problem.qualifier = game.qualifier;
    problem.lines.assign(turn.rules.lines().begin(), turn.rules.lines().end());
    problem.dealer_seen = game.dealer_shows;
    problem.root = decisions.root;
    for (int street = DH_PREFLOP; street <= DH_RIVER; ++street) {
        for (const Decisions::Node& node : decisions.nodes[street]) {
            solve::Node& made = problem.nodes[street].emplace_back();
            // No turn comes before the first, so what its bets need bears on no value.
            for (const auto& [next, fold_net, needs] : node)
                made.options.push_back(
                    {next, fold_net, street == DH_PREFLOP ? Value{0} : static_cast<Value>(needs)});
        }
    }
    for (const auto& [nets, calls] : decisions.tables) {
        problem.payoffs.push_back(nets);
        if (calls) problem.calls.push_back(ranks_of(*calls));
    }

    const auto deals = static_cast<std::int64_t>(problem.continuations(turn.position.street));
    if (turn.position.street != DH_PREFLOP)
        return means(solve::value_options(problem, decisions.node, turn.hole, turn.position.board,
                                          turn.shown),
                     game.scale, deals);
    const solve::Settings settings{.only = {turn.hole.begin(), turn.hole.end()},
                                   .seen = {turn.shown.begin(), turn.shown.end()}};
    return means(solve::solve(problem, settings).hands.at(0).options, game.scale, deals);
}

general::DealerWay dealer_way(const dh_game& game) {
    switch (game.dealer_hand) {
        case DH_DEALER_BEST_TWO:
            return general::DealerWay::kBestTwo;
        case DH_DEALER_FIRST_POINT:
            return general::DealerWay::kFirstPoint;
        case DH_DEALER_HIGH_POINT:
            return general::DealerWay::kHighPoint;
        default:
            return general::DealerWay::kAll;
    }
}

dh_status check_size(const Turn& turn, const general::Problem& problem,
                     Decisions::Net largest_net) {
    const auto face_up = static_cast<int>(turn.position.board.size());
    const int unknown = kCards - problem.hole_cards - problem.dealer_seen - face_up;
    const int to_come = problem.board_cards - face_up, hidden = problem.dealer_hidden();
    double deals = static_cast<double>(solve::choose(unknown, to_come) *
                                       solve::choose(unknown - to_come, hidden));
    if (deals > kMostShowdowns) return DH_ERROR_TOO_LARGE;
    // The solver's sums count the board's cards in every order, and a dealer's with a point too.
    for (int cards = 2; cards <= to_come; ++cards) deals *= cards;
    for (int cards = 2; cards <= hidden && problem.dealer_has_point(); ++cards) deals *= cards;
    return deals * static_cast<double>(largest_net) < kLargestSum ? DH_OK : DH_ERROR_OVERFLOW;
}

dh_status by_general_solver(const Turn& turn, Values& values) {
    const dh_game& game = turn.rules.game;
    const Decisions decisions(turn.rules, turn.position, false);
    general::Problem problem;
    general::Situation situation{0,
                                 decisions.node,
                                 {turn.hole.begin(), turn.hole.end()},
                                 {turn.position.board.begin(), turn.position.board.end()},
                                 {turn.shown.begin(), turn.shown.end()}};
    problem.ranking = turn.rules.deal.ranking;
    problem.board_cards = turn.rules.deal.board_cards[DH_RIVER];
    problem.hole_cards = game.hole_cards;
    problem.dealer_cards = game.dealer_cards;
    problem.dealer_way = dealer_way(game);
    problem.dealer_seen = game.dealer_shows;
    problem.qualifier = game.qualifier;
    problem.lines.assign(turn.rules.lines().begin(), turn.rules.lines().end());
    problem.root = decisions.root;
    for (int street = DH_PREFLOP; street <= DH_RIVER; ++street) {
        if (!decisions.is_stage[street]) continue;
        if (street == game.point_street) problem.point_stage = problem.stage_count();
        if (street == turn.position.street) situation.stage = problem.stage_count();
        general::Stage& stage = problem.stages.emplace_back();
        stage.face_up = turn.rules.deal.board_cards[street];
        for (const Decisions::Node& node : decisions.nodes[street]) {
            general::Node& made = stage.nodes.emplace_back();
            for (const auto& [next, fold_net, needs] : node)
                made.options.push_back({next, fold_net, needs});
        }
    }
    for (const auto& [nets, calls] : decisions.tables) {
        problem.payoffs.push_back({nets, calls ? static_cast<int>(problem.calls.size()) : -1});
        if (calls) problem.calls.push_back(ranks_of(*calls));
    }

    DH_TRY(check_size(turn, problem, decisions.largest_net));
    const general::Advice advice = general::advise(problem, situation, {});
    values = means(advice.options, game.scale, advice.continuations);
    return DH_OK;
}

dh_status find_hints(const Rules& rules, const Position& position, Cards shown,
                     std::vector<dh_hint>& hints) {
    std::array<Card, 3> points{};
    if (rules.has_v()) points = point_order(position.hole);
    const Turn turn{rules, position, rules.has_v() ? points : position.hole, shown};
    Values values;
    if (is_holdem(rules)) {
        values = by_holdem_solver(turn);
    } else {
        DH_TRY(by_general_solver(turn, values));
    }
    const auto set = std::ranges::find(points, position.point) - points.begin();
    position.for_each_choice([&](const dh_choice& choice, int option, int place) {
        hints.push_back({choice, values.at(option).at(position.point == DH_NO_CARD ? place : set)});
    });
    // A difference that does not fit could not be put in order.
    for (const dh_hint& first : hints)
        for (const dh_hint& second : hints)
            if (!(Amount(first.value) - second.value).is_sound()) return DH_ERROR_OVERFLOW;
    std::ranges::stable_sort(hints, [](const dh_hint& first, const dh_hint& second) {
        return (Amount(first.value) - second.value).numerator() > 0;
    });
    return DH_OK;
}

}  // namespace
}  // namespace dh::kit

using namespace dh::kit;

dh_status dh_any_hints(const dh_game* game, const dh_any_seat* seat, const uint8_t* board,
                       size_t board_count, uint8_t shown, dh_hint* hints, size_t* count) {
    DH_TRY(check_game(game));
    if (!seat || !hints || !count) return DH_ERROR_NULL_POINTER;
    const Rules rules(*game);
    Position position(rules, *seat);
    DH_TRY(position.find(board, board_count));
    std::vector<dh_hint> found;
    if (position.node) {
        const Cards dealers(&shown, shown != DH_NO_CARD);
        if (std::ssize(dealers) != game->dealer_shows) return DH_ERROR_CARD_COUNT;
        CardCheck check;
        for (const Cards cards : {position.hole, position.board, dealers}) DH_TRY(check.add(cards));
        try {
            DH_TRY(find_hints(rules, position, dealers, found));
        } catch (const std::bad_alloc&) {
            return DH_ERROR_NO_MEMORY;
        } catch (const std::system_error&) {  // no thread could be started
            return DH_ERROR_NO_MEMORY;
        } catch (const std::exception&) {
            return DH_ERROR_NO_GAME;
        }
    }
    std::ranges::copy(found, hints);
    *count = found.size();
    return DH_OK;
}

dh_status dh_hints(const dh_game* game, const dh_seat* seat, const uint8_t* board,
                   size_t board_count, uint8_t shown, dh_hint* hints, size_t* count) {
    if (!hints || !count || (board_count && !board)) return DH_ERROR_NULL_POINTER;
    DH_TRY(check_game(game, 1));
    if (!seat) return DH_ERROR_NULL_POINTER;
    const Rules rules(*game);
    const dh_any_seat wide = widened(*seat);
    Position position(rules, wide);
    DH_TRY(position.find_street());
    if (!position.node) {
        *count = 0;
        return DH_OK;
    }
    if (board_count != rules.board_cards(position.street)) return DH_ERROR_CARD_COUNT;
    return dh_any_hints(game, &wide, board, board_count, shown, hints, count);
}
