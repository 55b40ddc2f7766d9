#include "general/scene.hpp"

#include <utility>

namespace dh::general {
namespace {

int face_up_on(const Problem& problem, int stage) {
    return stage < problem.stage_count() ? problem.stages[stage].face_up : problem.board_cards;
}

Conditions conditions_on(const Problem& problem, const Stage& stage) {
    Facts asked = 0;
    for (const Node& node : stage.nodes) {
        if (node.preferences)
            for (const Clause& preference : *node.preferences) asked |= preference.asked;
        if (node.rules)
            for (const Rule& rule : *node.rules) asked |= rule.when.asked;
    }
    std::uint64_t deck = 0;
    for (CardSet left = problem.deck(); left; left &= left - 1)
        deck |= std::uint64_t{1} << first_of(left);
    const bool all_play = problem.hole_cards > 2 && !problem.has_v();
    return {problem.conditions, asked, problem.ranking, all_play, deck};
}

}  // namespace

Boards::Boards(CardSet cards, int most) : numbering_(cards), hands_(most + 1), parents_(most + 1) {
    hands_[0].emplace_back();
    for (int size = 1; size <= most; ++size) {
        hands_[size].reserve(choose(std::popcount(cards), size));
        parents_[size].reserve(hands_[size].capacity() * size);
        int place = 0;
        for (CardSet left = cards; left; left &= left - 1) {
            // A set is its last card, and a smaller set of the cards before that.
            const auto smaller = static_cast<std::uint32_t>(choose(place++, size - 1));
            for (std::uint32_t rest = 0; rest < smaller; ++rest) {
                hands_[size].push_back(at(size - 1, rest) + Hand::of(first_of(left)));
                parents_[size].push_back(rest);
                for (const std::uint32_t parent : parents(size - 1, rest))
                    parents_[size].push_back(smaller + parent);
            }
        }
    }
}

void Known::add_to_board(const Problem& problem, Card card, int face_up) {
    for (int stage = 0; stage <= kMaxStages; ++stage)
        if (face_up_on(problem, stage) >= face_up) board[stage] |= set_of(card);
}

Scene::Scene(const Problem& problem, Known cards, int first, CardSet dead)
    : problem(problem),
      known(std::move(cards)),
      first(first),
      live(problem.deck() & ~known.all() & ~dead),
      boards(live, problem.board_cards - std::popcount(known.board.back())) {
    const int end = problem.stage_count(), hidden = problem.dealer_hidden();
    const int unseen = std::popcount(live) - (dead ? 0 : problem.hole_cards);
    for (int stage = end; stage >= first; --stage) {
        known_board[stage] = hand_of(known.board[stage]);
        fresh[stage] = face_up_on(problem, stage) - known_board[stage].size();
        continuations[stage] =
            static_cast<Pay>(arrangements(unseen - fresh[stage], fresh[end] - fresh[stage]) *
                             choose(unseen - fresh[end], hidden) *
                             factorial(problem.dealer_has_point() ? hidden : 0));
    }
    for (const Stage& stage : problem.stages) conditions.push_back(conditions_on(problem, stage));
}

}  // namespace dh::general
