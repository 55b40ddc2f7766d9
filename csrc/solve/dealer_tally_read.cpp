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
void DealerTally::fill_pair_entries() {
    const int present = present_, qualifying = qualifying_level_, both = problem_.hole_cards - 1;
    for (int i = 0; i < present; ++i) {
        const std::uint16_t* const a = with_card_[kind_[i]].data();
        const std::uint8_t* const levels = levels_.with(kind_[i]);
        const std::uint32_t through_a = a[qualifying];
        for (int j = i + (left_[i] < 2); j < present; ++j) {
            const std::size_t kind = kind_[j], pair = pair_[i][j];
            const std::uint32_t level = levels[kind];
            const std::uint16_t* const b = with_card_[kind].data();
            const std::uint8_t* const ab = with_pair_[pair].data();
            pair_entries_[pair].hand = scalar((level << 24 | levels_.pay_class(level) << 17) +
                                              through_a + b[qualifying] - both * ab[qualifying]);
            pair_entries_[pair].standing =
                read<std::uint32_t>(&with_card_[kAll][level]) - read<std::uint32_t>(a + level) -
                read<std::uint32_t>(b + level) + ab[level] + (ab[level + 1] << 16);
        }
    }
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
        } else {
            read_three_cards(holdings, showdowns);
        }
    });
}

void DealerTally::read_two_cards(std::span<const PackedHolding> holdings,
                                 Showdown* showdowns) const {
    const std::uint32_t unqualified = with_card_[kAll][qualifying_level_];
    for (const PackedHolding packed : holdings) {
        const PairEntry own = pair_entries_[pair_index(packed & 255, packed >> 8 & 255)];
        write(showdowns++, own.standing,
              ((unqualified - (own.hand & 0x7fff)) & 0xffff) | (own.hand >> 17 & 127) << 18, 0);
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
void DealerTally::read_three_cards(std::span<const PackedHolding> holdings,
                                   Showdown* showdowns) const {
    const std::size_t size = holdings.size();
    alignas(64) Numbers pairs[3], hands[2], standing[2], blocked;
    alignas(64) std::array<PairEntry, kAtOnce> own[3];
    const auto kind = [&](std::size_t i, int point) -> int {
        return holdings[i] >> 8 * point & 255;
    };
    for (int point = 0; point < 3; ++point) {
        for (std::size_t i = 0; i < size; ++i)
            pairs[point][i] = pair_index(kind(i, (point + 1) % 3), kind(i, (point + 2) % 3));
        DH_UNROLL
        for (std::size_t i = 0; i < size; ++i)
            own[point][i] = std::bit_cast<PairEntry>(
                scalar(read<std::uint64_t>(&pair_entries_[pairs[point][i]])));
    }
    for (std::size_t i = 0; i < size; ++i) {
        // Bits 15-16 take the point that cannot play the pair. The level is in the top bits, so the
        // largest of the three is the strong hand, and the middle one the weak.
        const std::uint32_t x = own[0][i].hand, y = own[1][i].hand + (1 << 15),
                            z = own[2][i].hand + (2 << 15);
        const std::uint32_t top = larger(x, larger(y, z)),
                            next = x ^ y ^ z ^ top ^ smaller(x, smaller(y, z));
        const std::uint32_t of_x = own[0][i].standing, of_y = own[1][i].standing,
                            of_z = own[2][i].standing;
        hands[0][i] = top;
        hands[1][i] = next;
        blocked[i] = ((x + y + z) & 0x7fff) / 2;
        const auto standing_of = [&](std::uint32_t hand) {
            return (of_x & -(hand == x)) | (of_y & -(hand == y)) | (of_z & -(hand == z));
        };
        standing[0][i] = standing_of(top);
        standing[1][i] = standing_of(next);
    }

    ThirdCardLookups thirds;
    for (int hand = 0; hand < 2; ++hand)
        for (std::size_t i = 0; i < size; ++i) {
            const std::uint32_t level = hands[hand][i] >> 24, point = hands[hand][i] >> 15 & 3;
            const std::uint32_t bc = pairs[0][i], ac = pairs[1][i], ab = pairs[2][i];
            thirds.card[hand][i] = 2 * ((holdings[i] >> 8 * point & 255) * kCardRow + level);
            thirds.left[hand][i] = (point == 0 ? ac : bc) * kPairRow + level;
            thirds.right[hand][i] = (point == 2 ? ac : ab) * kPairRow + level;
        }
    look_up(thirds, size);

    const std::uint32_t qualifying = qualifying_level_, unqualified = with_card_[kAll][qualifying];
    for (std::size_t i = 0; i < size; ++i) {
        const auto avoiding = [&](int hand) {
            return standing[hand][i] - thirds.card[hand][i] + two_counts(thirds.left[hand][i]) +
                   two_counts(thirds.right[hand][i]);
        };
        // The holding's own three cards are still counted as one of the dealer's hands. Take them
        // out, with the weight that goes to each of their two levels.
        const std::uint32_t top = hands[0][i], middle = hands[1][i], best = top >> 24,
                            next = middle >> 24;
        const std::uint32_t weight = holdings[i] >> 24 & 3,
                            as_next = holdings[i] >> (26 + 2 * (top >> 15 & 3)) & 3;
        const auto itself = [&](std::uint32_t level) {
            return (next < level ? as_next : 0) + (best < level ? weight - as_next : 0);
        };
        write(showdowns + i, avoiding(0) - itself(best) - (weight << 16),
              ((unqualified - blocked[i] - itself(qualifying)) & 0xffff) | (top >> 15 & 511) << 16 |
                  middle >> 17 << 25,
              avoiding(1) - (itself(next + 1) << 16));
    }
}

}  // namespace dh::solve
