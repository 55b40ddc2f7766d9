// From a board's tally to the showdowns of some holdings.
#include <cassert>
#include <cstring>

#include "solve/dealer_tally.hpp"

namespace dh::solve {
namespace {

// The counts at a level and at the next are read together, as the halves of one number.
static_assert(std::endian::native == std::endian::little);

template <class T>
T read(const void* table, std::size_t place = 0) {
    T both;
    std::memcpy(&both, static_cast<const char*>(table) + place, sizeof both);
    return both;
}

// Widens the two low bytes to 16 bits each.
std::uint32_t two_counts(std::uint32_t bytes) { return (bytes & 0xff) | (bytes & 0xff00) << 8; }

// A showdown as its first, second and third four bytes.
void write(Showdown* showdown, std::uint32_t strong, std::uint32_t middle, std::uint32_t weak) {
    auto* bytes = reinterpret_cast<char*>(showdown);
    std::memcpy(bytes, &strong, 4);
    std::memcpy(bytes + 4, &middle, 4);
    std::memcpy(bytes + 8, &weak, 4);
}

// Keeps a look-up a plain load. A compiler that packs look-ups into vectors makes them slower.
template <class T>
T scalar(T number) {
#ifdef __GNUC__
    asm("" : "+r"(number));
#endif
    return number;
}

}  // namespace

DealerTally::PackedHolding DealerTally::pack(const HoleKinds& hole) const {
    const PackedHolding kinds = hole[0] | hole[1] << 8 | hole[2] << 16;
    if (hidden_ < 3 || !counts(hole[0], hole[1], hole[2])) return kinds;
    if (problem_.dealer == DealerRule::kBestTwo) return kinds | 1 << 24;
    const auto [a, b, c] = point_weights(hole[0], hole[1], hole[2]);
    return kinds | static_cast<PackedHolding>((a + b + c) | a << 2 | b << 4 | c << 6) << 24;
}

// Works out what depends on only two of the player's cards.
//
// Two hole cards rule out the dealer's hands that contain either: N[a] + N[b] - N[ab]. For three,
// each pair stores N[a] + N[b] - 2N[ab] instead. Half the sum over the three pairs is then N[a] +
// N[b] + N[c] - N[ab] - N[ac] - N[bc], which lacks only the holding itself.
template <bool OneHand>
void DealerTally::fill_pair_entries() {
    const int present = present_;
    const std::uint32_t qualifying = qualifying_level_, both = problem_.hole_cards - 1;
    for (int i = 0; i < present; ++i) {
        const std::uint16_t* const a = with_card_[kind_[i]].data();
        const std::uint8_t* const levels = levels_.with(kind_[i]);
        const std::uint32_t through_a = a[qualifying];
        for (int j = i + (left_[i] < 2); j < present; ++j) {
            const std::size_t kind = kind_[j], pair = pair_[i][j];
            const std::uint32_t level = levels[kind], dealers = hand_levels_[i][kind];
            const std::uint16_t* const b = with_card_[kind].data();
            const auto ab = [&](std::size_t below) -> std::uint32_t {
                return OneHand ? dealers < below : with_pair_[pair][below];
            };
            const std::uint32_t blocked = through_a + b[qualifying] - both * ab(qualifying);
            const std::uint32_t standing = read<std::uint32_t>(&with_card_[kAll][level]) -
                                           read<std::uint32_t>(a + level) -
                                           read<std::uint32_t>(b + level);
            pair_entries_[pair] = {scalar((level << 24 | levels_.pay_class(level) << 17) +
                                          (OneHand ? blocked << 8 | dealers : blocked)),
                                   standing + ab(level) + (ab(level + std::size_t{1}) << 16)};
        }
    }
}

void DealerTally::fill_pair_entries() {
    if (one_hand_) return fill_pair_entries<true>();
    fill_pair_entries<false>();
#if DH_HAS_AVX2
    if (by_bytes_) spread_entry_bytes();
#endif
}

void DealerTally::read_showdowns(std::span<const PackedHolding> holdings,
                                 Showdown* showdowns) const {
    assert(holdings.size() <= kAtOnce);
#if DH_HAS_AVX2
    if (by_bytes_) return read_three_cards_by_bytes(holdings, showdowns);
#endif
    vectorized([=, this] {
        if (problem_.hole_cards == 2) {
            read_two_cards(holdings, showdowns);
        } else if (one_hand_) {
            read_three_cards<true>(holdings, showdowns);
        } else {
            read_three_cards<false>(holdings, showdowns);
        }
    });
}

void DealerTally::read_two_cards(std::span<const PackedHolding> holdings,
                                 Showdown* showdowns) const {
    const std::uint32_t unqualified = with_card_[kAll][qualifying_level_];
    const int first_bit = one_hand_ ? 8 : 0;
    for (const PackedHolding packed : holdings) {
        const PairEntry own = pair_entries_[pair_index(packed & 255, packed >> 8 & 255)];
        write(showdowns++, own.standing,
              ((unqualified - ((own.hand & 0x7fff) >> first_bit)) & 0xffff) | (own.hand >> 17 & 127)
                                                                                  << 18,
              0);
    }
}

void DealerTally::look_up(ThirdCardLookups& thirds, std::size_t size) const {
    assert(size <= kAtOnce);
    DH_UNROLL
    for (std::size_t i = 0; i < size; ++i)
        for (int hand = 0; hand < 2; ++hand) {
            const auto fetch = [](const void* table, std::uint32_t& place) {
                place = scalar(read<std::uint32_t>(table, place));
            };
            fetch(&with_card_, thirds.card[hand][i]);
            fetch(&with_pair_, thirds.left[hand][i]);
            fetch(&with_pair_, thirds.right[hand][i]);
        }
}

// A hand beats what its two cards would beat alone, less the dealer's hands that contain the third
// card, plus those that were thereby taken out twice. The arithmetic is done for many holdings
// between the look-ups, so that it can be vectorized.
template <bool OneHand>
void DealerTally::read_three_cards(std::span<const PackedHolding> holdings,
                                   Showdown* showdowns) const {
    const std::size_t size = holdings.size();
    alignas(64) Numbers pairs[3], standing[2], middle;
    alignas(64) std::array<PairEntry, kAtOnce> own[3];
    for (std::size_t i = 0; i < size; ++i) {
        const int a = holdings[i] & 255, b = holdings[i] >> 8 & 255, c = holdings[i] >> 16 & 255;
        pairs[0][i] = pair_index(b, c);
        pairs[1][i] = pair_index(a, c);
        pairs[2][i] = pair_index(a, b);
    }
    DH_UNROLL
    for (std::size_t i = 0; i < size; ++i)
        for (int point = 0; point < 3; ++point)
            own[point][i] = std::bit_cast<PairEntry>(
                scalar(read<std::uint64_t>(&pair_entries_[pairs[point][i]])));

    ThirdCardLookups thirds;
    const std::int32_t qualifying = qualifying_level_, unqualified = with_card_[kAll][qualifying];
    for (std::size_t i = 0; i < size; ++i) {
        // Bits 15-16 take the point that cannot play the pair. The level is in the top bits, so the
        // largest of the three is the strong hand, and the middle one the weak.
        const std::uint32_t x = own[0][i].hand, y = own[1][i].hand + (1 << 15),
                            z = own[2][i].hand + (2 << 15);
        const std::uint32_t top = larger(x, larger(y, z)), low = smaller(x, smaller(y, z)),
                            next = x ^ y ^ z ^ top ^ low;
        const std::uint32_t of_x = own[0][i].standing, of_y = own[1][i].standing,
                            of_z = own[2][i].standing;
        const std::uint32_t bc = pairs[0][i], ac = pairs[1][i], ab = pairs[2][i];
        const std::uint32_t holding = holdings[i];
        const std::int32_t best = top >> 24, second = next >> 24;
        const auto take = [&](int hand, std::uint32_t pair, std::uint32_t other) {
            const std::int32_t level = pair >> 24;
            std::uint32_t counts = pair == x ? of_x : pair == y ? of_y : of_z;
            thirds.card[hand][i] = 2 * ((holding >> (pair >> 12 & 24) & 255) * kCardRow + level);
            if constexpr (OneHand) {
                for (const std::int32_t dealers : {other & 255, low & 255})
                    counts += (dealers < level) + ((dealers <= level) << 16);
            } else {
                thirds.left[hand][i] = (pair == x ? ac : bc) * kPairRow + level;
                thirds.right[hand][i] = (pair == z ? ac : ab) * kPairRow + level;
            }
            return counts;
        };
        std::uint32_t strong = take(0, top, next), weak = take(1, next, top), blocked;
        if constexpr (OneHand) {
            blocked = ((x & 0x7f00) + (y & 0x7f00) + (z & 0x7f00)) >> 9;
        } else {
            // The holding's own three cards are still counted as one of the dealer's hands. Take
            // them out, with the weight that goes to each of their two levels.
            const std::uint32_t weight = holding >> 24 & 3,
                                as_second = holding >> (26 + (top >> 14 & 6)) & 3;
            strong -= (second < best ? as_second : 0) + (weight << 16);
            weak -= (second < best ? as_second : weight) << 16;
            blocked = ((x + y + z) & 0x7fff) / 2 + (best < qualifying     ? weight
                                                    : second < qualifying ? as_second
                                                                          : 0);
        }
        standing[0][i] = strong;
        standing[1][i] = weak;
        middle[i] = ((unqualified - blocked) & 0xffff) | (top >> 15 & 511) << 16 | next >> 17 << 25;
    }

    if constexpr (OneHand) {
        DH_UNROLL
        for (std::size_t i = 0; i < size; ++i) {
            const auto avoiding = [&](int hand) {
                return scalar(standing[hand][i] -
                              read<std::uint32_t>(&with_card_, thirds.card[hand][i]));
            };
            write(showdowns + i, avoiding(0), middle[i], avoiding(1));
        }
    } else {
        look_up(thirds, size);
        for (std::size_t i = 0; i < size; ++i) {
            const auto avoiding = [&](int hand) {
                return standing[hand][i] - thirds.card[hand][i] + two_counts(thirds.left[hand][i]) +
                       two_counts(thirds.right[hand][i]);
            };
            write(showdowns + i, avoiding(0), middle[i], avoiding(1));
        }
    }
}

}  // namespace dh::solve
