// One hand in each byte of a vector, with no branch and no table in memory. See bytes.hpp.
//
// The cards of each hand are sorted by rank, after which every pattern lies at known places. Where
// there is a flush, the cards of other suits are blanked first, so the same steps rank it too.
#pragma once

namespace dh {
namespace {

template <auto kFunction, int kUnit, int kLimit>
constexpr int digit(int lane) {
    const int pips = lane % 16;
    return pips < kDeuce || pips > kAce ? 0 : kFunction(pips - kDeuce) / kUnit % kLimit;
}

// A function of the rank, deuce 0.
template <auto kFunction, int kUnit = 1, int kLimit = 256>
DH_STEP Bytes look_up(Bytes pips) {
    return shuffle(tabulate<digit<kFunction, kUnit, kLimit>>(), pips);
}

// The number kHighStep * high + low. Terms are added to `low` only while it stays a byte.
struct Wide {
    Bytes high, low;
};

DH_STEP Wide operator+(Wide a, Bytes b) { return {a.high, a.low + b}; }
DH_STEP Wide operator+(Wide a, Wide b) { return {a.high + b.high, a.low + b.low}; }
DH_STEP Wide select(Mask mask, Wide yes, Wide no) {
    return {select(mask, yes.high, no.high), select(mask, yes.low, no.low)};
}
DH_STEP Wide wide(int number) { return {all(number / kHighStep), all(number % kHighStep)}; }

template <auto kFunction>
DH_STEP Wide look_up_wide(Bytes pips) {
    return {look_up<kFunction, kHighStep>(pips), look_up<kFunction, 1, kHighStep>(pips)};
}

// The terms of a value. A last kicker is added as it is, in pips, so each base takes kDeuce off.
template <int kSize>
constexpr int below(int rank) {
    return sets_below(rank, kSize);
}
template <int kBase, int kStep>
constexpr int scale(int rank) {
    return kBase - kDeuce + kStep * rank;
}
constexpr int high_card_base(int rank) {
    return kHighCard - kDeuce + sets_below(rank, 5) - straights_below(rank);
}
constexpr int two_pair_base(int rank) { return kTwoPair - kDeuce + 11 * sets_below(rank, 2); }
constexpr int second_pair(int rank) { return 11 * rank; }

// Turns kLanes rows into one vector for each card.
template <int kWidth>
DH_STEP void load_columns(const Card* cards, Bytes (&columns)[8]) {
    Bytes a[8], b[8];
    DH_UNROLL for (int i = 0; i < 8; ++i) a[i] = load_rows<kWidth>(cards, i);
    DH_UNROLL for (int i = 0; i < 4; ++i) {
        b[i] = zip<std::uint16_t, 0>(a[2 * i], a[2 * i + 1]);
        b[i + 4] = zip<std::uint16_t, 1>(a[2 * i], a[2 * i + 1]);
    }
    DH_UNROLL for (int i = 0; i < 4; ++i) {
        a[i + i / 2 * 2] = zip<std::uint32_t, 0>(b[2 * i], b[2 * i + 1]);
        a[i + i / 2 * 2 + 2] = zip<std::uint32_t, 1>(b[2 * i], b[2 * i + 1]);
    }
    DH_UNROLL for (int i = 0; i < 4; ++i) {
        columns[2 * i] = zip<std::uint64_t, 0>(a[2 * i], a[2 * i + 1]);
        columns[2 * i + 1] = zip<std::uint64_t, 1>(a[2 * i], a[2 * i + 1]);
    }
}

template <int kWidth>
DH_STEP bool has_fault(const Bytes (&cards)[8]) {
    Bytes highest{};
    Found repeated = kNotFound;
    DH_UNROLL for (int i = 0; i < kWidth; ++i) {
        highest = max(highest, cards[i]);
        DH_UNROLL for (int j = 0; j < i; ++j) repeated = or_equal(repeated, cards[i], cards[j]);
    }
    return any(or_equal(repeated, max(highest, all(kCards)), highest));
}

// Highest first, by the shortest network for seven.
DH_STEP void sort(Bytes (&r)[7]) {
    constexpr int kNetwork[16][2] = {{0, 6}, {2, 3}, {4, 5}, {0, 2}, {1, 4}, {3, 6},
                                     {0, 1}, {2, 5}, {3, 4}, {1, 2}, {4, 6}, {2, 3},
                                     {4, 5}, {1, 2}, {3, 4}, {5, 6}};
    DH_UNROLL for (const auto& [i, j] : kNetwork) {
        const Bytes higher = max(r[i], r[j]);
        r[j] = min(r[i], r[j]);
        r[i] = higher;
    }
}

constexpr int suit_bit(int card) { return 1 << 2 * (card % kSuits); }

// The suit bit that at least five of the seven have, if any. Three of them add up to a count of two
// bits for each suit, and five is two counts of 2 or more and a 1, or 3, 1 and 1.
DH_STEP Bytes flush_suit(const Bytes (&suits)[7]) {
    const Bytes first = suits[0] + suits[1] + suits[2], second = suits[3] + suits[4] + suits[5];
    const Bytes both = first & second, either = first | second;
    const Bytes both_two = Bytes(Words(both) >> 1), either_two = Bytes(Words(either) >> 1);
    return (both_two & (either | suits[6]) & 0x55) | (either_two & both & suits[6]);
}

struct Sorted {
    Bytes pips[7];  // of the cards that may play
    Bytes flush;    // 0 where there is none
};

template <int kSize>
DH_STEP void sort_hands(const Bytes* cards, Sorted& sorted) {
    Bytes r[7];
    Bytes suits[7]{};
    DH_UNROLL for (int i = 0; i < kSize; ++i) {
        suits[i] = shuffle(tabulate<suit_bit>(), kShuffleWraps ? cards[i] : cards[i] & 15);
    }
    const Bytes flush = flush_suit(suits);
    const Bytes playing = fill(equal(flush, Bytes{}), flush);
    DH_UNROLL for (int i = 0; i < 7; ++i) {
        r[i] = i < kSize ? pips_if(cards[i], suits[i], playing) : Bytes{};
    }
    sort(r);
    DH_UNROLL for (int i = 0; i < 7; ++i) sorted.pips[i] = r[i];
    sorted.flush = flush;
}

// Any straight takes in the middle card, so the run of ranks is followed from there both ways.
struct Run {
    Bytes above, below;  // the first rank that is missing on each side
};

DH_STEP Run middle_run(const Bytes (&r)[7]) {
    Run run{r[3] + 1, r[3] - 1};
    DH_UNROLL for (int step = 1; step <= 3; ++step) {
        run.above = up_where(equal(r[3 - step], run.above), run.above);
        run.below = down_where(equal(r[3 + step], run.below), run.below);
    }
    run.below = down_where(equal(r[0] - (kAce - 1), run.below), run.below);
    return run;
}

// A kicker, numbered as if the rank `made` did not exist: `over` if that is higher, else `under`.
DH_STEP Bytes kicker(Bytes over, Bytes made, Bytes under) {
    return select(greater(over, made), over - 1, under);
}

// Where so many cards of one rank begin at some place from kFirst to kLast.
template <int kCount, int kFirst, int kLast>
DH_STEP Found alike(const Bytes (&r)[7]) {
    Found found = kNotFound;
    DH_UNROLL for (int i = kFirst; i <= kLast; ++i) {
        found = or_equal(found, r[i], r[i + kCount - 1]);
    }
    return found;
}

DH_STEP Mask some(Bytes pips) { return greater(pips, Bytes{}); }

// Each category in turn, from the lowest, replaces the value where it is present.
DH_STEP Wide evaluate_sorted(const Sorted& sorted) {
    const auto& r = sorted.pips;

    // Any pair takes in place 1, 3 or 5; any three alike, place 2 or 4; any four, place 3.
    const Bytes pair3 = where(alike<2, 2, 3>(r), r[3]), pair5 = where(alike<2, 4, 5>(r), r[5]);
    const Bytes high = select(alike<2, 0, 1>(r), r[1], max(pair3, pair5));
    const Bytes low = max(where(greater(high, pair3), pair3), where(greater(high, pair5), pair5));
    const Bytes trips = select(alike<3, 0, 2>(r), r[2], where(alike<3, 3, 4>(r), r[4]));

    // High cards end in three kickers as a pair does, with nothing to number them around.
    const Mask paired = some(high);
    const Bytes around = select(paired, high, all(kAce));
    Wide value = select(paired, look_up_wide<scale<kPair, 220>>(high),
                        look_up_wide<high_card_base>(r[0]) + look_up_wide<below<4>>(r[1])) +
                 look_up<below<3>>(kicker(r[0], around, r[2])) +
                 look_up<below<2>>(kicker(r[1], around, r[3])) + kicker(r[2], around, r[4]);
    value = select(some(low),
                   look_up_wide<two_pair_base>(high) + look_up<second_pair>(low) +
                       select(greater(r[0], around), r[0] - 2, kicker(r[2], low, r[4])),
                   value);
    value = select(some(trips),
                   look_up_wide<scale<kTrips, 66>>(high) +
                       look_up<below<2>>(kicker(r[0], around, r[3])) + kicker(r[1], around, r[4]),
                   value);
    // The lowest straight is five high.
    const Run run = middle_run(r);
    const Mask straight = greater(run.above - run.below, all(5));
    value = select(straight, wide(kStraight - (5 + 1)) + run.above, value);

    // Four of a kind is numbered as a full house is: one rank that is made, and one other.
    const auto quads = alike<4, 0, 3>(r);
    const Bytes made = select(quads, r[3], trips), under = select(quads, r[4], low);
    value =
        select(some(min(made, under)),
               look_up_wide<scale<kFullHouse, 12>>(made) + where(quads, all(kQuads - kFullHouse)) +
                   kicker(select(quads, r[0], high), made, under),
               value);
    const Mask plain = equal(sorted.flush, Bytes{});
    const Wide rise = select(straight, wide(kStraightFlush - kStraight), wide(kFlush - kHighCard));
    return value + Wide{unless(plain, rise.high), unless(plain, rise.low)};
}

struct Values {
    Words first, last;  // half of the rows each
};

DH_STEP Values widen(Wide value) {
    const Bytes low = in_row_order(value.low), high = in_row_order(value.high);
    return {weigh(zip<std::uint8_t, 0>(low, high)), weigh(zip<std::uint8_t, 1>(low, high))};
}

// The outer card goes last, so that the compiler finds the work that the two hands share.
template <int kWidth>
DH_STEP void sort_v_hands(const Bytes (&columns)[8], Sorted* sorted) {
    constexpr int kSize = kWidth - 1;
    Bytes hand[kSize];
    DH_UNROLL for (int i = 3; i < kWidth; ++i) hand[i - 3] = columns[i];
    hand[kSize - 2] = columns[0];
    DH_UNROLL for (int outer = 0; outer < 2; ++outer) {
        hand[kSize - 1] = columns[1 + outer];
        sort_hands<kSize>(hand, sorted[outer]);
    }
}

template <int kHandsEach>
DH_TARGET void write_values(const Sorted* sorted, std::size_t blocks, Value* values) {
    for (; blocks--; values += kLanes) {
        Values best = widen(evaluate_sorted(*sorted++));
        if constexpr (kHandsEach == 2) {
            const Values other = widen(evaluate_sorted(*sorted++));
            best = {max(best.first, other.first), max(best.last, other.last)};
        }
        std::memcpy(values, &best.first, kLanes);
        std::memcpy(values + kLanes / 2, &best.last, kLanes);
    }
}

// Asks for the bytes that a later block will use, which may lie past the end.
template <std::size_t kBytesInBlock>
DH_STEP void prefetch(const void* block) {
    constexpr std::size_t kRowsAhead = 512, kLine = 64;
    const auto later =
        reinterpret_cast<std::uintptr_t>(block) + kRowsAhead / kLanes * kBytesInBlock;
    DH_UNROLL for (std::size_t byte = 0; byte < kBytesInBlock; byte += kLine) {
        __builtin_prefetch(reinterpret_cast<const void*>(later + byte));
    }
}

// A few blocks are sorted and then all are valued. The processor overlaps the turns of two short
// loops far better than those of one long one.
template <int kWidth, bool kV, Check kCheck>
DH_TARGET std::size_t evaluate_rows(const Card* cards, std::size_t rows, Value* values) {
    constexpr std::size_t kRowsRead = kLanes + (kBytesReadPast<kWidth> + kWidth - 1) / kWidth;
    constexpr std::size_t kBlocks = 8;
    Sorted sorted[kBlocks * (1 + kV)];
    for (std::size_t done = 0;; done += kBlocks * kLanes) {
        std::size_t blocks = 0;
        for (; blocks < kBlocks && done + blocks * kLanes + kRowsRead <= rows; ++blocks) {
            const std::size_t row = done + blocks * kLanes;
            prefetch<kLanes * kWidth>(cards + row * kWidth);
            prefetch<kLanes * sizeof(Value)>(values + row);
            Bytes columns[8];
            load_columns<kWidth>(cards + row * kWidth, columns);
            if (kCheck == Check::kYes && has_fault<kWidth>(columns)) break;
            if constexpr (kV) {
                sort_v_hands<kWidth>(columns, sorted + 2 * blocks);
            } else {
                sort_hands<kWidth>(columns, sorted[blocks]);
            }
        }
        write_values<1 + kV>(sorted, blocks, values + done);
        if (blocks < kBlocks) return done + blocks * kLanes;
    }
}

std::size_t evaluate_blocks(Batch batch, Check check, Value* values) {
    return specialize(batch, check, [&]<int kWidth, bool kV, Check kCheck>() {
        return evaluate_rows<kWidth, kV, kCheck>(batch.cards, batch.rows, values);
    });
}

}  // namespace
}  // namespace dh
