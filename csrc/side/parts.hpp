// A deal as a few sets of cards, and the ways to deal them when suits are alike.
//
// Each card of a deal has some roles. Cards with the same roles are one part, whose order does not
// matter, and cards with no role are not dealt at all.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "eval/hand.hpp"
#include "side/bet.hpp"

namespace dh::side {

enum Role : int {
    kHole,    // the player's, where it matters that they are
    kDealer,  // the dealer's, in the same way
    kFirst,   // the dealer's first card
    kSecond,
    kShared,  // the cards of the bet's hand, but for any hole cards that are held apart
    kBoard,   // the whole board, for the dealer's final hand
    kSeen,    // the card whose rank is known before the bet is made
    kKnown,   // the board cards that come before one decision; and so on for the next two
    kRoles = kKnown + 3,
};

using Roles = unsigned;

constexpr Roles only(int role) { return 1u << role; }

struct Part {
    Roles roles = 0;
    int cards = 0;
};

// As Hand::bits.
using CardSet = std::uint64_t;

constexpr Card lowest_card(CardSet cards) {
    const int bit = std::countr_zero(cards);
    return make_card(bit % 16, bit / 16);
}

// The cards that have been dealt, by role.
class Dealt {
  public:
    Hand operator[](int role) const { return by_role_[role]; }

    void add(Roles roles, Hand cards) {
        for (; roles; roles &= roles - 1) by_role_[std::countr_zero(roles)] += cards;
    }
    void remove(Roles roles, Hand cards) { add(roles, Hand() - cards); }

  private:
    std::array<Hand, kRoles> by_role_{};
};

// For each suit, the nearest lower suit that nothing tells from it, or -1.
using Twins = std::array<std::int8_t, kSuits>;

inline constexpr Twins kAllAlike{-1, 0, 1, 2}, kNoneAlike{-1, -1, -1, -1};

// One of `of` shares of some work.
struct Chunk {
    std::size_t index = 0, of = 1;
};

// The sets of cards that a deck can deal.
class CardSets {
  public:
    static constexpr int kMostCards = 8;

    explicit CardSets(Deck deck) : suits_(deck.suits) {
        for (int suit = 0; suit < suits_; ++suit)
            for (unsigned ranks = 0; ranks <= deck.ranks; ++ranks) {
                if (ranks & ~deck.ranks || std::popcount(ranks) > kMostCards) continue;
                Hand cards;
                for (unsigned left = ranks; left; left &= left - 1)
                    cards += Hand::of(make_card(std::countr_zero(left), suit));
                in_suit_[suit][std::popcount(ranks)].push_back(cards);
            }
    }

    // Calls visit(cards, ways, twins) for the sets of `size` cards outside `taken`. Of the sets
    // that differ only in suits that are alike it takes one, and `ways` is how many they are.
    // `twins` are the suits that are alike after it.
    template <class Visit>
    void each(int size, CardSet taken, Twins twins, Chunk chunk, Visit visit) const {
        Walk<Visit>{*this, taken, twins, chunk, visit}.template in_suit<0>(size, Hand(), 1);
    }

    // The same for several parts, one after another: visit(taken, ways, twins), with them in
    // `dealt`.
    template <class Visit>
    void each(std::span<const Part> parts, Dealt& dealt, CardSet taken, Count ways, Twins twins,
              const Visit& visit) const {
        if (parts.empty()) return visit(taken, ways, twins);
        each(parts[0].cards, taken, twins, {}, [&](Hand cards, int more, Twins after) {
            dealt.add(parts[0].roles, cards);
            each(parts.subspan(1), dealt, taken | cards.bits(), ways * more, after, visit);
            dealt.remove(parts[0].roles, cards);
        });
    }

  private:
    // A suit never takes less than its twin did: by the number of cards, and then by their ranks.
    template <class Visit>
    struct Walk {
        const CardSets& sets;
        const CardSet taken;
        const Twins before;
        const Chunk chunk;
        Visit& visit;

        Twins after = kNoneAlike;
        std::array<int, kSuits> sizes{};
        std::array<std::size_t, kSuits> places{};
        std::size_t runs = 0;

        // How many suits are alike, up to this one.
        static int alike(const Twins& twins, int suit) {
            int suits = 0;
            for (; suit >= 0; suit = twins[suit]) ++suits;
            return suits;
        }

        template <int kSuit>
        void in_suit(int needed, Hand held, int ways) {
            const bool last = kSuit + 1 == sets.suits_;
            if (last && chunk.of > 1 && runs++ % chunk.of != chunk.index) return;
            const int twin = before[kSuit], orders = ways * alike(before, kSuit);
            int to_come = 1;
            for (int suit = kSuit + 1, lower = kSuit; suit < sets.suits_; ++suit)
                if (before[suit] == lower) ++to_come, lower = suit;

            const int fewest = twin < 0 ? 0 : sizes[twin];
            for (int size = last ? std::max(needed, fewest) : fewest; size * to_come <= needed;
                 ++size) {
                const std::vector<Hand>& choices = sets.in_suit_[kSuit][size];
                const bool may_equal = twin >= 0 && size == fewest;
                const std::size_t first = may_equal ? places[twin] : 0;
                sizes[kSuit] = size;
                for (std::size_t place = first; place < choices.size(); ++place) {
                    if (choices[place].bits() & taken) continue;
                    const bool equal = may_equal && place == first;
                    after[kSuit] = static_cast<std::int8_t>(equal ? twin : -1);
                    const int now = equal ? orders / alike(after, kSuit) : orders;
                    if (last) {
                        visit(held + choices[place], now, after);
                    } else if constexpr (kSuit + 1 < kSuits) {
                        places[kSuit] = place;
                        in_suit<kSuit + 1>(needed - size, held + choices[place], now);
                    }
                }
            }
        }
    };

    int suits_;
    std::array<std::array<std::vector<Hand>, kMostCards + 1>, kSuits> in_suit_;
};

}  // namespace dh::side
