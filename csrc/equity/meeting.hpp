// A meeting is one group of holdings for each seat; this counts its showdowns over every board.
// grouped.hpp has the method.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "equity/groups.hpp"
#include "eval/hand.hpp"
#include "eval/numbering.hpp"

namespace dh {

// A figure for each set of winners, in which bit n is seat n.
using ByWinners = std::vector<std::uint64_t>;

template <int kHandsEach>
class Meeting {
  public:
    Meeting(const Matchup& matchup, const Seating& seating)
        : showdowns(std::size_t{1} << seating.groups.size()),
          seats_(static_cast<int>(seating.groups.size())),
          stands_for_(seating.stands_for),
          board_(Hand::of(matchup.board)),
          to_come_(kBoardCards - board_.size()),
          gone_(board_.bits()) {
        for (const Card card : matchup.dead) gone_ |= Hand::of(card).bits();
        for (int rank = 0; rank < kRanks; ++rank)
            in_deck_[rank] = kSuits - std::popcount(gone_ >> rank & 0x0001000100010001);
    }

    std::array<const Group*, kMaxHands> groups;
    ByWinners showdowns;

    // Adds the showdowns of `groups`, so many times.
    void hold(std::uint64_t times) {
        for (int seat = 0; seat < seats_; ++seat) kinds_[seat] = &groups[seat]->whole;
        const std::uint64_t deals = count_deals();
        if (!deals) return;
        left_ = in_deck_;
        for (int seat = 0; seat < seats_; ++seat)
            for (int card = 0; card <= kHandsEach; ++card) --left_[groups[seat]->ranks[card]];

        std::size_t boards = 0;
        for_each_draw(left_, to_come_, board_.key(), deals * times, [&](auto key, auto ways) {
            const Best best = best_of(
                [&](int seat, int hand) { return evaluate_ranks(key + groups[seat]->keys[hand]); });
            const std::size_t slot = five_card_slot(key);
            to_beat_[slot] = static_cast<Value>(best.value);
            ways_[slot] = ways;
            boards_[boards++] = {static_cast<std::uint16_t>(slot),
                                 static_cast<std::uint16_t>(best.winners)};
        });
        for (suit_ = 0; suit_ < kSuits; ++suit_)
            if (stands_for_[suit_]) choose_kinds(0, 0, 0, times * stands_for_[suit_]);
        for (std::size_t board = 0; board < boards; ++board)
            showdowns[boards_[board].winners] += ways_[boards_[board].slot];
    }

  private:
    using Copies = std::array<int, kRanks>;

    struct Best {
        unsigned value = 0, winners = 0;
    };
    struct Board {
        std::uint16_t slot, winners;
    };
    // The ways to draw up to two board cards outside the flush suit, told apart only by rank.
    struct Draws {
        struct Draw {
            std::uint64_t key, ways;
        };
        std::array<Draw, sets_below(kRanks + 1, 2)> all;
        std::size_t size;
    };

    static constexpr std::uint64_t key_of(int rank) { return Hand::of(make_card(rank, 0)).key(); }

    // Calls visit(key, ways) for each way to draw `size` more cards below a rank, ignoring suits.
    static void for_each_draw(const Copies& copies, int size, std::uint64_t key, std::uint64_t ways,
                              const auto& visit, int below = kRanks) {
        static constexpr std::uint8_t kChoose[kSuits + 1][kSuits + 1]{
            {1}, {1, 1}, {1, 2, 1}, {1, 3, 3, 1}, {1, 4, 6, 4, 1}};
        if (!size) return visit(key, ways);
        for (int rank = 0; rank < below; ++rank) {
            const int have = copies[rank];
            if (have >= size) visit(key + size * key_of(rank), ways * kChoose[have][size]);
            for (int taken = 1; rank && taken < size && taken <= have; ++taken)
                for_each_draw(copies, size - taken, key + taken * key_of(rank),
                              ways * kChoose[have][taken], visit, rank);
        }
    }

    Best best_of(auto value_of) const {
        Best best;
        for (int seat = 0; seat < seats_; ++seat) {
            const unsigned value = std::max(value_of(seat, 0), value_of(seat, kHandsEach - 1));
            best.winners = (best.winners & -(value <= best.value)) | (value >= best.value) << seat;
            best.value = std::max(best.value, value);
        }
        return best;
    }

    // The ways to give each seat a holding of its kind, with no card twice.
    std::uint64_t count_deals() {
        CardSet later = 0;
        for (int seat = seats_; seat--; later |= kinds_[seat]->any) later_[seat] = later;
        return count_deals_from(0, 0);
    }

