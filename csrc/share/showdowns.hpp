// What some holdings net at the showdown of one board, against a dealer who has none of the table's
// cards.
#pragma once

#include <span>
#include <vector>

#include "share/dealer.hpp"

namespace dh::share {

class TableShowdowns {
  public:
    explicit TableShowdowns(const solve::Problem& problem);

    // `holdings` has each one's cards in turn. Only `suit` can make a flush on the boards to come.
    void set_view(std::span<const Card> holdings, std::optional<Card> shown, int suit);

    // Writes the net, summed over the dealer's hands, by [payoff table][point][holding].
    void value(const solve::KindCounts& board, const ByKind& left, double* nets);

  private:
    // A hand nets what it would if it always lost, plus what a tie adds for each of the dealer's
    // hands that is no higher, plus what a win adds to that for each one that is lower.
    struct Steps {
        solve::Pay loss, tie, win;
    };
    // Of one paytable line: against any of the dealer's hands, and more if that is unqualified.
    struct Prices {
        Steps any, unqualified;
    };

    void find_levels();
    double* write_nets(const std::vector<Prices>& prices, double* nets) const;

    const solve::Problem& problem_;
    std::vector<std::vector<Prices>> prices_;  // [payoff table][line]
    const Together any_cards_ = not_calling();
    std::vector<Together> not_calling_;  // by payoff table, if the dealer calls on hole cards
    std::optional<int> shown_;
    std::vector<solve::CardKind> kinds_;  // of the holdings' cards

    // Of the board in hand:
    solve::HandLevels levels_;
    std::vector<std::uint8_t> played_;  // the level by [point][holding]
    HandsBelow all_{}, unqualified_{};
};

}  // namespace dh::share
