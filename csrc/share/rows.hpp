// Rows of sums, kept by the board cards that they follow.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "solve/card_kinds.hpp"

namespace dh::share {

// Up to five board cards as one view has them, from the highest kind down.
struct Kinds {
    std::array<solve::CardKind, kBoardCards> of{};
    int size = 0;

    static Kinds in_view(std::span<const Card> cards, int suit) {
        Kinds kinds;
        for (const Card card : cards) {
            const solve::CardKind kind = solve::kind_of(card, suit);
            int place = kinds.size++;
            for (; place > 0 && kinds.of[place - 1] < kind; --place)
                kinds.of[place] = kinds.of[place - 1];
            kinds.of[place] = kind;
        }
        return kinds;
    }

    Kinds without(int place) const {
        Kinds fewer{of, size - 1};
        for (int i = place; i < fewer.size; ++i) fewer.of[i] = of[i + 1];
        return fewer;
    }

    // Its place among all those of its size.
    std::size_t number() const {
        std::size_t number = 0;
        for (int i = 0; i < size; ++i) number += solve::kChoose[of[i] + size - 1 - i][size - i];
        return number;
    }
};

// Only the rows that are added to take memory, and that is kept from one deal to the next.
class Rows {
  public:
    // Forgets all rows. Those to come are for so many cards.
    void reset(int cards, std::size_t row_size) {
        for (const Kinds& kinds : listed_) places_[kinds.number()] = 0;
        places_.resize(solve::kChoose[solve::kKinds + cards - 1][cards]);
        listed_.clear();
        row_size_ = row_size;
    }

    // A new row is all zero. It is good until another is made.
    double* make(const Kinds& kinds) {
        std::uint32_t& place = places_[kinds.number()];
        if (!place) {
            listed_.push_back(kinds);
            place = static_cast<std::uint32_t>(listed_.size());
            std::fill_n(solve::at_least(numbers_, place * row_size_) + (place - 1) * row_size_,
                        row_size_, 0);
        }
        return &numbers_[(place - 1) * row_size_];
    }

    // Null if it was never made.
    const double* find(const Kinds& kinds) const {
        const std::uint32_t place = places_[kinds.number()];
        return place ? &numbers_[(place - 1) * row_size_] : nullptr;
    }

    const std::vector<Kinds>& listed() const { return listed_; }

  private:
    std::size_t row_size_ = 0;
    std::vector<std::uint32_t> places_;  // by Kinds::number: 1 + its place in `listed_`, or 0
    std::vector<Kinds> listed_;
    solve::Column<double> numbers_;
};

// sums += times * row
inline void add(double* sums, const double* row, std::size_t size, double times = 1) {
    solve::vectorized([=] {
        DH_UNROLL
        for (std::size_t i = 0; i < size; ++i) sums[i] += times * row[i];
    });
}

}  // namespace dh::share
