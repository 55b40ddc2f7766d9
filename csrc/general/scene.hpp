// The cards that are known apart from the hole cards, and all the boards that can follow.
#pragma once

#include <span>
#include <vector>

#include "general/problem.hpp"

namespace dh::general {

// Every set of up to so many of some cards. Those of one size are in the order of Numbering.
class Boards {
  public:
    Boards(CardSet cards, int most);

    std::size_t count(int size) const { return hands_[size].size(); }
    Hand at(int size, std::size_t index) const { return hands_[size][index]; }
    std::size_t index_of(int size, CardSet set) const {
        return numbering_.of(set) - numbering_.first(size);
    }

    // The sets with one card less.
    std::span<const std::uint32_t> parents(int size, std::size_t index) const {
        return {parents_[size].data() + index * size, static_cast<std::size_t>(size)};
    }

  private:
    Numbering numbering_;
    std::vector<std::vector<Hand>> hands_;
    std::vector<std::vector<std::uint32_t>> parents_;
};

struct Known {
    std::vector<Card> dealer;  // in the order dealt

    // Those of the board that are face up by each stage; after the last stage, all of them.
    std::array<CardSet, kMaxStages + 1> board{};

    // Adds a card that is out once so many board cards are face up.
    void add_to_board(const Problem& problem, Card card, int face_up);

    CardSet all() const { return set_of(dealer) | board.back(); }
};

// Fresh cards are those of the board that are not known. They are counted in every order.
struct Scene {
    // Play begins at stage `first`. The player's cards are among the `dead` ones, or if none are
    // dead, any that are not known.
    Scene(const Problem& problem, Known known, int first = 0, CardSet dead = 0);

    // The face-up cards on a stage; after the last, the whole board.
    Hand board(int stage, std::size_t index) const {
        return known_board[stage] + boards.at(fresh[stage], index);
    }
    std::size_t board_count(int stage) const { return boards.count(fresh[stage]); }

    const Problem& problem;
    Known known;
    int first;
    CardSet live;  // what fresh cards and the dealer's hidden ones are drawn from
    Boards boards;
    std::array<Hand, kMaxStages + 1> known_board;
    std::array<int, kMaxStages + 1> fresh{};

    // The ways that a deal can go on from each stage; after the last, the dealer's hands.
    std::array<Pay, kMaxStages + 1> continuations{};

    std::vector<Conditions> conditions;  // those that a fixed strategy asks on each stage
};

}  // namespace dh::general
