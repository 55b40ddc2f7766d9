#include "solve/advice.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <stdexcept>
#include <tuple>

#include "solve/payoffs.hpp"
#include "solve/run_outs.hpp"

namespace dh::solve {
namespace {

// Values for RunOutSearch, as exact sums over the deals that can follow.
class ExactSums {
  public:
    using Number = Pay;

    // `shown` is ignored unless the dealer shows a card.
    ExactSums(const Problem& problem, std::span<const Card> hole, Card shown)
        : problem_(problem), subsets_(problem), hole_(hole), shown_(shown) {
        for (std::size_t subset = 0; subset < subsets_.size(); ++subset)
            tallies_.emplace_back(problem, subsets_.range(subset));
        for (std::size_t table = 0; table < problem.payoffs.size(); ++table) {
            payoffs_.emplace_back(problem, problem.payoffs[table], 0);
            if (const std::size_t subset = subsets_.of_table[table])
                corrections_.emplace_back(problem, problem.payoffs[table], subset);
        }
    }

    Pay fold(int street, Pay pay) const {
        return pay * static_cast<Pay>(problem_.continuations(street));
    }

    static Pay over_cards(Pay sum, int) { return sum; }

    Pay showdown(const Board& board, int table, int point) {
        const int width = hole_.size() == 2 ? 1 : kPointLanes;
        const std::vector<Showdown>& by_subset = showdowns(board);
        alignas(64) std::array<Pay, kPointLanes> by_point;
        payoffs_[table].value({&by_subset[0], 1}, width, by_point.data());
        if (const std::size_t subset = subsets_.of_table[table])
            corrections_[table].value({&by_subset[subset], 1}, width, by_point.data());
        return by_point[point];
    }

  private:
    // One for each subset of the dealer's hands. Boards of the same kinds share them.
    const std::vector<Showdown>& showdowns(const Board& cards) {
        const int suit = flush_suit(cards);
        const KindCounts board = KindCounts::of(cards, suit);
        std::vector<Showdown>& found = known_[{suit, board.offsuit, board.suited}];
        if (found.empty())
            for (DealerTally& tally : tallies_) {
                tally.count(board, view_from(suit),
                            problem_.shows() ? kind_of(shown_, suit) : kNotShown);
                const DealerTally::PackedHolding packed = tally.pack(kinds_of(hole_, suit));
                tally.read_showdowns({&packed, 1}, &found.emplace_back());
            }
        return found;
    }

    const Problem& problem_;
    const DealerSubsets subsets_;
    const std::span<const Card> hole_;
    const Card shown_;
    std::deque<DealerTally> tallies_;
    std::vector<Payoff> payoffs_, corrections_;
    std::map<std::tuple<int, std::uint64_t, RankSet>, std::vector<Showdown>> known_;
};

}  // namespace

std::vector<std::vector<Pay>> value_options(const Problem& problem, int node,
                                            std::span<const Card> hole, std::span<const Card> board,
                                            std::span<const Card> seen) {
    if (board.size() < kFlopCards || board.size() > kBoardCards)
        throw std::invalid_argument("a board has 3 to 5 cards");
    const int street = street_of_place(static_cast<int>(board.size()) - 1);
    problem.check();
    problem.check_cards(hole, problem.hole_cards);
    problem.check_cards(seen, problem.seen_count());
    std::vector<Card> cards(hole.begin(), hole.end());
    cards.insert(cards.end(), board.begin(), board.end());
    std::array<Card, kStreets> seen_by_role{};
    for (int role = 0, n = 0; role < kStreets; ++role) {
        if (!(problem.sees >> role & 1)) continue;
        const Card card = seen[n++];
        seen_by_role[role] = card;
        if (role == kSeenDealer || role > street) {
            cards.push_back(card);
        } else if (!std::ranges::count(board.first(board_size(role)).subspan(first_place_of(role)),
                                       card)) {
            throw std::invalid_argument("a seen card is not in its place on the board");
        }
    }
    problem.check_cards(cards, cards.size());

    ExactSums sums(problem, hole, seen_by_role[kSeenDealer]);
    const std::uint64_t unknown = mask_of(problem.deck.cards()) & ~mask_of(hole) & ~mask_of(seen);
    RunOutSearch search(problem, sums, board, unknown, seen_by_role);
    std::vector<std::vector<Pay>> values;
    for (const Option& option : problem.nodes[street].at(node).options) {
        auto& by_point = values.emplace_back();
        for (int point = 0; point < (problem.point_street <= street ? 3 : 1); ++point)
            by_point.push_back(search.value_of(street, option, point));
    }
    return values;
}

}  // namespace dh::solve
