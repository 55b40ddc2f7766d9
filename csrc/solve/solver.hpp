// The exact solver. README.md in this folder is a guided tour of it.
#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "eval/parallel.hpp"
#include "solve/fixed_strategy.hpp"
#include "solve/flop_hands.hpp"
#include "solve/strategy_tables.hpp"

namespace dh::solve {

// Deals by what the player did and how the showdown fell.
struct Outcomes {
    std::map<Path, Count> folds;
    std::map<Path, ByShowdown<Count>> showdowns;
};

struct StartingHand {
    std::vector<Card> cards;  // in the order of the points
    Count holdings = 0;

    std::vector<std::vector<Int128>> options;  // [option][point], over one holding's continuations
    int option = 0, point = 0;                 // what is chosen
};

// (holding, flop) pairs by [flop hand][option][point]; the point is 0 unless it is set on the flop.
using FlopPlay = std::array<std::array<std::array<Count, 3>, kMaxOptions>, kFlopHands>;

// Every count and sum of a solution is the total of those of its cases of seen cards.
struct Solution {
    std::vector<Int128> values;  // of each pre-flop node, over all deals
    Outcomes outcomes;
    LineCosts costs;  // of a fixed strategy

    std::vector<StartingHand> hands;                // none if cards are seen
    std::array<FlopPlay, kMaxOptions> flop_play{};  // by the pre-flop option; none with a seen flop

    Count dealer_hands = 0;         // (board, dealer's hand) pairs
    std::vector<Count> qualifying;  // those that qualify, by payoff table

    std::shared_ptr<const StrategyTables> strategy;  // with its problem
};

class ShowdownTable;

// The last solve's showdown table, which serves again while only money and decisions change. It
// takes twice the memory of a plain solve. Threads may share one.
class KeptShowdowns {
  public:
    static constexpr std::size_t kMaxBytes = std::size_t{5} << 28;

    // The table of all the layout's families, or null if it cannot be kept.
    std::shared_ptr<const ShowdownTable> table(const std::shared_ptr<const TableLayout>& layout,
                                               int threads, const Progress& progress);

    // Each case of seen cards has a table of its own, so only its memory can serve again.
    std::shared_ptr<ShowdownTable> take_spare();
    void keep_spare(std::shared_ptr<ShowdownTable> table);

  private:
    std::mutex mutex_;
    std::shared_ptr<const TableLayout> layout_;
    std::shared_ptr<const ShowdownTable> table_;
    std::shared_ptr<ShowdownTable> spare_;
};

struct Settings {
    int threads = 1;
    std::size_t memory = std::size_t{512} << 20;  // for the showdown table
    bool keep_strategy = false;
    std::optional<std::vector<std::size_t>> pieces = {};  // places in all_seen_cases, if not all

    // If given, the one holding to solve and the cards seen with it. The counts then mean nothing.
    std::vector<Card> only = {}, seen = {};

    KeptShowdowns* kept = nullptr;
    SolveListener* listener = nullptr;
    Progress progress = {};
    bool counts = true;  // if false, there is no forward pass: the solution has only its values
};

Solution solve(const Problem& problem, const Settings& settings);

// What a solve will need, from the sizes of its tables. The time is good to a factor of about two.
struct Estimate {
    double cpu_seconds;
    std::size_t bytes;
};

Estimate estimate(const Problem& problem, const Settings& settings);

}  // namespace dh::solve
