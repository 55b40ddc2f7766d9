// dh_hints: a game's data as the solver's problem, and the solver's sums as hints.
#include <algorithm>
#include <exception>
#include <map>
#include <new>
#include <system_error>
#include <utility>
#include <vector>

#include "include/double_holdem_hints.h"
#include "kit/betting.hpp"
#include "solve/advice.hpp"
#include "solve/solver.hpp"

namespace dh::kit {
namespace {

using solve::Pay;

// The decisions from one node on. Ways of betting that have the same future share their nodes.
class Plan {
  public:
    Plan(const dh_game& game, const Position& position) : game_(game) {
        problem.hole_cards = game.hole_cards;
        problem.point_street = game.point_street;
        problem.dealer = static_cast<DealerRule>(game.dealer_hand);
        problem.qualifier = game.qualifier;
        problem.lines.assign(std::begin(game.lowest_values), std::end(game.lowest_values));
        problem.sees = game.dealer_shows << solve::kSeenDealer;
        problem.root = add_node(DH_PREFLOP, game.nodes[0]);
        node = add_node(position.street, *position.node);
    }

    solve::Problem problem;
    int node;

  private:
    int add_node(int street, const dh_node& given) {
        std::vector<std::pair<int, Pay>> options;
        for (const dh_option& option : std::span(given.options, given.option_count)) {
            if (option.move == DH_FOLD) {
                options.emplace_back(-1, net(game_.endings[option.next], 0, 0, 0));
            } else if (street == DH_RIVER) {
                options.emplace_back(add_ending(game_.endings[option.next]), 0);
            } else {
                options.emplace_back(add_node(street + 1, game_.nodes[option.next]), 0);
            }
        }
        const auto [found, fresh] = nodes_[street].try_emplace(options, nodes_[street].size());
        if (fresh) {
            solve::Node& made = problem.nodes[street].emplace_back();
            for (const auto& [next, fold_pay] : options) made.options.push_back({next, fold_pay});
        }
        return found->second;
    }

    int add_ending(const dh_ending& ending) {
        solve::ByShowdown<Pay> table(DH_HAND_LINES);
        for (int line = 0; line < DH_HAND_LINES; ++line)
            for (int qualified = 0; qualified < 2; ++qualified)
                for (int outcome = 0; outcome < solve::kResults; ++outcome)
                    table[line][qualified][outcome] = net(ending, line, qualified, outcome);
        const auto [found, fresh] = tables_.try_emplace({table, ending.calls}, tables_.size());
        if (fresh) problem.payoffs.push_back(table);
        if (fresh && ending.calls) problem.calls.push_back(ranks_of(*ending.calls));
        return found->second;
    }

    Pay net(const dh_ending& ending, int line, int qualified, int outcome) const {
        Amount total;
        for (const dh_payoffs* wager : ending.wagers)
            if (wager) total = total + game_.pays[wager->pays[line][qualified][outcome]].net;
        return (total * game_.scale).numerator();
    }

    // The dealer's range goes by ranks alone.
    static solve::RankPairs ranks_of(const dh_range& range) {
        solve::RankPairs pairs{};
        for (int first = 0; first < kRanks; ++first)
            for (int second = 0; second < kRanks; ++second)
                if (range.partners[make_card(first, 0)] >> make_card(second, 1) & 1)
                    pairs[first] |= 1 << second;
        return pairs;
    }

    const dh_game& game_;
    std::array<std::map<std::vector<std::pair<int, Pay>>, int>, kStreets> nodes_;
    std::map<std::pair<solve::ByShowdown<Pay>, const dh_range*>, int> tables_;
};

// The mean net in antes, by option and then by the place of the point in `hole`.
std::vector<std::vector<Amount>> find_values(const dh_game& game, const Position& position,
                                             Cards hole, Cards board, Cards shown) {
    const Plan plan(game, position);
    const Amount unit = Amount(1, game.scale) *
                        Amount(1, static_cast<Pay>(plan.problem.continuations(position.street)));
    std::vector<std::vector<Amount>> values;
    const auto take = [&](const auto& sums) {
        for (const auto& by_point : sums) {
            values.emplace_back();
            for (const solve::Int128 sum : by_point) {
                const auto narrow = static_cast<Pay>(sum.low);
                values.back().push_back(sum == narrow ? unit * narrow : Amount::unsound());
            }
        }
    };
    if (position.street == DH_PREFLOP) {
        const solve::Settings settings{.only = {hole.begin(), hole.end()},
                                       .seen = {shown.begin(), shown.end()}};
        take(solve::solve(plan.problem, settings).hands.at(0).options);
    } else {
        take(solve::value_options(plan.problem, plan.node, hole, board, shown));
    }
    return values;
}

dh_status find_hints(const dh_game& game, const dh_seat& seat, const Position& position,
                     Cards board, Cards shown, std::vector<dh_hint>& hints) {
    const std::array<Card, 3> points = point_order(seat);
    const auto values = find_values(
        game, position, game.hole_cards == 3 ? points : hole_of(game, seat), board, shown);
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

dh_status dh_hints(const dh_game* game, const dh_seat* seat, const uint8_t* board,
                   size_t board_count, uint8_t shown, dh_hint* hints, size_t* count) {
    if (!hints || !count || (board_count && !board)) return DH_ERROR_NULL_POINTER;
    Position position;
    DH_TRY(position.find(game, seat));
    std::vector<dh_hint> found;
    if (position.node) {
        const std::size_t out = dh::board_size(position.street);
        const Cards dealers(&shown, shown != DH_NO_CARD);
        if (board_count != out || std::ssize(dealers) != game->dealer_shows)
            return DH_ERROR_CARD_COUNT;
        CardCheck check;
        for (const Cards cards : {hole_of(*game, *seat), Cards(board, out), dealers})
            DH_TRY(check.add(cards));
        try {
            DH_TRY(find_hints(*game, *seat, position, {board, out}, dealers, found));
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
