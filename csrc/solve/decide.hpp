// A decision over a column of situations, and the situations that then take each option.
#pragma once

#include <array>
#include <cstdint>

#include "solve/payoffs.hpp"
#include "solve/wide.hpp"

namespace dh::solve {

// The option in bits 0-2; and above it, on the point's street, the point.
using Choice = std::uint8_t;

constexpr Choice make_choice(int option, int point) {
    return static_cast<Choice>(option | point << 3);
}
constexpr int option_of(Choice choice) { return choice & 7; }
constexpr int point_of(Choice choice) { return choice >> 3; }

// The lanes of a situation before a street's decision. After the river is kStreets.
inline int width_on(const Problem& problem, int street) {
    return problem.point_street < street ? kPointLanes : 1;
}

// What each option of a node is worth, in some situations. The width grows on the street where the
// point is set: one lane before the decision, and one for each point after it.
template <class T>
struct Prospects {
    std::size_t rows;
    int before, after, options;
    std::array<const T*, kMaxOptions> columns;  // null for a fold
    std::array<T, kMaxOptions> folds;

    bool sets_point() const { return before != after; }
    T at(int option, std::size_t row, int lane) const {
        return columns[option] ? columns[option][row * after + lane] : folds[option];
    }
};

template <class T>
struct Chosen {
    T value;
    int option, lane;
};

// The best choice in one situation. Bit n of options[lane] allows option n with that lane, and at
// least one must be set. A tie goes to the earlier option, then the earlier point.
template <class T>
Chosen<T> best_of(const Prospects<T>& prospects, std::size_t row,
                  const std::array<unsigned, 3>& options) {
    Chosen<T> best{{}, -1, 0};
    for (int option = 0; option < prospects.options; ++option)
        for (int lane = 0; lane < lanes_used(prospects.after); ++lane) {
            const T value = prospects.at(option, row, lane);
            const bool better =
                (options[lane] >> option & 1) & ((best.option < 0) | (value > best.value));
            best = better ? Chosen<T>{value, option, lane} : best;
        }
    return best;
}

// The same for whole columns, with every option allowed. `points` has a bit for each point that
// may be set here.
void choose_best(const Prospects<Pay>& prospects, unsigned points, Pay* values, Choice* choices);
void choose_best(const Prospects<Wide>& prospects, unsigned points, Wide* values, Choice* choices);

// Gives the reach of the situations that take an option, in the lanes after the decision, and
// returns their total.
Count follow(int option, std::size_t rows, int before, int after, const Choice* choices,
             const Reach* reach, Reach* taking);

// Adds each lane of some values, `members` times each, to its own sum.
void add_weighted(std::size_t rows, int width, const Pay* values, const std::uint32_t* members,
                  Wide* sums);

}  // namespace dh::solve
