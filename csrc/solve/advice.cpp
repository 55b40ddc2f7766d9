#include "solve/advice.hpp"

#include <algorithm>
#include <deque>
#include <limits>
#include <map>
#include <stdexcept>
#include <tuple>

#include "solve/payoffs.hpp"

namespace dh::solve {
namespace {

// A plain search over the real cards still to come. There are at most 1,081 boards.
class Search {
  public:
    Search(const Problem& problem, std::span<const Card> hole, std::span<const Card> board,
           std::span<const Card> seen)
        : problem_(problem),
          layers_(problem),
          hole_(hole),
          unknown_(mask_of(problem.deck.cards()) & ~mask_of(hole) & ~mask_of(seen)) {
        std::ranges::copy(board, board_.begin());
        for (int role = 0, n = 0; role < kStreets; ++role)
            if (problem.sees >> role & 1) seen_[role] = seen[n++];
        for (std::size_t layer = 0; layer < layers_.size(); ++layer)
            tallies_.emplace_back(problem, layers_.range(layer));
        for (std::size_t table = 0; table < problem.payoffs.size(); ++table) {
            payoffs_.emplace_back(problem, problem.payoffs[table], 0);
            if (const std::size_t layer = layers_.of_table[table])
                corrections_.emplace_back(problem, problem.payoffs[table], layer);
        }
    }

    Pay take(int street, const Option& option, int point) {
        if (option.folds())
            return option.fold_pay * static_cast<Pay>(problem_.continuations(street));
        if (street == kRiver) return pay(option.next, point);
        Pay sum = 0;
        std::uint64_t cards = problem_.sees >> (street + 1) & 1
                                  ? std::uint64_t{1} << seen_[street + 1]
                                  : unknown_ & ~mask_of(std::span(board_).first(street + 2));
        for (; cards; cards &= cards - 1) {
            board_[street + 2] = static_cast<Card>(std::countr_zero(cards));
            sum += best(street + 1, problem_.nodes[street + 1][option.next], point);
        }
        return sum;
    }

  private:
    Pay best(int street, const Node& node, int point) {
        const bool sets_point = street == problem_.point_street;
        Pay most = std::numeric_limits<Pay>::min();
        for (const Option& option : node.options)
            for (int other = 0; other < (sets_point ? 3 : 1); ++other)
                most = std::max(most, take(street, option, sets_point ? other : point));
        return most;
    }

    Pay pay(int table, int point) {
        const int width = hole_.size() == 2 ? 1 : kPointLanes;
        const std::vector<Showdown>& by_layer = showdowns();
        alignas(64) std::array<Pay, kPointLanes> by_point;
        payoffs_[table].value({&by_layer[0], 1}, width, by_point.data());
        if (const std::size_t layer = layers_.of_table[table])
            corrections_[table].value({&by_layer[layer], 1}, width, by_point.data());
        return by_point[point];
    }

    const std::vector<Showdown>& showdowns() {
        const int suit = flush_suit(board_);
        const KindSet board = KindSet::of(board_, suit);
        std::vector<Showdown>& found = known_[{suit, board.plain, board.suited}];
        if (found.empty())
            for (Tally& tally : tallies_) {
                tally.count(board, view_from(suit),
                            problem_.shows() ? kind_of(seen_[kSeenDealer], suit) : kNotShown);
                const Tally::Probe probe = tally.probe(kinds_of(hole_, suit));
                tally.against({&probe, 1}, &found.emplace_back());
            }
        return found;
    }

    const Problem& problem_;
    const Layers layers_;
    const std::span<const Card> hole_;
    const std::uint64_t unknown_;
    std::array<Card, kStreets> seen_{};
    std::array<Card, 5> board_{};
    std::deque<Tally> tallies_;
    std::vector<Payoff> payoffs_, corrections_;
    std::map<std::tuple<int, std::uint64_t, RankSet>, std::vector<Showdown>> known_;
};

}  // namespace

std::vector<std::vector<Pay>> value_options(const Problem& problem, int node,
                                            std::span<const Card> hole, std::span<const Card> board,
                                            std::span<const Card> seen) {
    const int street = static_cast<int>(board.size()) - 2;
    if (street < kFlop || street > kRiver) throw std::invalid_argument("a board has 3 to 5 cards");
    problem.check();
    problem.check_cards(hole, problem.hole_cards);
    problem.check_cards(seen, problem.seen_cards());
    std::vector<Card> cards(hole.begin(), hole.end());
    cards.insert(cards.end(), board.begin(), board.end());
    for (int role = 0, n = 0; role < kStreets; ++role) {
        if (!(problem.sees >> role & 1)) continue;
        const Card card = seen[n++];
        if (role == kSeenDealer || role > street) {
            cards.push_back(card);
        } else if (!std::ranges::count(role == kFlop ? board.first(3) : board.subspan(role + 1, 1),
                                       card)) {
            throw std::invalid_argument("a seen card is not in its place on the board");
        }
    }
    problem.check_cards(cards, cards.size());

    Search search(problem, hole, board, seen);
    std::vector<std::vector<Pay>> values;
    for (const Option& option : problem.nodes[street].at(node).options) {
        auto& by_point = values.emplace_back();
        for (int point = 0; point < (problem.point_street <= street ? 3 : 1); ++point)
            by_point.push_back(search.take(street, option, point));
    }
    return values;
}

}  // namespace dh::solve
