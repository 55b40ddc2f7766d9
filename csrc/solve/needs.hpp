// Options that need a hand. Where the hand is not held, the option is given a value below any
// other, so the loops that choose need know nothing of it.
#pragma once

#include <array>
#include <tuple>
#include <vector>

#include "solve/listener.hpp"
#include "solve/so_far.hpp"

namespace dh::solve {

// One thread's work.
class Needs {
  public:
    // Finds the hands so far in some situations.
    void look(const Situations& situations);

    // A node's values in those situations, with `barred_value` where an option may not be taken.
    // The result is good until `slot`, which is 0 or 1, is used again.
    template <class T>
    OptionValues<T> bar(const Node& node, OptionValues<T> option_values, int slot);

  private:
    // Some cards without their suits.
    struct Ranks {
        std::uint64_t counts = 0;  // four bits for each rank
        Hand hand;

        static Ranks of(const KindCounts& cards);
    };

    void look_at_real_boards(const Situations& situations);
    void look_at_rivers(const Situations& situations);

    std::vector<HandsSoFar> hands_;   // by row
    std::vector<Ranks> river_ranks_;  // by ranks-only river

    template <class T>
    using Copies = std::array<std::array<std::vector<T>, kMaxOptions>, 2>;  // [slot][option]
    std::tuple<Copies<Pay>, Copies<Int128>> copies_;
};

}  // namespace dh::solve
