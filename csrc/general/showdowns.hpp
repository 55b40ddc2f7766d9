// How some holdings stand against all the dealer's hands, on every board of a scene.
#pragma once

#include <span>
#include <vector>

#include "general/hands.hpp"
#include "general/scene.hpp"
#include "general/suits.hpp"

namespace dh::general {

// Counts of the dealer's hands against one hand of the player's.
struct Standing {
    std::uint32_t below, not_above, unqualified;
};

// A showdown has one standing among all the dealer's hands. Then, for each calling range, it has
// one among the hands that do not call.
inline std::size_t standings_each(const Problem& problem) { return 1 + problem.calls.size(); }

// How the dealer's `hands` fall at a showdown, where `calls` is a payoff table's.
inline ByOutcome<Pay> outcomes(const Standing* standings, int calls, Pay hands) {
    const Standing& all = standings[0];
    const Standing& out = standings[calls + 1];
    const Pay below = std::min(out.below, out.unqualified);
    const Pay not_above = std::min(out.not_above, out.unqualified);
    const Pay tied = not_above - below, above = out.unqualified - not_above;
    return {{{below, tied, above},
             {all.below - below, all.not_above - all.below - tied, hands - all.not_above - above}}};
}

class Showdowns {
  public:
    // The memory that each holding takes.
    static std::size_t bytes_each(const Scene& scene);

    // For holdings among the scene's live cards: one sweep for each pattern of boards.
    void sweep(const Scene& scene, std::span<const Holding> holdings, const Patterns& patterns,
               Symmetry symmetry, const Work& work);

    // For holdings among its dead cards: each of the dealer's hands is dealt on each board.
    void deal_out(const Scene& scene, std::span<const Holding> holdings, const Work& work);

    // By board and lane. With no dealer there is nothing to read.
    const Standing* of(std::size_t holding) const { return standings_.data() + holding * stride_; }

    // A hand of the dealer's with how many it stands for, or one of the player's with its place
    // among the standings.
    struct Entry {
        CardSet cards;
        std::uint32_t number;
        Value value;
    };

    // One thread's, kept from board to board.
    struct alignas(64) Scratch {
        std::vector<Entry> dealer, player, spare;
        std::vector<std::uint32_t> containing;
        std::vector<std::int16_t> values;
    };

  private:
    void prepare(const Scene& scene, std::size_t holdings, int threads);

    std::size_t stride_ = 0;
    std::vector<Standing> standings_;
    std::vector<Scratch> scratch_;
};

}  // namespace dh::general
