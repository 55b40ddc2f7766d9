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

#include "solve/condition_tables.hpp"

namespace dh::solve {

struct Mistake {
    Int128 loss;  // summed over the situation's continuations
    std::vector<Card> hole, seen, board;
    Path path;  // up to the street before
    int point;  // if it was set earlier
    Choice chosen, best;
};

// One line of a strategy: a preference for the point, or a betting rule. The index after the last
// line stands for what is done when none applies, and kOpenLine for the choices that the strategy
// leaves to best play.
struct StrategyLine {
    int street;
    bool about_point;
    int index;

    auto operator<=>(const StrategyLine&) const = default;
};
inline constexpr int kOpenLine = kMaxClauses + 1;

struct LineCost {
    static constexpr std::size_t kMostMistakes = 5;

    Count deals = 0;
    Int128 loss;                    // summed over those deals
    std::vector<Mistake> mistakes;  // the worst first, and no two from one family

    void add(const LineCost& other);
};

using LineCosts = std::map<StrategyLine, LineCost>;

// Makes the strategy's choices and keeps its costs, for one thread.
class FixedStrategy {
  public:
    explicit FixedStrategy(const Problem& problem);

    // Backwards: look at some situations, and then decide each of their fixed nodes. `own` has the
    // options' values under the strategy, and `best_play_node` their values under best play.
    void look(const Situations& situations) {
        facts_ = condition_tables_[situations.street].facts(situations);
    }
    template <class T>
    void decide(const Situations& situations, int node, const OptionValues<T>& own,
                const OptionValues<T>& best_play_node, T* values, Choice* choices);

    // Forwards: charge the losses.
    void charge(const Situations& situations, int node, Path path, const Choice* choices,
                const ReachCount* reach);
    void finish_family();

    const LineCosts& costs() const { return costs_; }

  private:
    // What a node's lines say about one V.
    struct RuleMatch {
        ConditionBits facts;
        std::uint64_t preferences;  // bit 63 - n: it meets preference n
        unsigned options;           // bit n: it may take option n
        std::uint8_t rule;          // the first rule that applies
        std::uint8_t barred;        // bit n: option n needs a hand that it lacks
    };
    // A node's recent matches, since many situations have the same facts.
    struct RuleCache {
        ConditionBits asked = 0;
        std::vector<RuleMatch> recent;  // by a hash of the facts
    };

    // What the choice in one situation gives up against best play, and which lines made it.
    template <class T>
    struct ChoiceLoss {
        T point_loss, bet_loss;
        Choice best;
        std::uint8_t rule;
        std::uint8_t blamed_preference;           // the preference that ruled out the best point
        std::array<std::uint8_t, 2> narrowed_by;  // the preference that ruled out each other point
    };
    template <class T>
    using ChoiceLosses = std::map<std::tuple<int, int, std::size_t>, std::vector<ChoiceLoss<T>>>;

    static RuleMatch match_rules(const Node& node, ConditionBits facts, std::uint8_t barred);
    template <class T>
    ChoiceLoss<T>* choice_losses(const Situations& situations, int node);
    template <class T>
    void charge_as(const Situations& situations, int node, Path path, const Choice* choices,
                   const ReachCount* reach);

    const Problem& problem_;
    std::vector<ConditionTables> condition_tables_;
    std::array<std::vector<RuleCache>, kStreets> caches_;
    const ConditionBitsByPoint* facts_ = nullptr;
    std::tuple<ChoiceLosses<Pay>, ChoiceLosses<Int128>> choice_losses_;

    // The family's costs, in situations rather than deals: [street][about the point][line].
    std::array<std::array<std::array<LineCost, kOpenLine + 1>, 2>, kStreets> family_{};
    LineCosts costs_;
};

}  // namespace dh::solve
