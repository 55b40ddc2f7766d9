// Every way that a round can start, up to suits: a glimpse of the seen cards, and a holding.
#pragma once

#include <functional>
#include <vector>

#include "general/induction.hpp"
#include "general/suits.hpp"

namespace dh::general {

struct Glimpse {
    Known known;
    Symmetry symmetry;  // what the seen cards leave
    Count ways;         // to deal seen cards like these
    Count name = 0;     // the places of their cards in the deck, as digits
};

struct Start {
    std::size_t glimpse;
    std::size_t holding;  // among the patterns that the glimpse's symmetry gives

    auto operator<=>(const Start&) const = default;
};

// The start that stands for some real cards.
struct Located {
    Start start;
    Renaming renaming;                    // from the real suits to the start's
    std::array<std::uint8_t, 3> lanes{};  // the start's lane for each of the real holding's
};

class Starts {
  public:
    // Called with a solved induction, and the number of real starts that it stands for.
    using Visit = std::function<void(int worker, Start, Count ways, Induction&)>;
    struct Order {
        std::function<bool(Start)> wanted;  // all, if this is empty
        bool one_by_one = false;            // visit them in order, on one worker
    };

    // The problem must outlast this. Throws std::invalid_argument if it is malformed.
    explicit Starts(const Problem& problem);

    const std::vector<Glimpse>& glimpses() const { return glimpses_; }
    const std::vector<Pattern>& holdings(const Glimpse& glimpse) const {
        return patterns_.of_size(glimpse.symmetry, problem_.hole_cards);
    }

    void solve_each(const Work& work, const Visit& visit, const Order& order) const;

    // Of a whole board, the card that is seen on a street is its last.
    Located locate(const Holding& holding, std::span<const Card> dealer_seen,
                   std::span<const Card> board) const;

  private:
    struct Batch;

    void add_glimpses(const Glimpse& so_far, std::size_t board_cards);
    void solve_glimpse(std::size_t number, Batch& batch, const Work& work, const Visit& visit,
                       const Order& order) const;

    const Problem& problem_;
    Patterns patterns_;
    std::vector<Glimpse> glimpses_;  // in order of name
};

}  // namespace dh::general
