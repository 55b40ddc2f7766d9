// A decision over a column of situations, and the situations that then take each option.
#pragma once

#include <algorithm>
#include <cstdint>

#include "solve/payoffs.hpp"

namespace dh::solve {

// The option in bits 0-2, and above it the point that is played from here on.
using Choice = std::uint8_t;

constexpr Choice make_choice(int option, int point) {
    return static_cast<Choice>(option | point << 3);
}
constexpr int option_of(Choice choice) { return choice & 7; }
constexpr int point_of(Choice choice) { return choice >> 3; }

// The best value of each situation and the choice that gives it. The width grows on the street
// where the point is set: one lane before the decision, and one for each point after it.
template <class T, int Before, int After>
class Decision {
  public:
    // `worth(next)` gives the column of values that an option leads to, and `fold(pay)` the value
    // of folding. `points` has a bit for each point that may be set here. A tie goes to the
    // earlier option, then the earlier point.
    template <class Worth, class Fold>
    const Column<T, Before>& make(const Node& node, unsigned points, Worth worth, Fold fold) {
        if constexpr (Before == After)
            if (node.options.size() == 1) return worth(node.options[0].next);
        for (int option = 0; option < static_cast<int>(node.options.size()); ++option) {
            if (node.options[option].folds()) {
                consider_fold(option, fold(node.options[option].fold_pay));
            } else if (option == 0) {
                consider<true>(option, points, worth(node.options[option].next));
            } else {
                consider<false>(option, points, worth(node.options[option].next));
            }
        }
        return best_;
    }

    // Left as it was by a node that has nothing to decide.
    Column<Choice, Before> choices;

  private:
    template <bool First>
    void consider(int option, unsigned points, const Column<T, After>& values) {
        if (First) best_.resize(values.size()), choices.resize(values.size());
        // A point that is not allowed is replaced by the first, which always is.
        const int second = points >> 1 & 1, third = points & 4 ? 2 : 0;
        vectorized([=, size = values.size(), in = values.data(), best = best_.data(),
                    chosen = choices.data()] {
            for (std::size_t i = 0; i < size; ++i)
                for (int lane = 0; lane < Before; ++lane) {
                    T value = in[i][lane];
                    Choice choice = make_choice(option, lane);
                    if constexpr (Before != After) {
                        improve(value, choice, in[i][second], make_choice(option, 1));
                        improve(value, choice, in[i][third], make_choice(option, 2));
                    }
                    if (First) {
                        best[i][lane] = value, chosen[i][lane] = choice;
                    } else {
                        improve(best[i][lane], chosen[i][lane], value, choice);
                    }
                }
        });
    }

    void consider_fold(int option, T value) {
        vectorized([=, size = best_.size(), best = best_.data(), chosen = choices.data()] {
            for (std::size_t i = 0; i < size; ++i)
                for (int lane = 0; lane < Before; ++lane)
                    improve(best[i][lane], chosen[i][lane], value, make_choice(option, lane));
        });
    }

    static void improve(T& best, Choice& chosen, T value, Choice choice) {
        const bool better = value > best;
        chosen ^= (chosen ^ choice) & -static_cast<int>(better);
        best = better ? value : best;
    }

    Column<T, Before> best_;
};

// Calls take(option, reach of the situations that take it, their total) for each option taken.
template <int Before, int After, class Take>
void follow(const Node& node, const Column<Choice, Before>& choices,
            const Column<Reach, Before>& reach, Column<Reach, After>& scratch, Take take) {
    if constexpr (Before == After)
        if (node.options.size() == 1) return take(0, reach, Count{0});
    scratch.resize(reach.size());
    for (int option = 0; option < static_cast<int>(node.options.size()); ++option) {
        Count total = 0;
        vectorized([&total, option, size = reach.size(), in = reach.data(), out = scratch.data(),
                    chosen = choices.data()] {
            Count sum = 0;
            for (std::size_t i = 0; i < size; ++i) {
                Lanes<Reach, After> row;
                for (int lane = 0; lane < After; ++lane) {
                    const int from = Before == After ? lane : 0;
                    row[lane] = in[i][from] & -Reach{chosen[i][from] == make_choice(option, lane)};
                    sum += static_cast<Count>(row[lane]);
                }
                out[i] = row;
            }
            total = sum;
        });
        if (total) take(option, scratch, total);
    }
}

}  // namespace dh::solve
