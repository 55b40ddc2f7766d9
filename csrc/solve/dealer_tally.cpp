#include "solve/dealer_tally.hpp"

#include <cassert>
#include <numeric>

#include "solve/vector_ops.hpp"

namespace dh::solve {

DealerSubsets::DealerSubsets(const Problem& problem) : of_table(problem.payoffs.size()) {
    for (std::size_t table = 0; table < problem.calls.size(); ++table) {
        of_table[table] = std::ranges::find(ranges, problem.calls[table]) - ranges.begin() + 1;
        if (of_table[table] == size()) ranges.push_back(problem.calls[table]);
    }
}

DealerTally::DealerTally(const Problem& problem, const RankPairs* calls)
    : problem_(problem),
      calls_(calls),
      hidden_(problem.hidden_cards()),
      one_hand_(hidden_ < 3 && dealer_hand_weight(problem) == 1),
      by_sets_(problem.dealer == DealerRule::kBestTwo && hidden_ == 3 && !calls &&
               can_look_up_bytes()),
      by_bytes_(problem.hole_cards == 3 && !one_hand_ && use_avx512()),
      levels_(problem) {
    for (auto& row : hand_levels_) row.fill(HandLevels::kNever);
    if (by_sets_ || hidden_ < 3) return;

    // Two vectors of a step are packed into one: a byte has the count at one level in its low four
    // bits, and in its high four the count at the level that is `Bytes` higher.
    vectorized([&]<int Bytes> {
        std::uint8_t* step = at_least(steps_, (kMaxLevels / (2 * Bytes) + 1) * kSteps * Bytes);
        for (int first = 0; first < kMaxLevels; first += 2 * Bytes)
            for (int weight = 0; weight <= kMostWeight; ++weight)
                for (int level = 0; level < kMaxLevels; ++level, step += Bytes) {
                    DH_KEEP_LOOP
                    for (int i = 0; i < Bytes; ++i)
                        step[i] = static_cast<std::uint8_t>(
                            weight * ((first + i > level) | (first + Bytes + i > level) << 4));
                }
    });
}

// How a hand's weight is divided among its three points, when the order of dealing fixes the point.
// This is `fixed_point`, summed over the orders and reduced to dealer_hand_weight.
std::array<int, 3> DealerTally::point_weights(int a, int b, int c) const {
    if (problem_.dealer == DealerRule::kFirstPoint) return {1, 1, 1};
    a = kind_rank(a), b = kind_rank(b), c = kind_rank(c);
    const int top = std::max({a, b, c}), tops = (a == top) + (b == top) + (c == top);
    // Three of a rank make the same hand with any point.
    if (tops == 3) return {0, 0, 2};
    const auto weight_as_point = [&](int rank) { return rank == top ? 3 - tops : 0; };
    return {weight_as_point(a), weight_as_point(b), weight_as_point(c)};
}

// Whether a hand of these kinds is in the subset. A dealer with two cards has no third.
bool DealerTally::counts(int a, int b, int c) const {
    const std::array ranks{kind_rank(a), kind_rank(b), kind_rank(c)};
    return !calls_ || !any_two(*calls_, std::span(ranks).first(problem_.dealer_cards()));
}

void DealerTally::count(const KindCounts& board, SuitView view, std::span<const CardKind> shown) {
    assert(std::ssize(shown) == problem_.dealer_seen);

    // Steps are added in four bits, so only a few may be added at once.
    const int most_in_a_step = problem_.dealer == DealerRule::kHighPoint ? kMostWeight
                               : view == kFlushSuit                      ? kSuits - 1
                                                                         : kSuits;
    const int at_once = 15 / most_in_a_step;
    levels_.set(board);
    qualifying_level_ = calls_ ? levels_.size() : levels_.unqualified();
    vectorized([&]<int Bytes> {
        place_kinds(board, view, shown);
        if (hidden_ == 0) {  // no hand contains any other card
            count_one_hand({shown[0], shown[1], shown.back()}, with_card_[kAll].data());
            return;
        }
        if (hidden_ == 1) {
            count_lone_cards(shown);
        } else if (hidden_ == 2) {
            count_two_hidden<Bytes>();
        } else if (by_sets_) {
            count_by_sets();
        } else {
            if (at_once == 5) {
                count_pairs<Bytes, 5>();
            } else if (at_once == 3) {
                count_pairs<Bytes, 3>();
            } else {
                count_pairs<Bytes, 1>();
            }
            count_cards<Bytes>();
        }
        count_all();
    });
    fill_pair_entries();
    assert(with_card_[kAll][0] == 0);
    assert(calls_ || hands() == choose(std::reduce(left_.begin(), left_.end(), 0), hidden_) *
                                    dealer_hand_weight(problem_));
}

void DealerTally::place_kinds(const KindCounts& board, SuitView view,
                              std::span<const CardKind> shown) {
    KindCounts gone = board;
    for (const CardKind kind : shown) gone.add(kind);
    std::array<std::uint32_t, kSuits + 1> kinds_with{};  // so many cards left
    for (int kind = 0; kind < kKinds; ++kind) {
        const int left = supply(problem_.deck, view, kind) - gone.count(kind);
        assert(left >= 0);
        left_of_kind_[kind] = static_cast<std::uint8_t>(left);
        kinds_with[left] |= 1u << kind;
    }
    int present = 0;
    left_ = {};
    for (std::uint8_t left = 1; left <= kSuits; ++left)
        for (std::uint32_t kinds = kinds_with[left]; kinds; kinds &= kinds - 1, ++present) {
            kind_[present] = static_cast<CardKind>(std::countr_zero(kinds));
            left_[present] = left;
        }
    kind_[present] = shown.empty() ? CardKind{0} : shown[0];
    present_ = present;

    std::array<std::uint16_t, kPlaces> kinds, first_pairs;
    for (int j = 0; j < kPlaces; ++j) {
        kinds[j] = kind_[j];
        first_pairs[j] = static_cast<std::uint16_t>(pair_index(kind_[j], 0));
    }
    for (int i = 0; i < present; ++i)
        for (int j = 0; j < kPlaces; ++j)
            pair_[i][j] = static_cast<std::uint16_t>(larger(first_pairs[i], first_pairs[j]) +
                                                     smaller(kinds[i], kinds[j]));
}

// Lists the steps of the hands that contain the cards at places i and j, and returns how many there
// are. A few empty steps follow them, so that they can be added several at a time.
template <int Bytes>
int DealerTally::steps_through(const PlaceLevels& level, int i, int j, Steps& steps) const {
    assert(i <= j && j < present_);
    const std::uint8_t ij = level[i][j];
    const bool best_two = problem_.dealer == DealerRule::kBestTwo;
    if (best_two && !calls_) {
        for (int x = 0; x < kPlaces; ++x)
            steps[x] = step<Bytes>(left_[x], larger(ij, larger(level[i][x], level[j][x])));
        // Those two cards cannot also be the third.
        steps[i] -= step<Bytes>(1, 0);
        steps[j] -= step<Bytes>(1, 0);
        return present_;
    }

    int found = 0;
    const auto add = [&](int weight, int of_hand) {
        steps[found] = step<Bytes>(weight, of_hand);
        found += weight > 0;
    };
    const auto third = [&](int x, int cards) {
        if (!counts(kind_[i], kind_[j], kind_[x])) return;
        const std::uint8_t ix = level[i][x], jx = level[j][x];
        if (best_two) return add(cards, larger(ij, larger(ix, jx)));
        const auto weight = point_weights(kind_[i], kind_[j], kind_[x]);
        add(cards * weight[0], larger(ij, ix));
        add(cards * weight[1], larger(ij, jx));
        add(cards * weight[2], larger(ix, jx));
    };
    for (int x = 0; x < present_; ++x) third(x, left_[x] - (x == i) - (x == j));
    std::fill_n(steps.begin() + found, 4, step<Bytes>(0, 0));
    return found;
}

// Fills with_pair_. At most 45 hands contain two given cards, so their weights add up in bytes.
template <int Bytes, int StepsAtOnce>
void DealerTally::count_pairs() {
    using Vector = Lanes<std::uint16_t, Bytes / 2>;
    const int present = present_, levels = levels_.size();
    const std::uint8_t* const all_steps = steps_.data();
    alignas(64) PlaceLevels level{};
    for (int i = 0; i < present; ++i)
        for (int j = 0; j < present; ++j)
            if (j != i || left_[i] > 1) level[i][j] = levels_.with(kind_[i])[kind_[j]];
    alignas(64) Steps steps;
    for (int i = 0; i < present; ++i)
        for (int j = i + (left_[i] < 2); j < present; ++j) {
            const int count = steps_through<Bytes>(level, i, j, steps);
            auto* row = reinterpret_cast<Vector*>(with_pair_[pair_[i][j]].data());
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

// Fills with_card_ by adding up with_pair_. That meets a hand of three twice, once with each of its
// other cards, so the sum is halved. Rows are added as bytes in batches: as many as cannot
// overflow, all of kinds with the same number of cards left.
template <int Bytes>
void DealerTally::count_cards() {
    using Vector = Lanes<std::uint16_t, Bytes / 2>;
    const int present = present_;
    const int most_at_once = 255 / (45 * dealer_hand_weight(problem_));
    std::array<int, kKinds> ends;
    std::size_t batches = 0;
    for (int j = 1, start = 0; j <= present; ++j) {
        if (left_[j] == left_[start] && j - start < most_at_once) continue;
        ends[batches++] = j;
        start = j;
    }

    for (int i = 0; i < present; ++i)
        for (int first = 0; first <= levels_.size(); first += 2 * Bytes) {
            Vector even[2]{}, odd[2]{};  // the sums at even and at odd levels, in 16 bits
            const auto add = [&](int from, int end, int times) {
                Vector both[2]{};
                for (int j = from; j < end; ++j)
                    for (int half = 0; half < 2; ++half)
                        both[half].add_from(&with_pair_[pair_[i][j]][first + half * Bytes]);
                for (int half = 0; half < 2; ++half) {
                    even[half].add(both[half], times);
                    both[half].take_bits(8);
                    odd[half].add(both[half], times);
                }
            };
            if (left_[i] > 1) add(i, i + 1, -1);  // no card pairs with itself
            if (left_[i] == 1) std::fill_n(&with_pair_[pair_[i][i]][first], 2 * Bytes, 0);
            int from = 0;
            for (const int end : std::span(ends).first(batches)) {
                add(from, end, left_[from]);
                from = end;
            }
            for (int half = 0; half < 2; ++half) {
                Vector evens = even[half], odds = odd[half];
                evens.add(odds, -256);
                evens.take_bits(1);
                odds.take_bits(1);
                std::uint16_t* row = &with_card_[kind_[i]][first + half * Bytes];
                for (int n = 0; n < Bytes / 2; ++n) {
                    row[2 * n] = evens[n];
                    row[2 * n + 1] = odds[n];
                }
            }
        }
}

// With two hidden cards, each two cards are just one hand. Its counts by level are a window on a
// row of zeros and then ones, or then some other number of cards. All the counts fit in bytes.
template <int Bytes>
void DealerTally::count_two_hidden() {
    using Row = Vector<std::uint8_t, Bytes>;
    constexpr int kNever = 256;  // a level above all those that a vector reaches
    constexpr int kVectors = (kMaxLevels + Bytes - 1) / Bytes;
    alignas(64) static constexpr auto kWindows = [] {
        ByteTable<kSuits + 1, 2 * kNever> windows{};
        for (std::uint8_t cards = 1; cards <= kSuits; ++cards)
            std::fill(windows[cards].begin() + kNever + 1, windows[cards].end(), cards);
        return windows;
    }();

    // If the dealer's point is the highest card, a hand has two parts, for the two orders in which
    // its hidden cards can come.
    const int present = present_, shown = kind_[present];
    const DealerRule rule = problem_.dealer;
    if (rule == DealerRule::kBestTwo && !calls_) {
        const auto with = [&](int kind) {
            std::array<std::uint8_t, kPlaces> levels;
            std::memcpy(&levels, levels_.with(kind), sizeof levels);
            return levels;
        };
        const auto with_shown = with(shown);
        for (int i = 0; i < present; ++i) {
            const std::uint8_t both = levels_.with(shown)[kind_[i]];
            auto levels = with(kind_[i]);
            DH_KEEP_LOOP
            for (int other = 0; other < kPlaces; ++other)
                levels[other] = larger(both, larger(levels[other], with_shown[other]));
            hand_levels_[i] = levels;
        }
    } else {
        for (int i = 0; i < present; ++i)
            for (const CardKind other : std::span(kind_).first(present)) {
                const std::array<int, 3> hand = problem_.shows()
                                                    ? std::array<int, 3>{shown, kind_[i], other}
                                                    : std::array<int, 3>{kind_[i], other, other};
                const Value level =
                    dealer_value(rule, {kind_rank(hand[0]), kind_rank(hand[1]), kind_rank(hand[2])},
                                 [&](int a, int b) { return levels_.with(hand[a])[hand[b]]; });
                hand_levels_[i][other] = counts(hand[0], hand[1], hand[2])
                                             ? static_cast<std::uint8_t>(level)
                                             : HandLevels::kNever;
            }
    }

    const std::array kinds = kind_;
    const std::array left = left_;
    const auto count = [&]<int Vectors, int Parts> {
        for (int i = 0; i < present; ++i) {
            const auto add = [&](Row(&sums)[Vectors], int j, int cards) {
                for (int part = 0; part < Parts; ++part) {
                    const int level = part ? hand_levels_[j][kinds[i]] : hand_levels_[i][kinds[j]];
                    const std::uint8_t* hands = &kWindows[cards][kNever - level];
                    DH_UNROLL_ALL
                    for (int n = 0; n < Vectors; ++n)
                        sums[n] = sums[n] + load<Row>(hands + n * Bytes);
                }
            };
            Row with_card[Vectors]{};
            for (int j = 0; j < present; ++j) add(with_card, j, left[j] - (j == i));
            alignas(64) std::uint8_t narrow[Vectors * Bytes];
            DH_UNROLL_ALL
            for (int n = 0; n < Vectors; ++n) with_card[n].store_to(narrow + n * Bytes);
            std::copy_n(narrow, Vectors * Bytes, with_card_[kinds[i]].begin());

            for (int j = i; Parts > 1 && j < present; ++j) {
                Row with_pair[Vectors]{};
                add(with_pair, j, 1);
                std::uint8_t* const row = with_pair_[pair_[i][j]].data();
                DH_UNROLL_ALL
                for (int n = 0; n < Vectors; ++n) with_pair[n].store_to(row + n * Bytes);
            }
        }
    };
    constexpr int kUsually = 128;  // few boards have more levels
    if (!one_hand_) return count.template operator()<kVectors, 2>();
    if (levels_.size() < kUsually) return count.template operator()<kUsually / Bytes, 1>();
    count.template operator()<kVectors, 1>();
}

// Fills a row with one hand, whose kinds are in the order dealt. Two cards repeat the second.
void DealerTally::count_one_hand(const HoleKinds& hand, std::uint16_t* by_level) const {
    const std::uint16_t hands = counts(hand[0], hand[1], hand[2]);
    const Value own =
        dealer_value(problem_.dealer, {kind_rank(hand[0]), kind_rank(hand[1]), kind_rank(hand[2])},
                     [&](int i, int j) { return levels_.with(hand[i])[hand[j]]; });
    for (std::uint16_t level = 0; level < kMaxLevels; ++level)
        by_level[level] = level > own ? hands : 0;
}

// With one hidden card, one hand contains a given card, and none contains two.
void DealerTally::count_lone_cards(std::span<const CardKind> shown) {
    for (const CardKind last : std::span(kind_).first(present_))
        count_one_hand({shown[0], shown.size() == 2 ? shown[1] : last, last},
                       with_card_[last].data());
}

// Fills the row of all hands. Adding up with_card_ meets each hand once for each of its hidden
// cards, so the sum is divided by their number.
void DealerTally::count_all() {
    constexpr std::uint16_t kOneThird = 43691;  // times 3, it is 1 modulo 2^16
    using Vector = Lanes<std::uint16_t, 16>;
    for (int first = 0; first <= levels_.size(); first += 16) {
        Vector met{}, all{};
        for (int i = 0; i < present_; ++i)
            met.add(*reinterpret_cast<const Vector*>(&with_card_[kind_[i]][first]), left_[i]);
        met.take_bits(hidden_ == 2);
        all.add(met, hidden_ == 3 ? kOneThird : 1);
        *reinterpret_cast<Vector*>(&with_card_[kAll][first]) = all;
    }
}

}  // namespace dh::solve
