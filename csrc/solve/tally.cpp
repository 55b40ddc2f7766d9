#include "solve/tally.hpp"

#include <cassert>
#include <numeric>

#include "eval/hand.hpp"

#if DH_HAS_AVX2
#include <immintrin.h>
#endif

namespace dh::solve {
namespace {

// Unlike std::max and std::min these return values, which lets a loop be vectorized.
template <class T>
T larger(T a, T b) {
    return a < b ? b : a;
}
template <class T>
T smaller(T a, T b) {
    return a < b ? a : b;
}

// The counts at a level and at the next are read together, as the halves of one number.
static_assert(std::endian::native == std::endian::little);

std::uint32_t four_bytes(const void* first) {
    std::uint32_t bytes;
    std::memcpy(&bytes, first, sizeof bytes);
    return bytes;
}

std::uint32_t two_counts(std::uint32_t bytes) { return (bytes & 0xff) | (bytes & 0xff00) << 8; }

constexpr std::size_t kAtOnce = 128;
using Numbers = std::array<std::uint32_t, kAtOnce>;

// Reads the four bytes at each of some places in a table, which count in units of `Unit` bytes.
template <int Unit>
void look_up(const void* table, const Numbers& places, std::size_t size, Numbers& found) {
#pragma GCC unroll 8
    for (std::size_t i = 0; i < size; ++i)
        found[i] = four_bytes(static_cast<const char*>(table) + std::size_t{places[i]} * Unit);
}

// A card to stand for the given copy of a rank. Its suit is not looked at.
Hand stand_in(int rank, int copy) { return Hand::of(make_card(rank, copy)); }

}  // namespace

Layers::Layers(const Problem& problem) : of_table(problem.payoffs.size()) {
    for (std::size_t table = 0; table < problem.calls.size(); ++table) {
        of_table[table] = std::ranges::find(ranges, problem.calls[table]) - ranges.begin() + 1;
        if (of_table[table] == size()) ranges.push_back(problem.calls[table]);
    }
}

Tally::Tally(const Problem& problem, const RankPairs* calls)
    : problem_(problem),
      calls_(calls),
      hidden_(problem.hidden_cards()),
      grade_of_value_(kBestValue + 1) {
    for (Value value = 1; value <= kBestValue; ++value)
        grade_of_value_[value] =
            static_cast<std::uint8_t>(2 * problem.line_of(value) + (value >= problem.qualifier));

#if DH_HAS_AVX2
    by_bits_ = problem.dealer == DealerRule::kBestTwo && hidden_ == 3 && !calls && use_avx512() &&
               __builtin_cpu_supports("avx512bitalg");
    if (by_bits_) return;
#endif

    // A byte holds one level in its low four bits, and in its high four the level a vector above.
    vectorized([&]<int Bytes> {
        std::uint8_t* step = at_least(steps_, (kMaxLevels / (2 * Bytes) + 1) * kSteps * Bytes);
        for (int first = 0; first < kMaxLevels; first += 2 * Bytes)
            for (int shares = 0; shares <= kMostShares; ++shares)
                for (int level = 0; level < kMaxLevels; ++level, step += Bytes) {
                    for (int i = 0; i < Bytes; ++i)
                        step[i] = static_cast<std::uint8_t>(
                            shares * ((first + i > level) | (first + Bytes + i > level) << 4));
                }
    });
}

Tally::Probe Tally::probe(const HoleKinds& hole) const {
    const Probe kinds = hole[0] | hole[1] << 8 | hole[2] << 16;
    if (hidden_ < 3 || !counts(hole[0], hole[1], hole[2])) return kinds;
    if (problem_.dealer == DealerRule::kBestTwo) return kinds | 1 << 24;
    const auto [a, b, c] = point_shares(hole[0], hole[1], hole[2]);
    return kinds | static_cast<Probe>((a + b + c) | a << 2 | b << 4 | c << 6) << 24;
}

// How a dealer who does not choose the point shares a hand among its three points. A shown card,
// which was dealt first, is given last.
std::array<int, 3> Tally::point_shares(int a, int b, int c) const {
    const int open = !problem_.shows();
    if (problem_.dealer == DealerRule::kFirstPoint) return {open, open, 1};
    a = kind_rank(a), b = kind_rank(b), c = kind_rank(c);
    const int top = std::max({a, b, c}), tops = (a == top) + (b == top) + (c == top);
    // Three of a rank make the same hand with any point.
    if (tops == 3 || (c == top && !open)) return {0, 0, 2};
    return {(a == top) * (3 - tops), (b == top) * (3 - tops), (c == top) * (3 - tops)};
}

// Whether a hand of these kinds is in the layer. A dealer with two cards has no third.
bool Tally::counts(int a, int b, int c) const {
    const std::array ranks{kind_rank(a), kind_rank(b), kind_rank(c)};
    return !calls_ || !any_two(*calls_, std::span(ranks).first(problem_.dealer_cards()));
}

void Tally::count(const KindSet& board, View view, int shown) {
    assert((shown != kNotShown) == problem_.shows());
    present_ = 0;
    for (int kind = 0; kind < kKinds; ++kind) {
        const int left = supply(problem_.deck, view, kind) - board.count(kind) - (kind == shown);
        assert(left >= 0);
        kind_[present_] = static_cast<Kind>(kind);
        left_[present_] = static_cast<std::uint8_t>(left);
        present_ += left > 0;
    }
    std::fill(left_.begin() + present_, left_.end(), 0);
    kind_[present_] = static_cast<Kind>(std::max(shown, 0));

    // Steps are added in four bits, so only a few may be added at once.
    const int most_in_a_step = problem_.dealer == DealerRule::kHighPoint ? kMostShares
                               : view == kSuited                         ? kSuits - 1
                                                                         : kSuits;
    const int at_once = hidden_ < 3 ? 1 : 15 / most_in_a_step;
    vectorized([&]<int Bytes> {
        rank_pairs(board);
        if (hidden_ == 1) return count_lone_cards(), count_all(), stand_pairs();
        if (by_bits_) {
#if DH_HAS_AVX2
            count_pairs_by_bits();
#endif
        } else {
            at_once == 5   ? count_pairs<Bytes, 5>()
            : at_once == 3 ? count_pairs<Bytes, 3>()
                           : count_pairs<Bytes, 1>();
        }
        count_cards<Bytes>();
        count_all();
        stand_pairs();
    });
    assert(levels_ < kMaxLevels && one_[kAll][0] == 0);
    assert(calls_ || hands() == choose(std::reduce(left_.begin(), left_.end(), 0), hidden_) *
                                    dealer_shares(problem_));
}

// Values every two kinds on the board, and numbers the different values in order.
void Tally::rank_pairs(const KindSet& board) {
    Hand ranks;
    std::array<int, kRanks> copies{};
    for (int rank = 0; rank < kRanks; ++rank) {
        copies[rank] = board.count(rank) + board.count(rank + kRanks);
        for (int copy = 0; copy < copies[rank]; ++copy) ranks += stand_in(rank, copy);
    }
    std::array<std::uint64_t, kBestValue / 64 + 1> seen{};
    std::array<std::uint64_t, 2> words_seen{};
    const auto note = [&](Value value) {
        seen[value / 64] |= std::uint64_t{1} << value % 64;
        return value;
    };

    // A pair's value is the better of what its ranks make, and what its suited cards do.
    const Value board_flush = evaluate_flush(board.suited);
    Value unsuited[kRanks][kRanks];
    for (int a = 0; a < kRanks; ++a)
        for (int b = a; b < kRanks; ++b) {
            const int second = copies[b] + (a == b);
            unsuited[a][b] = unsuited[b][a] =
                copies[a] < kSuits && second < kSuits
                    ? std::max(board_flush,
                               evaluate_ranks(ranks + stand_in(a, copies[a]) + stand_in(b, second)))
                    : Value{0};
        }
    const int places = present_ + problem_.shows();
    std::array<std::uint8_t, kPlaces> rank{};
    std::array<RankSet, kPlaces> suited{};
    for (int i = 0; i < places; ++i) {
        rank[i] = static_cast<std::uint8_t>(kind_rank(kind_[i]));
        suited[i] = static_cast<RankSet>(board.suited | (1u << kind_[i]) >> kRanks);
    }
    Value values[kKinds + 1][kKinds + 1];
    for (int i = 0; i < present_; ++i)
        for (int j = i + (left_[i] < 2); j < places; ++j)
            values[i][j] =
                note(std::max(unsuited[rank[i]][rank[j]], evaluate_flush(suited[i] | suited[j])));

    std::array<std::uint8_t, kBestValue + 1> level_of;
    int levels = 0, unqualified = 0;
    for (std::size_t word = 0; word < seen.size(); ++word)
        words_seen[word / 64] |= std::uint64_t{seen[word] != 0} << word % 64;
    for (std::size_t half = 0; half < words_seen.size(); ++half)
        for (std::uint64_t words = words_seen[half]; words; words &= words - 1) {
            const std::size_t word = 64 * half + std::countr_zero(words);
            for (std::uint64_t bits = seen[word]; bits; bits &= bits - 1) {
                const std::size_t value = 64 * word + std::countr_zero(bits);
                grade_[levels] = grade_of_value_[value];
                level_of[value] = static_cast<std::uint8_t>(levels++);
                unqualified += value < problem_.qualifier;
            }
        }
    levels_ = levels, qualifying_level_ = calls_ ? levels : unqualified;

    for (int i = 0, present = present_; i < present; ++i) {
        for (int j = i + (left_[i] < 2); j < places; ++j)
            level_[i][j] = level_[j][i] = level_of[values[i][j]];
        for (int j = 0, kind = kind_[i]; j < kPlaces; ++j)
            pair_[i][j] = static_cast<std::uint16_t>(pair_index(kind, kind_[j]));
    }
}

// As a count by level, some shares of one hand are a step: none up to its level, and all of them
// above. Gives the steps of the hands through the cards
// at two places, with a few empty steps behind them, and returns how many there are.
template <int Bytes>
int Tally::steps_through(int i, int j, Steps& steps) const {
    const std::uint8_t ij = level_[i][j];
    const bool best_two = problem_.dealer == DealerRule::kBestTwo;
    if (best_two && hidden_ == 3 && !calls_) {
        for (int x = 0; x < kPlaces; ++x)
            steps[x] = step<Bytes>(left_[x], larger(ij, larger(level_[i][x], level_[j][x])));
        steps[i] -= step<Bytes>(1, 0), steps[j] -= step<Bytes>(1, 0);
        return present_;
    }
    if (problem_.dealer == DealerRule::kTwoCards)
        return steps[0] = step<Bytes>(counts(kind_[i], kind_[j], 0), ij), 1;

    int found = 0;
    const auto add = [&](int shares, int level) {
        steps[found] = step<Bytes>(shares, level);
        found += shares > 0;
    };
    const auto third = [&](int x, int cards) {
        if (!counts(kind_[i], kind_[j], kind_[x])) return;
        const std::uint8_t ix = level_[i][x], jx = level_[j][x];
        if (best_two) return add(cards, larger(ij, larger(ix, jx)));
        const auto shares = point_shares(kind_[i], kind_[j], kind_[x]);
        add(cards * shares[0], larger(ij, ix));
        add(cards * shares[1], larger(ij, jx));
        add(cards * shares[2], larger(ix, jx));
    };
    if (hidden_ == 2) return third(present_, 1), found;
    for (int x = 0; x < present_; ++x) third(x, left_[x] - (x == i) - (x == j));
    std::fill_n(steps.begin() + found, 4, step<Bytes>(0, 0));
    return found;
}

// At most 45 hands go through two cards, so their shares add up in bytes.
template <int Bytes, int StepsAtOnce>
void Tally::count_pairs() {
    using Vector = Lanes<std::uint16_t, Bytes / 2>;
    const int present = present_, levels = levels_;
    const std::uint8_t* const all_steps = steps_.data();
    alignas(64) Steps steps;
    for (int i = 0; i < present; ++i)
        for (int j = i + (left_[i] < 2); j < present; ++j) {
            const int count = steps_through<Bytes>(i, j, steps);
            auto* row = reinterpret_cast<Vector*>(two_[pair_[i][j]].data());
            const std::uint8_t* table = all_steps;
            for (int first = 0; first <= levels; first += 2 * Bytes, table += kSteps * Bytes) {
                Vector low{}, high{};
                for (int n = 0; n < count; n += StepsAtOnce) {
                    Vector both{};
                    for (int k = 0; k < StepsAtOnce; ++k)
                        both.add_from(table + 8 * std::size_t{steps[n + k]});
                    low.add(both);
                    both.take_bits(4, 0x0f0f);
                    high.add(both);
                }
                low.add(high, -16);
                *row++ = low;
                *row++ = high;
            }
        }
}

#if DH_HAS_AVX2
// The same for the usual dealer, where the processor counts bits in vectors. A hand is below a
// level if its three pairs are. So give each card the set of cards that it is below each level
// with: the hands through two cards are then the cards in both their sets.
[[gnu::target("avx512f,avx512bw,avx512bitalg"), gnu::noinline]] void Tally::count_pairs_by_bits() {
    constexpr int kSetBytes = 6;  // for 47 cards
    const int present = present_;
    for (int first = 0; first <= levels_; first += 64) {
        alignas(64) std::array<std::uint8_t, 64> numbers;
        std::iota(numbers.begin(), numbers.end(), static_cast<std::uint8_t>(first));
        const __m512i levels = _mm512_load_si512(numbers.data());
        __m512i sets[kKinds][kSetBytes];
        __mmask64 above[kKinds][kKinds];
        for (int i = 0; i < present; ++i)
            for (int j = i; j < present; ++j)
                above[i][j] = above[j][i] = _mm512_cmpgt_epu8_mask(
                    levels, _mm512_set1_epi8(static_cast<char>(level_[i][j])));

        // A kind's cards are neighbouring bits, which may lie in two bytes.
        std::array<std::uint8_t, kKinds> bit_of;
        for (int i = 0; i < present; ++i) std::fill_n(sets[i], kSetBytes, _mm512_setzero_si512());
        for (int x = 0, bit = 0; x < present; bit += left_[x++]) {
            bit_of[x] = static_cast<std::uint8_t>(bit);
            for (unsigned cards = ((1u << left_[x]) - 1) << bit % 8, byte = bit / 8; cards;
                 cards >>= 8, ++byte) {
                const __m512i bits = _mm512_set1_epi8(static_cast<char>(cards));
                for (int i = 0; i < present; ++i)
                    sets[i][byte] =
                        _mm512_mask_add_epi8(sets[i][byte], above[x][i], sets[i][byte], bits);
            }
        }
        for (int i = 0; i < present; ++i)  // no card pairs with itself
            sets[i][bit_of[i] / 8] &= _mm512_set1_epi8(static_cast<char>(~(1 << bit_of[i] % 8)));

        for (int i = 0; i < present; ++i) {
            // Two of one kind have the same set, in which the second of them must not count.
            __m512i start = _mm512_set1_epi8(-1);
            for (int j = i; j < present; ++j, start = _mm512_setzero_si512()) {
                __m512i hands = start;
                for (int byte = 0; byte < kSetBytes; ++byte)
                    hands =
                        _mm512_add_epi8(hands, _mm512_popcnt_epi8(sets[i][byte] & sets[j][byte]));
                _mm512_store_si512(&two_[pair_[i][j]][first],
                                   _mm512_maskz_mov_epi8(above[i][j], hands));
            }
        }
    }
}
#endif

// A hand of three was met through a card twice, once with each other card.
template <int Bytes>
void Tally::count_cards() {
    using Vector = Lanes<std::uint16_t, Bytes / 2>;
    const int present = present_, halved = hidden_ == 3;
    std::array<Vector, kKinds> cards;
    for (int j = 0; j < present; ++j)
        for (int n = 0; n < Bytes / 2; ++n) cards[j][n] = left_[j];
    for (int i = 0; i < present; ++i)
        for (int first = 0; first <= levels_; first += 2 * Bytes) {
            Vector even[2]{}, odd[2]{};  // levels
            const auto add = [&](int j, const Vector& times) {
                for (int half = 0; half < 2; ++half) {
                    Vector both{};
                    both.add_from(&two_[pair_[i][j]][first + half * Bytes]);
                    even[half].add(both, times);
                    both.take_bits(8);
                    odd[half].add(both, times);
                }
            };
            Vector less_itself;
            for (int n = 0; n < Bytes / 2; ++n) less_itself[n] = 0xffff;
            add(i, less_itself);
            for (int j = 0; j < present; ++j) add(j, cards[j]);
            for (int half = 0; half < 2; ++half) {
                Vector evens = even[half], odds = odd[half];
                evens.add(odds, -256);
                evens.take_bits(halved), odds.take_bits(halved);
                std::uint16_t* row = &one_[kind_[i]][first + half * Bytes];
                for (int n = 0; n < Bytes / 2; ++n) row[2 * n] = evens[n], row[2 * n + 1] = odds[n];
            }
        }
}

// A dealer with one hidden card has one hand through it, and none through two.
void Tally::count_lone_cards() {
    for (int i = 0; i < present_; ++i) {
        const std::uint16_t hands = counts(kind_[i], kind_[present_], 0), own = level_[i][present_];
        for (std::uint16_t level = 0; level < kMaxLevels; ++level)
            one_[kind_[i]][level] = level > own ? hands : 0;
    }
}

// Each hand was met through each of its hidden cards.
void Tally::count_all() {
    constexpr std::uint16_t kOneThird = 43691;  // modulo 2^16
    using Vector = Lanes<std::uint16_t, 16>;
    for (int first = 0; first <= levels_; first += 16) {
        Vector met{}, all{};
        for (int i = 0; i < present_; ++i)
            met.add(*reinterpret_cast<const Vector*>(&one_[kind_[i]][first]), left_[i]);
        met.take_bits(hidden_ == 2);
        all.add(met, hidden_ == 3 ? kOneThird : 1);
        *reinterpret_cast<Vector*>(&one_[kAll][first]) = all;
    }
}

// Two cards block the hands through either. Three block those through any, which is half the sum,
// over their three pairs, of the hands through just one card of the pair; and themselves.
void Tally::stand_pairs() {
    const int present = present_, qualifying = qualifying_level_, both = problem_.hole_cards - 1;
    for (int i = 0; i < present; ++i)
        for (int j = i + (left_[i] < 2); j < present; ++j) {
            const std::uint32_t level = level_[i][j], pair = pair_[i][j];
            const auto &a = one_[kind_[i]], &b = one_[kind_[j]];
            own_[pair] = level << 24 | grade_[level] << 17 |
                         (a[qualifying] + b[qualifying] - both * two_[pair][qualifying]);
            standing_[pair] = four_bytes(&one_[kAll][level]) - four_bytes(&a[level]) -
                              four_bytes(&b[level]) + two_counts(four_bytes(&two_[pair][level]));
        }
}

void Tally::against(std::span<const Probe> probes, const ShowdownColumns& showdowns) const {
    vectorized([&] {
        for (std::size_t done = 0; done < probes.size(); done += kAtOnce) {
            const auto some = probes.subspan(done, std::min(kAtOnce, probes.size() - done));
            const ShowdownColumns out{showdowns[0] + done, showdowns[1] + done,
                                      showdowns[2] + done};
            problem_.hole_cards == 2 ? against_two(some, out) : against_three(some, out);
        }
    });
}

void Tally::against_two(std::span<const Probe> probes, const ShowdownColumns& out) const {
    const auto [first, second, third] = out;
    const std::uint32_t unqualified = one_[kAll][qualifying_level_];
    DH_INDEPENDENT_ROWS
    for (std::size_t i = 0; i < probes.size(); ++i) {
        const int pair = pair_index(probes[i] & 255, probes[i] >> 8 & 255);
        first[i] = standing_[pair];
        second[i] = ((unqualified - (own_[pair] & 0x7fff)) & 0xffff) | (own_[pair] >> 17 & 127)
                                                                           << 18;
        third[i] = 0;
    }
}

// The arithmetic is done for many holdings between the look-ups, so that it can be vectorized.
void Tally::against_three(std::span<const Probe> probes, const ShowdownColumns& out) const {
    const std::size_t size = probes.size();
    alignas(64) Numbers pairs[3], own[3], hands[2], standing[2], card[2], left[2], right[2];
    const auto kind = [&](std::size_t i, int point) -> int { return probes[i] >> 8 * point & 255; };
    for (int point = 0; point < 3; ++point) {
        for (std::size_t i = 0; i < size; ++i)
            pairs[point][i] = pair_index(kind(i, (point + 1) % 3), kind(i, (point + 2) % 3));
        look_up<4>(&own_, pairs[point], size, own[point]);
    }
    for (std::size_t i = 0; i < size; ++i) {
        // Bits 15-16 take the point that cannot play the pair.
        const std::uint32_t x = own[0][i], y = own[1][i] + (1 << 15), z = own[2][i] + (2 << 15);
        hands[0][i] = larger(x, larger(y, z));
        hands[1][i] = x ^ y ^ z ^ hands[0][i] ^ smaller(x, smaller(y, z));
    }

    // A pair's standing, less the hands through the third card, plus those that were taken twice.
    for (int hand = 0; hand < 2; ++hand) {
        for (std::size_t i = 0; i < size; ++i) {
            const std::uint32_t level = hands[hand][i] >> 24, point = hands[hand][i] >> 15 & 3;
            const std::uint32_t bc = pairs[0][i], ac = pairs[1][i], ab = pairs[2][i];
            const std::uint32_t one = point == 0 ? ac : bc, other = point == 2 ? ac : ab;
            standing[hand][i] = bc + ac + ab - one - other;
            card[hand][i] = (probes[i] >> 8 * point & 255) * kCardRow + level;
            left[hand][i] = one * kPairRow + level, right[hand][i] = other * kPairRow + level;
        }
        look_up<4>(&standing_, standing[hand], size, standing[hand]);
        look_up<2>(&one_, card[hand], size, card[hand]);
        look_up<1>(&two_, left[hand], size, left[hand]);
        look_up<1>(&two_, right[hand], size, right[hand]);
    }

    const auto [first, second, third] = out;
    const std::uint32_t qualifying = qualifying_level_, unqualified = one_[kAll][qualifying];
    DH_INDEPENDENT_ROWS
    for (std::size_t i = 0; i < size; ++i) {
        const auto avoiding = [&](int hand) {
            return standing[hand][i] - card[hand][i] + two_counts(left[hand][i]) +
                   two_counts(right[hand][i]);
        };
        // The holding itself was added back too often, in the shares that play each hand.
        const std::uint32_t top = hands[0][i], middle = hands[1][i], best = top >> 24,
                            next = middle >> 24;
        const std::uint32_t shares = probes[i] >> 24 & 3,
                            as_next = probes[i] >> (26 + 2 * (top >> 15 & 3)) & 3;
        const auto itself = [&](std::uint32_t level) {
            return (next < level ? as_next : 0) + (best < level ? shares - as_next : 0);
        };
        const std::uint32_t blocked =
            ((own[0][i] + own[1][i] + own[2][i]) & 0x7fff) / 2 + itself(qualifying);
        first[i] = avoiding(0) - itself(best) - (shares << 16);
        second[i] =
            ((unqualified - blocked) & 0xffff) | (top >> 15 & 511) << 16 | middle >> 17 << 25;
        third[i] = avoiding(1) - (itself(next + 1) << 16);
    }
}

Showdown Tally::against(Probe probe) const {
    std::array<std::uint32_t, 3> words;
    against({&probe, 1}, {&words[0], &words[1], &words[2]});
    return std::bit_cast<Showdown>(words);
}

}  // namespace dh::solve
