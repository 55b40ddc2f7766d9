#include "general/problem.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace dh::general {
namespace {

void require(bool sound, const char* otherwise) {
    if (!sound) throw std::invalid_argument(otherwise);
}

bool within(std::ptrdiff_t number, std::ptrdiff_t least, std::ptrdiff_t most) {
    return least <= number && number <= most;
}

void check_deal(const Problem& problem) {
    const int board = problem.board_cards, dealer = problem.dealer_cards;
    const bool dealer_plays_two = problem.dealer_way != DealerWay::kAll;
    require(within(problem.suits, 1, kSuits) && problem.ranks < 1 << kRanks, "no such deck");
    require(within(problem.ranking, 3, 5) && within(board, 0, 5), "no such ranking or board");
    require(within(problem.hole_cards, 2, 5) && within(dealer, 0, 6), "too many cards are held");
    require(!problem.has_v() || problem.hole_cards == 3, "a V has three cards");
    require(!dealer_plays_two || dealer == 3, "this dealer has three cards");
    require(within((problem.has_v() ? 2 : problem.hole_cards) + board, problem.ranking, 7),
            "the player's cards do not make a hand");
    require(!dealer || within((dealer_plays_two ? 2 : dealer) + board, problem.ranking, 7),
            "the dealer's cards do not make a hand");
    require(problem.hole_cards + dealer + board <= std::popcount(problem.deck()),
            "the deck is too small");
    require(within(problem.dealer_seen, 0, std::min(dealer, 3)), "the dealer has no such card");
    for (int before = 0; const int face_up : problem.board_seen)
        require(within(face_up, std::exchange(before, face_up) + 1, board), "no such board card");
}

void check_node(const Problem& problem, int stage, const Node& node) {
    const auto options = std::ssize(node.options);
    const auto count = [&](int of) { return static_cast<int>(problem.nodes(of)); };
    require(within(options, 1, kMaxOptions), "a node has too many options, or none");
    require(std::ranges::any_of(node.options, [](const Option& one) { return !one.needs; }),
            "every option of a node needs a hand");
    for (const Option& option : node.options)
        require(option.next < count(stage + 1), "an option leads nowhere");
    require(node.best_play < count(stage), "no such node of best play");
    require(node.best_play < 0 ||
                std::ssize(problem.stages[stage].nodes[node.best_play].options) == options,
            "a node and its best play have different options");
    require(!node.preferences || node.preferences->size() <= kMaxClauses, "too many preferences");
    if (!node.rules) return;
    require(node.rules->size() <= kMaxClauses, "too many rules");
    for (const Rule& rule : *node.rules)
        require(within(rule.option, 0, options - 1), "a rule takes no option");
}

}  // namespace

void Problem::check() const {
    check_deal(*this);
    require(!lines.empty() && lines.size() < 256 && lines[0] == 1 && std::ranges::is_sorted(lines),
            "the lines must rise from 1");
    require(within(stage_count(), 1, kMaxStages) && point_stage < stage_count(), "no such stage");
    require(!stages[0].face_up && within(root, 0, std::ssize(stages[0].nodes) - 1), "no such root");
    for (int stage = 0; stage < stage_count(); ++stage) {
        require(!stage || within(stages[stage].face_up, stages[stage - 1].face_up + 1, board_cards),
                "each stage must turn up cards");
        require(!stages[stage].nodes.empty(), "a stage has no node");
        for (const Node& node : stages[stage].nodes) check_node(*this, stage, node);
    }
    require(!payoffs.empty(), "there is no payoff table");
    for (const Payoffs& table : payoffs)
        require(table.by_line.size() == lines.size() && table.calls < std::ssize(calls),
                "a payoff table does not fit");
}

void Problem::check_cards(std::span<const Card> cards, std::size_t size) const {
    require(cards.size() == size && std::ranges::all_of(cards, [](Card c) { return c < kCards; }) &&
                std::popcount(set_of(cards) & deck()) == std::ssize(cards),
            "the cards are not the right number of different cards from the deck");
}

CardSet Problem::deck() const {
    CardSet cards = 0;
    for (int suit = 0; suit < suits; ++suit) cards |= CardSet{ranks} << 16 * suit;
    return cards;
}

}  // namespace dh::general
