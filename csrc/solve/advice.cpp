#include "solve/advice.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <stdexcept>
#include <tuple>

#include "solve/holdings.hpp"
#include "solve/payoffs.hpp"

namespace dh::solve {
namespace {

// A plain search over the real cards still to come. There are at most 1,081 boards.
class Search {
  public:
    Search(const Problem& problem, std::span<const Card> hole, std::span<const Card> board)
        : problem_(problem), hole_(hole), tally_(problem), deck_(mask_of(problem.deck.cards())) {
        std::ranges::copy(board, board_.begin());
        for (const auto& table : problem.payoffs) payoffs_.emplace_back(problem, table);
    }

    Pay take(int street, const Option& option, int point) {
        if (option.folds())
            return option.fold_pay * static_cast<Pay>(problem_.continuations(street));
        if (street == kRiver)
            return hole_.size() == 2 ? pay<1>(option, 0) : pay<kPointLanes>(option, point);
        Pay sum = 0;
        const std::uint64_t gone = mask_of(hole_) | mask_of(std::span(board_).first(street + 2));
        for (std::uint64_t cards = deck_ & ~gone; cards; cards &= cards - 1) {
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

    template <int Width>
    Pay pay(const Option& option, int point) {
        Lanes<Pay, Width> by_point;
        payoffs_[option.next].value(showdown(), by_point);
        return by_point[point];
    }

    const Showdown& showdown() {
        const int suit = flush_suit(board_);
        const KindSet board = KindSet::of(board_, suit);
        const auto [found, fresh] = known_.try_emplace({suit, board.plain, board.suited});
        if (fresh) {
            const Tally::Probe probe(kinds_of(hole_, suit));
            tally_.count(board, view_from(suit));
            found->second = hole_.size() == 2 ? tally_.against<2>(probe) : tally_.against<3>(probe);
        }
        return found->second;
    }

    const Problem& problem_;
    std::span<const Card> hole_;
    Tally tally_;
    std::uint64_t deck_;
    std::array<Card, 5> board_{};
    std::vector<Payoff> payoffs_;
    std::map<std::tuple<int, std::uint64_t, RankSet>, Showdown> known_;
};

}  // namespace

std::vector<std::vector<Pay>> value_options(const Problem& problem, int node,
                                            std::span<const Card> hole,
                                            std::span<const Card> board) {
    const int street = static_cast<int>(board.size()) - 2;
    if (street < kFlop || street > kRiver) throw std::invalid_argument("a board has 3 to 5 cards");
    std::vector<Card> cards(hole.begin(), hole.end());
    cards.insert(cards.end(), board.begin(), board.end());
    problem.check();
    problem.check_cards(cards, problem.hole_cards + board.size());

    Search search(problem, hole, board);
    std::vector<std::vector<Pay>> values;
    for (const Option& option : problem.nodes[street].at(node).options) {
        auto& by_point = values.emplace_back();
        for (int point = 0; point < (problem.point_street <= street ? 3 : 1); ++point)
            by_point.push_back(search.take(street, option, point));
    }
    return values;
}

}  // namespace dh::solve
