// The exact solver. docs/method.md explains how it works.
#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <memory>
#include <vector>

#include "eval/parallel.hpp"
#include "solve/strategy.hpp"
#include "solve/textures.hpp"

namespace dh::solve {

// Deals by what the player did and how the showdown fell.
struct Outcomes {
    std::map<Path, Count> folds;
    std::map<Path, ByShowdown<Count>> showdowns;
};

struct StartingHand {
    std::vector<Card> cards;  // in the order of the points
    Count holdings = 0;

    // Sums over one holding's continuations:
    std::vector<Wide> values;                // of each pre-flop node
    std::vector<std::vector<Wide>> options;  // of node 0: [option][point]
    int option = 0, point = 0;               // the best of them
};

// (holding, flop) pairs by [texture][option][point]; the point is 0 until it is set.
using FlopPlay = std::array<std::array<std::array<Count, 3>, kMaxOptions>, kTextures>;

struct Solution {
    std::vector<StartingHand> hands;
    Outcomes outcomes;
    std::array<FlopPlay, kMaxOptions> flop_play{};  // by the pre-flop option
    Count qualifying = 0;                           // (board, dealer's hand) pairs

    std::shared_ptr<const Layout> layout;
    std::shared_ptr<Strategy> strategy;
};

struct Settings {
    int threads = 1;
    std::size_t memory = std::size_t{512} << 20;  // for the showdown table
    bool keep_strategy = false;
    std::vector<Card> only;  // if given, the one holding to solve; its counts mean nothing
    Progress progress;
};

Solution solve(const Problem& problem, const Settings& settings);

}  // namespace dh::solve
