// Fills the look-up tables that double_holdem_inline.h describes.
#include <bit>
#include <cassert>
#include <cstddef>

#include "eval/hand.hpp"
#include "eval/numbering.hpp"

constinit dh_lookup_ dh_tables_{};
static_assert(sizeof dh_tables_ <= 255 * 1024);

namespace dh {
namespace {

constexpr dh_lookup_& tables = dh_tables_;

// Each key tells six ranks apart, by the same six weights.
constexpr int kFirstLowRank = 1, kFirstHighRank = 7, kRanksInKey = 6;

constexpr unsigned weight_of(int place) {
    return dh_keys_[make_card(kFirstLowRank + place, 0)] & 0xffff;
}

// Some cards without their suits.
struct Ranks {
    std::uint64_t held = 0;  // bit 16 * n + rank: there are more than n of that rank
    unsigned key = 0;
    int size = 0;

    unsigned more_than(int copies) const { return static_cast<RankSet>(held >> 16 * copies); }

    Ranks with(int rank, int copies, unsigned weight) const {
        const std::uint64_t column = copies ? 0x0001000100010001u >> 16 * (kSuits - copies) : 0;
        return {held | column << rank, key + copies * weight, size + copies};
    }
};

// Visits every way to add cards of the six ranks from `first` that makes `size` cards in all.
void for_each_group(int first, int size, auto visit, Ranks ranks = {}, int place = 0) {
    if (ranks.size == size) return visit(ranks);
    if (place == kRanksInKey) return;
    for (int copies = 0; copies <= kSuits && ranks.size + copies <= size; ++copies) {
        const Ranks more = ranks.with(first + place, copies, weight_of(place));
        for_each_group(first, size, visit, more, place + 1);
    }
}

int top(unsigned ranks) { return static_cast<int>(std::bit_width(ranks)) - 1; }

// Takes one rank out of the scale, so that kickers are numbered without a gap.
unsigned without(unsigned ranks, int rank) {
    return (ranks & ((1u << rank) - 1)) | (ranks >> (rank + 1) << rank);
}

// The place of the highest `count` ranks among all sets of as many.
int kickers(unsigned ranks, int count) {
    int place = 0;
    for (; count; ranks ^= 1u << top(ranks), --count) place += sets_below(top(ranks), count);
    return place;
}

// The best straight or high card, given five ranks or more.
int unpaired(unsigned ranks) {
    const unsigned r = ranks << 1 | ranks >> 12;
    if (const unsigned lows = r & r >> 1 & r >> 2 & r >> 3 & r >> 4) return kStraight + top(lows);
    return kHighCard + kickers(ranks, 5) - straights_below(top(ranks));
}

Value flush_value(unsigned ranks) {
    if (std::popcount(ranks) < 5) return 0;
    const int value = unpaired(ranks);
    return static_cast<Value>(
        value + (value >= kStraight ? kStraightFlush - kStraight : kFlush - kHighCard));
}

int ranked_value(Ranks ranks) {
    const unsigned any = ranks.more_than(0), twice = ranks.more_than(1);
    const int trips = top(ranks.more_than(2)), quads = top(ranks.more_than(3));
    if (quads >= 0) return kQuads + 12 * quads + top(without(any, quads));
    if (trips >= 0 && twice != 1u << trips)
        return kFullHouse + 12 * trips + top(without(twice, trips));
    if (!twice || tables.flush[any] >= kStraightFlush) return unpaired(any);
    if (trips >= 0) return kTrips + 66 * trips + kickers(without(any, trips), 2);
    const int high = top(twice), low = top(twice ^ 1u << high);
    if (low < 0) return kPair + 220 * high + kickers(without(any, high), 3);
    return kTwoPair + 11 * kickers(twice, 2) + top(without(without(any, high), low));
}

// Columns go by their number of cards, so the ones that fit beside any high cards come first.
std::size_t fill_row(std::size_t next, int size, Ranks high) {
    tables.row[(size - 5) * DH_KEYS_ + high.key] = static_cast<std::uint16_t>(next / 2);
    for (int lows = 0; high.size + lows <= size; ++lows) {
        const int deuces = size - high.size - lows;
        for_each_group(kFirstLowRank, lows, [&](Ranks low) {
            const Ranks both{high.held | low.held};
            if (deuces <= kSuits)
                tables.ranked[next] = static_cast<Value>(ranked_value(both.with(0, deuces, 0)));
            ++next;
        });
    }
    return next + next % 2;
}

void fill_tables() {
    for (unsigned ranks = 0; ranks < std::size(tables.flush); ++ranks)
        tables.flush[ranks] = flush_value(ranks);

    std::uint16_t column = 0;
    for (int lows = 0; lows <= 7; ++lows)
        for_each_group(kFirstLowRank, lows, [&](Ranks low) { tables.column[low.key] = column++; });

    std::size_t next = 0;
    for (int size = 5; size <= 7; ++size) {
        for (int highs = 0; highs <= size; ++highs)
            for_each_group(kFirstHighRank, highs,
                           [&](Ranks high) { next = fill_row(next, size, high); });
        assert(size > 5 || next <= kFiveCardSlots);
    }
    assert(next == std::size(tables.ranked));
}

// Ahead of all ordinary initialisers, so that even they may value a hand.
#ifdef _MSC_VER
#pragma init_seg(lib)
const bool kFilled = (fill_tables(), true);
#else
[[gnu::constructor(101)]] void fill_on_loading() { fill_tables(); }
#endif

}  // namespace
}  // namespace dh
