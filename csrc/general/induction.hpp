// One holding's decisions: valued backwards from the showdown, and then followed forwards.
//
// What a player can still win depends on the set of board cards so far, not on their order. So each
// stage has one row for each set. A value is a sum over the continuations, never a mean.
#pragma once

#include <array>
#include <vector>

#include "general/showdowns.hpp"
#include "general/spot.hpp"

namespace dh::general {

// The options taken so far, as the digits of a number.
class Path {
  public:
    static constexpr unsigned kBase = kMaxOptions + 1, kCount = kBase * kBase * kBase * kBase;

    explicit Path(unsigned number = 0) : number_(number) {}

    unsigned number() const { return number_; }
    Path then(int option) const { return Path(number_ * kBase + option + 1); }
    std::vector<int> options() const;

  private:
    unsigned number_;
};

// In how many of their orders some fresh cards bring play to a place. At most 5!.
using Reach = std::uint8_t;

// Hears where play goes. A listener hides those of these that it wants.
struct Listener {
    void decision(int /*stage*/, int /*node*/, Path, std::size_t /*board*/, int /*lane*/, Reach) {}
    void fold(Path, Count /*deals*/) {}
    void showdown(Path, int /*line*/, const ByOutcome<Pay>&, Reach) {}
};

class Induction {
  public:
    explicit Induction(const Scene& scene);

    // Values every node on every board. The holding and its standings must outlast what follows.
    void solve(const Holding& holding, const Standing* standings);

    const Scene& scene() const { return scene_; }
    const Holding& holding() const { return *holding_; }

    // Of the first stage, by node and lane.
    const Pay* values() const { return row_.data(); }

    // Of each payoff table: in how many deals the dealer does not qualify. Each board counts once.
    const std::vector<Pay>& unqualified() const { return unqualified_; }

    // By stage, board, node and lane.
    const std::vector<Choice>& choices() const { return choices_; }
    std::size_t place_of(int stage, std::size_t board, int node, int lane) const {
        return first_choice_[stage] + board * width_[stage] + node * problem_.lanes(stage) + lane;
    }

    Spot spot(int stage, std::size_t board) const {
        return {scene_, *holding_, stage, board, ahead_[stage].data() + board * width_[stage + 1]};
    }

    // Plays the root through every deal.
    template <class AnyListener>
    void follow(AnyListener& listener) {
        reach_[0][0] = 1;
        follow(0, problem_.root, Path(), listener);
    }

  private:
    template <class RowOf>
    void sum_back(int stage, RowOf row_of);

    // Each returns the row of one board, which lasts until the next call.
    const Pay* pay_unopposed(std::size_t board);
    const Pay* show_down(std::size_t board);
    const Pay* decide(int stage, std::size_t board);

    template <class AnyListener>
    void follow(int stage, int node, Path path, AnyListener& listener);
    template <class AnyListener>
    void follow_to_showdown(int table, Path path, AnyListener& listener) const;
    Count take(int stage, int node, int option);
    void deal_on(int stage);

    const Standing* standings_at(std::size_t place) const {
        return standings_ + place * standings_each(problem_);
    }

    const Scene& scene_;
    const Problem& problem_;
    const int end_;
    std::vector<std::uint8_t> line_of_;                // by value
    std::array<std::size_t, kMaxStages + 1> width_{};  // nodes times lanes
    std::array<std::size_t, kMaxStages> first_choice_{};

    std::vector<Pay> unopposed_;  // with no dealer: by line and payoff table

    const Holding* holding_ = nullptr;
    const Standing* standings_ = nullptr;

    // For each stage, by board: the value of each node and lane of the next.
    std::array<std::vector<Pay>, kMaxStages> ahead_;
    std::array<std::vector<Pay>, Numbering::kLargest> between_;  // the same between stages, by size
    std::vector<Pay> row_, unqualified_;
    std::vector<Choice> choices_;
    std::vector<std::uint8_t> lines_;  // by whole board and lane

    // By board and lane: on coming to each stage, and on the way from one to the next.
    std::array<std::vector<Reach>, kMaxStages + 1> reach_;
    std::array<std::vector<Reach>, Numbering::kLargest + 1> moving_;
};

template <class AnyListener>
void Induction::follow(int stage, int node, Path path, AnyListener& listener) {
    if (stage == end_) return follow_to_showdown(node, path, listener);
    const int lanes = problem_.lanes(stage);
    unsigned taken = 0;
    for (std::size_t board = 0; board < scene_.board_count(stage); ++board)
        for (int lane = 0; lane < lanes; ++lane)
            if (const Reach reach = reach_[stage][board * lanes + lane]) {
                taken |= 1u << choices_[place_of(stage, board, node, lane)].option;
                listener.decision(stage, node, path, board, lane, reach);
            }
    for (; taken; taken &= taken - 1) {
        const int number = std::countr_zero(taken);
        const Option& option = problem_.stages[stage].nodes[node].options[number];
        const Count ways = take(stage, node, number);
        if (option.folds()) {
            listener.fold(path.then(number), ways * scene_.continuations[stage]);
        } else {
            deal_on(stage);
            follow(stage + 1, option.next, path.then(number), listener);
        }
    }
}

template <class AnyListener>
void Induction::follow_to_showdown(int table, Path path, AnyListener& listener) const {
    constexpr ByOutcome<Pay> kUnopposed{{{0, 0, 0}, {1, 0, 0}}};
    const std::vector<Reach>& reach = reach_[end_];
    const int calls = problem_.payoffs[table].calls;
    for (std::size_t place = 0; place < reach.size(); ++place) {
        if (!reach[place]) continue;
        if (problem_.dealer_cards) {
            const auto fell = outcomes(standings_at(place), calls, scene_.continuations[end_]);
            listener.showdown(path, lines_[place], fell, reach[place]);
        } else {
            listener.showdown(path, lines_[place], kUnopposed, reach[place]);
        }
    }
}

}  // namespace dh::general