    std::uint64_t count_deals_from(int seat, CardSet used) const {
        const Kind& kind = *kinds_[seat];
        std::uint64_t deals = 0, harmless = 0;  // holdings that take nothing from a later seat
        if (!(kind.any & (used | later_[seat]))) {
            harmless = kind.holdings.size();
        } else {
            for (const CardSet holding : kind.holdings) {
                if (holding & later_[seat] && !(holding & used))
                    deals += count_deals_from(seat + 1, used | holding);
                harmless += !(holding & (used | later_[seat]));
            }
        }
        const bool goes_on = harmless && seat + 1 < seats_;
        return deals + harmless * (goes_on ? count_deals_from(seat + 1, used) : 1);
    }

    // `held` are the ranks of the suit in the hands so far, and `longest` the most in one hand.
    void choose_kinds(int seat, unsigned held, int longest, std::uint64_t times) {
        if (seat == seats_) return move_flushes(held, longest, times);
        for (const Kind& kind : groups[seat]->kinds[suit_]) {
            const unsigned first = kind.in_suit[0], second = kind.in_suit[1];
            if ((first | second) & held) continue;
            kinds_[seat] = &kind;
            const bool has_two = first & (first - 1) || second & (second - 1);
            const int length = has_two ? 2 : int{(first | second) != 0};
            choose_kinds(seat + 1, held | first | second, std::max(longest, length), times);
        }
    }

    void move_flushes(unsigned held, int longest, std::uint64_t times) {
        const RankSet shown = board_.ranks_in(suit_);
        most_off_suit_ = std::min(to_come_, longest - (board_.size() - std::popcount(shown)));
        if (most_off_suit_ < 0) return;
        const std::uint64_t deals = count_deals() * times;
        if (!deals) return;
        const unsigned free = ~(held | static_cast<unsigned>(gone_ >> 16 * suit_)) & 0x1fff;
        Copies off_suit;
        for (int rank = 0; most_off_suit_ && rank < kRanks; ++rank)
            off_suit[rank] = left_[rank] - (free >> rank & 1);
        for (int size = 0; size <= most_off_suit_; ++size) {
            Draws& draws = draws_[size];
            draws.size = 0;
            for_each_draw(off_suit, size, 0, deals,
                          [&](auto key, auto ways) { draws.all[draws.size++] = {key, ways}; });
        }
        add_suited(shown, board_.key(), free, to_come_);
    }

    // Each board that has these ranks in the suit, and perhaps more of those that are `free`.
    void add_suited(unsigned ranks, std::uint64_t key, unsigned free, int to_come) {
        if (to_come <= most_off_suit_) move_to_flush(ranks, key, draws_[to_come]);
        while (to_come && free) {
            const int rank = std::countr_zero(free);
            free &= free - 1;
            if (to_come == 1) {
                move_to_flush(ranks | 1u << rank, key + key_of(rank), draws_[0]);
            } else {
                add_suited(ranks | 1u << rank, key + key_of(rank), free, to_come - 1);
            }
        }
    }

    void move_to_flush(unsigned ranks, std::uint64_t key, const Draws& draws) {
        const Best flush = best_of([&](int seat, int hand) {
            return evaluate_flush(static_cast<RankSet>(ranks | kinds_[seat]->in_suit[hand]));
        });
        std::uint64_t moved = 0;
        for (const auto& draw : std::span(draws.all).first(draws.size)) {
            const std::size_t slot = five_card_slot(key + draw.key);
            const std::uint64_t ways = draw.ways & -std::uint64_t{to_beat_[slot] < flush.value};
            ways_[slot] -= ways;
            moved += ways;
        }
        showdowns[flush.winners] += moved;
    }

    int seats_;
    std::array<int, kSuits> stands_for_;
    Hand board_;
    int to_come_;
    CardSet gone_;
    Copies in_deck_, left_;  // of each rank, before and after the hands are dealt

    int suit_ = 0, most_off_suit_ = 0;  // cards to come outside it that still allow a flush
    std::array<const Kind*, kMaxHands> kinds_;
    std::array<CardSet, kMaxHands> later_;
    std::array<Draws, 3> draws_;  // by their number of cards

    // By the slot of a board's ranks: the best hand without a flush, and how often that wins.
    std::array<Value, kFiveCardSlots> to_beat_;
    std::array<std::uint64_t, kFiveCardSlots> ways_;
    std::array<Board, kFiveCardSlots> boards_;
};

}  // namespace dh
