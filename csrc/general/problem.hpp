// What the solver is asked. It knows cards and counting; the payoffs arrive as whole numbers.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "eval/parallel.hpp"
#include "general/conditions.hpp"
#include "general/sets.hpp"

namespace dh::general {

using Pay = std::int64_t;
using Facts = std::uint64_t;

inline constexpr int kMaxStages = 4, kMaxOptions = 8, kMaxClauses = 63;

enum Result : int { kWin, kTie, kLoss, kResults };

template <class T>
using ByOutcome = std::array<std::array<T, kResults>, 2>;  // [dealer qualified][result]

// Which of the dealer's cards play. All but the first are ways to play two of three.
enum class DealerWay { kAll, kBestTwo, kFirstPoint, kHighPoint };

// Bit b of entry a stands for two cards of ranks a and b, and so does bit a of entry b.
using RankPairs = std::array<RankSet, kRanks>;

// One thing that a player may do: go on to a node of the next stage (after the last, to a payoff
// table), or fold.
struct Option {
    int next = -1;
    Pay fold_pay = 0;
    std::uint32_t needs = 0;  // the least strength so far that allows it; see hands.hpp

    bool folds() const { return next < 0; }
};

// Some of the problem's conditions, each of which must hold or must fail.
struct Clause {
    Facts asked = 0, wanted = 0;

    bool holds(Facts facts) const { return (facts & asked) == wanted; }
};

struct Rule {
    Clause when;
    int option = 0;
};

// A decision. Of equal choices the first option is taken, and then the first point.
struct Node {
    std::vector<Option> options;
    bool highest_point = false;  // only a card of the top rank may be made the point

    // A fixed strategy. What it leaves open is chosen as well as can be.
    std::optional<std::vector<Clause>> preferences;  // each narrows the points; then the first
    std::optional<std::vector<Rule>> rules;          // the first that applies; else the last option
    int best_play = -1;  // the same decision in best play, against which its cost is measured
};

// The deal, or a later street on which something is decided.
struct Stage {
    int face_up = 0;  // board cards
    std::vector<Node> nodes;
};

struct Payoffs {
    std::vector<ByOutcome<Pay>> by_line;
    int calls = -1;  // the range with which the dealer qualifies, if it goes by one
};

struct Problem {
    RankSet ranks = (1 << kRanks) - 1;  // a small deck is for checking against a plain listing
    int suits = kSuits;
    int ranking = 5;  // how many cards make a hand
    int board_cards = 0;

    int hole_cards = 2;
    int point_stage = -1;  // when a V's point is set; without a V, all the hole cards play

    int dealer_cards = 0;
    DealerWay dealer_way = DealerWay::kAll;
    Value qualifier = 1;
    std::vector<RankPairs> calls;

    // Cards that the player knows from the start: the dealer's first few, and some of the board.
    // For each of those, how many board cards are face up once it is.
    int dealer_seen = 0;
    std::vector<int> board_seen;

    std::vector<Value> lines;  // the lowest value of each hand line, rising from 1
    std::vector<Stage> stages;
    std::vector<Payoffs> payoffs;
    int root = 0;  // the first stage's node that is the game; the others are only valued
    std::vector<Condition> conditions;

    // Throws std::invalid_argument if the problem is malformed.
    void check() const;

    // Throws std::invalid_argument unless these are so many different cards of the deck.
    void check_cards(std::span<const Card> cards, std::size_t size) const;

    CardSet deck() const;
    int stage_count() const { return static_cast<int>(stages.size()); }
    int dealer_hidden() const { return dealer_cards - dealer_seen; }
    bool has_v() const { return point_stage >= 0; }

    // Whether the dealer's hand can depend on the order of the dealer's cards.
    bool dealer_has_point() const {
        return dealer_way == DealerWay::kFirstPoint || dealer_way == DealerWay::kHighPoint;
    }

    // On coming to a stage, or after the last to the showdown, a V whose point is set has three
    // values, one for each point. Anything else has one.
    int lanes(int stage) const { return has_v() && stage > point_stage ? 3 : 1; }
    int final_lanes() const { return lanes(stage_count()); }

    // How many nodes a stage has; after the last, how many payoff tables.
    std::size_t nodes(int stage) const {
        return stage < stage_count() ? stages[stage].nodes.size() : payoffs.size();
    }
};

// How a long computation is run.
struct Work {
    int threads = 1;
    Progress progress;

    // The same, for a step that covers part of the progress.
    Work part(double from, double to) const {
        if (!progress) return *this;
        return {threads, [=, whole = progress](double done) { whole(from + done * (to - from)); }};
    }

    // As parallel_for. With one thread and nobody listening, the tasks run on the caller's.
    template <class Task>
    void share(std::size_t count, Task task) const {
        if (threads > 1 || progress) {
            parallel_for(count, threads, progress, task);
            if (progress) progress(1);
        } else {
            for (std::size_t index = 0; index < count; ++index) task(index, 0);
        }
    }
};

}  // namespace dh::general
