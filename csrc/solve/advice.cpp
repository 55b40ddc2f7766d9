#include "solve/advice.hpp"

#include <algorithm>
#include <deque>
#include <limits>
#include <map>
#include <stdexcept>
#include <tuple>

#include "solve/payoffs.hpp"
#include "solve/so_far.hpp"

namespace dh::solve {
namespace {

using Board = std::array<Card, kBoardCards>;

// One holding's showdowns, as exact sums over the dealer's hands.
class ShowdownValues {
  public:
    ShowdownValues(const Problem& problem, std::span<const Card> hole, std::span<const Card> shown)
        : subsets_(problem), hole_(hole), shown_(shown) {
        for (std::size_t subset = 0; subset < subsets_.size(); ++subset)
            tallies_.emplace_back(problem, subsets_.range(subset));
        for (std::size_t table = 0; table < problem.payoffs.size(); ++table) {
            payoffs_.emplace_back(problem, problem.payoffs[table], 0);
            if (const std::size_t subset = subsets_.of_table[table])
                corrections_.emplace_back(problem, problem.payoffs[table], subset);
        }
    }

    Pay of(const Board& board, int table, int point) {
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
        if (!found.empty()) return found;
        std::vector<CardKind> shown;
        for (const Card card : shown_) shown.push_back(kind_of(card, suit));
        for (DealerTally& tally : tallies_) {
            tally.count(board, view_from(suit), shown);
            const DealerTally::PackedHolding packed = tally.pack(kinds_of(hole_, suit));
            tally.read_showdowns({&packed, 1}, &found.emplace_back());
        }
        return found;
    }

    const DealerSubsets subsets_;
    const std::span<const Card> hole_, shown_;
    std::deque<DealerTally> tallies_;
    std::vector<Payoff> payoffs_, corrections_;
    std::map<std::tuple<int, std::uint64_t, RankSet>, std::vector<Showdown>> known_;
};

// A plain search over the real turn and river cards, with the best choice at every later decision.
// From the flop there are at most 1,081 boards, so it needs none of the solver's tables.
class RunOutSearch {
  public:
    // `board` has the cards that are out, and in their places any later ones that are seen.
    RunOutSearch(const Problem& problem, std::span<const Card> hole, std::span<const Card> seen,
                 const Board& board)
        : problem_(problem),
          hole_(hole),
          showdowns_(problem, hole, seen.first(problem.dealer_seen)),
          unknown_(mask_of(problem.deck.cards()) & ~mask_of(hole) & ~mask_of(seen)),
          board_(board) {}

    // What an option is worth. `point` is ignored if it is to be set on a later street.
    Pay value_of(int street, const Option& option, int point) {
        if (option.folds())
            return option.fold_pay * static_cast<Pay>(problem_.continuations(street));
        if (street == kRiver) return showdowns_.of(board_, option.next, point);
        const int next = street + 1, place = first_place_of(next);
        const Node& node = problem_.nodes[next][option.next];
        if (problem_.sees(next)) return best_value(next, node, point);
        Pay sum = 0;
        for (std::uint64_t cards = unknown_ & ~mask_of(std::span(board_).first(place)); cards;
             cards &= cards - 1) {
            board_[place] = static_cast<Card>(std::countr_zero(cards));
            sum += best_value(next, node, point);
        }
        return sum;
    }

  private:
    // What a node's best option is worth, with the best point if that is set here.
    Pay best_value(int street, const Node& node, int point) {
        const bool sets_point = street == problem_.point_street;
        const int first = sets_point ? 0 : point, last = sets_point ? 2 : point;
        HandsSoFar hands{};
        if (node.needs_a_hand())
            hands = hands_so_far(hole_, Hand::of(std::span(board_).first(board_size(street))));
        Pay best = std::numeric_limits<Pay>::min();
        for (const Option& option : node.options)
            for (int tried = first; tried <= last; ++tried)
                if (hand_with(problem_, street, hands, tried) >= option.needs)
                    best = std::max(best, value_of(street, option, tried));
        return best;
    }

    const Problem& problem_;
    const std::span<const Card> hole_;
    ShowdownValues showdowns_;
    const std::uint64_t unknown_;
    Board board_;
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
    cards.insert(cards.end(), seen.begin(), seen.begin() + problem.dealer_seen);
    Board known{};
    std::ranges::copy(board, known.begin());
    for (int dealt_on = kFlop, n = problem.dealer_seen; dealt_on < kStreets; ++dealt_on) {
        if (!problem.sees(dealt_on)) continue;
        const Card card = seen[n++];
        const int place = first_place_of(dealt_on);
        if (dealt_on > street) {
            cards.push_back(card);
            known[place] = card;
        } else if (!std::ranges::count(board.first(board_size(dealt_on)).subspan(place), card)) {
            throw std::invalid_argument("a seen card is not in its place on the board");
        }
    }
    problem.check_cards(cards, cards.size());

    RunOutSearch search(problem, hole, seen, known);
    std::vector<std::vector<Pay>> values;
    for (const Option& option : problem.nodes[street].at(node).options) {
        auto& by_point = values.emplace_back();
        for (int point = 0; point < (problem.point_street <= street ? 3 : 1); ++point)
            by_point.push_back(search.value_of(street, option, point));
    }
    return values;
}

}  // namespace dh::solve
