// Choosing the best option in many situations at once, and following the choices forwards.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <type_traits>

#include "solve/int128.hpp"
#include "solve/payoffs.hpp"

namespace dh::solve {

// bits 0-2  the option
// bits 3-4  the point, on the street where it is set; otherwise 0
using Choice = std::uint8_t;

constexpr Choice make_choice(int option, int point) {
    assert(option >= 0 && option < kMaxOptions && point >= 0 && point <= 3);
    return static_cast<Choice>(option | point << 3);
}
constexpr int option_of(Choice choice) { return choice & 7; }
constexpr int point_of(Choice choice) { return choice >> 3; }

// How many lanes a situation has before a street's decision. The showdown counts as kStreets.
inline int width_on(const Problem& problem, int street) {
    return problem.point_street < street ? kPointLanes : 1;
}

// The value of an option that needs a hand which is not held. It is below any real value.
template <class T>
T barred_value() {
    T value = std::numeric_limits<Pay>::min();
    if constexpr (std::is_same_v<T, Int128>) value.high = std::numeric_limits<Pay>::min() / 2;
    return value;
}

// What each option of a node is worth, in some situations. The width grows on the street where the
// point is set: one lane before the decision, and one for each point after it.
template <class T>
struct OptionValues {
    std::size_t rows;
    int before, after;  // the lanes in a row, before and after the decision
    int options;
    std::array<const T*, kMaxOptions> columns;  // [option][row][lane]; null for a fold
    std::array<T, kMaxOptions> folds;           // [option]: a fold is worth the same in every row

    bool sets_point() const { return before != after; }
    T at(int option, std::size_t row, int lane) const {
        return columns[option] ? columns[option][row * after + lane] : folds[option];
    }
    bool is_barred(int option, std::size_t row, int lane) const {
        return at(option, row, lane) == barred_value<T>();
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
Chosen<T> best_of(const OptionValues<T>& option_values, std::size_t row,
                  const std::array<unsigned, 3>& options) {
    Chosen<T> best{{}, -1, 0};
    for (int option = 0; option < option_values.options; ++option)
        for (int lane = 0; lane < lanes_used(option_values.after); ++lane) {
            const T value = option_values.at(option, row, lane);
            const bool better =
                (options[lane] >> option & 1) & ((best.option < 0) | (value > best.value));
            best = better ? Chosen<T>{value, option, lane} : best;
        }
    return best;
}

// The same for whole columns, with every option allowed. `points` has a bit for each point that
// may be set here.
void choose_best(const OptionValues<Pay>& option_values, unsigned points, Pay* values,
                 Choice* choices);
void choose_best(const OptionValues<Int128>& option_values, unsigned points, Int128* values,
                 Choice* choices);

// The total reach of the situations that choose an option.
Count reach_taking(int option, std::size_t situations, const Choice* choices,
                   const ReachCount* reach);

// Fills `taking` with the reach of the situations that choose an option, and 0 for the rest, in the
// lanes after the decision.
void follow(int option, std::size_t rows, int before, int after, const Choice* choices,
            const ReachCount* reach, ReachCount* taking);

// For each lane, adds to sums[lane] every row's value times that row's multiplicity.
void add_weighted(std::size_t rows, int width, const Pay* values, const std::uint32_t* multiplicity,
                  Int128* sums);

}  // namespace dh::solve
