#include "general/spot.hpp"

#include <algorithm>

namespace dh::general {
namespace {

std::span<const Card> lay_out(CardSet cards, std::span<Card> room) {
    std::size_t count = 0;
    for (; cards; cards &= cards - 1) room[count++] = first_of(cards);
    return room.first(count);
}

}  // namespace

unsigned Spot::highest_points() const {
    unsigned lanes = 0;
    for (int lane = 0; lane < 3; ++lane)
        if (rank_of(holding_.points[lane]) == rank_of(holding_.points[0])) lanes |= 1u << lane;
    return lanes;
}

const std::array<std::uint32_t, 3>& Spot::strengths() const {
    if (!strengths_) {
        const Problem& problem = scene_.problem;
        strengths_ = holding_.rated(problem, scene_.board(stage_, board_),
                                    [&](Hand cards) { return strength(problem.ranking, cards); });
        // Until the point is set, any two cards of a V play.
        if (lanes_after_ == 1) strengths_->front() = std::ranges::max(*strengths_);
    }
    return *strengths_;
}

Facts Spot::facts(int lane) const {
    if (!facts_[lane]) {
        std::array<Card, 5> hole, board;
        const std::span<const Card> held =
            scene_.problem.has_v() ? holding_.points : lay_out(holding_.cards(), hole);
        facts_[lane] =
            scene_.conditions[stage_].of(held, lay_out(scene_.board(stage_, board_).bits(), board),
                                         scene_.known.dealer, lanes_after_ > 1 ? lane : -1);
    }
    return *facts_[lane];
}

int Spot::rule_for(const Node& node, int lane) const {
    if (!node.rules) return kOpenLine;
    const auto rule = std::ranges::find_if(*node.rules, [&](const Rule& one) {
        return one.when.holds(facts(lane)) && allows(node.options[one.option], lane);
    });
    return static_cast<int>(rule - node.rules->begin());
}

// For each point, a bit for each preference, the first at the top. Each preference keeps the points
// that meet it, if any do. So the greatest word wins, and another falls where the two first differ.
std::array<std::uint64_t, 3> Spot::preferences_met(const Node& node) const {
    std::array<std::uint64_t, 3> met{};
    for (int lane = 0; lane < 3; ++lane)
        for (int bit = 63; const Clause& preference : *node.preferences)
            met[lane] |= std::uint64_t{preference.holds(facts(lane))} << bit--;
    return met;
}

Valued Spot::follow_strategy(const Node& node, int lane) const {
    unsigned lanes = open_lanes(node, lane);
    if (sets_point_ && node.preferences) {
        const auto met = preferences_met(node);
        lanes = 1u << (std::ranges::max_element(met) - met.begin());
    }
    if (!node.rules) return best(node, lanes);
    return best(node, lanes, [&](int option, int after) {
        const int rule = rule_for(node, after);
        if (rule == std::ssize(*node.rules)) return option + 1 == std::ssize(node.options);
        return option == (*node.rules)[rule].option;
    });
}

Verdict Spot::judge(const Node& node, int lane) const {
    const Node& best_play = scene_.problem.stages[stage_].nodes[node.best_play];
    const Choice chosen = choose(node, lane).choice;
    const Valued ideal = best(best_play, open_lanes(best_play, lane));
    Verdict verdict{chosen, ideal.choice};
    verdict.rule = rule_for(node, chosen.lane);
    if (sets_point_ && node.preferences) {
        verdict.point_loss = ideal.value - best(best_play, 1u << chosen.lane).value;
        const auto met = preferences_met(node);
        for (int other = 0; other < 3; ++other)
            verdict.ruled_out_by[other] = std::min(static_cast<int>(node.preferences->size()),
                                                   std::countl_zero(met[chosen.lane] ^ met[other]));
    }
    verdict.bet_loss =
        ideal.value - verdict.point_loss - value(best_play.options[chosen.option], chosen.lane);
    return verdict;
}

}  // namespace dh::general
