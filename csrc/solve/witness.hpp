// A solve passes through every decision twice, and keeps little. A witness takes what it needs.
#pragma once

#include <atomic>
#include <memory>
#include <span>

#include "solve/decide.hpp"
#include "solve/layout.hpp"

namespace dh::solve {

// A stretch of the situations of one holding or, on the river, of one aspect.
struct Spot {
    const Layout& layout;
    int thread, street;
    std::size_t family;
    std::size_t index;  // of the holding, or of the aspect within its family
    std::size_t all_rows, first_row, rows;
    std::span<const std::uint16_t> river_boards;  // for all the rows

    const Family& relatives() const { return layout.holdings.families[family]; }
    const Holding& holding() const { return layout.holdings.all[index]; }
    const Aspect& aspect() const { return relatives().aspects[index]; }
    const Orbits& orbits() const { return layout.stage->boards(holding().suits_used).on(street); }

    // Rows count from the first of the stretch.
    Place place(std::size_t row) const {
        if (street < kRiver) return {index, first_row + row};
        return {relatives().first_aspect + index, river_boards[first_row + row]};
    }
    const KindSet& river(std::size_t row) const {
        return layout.stage->kinds(kRiver, aspect().view).sets[place(row).board];
    }
};

// Several threads call one witness at once, each for a family of its own.
class Witness {
  public:
    virtual ~Witness() = default;

    // Before each glimpse, while no other thread runs.
    virtual void begin(const std::shared_ptr<const Layout>&) {}

    // Backwards, at every node of a street that has a decision.
    virtual void valued(const Spot&, int /*node*/, const Prospects<Pay>&) {}
    virtual void valued(const Spot&, int /*node*/, const Prospects<Wide>&) {}

    // Forwards, at each decision that play comes to, once for each path that leads there.
    virtual void reached(const Spot&, int /*node*/, Path, const Choice*, const Reach*) {}

    // After each family. It may wait for other threads, until the solve is cancelled.
    virtual void finish(std::size_t /*family*/, int /*thread*/, const std::atomic<bool>&) {}
};

}  // namespace dh::solve
