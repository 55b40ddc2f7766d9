// A solve that keeps its choices, and so can play real cards.
#pragma once

#include <map>
#include <vector>

#include "general/solver.hpp"

namespace dh::general {

inline constexpr int kMaxSeats = 7;

// Deals are numbered, and each block of them has its own random stream. So a run gives the same
// result however it is cut into pieces, if every piece starts on a block.
inline constexpr Count kDealsPerBlock = 1 << 16;

class Play {
  public:
    Play(Problem problem, const Work& work);
    Play(const Play&) = delete;

    const Solution& solution() const { return solution_; }

    // How many shuffled deals gave each net, summed over the seats. The hands are shown down by
    // the evaluator. That shares none of the solver's counting, and so it checks it.
    std::map<Pay, Count> simulate(std::uint64_t seed, Count first_block, Count deals, int seats,
                                  const Work& work) const;

    // The net of each given deal, summed over the seats. A deal is each seat's cards, then the
    // dealer's, then the board.
    std::vector<Pay> nets_of(std::span<const Card> cards, int seats) const;

    // For each of some numbered deals, the mean of what its seats gain by knowing each other's
    // cards. A deal depends only on its number and the seed.
    std::vector<double> sharing_gains(std::uint64_t seed, Count first, std::size_t deals, int seats,
                                      const Work& work) const;

    // The same for one deal: each seat's cards, any face-up card, and one or more whole boards.
    double sharing_gain(std::span<const Card> cards, int seats) const;

  private:
    // Where the last choice of a round leads.
    struct Ending {
        const Option* option;
        int lane;
    };

    // Plays one seat's round, and calls visit(stage, node, lane, choice) at each decision.
    template <class Visit>
    Ending walk(const Located& seat, std::span<const Card> board, Visit visit) const;

    Pay net_of(std::span<const Card> cards, int seats) const;
    void check_seats(int seats) const;

    const Problem problem_;
    const Starts starts_;

    // For each glimpse: the choices of each holding, and the numbers of the boards.
    std::vector<std::vector<Choice>> choices_;
    std::vector<Numbering> boards_;
    std::size_t choices_each_ = 0;
    std::array<std::size_t, kMaxStages> first_choice_{};

    Solution solution_;
};

}  // namespace dh::general
