// Suit symmetry. Sets of cards that differ only in the names of suits make one pattern, and one of
// them, its leader, stands for the rest.
#pragma once

#include <array>
#include <mutex>
#include <vector>

#include "general/sets.hpp"

namespace dh::general {

// A new name for each suit.
struct Renaming {
    std::array<std::uint8_t, kSuits> names{0, 1, 2, 3};

    Card operator()(Card card) const { return make_card(rank_of(card), names[suit_of(card)]); }

    CardSet operator()(CardSet set) const {
        CardSet renamed = 0;
        for (int suit = 0; suit < kSuits; ++suit)
            renamed |= CardSet{ranks_in(set, suit)} << 16 * names[suit];
        return renamed;
    }

    Renaming inverse() const;
    Renaming then(const Renaming& second) const;
};

// Which suits the cards dealt so far do not tell apart. Those cards are always leaders, in which
// such suits are neighbours.
class Symmetry {
  public:
    static constexpr unsigned kKinds = 8;

    static Symmetry of_suits(int suits) { return Symmetry((1u << (suits - 1)) - 1); }

    unsigned kind() const { return alike_; }
    bool like_previous(int suit) const { return alike_ << 1 >> suit & 1; }

    // How many renamings it allows.
    unsigned size() const { return std::array{1u, 2u, 2u, 6u, 2u, 4u, 6u, 24u}[alike_]; }
    const std::vector<Renaming>& renamings() const;

    // What is left of it once a leader is dealt.
    Symmetry after(CardSet leader) const;

    // The renaming that makes a set the leader of its pattern.
    Renaming to_leader(CardSet set) const;

  private:
    explicit Symmetry(unsigned alike) : alike_(alike) {}

    unsigned alike_;  // bit n: suits n and n + 1
};

struct Pattern {
    CardSet leader;
    unsigned sets;  // how many it stands for
};

// The patterns of one deck. Each list is made when it is first asked for, by any thread.
class Patterns {
  public:
    static constexpr int kLargest = 6;

    // Where a set belongs.
    struct Place {
        std::uint32_t pattern : 27;  // counted through the patterns of all sizes, from the smallest
        std::uint32_t repeats : 5;   // how many of the symmetry's renamings leave the set as it is
    };

    explicit Patterns(CardSet deck) : deck_(deck), numbering_(deck) {}

    const Numbering& numbering() const { return numbering_; }
    const std::vector<Pattern>& of_size(Symmetry symmetry, int size) const;

    // How many patterns have fewer cards than this.
    std::size_t smaller_than(Symmetry symmetry, int size) const;

    // By `numbering`, for each set of up to `most` cards.
    const std::vector<Place>& places(Symmetry symmetry, int most) const;

  private:
    template <class T>
    struct Lazy {
        std::once_flag made;
        std::vector<T> list;
    };
    template <class T>
    using Lists = std::array<std::array<Lazy<T>, kLargest + 1>, Symmetry::kKinds>;

    CardSet deck_;
    Numbering numbering_;
    mutable Lists<Pattern> patterns_;
    mutable Lists<Place> places_;
};

}  // namespace dh::general
