// One holding on one board, about to decide: what it may do, and what it does.
#pragma once

#include <array>
#include <limits>
#include <optional>

#include "general/hands.hpp"
#include "general/scene.hpp"

namespace dh::general {

struct Choice {
    std::uint8_t option : 4;
    std::uint8_t lane : 4;  // from here on: the place of a V's point once it is set, or else 0
};

struct Valued {
    Choice choice;
    Pay value;
};

// What a fixed strategy's choice gives up against best play from here on, and the lines to blame.
// A line is a place among the rules or the preferences. One past the last is what is done
// otherwise, and kOpenLine is a bet that the strategy leaves to best play.
inline constexpr int kOpenLine = kMaxClauses + 1;
struct Verdict {
    Choice chosen, best;
    Pay bet_loss = 0, point_loss = 0;
    int rule = kOpenLine;
    std::array<int, 3> ruled_out_by{};  // for each point
};

class Spot {
  public:
    // `ahead` holds the value of each node and lane of the next stage.
    Spot(const Scene& scene, const Holding& holding, int stage, std::size_t board, const Pay* ahead)
        : scene_(scene),
          holding_(holding),
          stage_(stage),
          board_(board),
          ahead_(ahead),
          lanes_after_(scene.problem.lanes(stage + 1)),
          sets_point_(stage == scene.problem.point_stage) {}

    // With the lane that the player has after the choice.
    bool allows(const Option& option, int lane) const {
        return !option.needs || option.needs <= strengths()[lane];
    }
    Pay value(const Option& option, int lane) const {
        if (option.folds()) return option.fold_pay * scene_.continuations[stage_];
        return ahead_[option.next * lanes_after_ + lane];
    }

    // With the lane in which the player comes here.
    Valued choose(const Node& node, int lane) const {
        if (node.preferences || node.rules) return follow_strategy(node, lane);
        return best(node, open_lanes(node, lane));
    }
    Verdict judge(const Node& node, int lane) const;

  private:
    // A bit for each lane that a choice can lead to.
    unsigned open_lanes(const Node& node, int lane) const {
        if (!sets_point_) return 1u << lane;
        return node.highest_point ? highest_points() : 0b111;
    }

    // The best of the choices that pass open(option, lane).
    template <class Open>
    Valued best(const Node& node, unsigned lanes, Open open) const {
        Valued found{{}, std::numeric_limits<Pay>::min()};
        for (std::uint8_t number = 0; const Option& option : node.options) {
            for (unsigned left = lanes; left; left &= left - 1) {
                const auto lane = static_cast<std::uint8_t>(std::countr_zero(left));
                const Pay net = value(option, lane);
                if (net > found.value && allows(option, lane) && open(number, lane))
                    found = {{number, lane}, net};
            }
            ++number;
        }
        return found;
    }
    Valued best(const Node& node, unsigned lanes) const {
        return best(node, lanes, [](int, int) { return true; });
    }

    unsigned highest_points() const;
    const std::array<std::uint32_t, 3>& strengths() const;
    Facts facts(int lane) const;

    Valued follow_strategy(const Node& node, int lane) const;
    int rule_for(const Node& node, int lane) const;
    std::array<std::uint64_t, 3> preferences_met(const Node& node) const;

    const Scene& scene_;
    const Holding& holding_;
    int stage_;
    std::size_t board_;
    const Pay* ahead_;
    int lanes_after_;
    bool sets_point_;

    // Worked out when first asked for.
    mutable std::optional<std::array<std::uint32_t, 3>> strengths_;
    mutable std::array<std::optional<Facts>, 3> facts_;
};

}  // namespace dh::general
