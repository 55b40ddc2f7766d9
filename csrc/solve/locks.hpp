// The choices of a fixed strategy, and what each of its lines costs.
//
// At each decision that play comes to, the choice gives up something against best play from there
// on. Those losses add up to the strategy's whole cost, so each is charged to the line that made
// it.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "solve/observer.hpp"

namespace dh::solve {

struct Mistake {
    Wide loss;  // summed over the situation's continuations
    std::vector<Card> hole, seen, board;
    Path path;  // up to the street before
    int point;  // if it was set earlier
    Choice chosen, best;
};

// A wish or a rule. After the last comes what is done when none applies; and kOpenLine stands for
// choices that the strategy leaves to best play.
struct Line {
    int street;
    bool about_point;
    int index;

    auto operator<=>(const Line&) const = default;
};
inline constexpr int kOpenLine = kMaxClauses + 1;

struct LineCost {
    static constexpr std::size_t kMostMistakes = 5;

    Count deals = 0;
    Wide loss;                      // summed over those deals
    std::vector<Mistake> mistakes;  // the worst first, and no two from one family

    void add(const LineCost& other);
};

using LineCosts = std::map<Line, LineCost>;

// One thread's.
class Locks {
  public:
    explicit Locks(const Problem& problem);

    // Backwards: look at a stretch, and then decide each of its locked nodes.
    void look(const Spot& spot) { facts_ = observers_[spot.street].facts(spot); }
    template <class T>
    void decide(const Spot& spot, int node, const Prospects<T>& own, const Prospects<T>& twin,
                T* values, Choice* choices);

    // Forwards: charge the losses.
    void charge(const Spot& spot, int node, Path path, const Choice* choices, const Reach* reach);
    void finish_family();

    const LineCosts& costs() const { return costs_; }

  private:
    // What a node's lines say of one V.
    struct Ruling {
        Facts facts;
        std::uint64_t wishes;  // those that it meets, the first in the top bit
        unsigned options;      // that it may take
        std::uint8_t rule;
    };
    struct Judge {
        Facts asked = 0;
        std::vector<Ruling> recent;  // by a hash of the facts
    };

    template <class T>
    struct Verdict {
        T point_loss, bet_loss;
        Choice best;
        std::uint8_t rule, blamed_wish;
        std::array<std::uint8_t, 2> narrowed_by;  // the wish that ruled out each other point
    };
    template <class T>
    using Verdicts = std::map<std::tuple<int, int, std::size_t>, std::vector<Verdict<T>>>;

    static Ruling rule_on(const Node& node, Facts facts);
    template <class T>
    Verdict<T>* verdicts(const Spot& spot, int node);
    template <class T>
    void charge_as(const Spot& spot, int node, Path path, const Choice* choices,
                   const Reach* reach);

    const Problem& problem_;
    std::vector<Observer> observers_;
    std::array<std::vector<Judge>, kStreets> judges_;
    const PointFacts* facts_ = nullptr;
    std::tuple<Verdicts<Pay>, Verdicts<Wide>> verdicts_;

    // The family's, in situations rather than deals: [street][about the point][line].
    std::array<std::array<std::array<LineCost, kOpenLine + 1>, 2>, kStreets> family_{};
    LineCosts costs_;
};

}  // namespace dh::solve
