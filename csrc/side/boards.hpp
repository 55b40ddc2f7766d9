// What each holding makes over all boards.
//
// Every board is first counted by its ranks, as if flushes did not exist. Then, for each suit, the
// boards on which that suit can make a flush are taken out and counted again as they are.
#pragma once

#include "side/others.hpp"

namespace dh::side {

// Deals by the line that is paid, and after those the deals in all.
using ByLine = std::vector<std::int64_t>;

class HoldingCounts {
  public:
    HoldingCounts(const Bet& bet, const Side& other, Seen seen, int threads,
                  const Progress& progress);

    // Adds a real holding's deals to a sum, `times` over.
    void add_to(ByLine& sum, std::span<const Card> holding, int times) const;

    // By line, then by Holding::index, so that holdings met one after another lie together.
    using Table = std::vector<std::array<std::int64_t, kHoldings>>;
    struct Tables {
        explicit Tables(const Bet& bet) : ranks(bet.lines + 1), corrections(bet.lines + 1) {}
        Table ranks, corrections;
    };

  private:
    const Bet& bet_;
    Tables tables_;
};

}  // namespace dh::side
