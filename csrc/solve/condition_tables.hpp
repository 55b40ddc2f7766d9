// Which of a fixed strategy's conditions hold, in the situations that a solve passes through.
#pragma once

#include <array>
#include <vector>

#include "solve/listener.hpp"

namespace dh::solve {

// One thread's tables for one street. What depends on ranks is worked out once for a family, and
// what depends on a suit once for a holding view.
class ConditionTables {
  public:
    ConditionTables(const Problem& problem, int street);

    // One entry for each row. It is good until the next call.
    const ConditionBitsByPoint* facts(const Situations& situations);

  private:
    void set_family(const Situations& situations);
    const std::vector<ConditionBits>& of_ranks(const Situations& situations, int point, int other);
    std::vector<ConditionBitsByPoint> of_suit(const Situations& situations,
                                              const HoldingView& holding_view) const;
    void look_at_real_boards(const Situations& situations);
    void look_at_rivers(const Situations& situations);
    void count_outs(const Situations& situations);
    void find_best_hands(const Situations& situations);
    Value river_value(const Situations& situations, std::size_t board, int a, int b);
    const std::vector<Value>& values_by_ranks(const Situations& situations, int a, int b);

    const Problem& problem_;
    const int street_;
    const Conditions conditions_;

    // The ranks that a board can have in one suit, and the number of each such set.
    std::vector<RankSet> rank_sets_;
    std::vector<std::uint16_t> set_number_;
    std::array<std::vector<std::array<std::uint16_t, kSuits>>, kSuits>
        board_sets_;  // by suits used

    SeenCards seen_cards_;
    std::size_t family_ = ~std::size_t{0};
    std::array<std::vector<ConditionBits>, kRanks * kRanks> by_two_ranks_;  // [ranks-only board]
    std::array<std::vector<Value>, kRanks * kRanks> values_;                // [ranks-only board]
    std::vector<ConditionBitsByPoint> by_ranks_;                            // [ranks-only board]
    std::vector<std::vector<ConditionBitsByPoint>> by_suit_;  // [holding view][set of ranks]
    // [seen-cards view][board]: cards left, values
    std::vector<std::vector<std::array<ByKind, 2>>> outs_;
    std::vector<ConditionBitsByPoint> facts_;
};

}  // namespace dh::solve
