// What DealerTally::count_pairs and count_cards find, for a dealer who plays the best two of three.
// A vector has a lane for each of some levels.
//
// A hand is below a level if each of its three pairs is. So for each card and level, take the set
// of kinds with which that card stays below the level. The hands that contain two given cards are
// then the third cards that are in both their sets. An offsuit third card adds nothing to a flush,
// so that part of the count depends on the two ranks alone.
#include <numeric>

#include "solve/dealer_tally.hpp"
#include "solve/vector_ops.hpp"

namespace dh::solve {
namespace {

constexpr int kMostSuited = kRanks - 3;

// Levels are compared as signed bytes, and this keeps their order.
constexpr std::uint8_t kSignBit = 128;

// Some of `Size` kinds at each level, four to a byte, so that each byte can be looked up.
template <class Row, int Size>
struct Set {
    static constexpr int kBytes = (Size + 3) / 4;

    // Has each kind n for which level_with(n) is below the lane's level.
    template <class LevelWith>
    static Set below(const Row& levels, const LevelWith& level_with) {
        Set set{};
        DH_UNROLL_ALL
        for (int n = Size - 1; n >= 0; --n) {
            Row& bits = set.bytes[n / 4];
            bits = bits + bits - less(Row{} + level_with(n), levels);
        }
        return set;
    }

    // What the kinds in both sets weigh. weights(byte) is that byte's table.
    template <class Weights>
    Row weigh_with(const Set& other, const Weights& weights) const {
        Row sum{};
        DH_UNROLL
        for (int byte = 0; byte < kBytes; ++byte) {
            Row common = bytes[byte] & other.bytes[byte];
            look_up_bytes(weights(byte), common);
            sum = sum + common;
        }
        return sum;
    }

    Row bytes[kBytes];
};

// The table of what each four bits weigh.
template <class Row>
Row table_of(const std::uint8_t* weights, int bits) {
    alignas(64) static constexpr auto kWithBit = [] {
        ByteTable<4, 64> masks{};
        for (int bit = 0; bit < 4; ++bit)
            for (int i = 0; i < 64; ++i) masks[bit][i] = i >> bit & 1 ? 255 : 0;
        return masks;
    }();
    Row table{};
    for (int bit = 0; bit < bits; ++bit) table = table + (load<Row>(&kWithBit[bit]) & weights[bit]);
    return table;
}

// Twice the hands that contain one card, at each level: each is met with both of its other cards.
template <int Bytes>
class ThroughCard {
  public:
    using Row = Vector<std::uint8_t, Bytes>;
    using Sums = Vector<std::uint16_t, Bytes>;

    // The hands with a rank's offsuit cards and with its suited one. Together they fit in bytes.
    void add(const Row& with_offsuit, const Sums& offsuit_cards, const Row& with_suited) {
        const Sums hands =
            as<std::uint16_t>(with_offsuit) * offsuit_cards + as<std::uint16_t>(with_suited);
        both_ = both_ + hands;
        odd_ = odd_ + (hands >> 8);
    }

    void store(std::uint16_t* hands) const {
        const Sums even = (both_ - (odd_ << 8)) >> 1, odd = odd_ >> 1;
        interleave<0>(even, odd).store_to(hands);
        interleave<1>(even, odd).store_to(hands + Bytes / 2);
    }

  private:
    Sums both_{}, odd_{};  // by two levels
};

}  // namespace

template <int Bytes>
void DealerTally::count_by_sets(int vectors) {
    using Row = Vector<std::uint8_t, Bytes>;
    using Sums = Vector<std::uint16_t, Bytes>;
    using OffsuitSet = Set<Row, kRanks>;
    using SuitedSet = Set<Row, kMostSuited>;

    const std::array left = left_of_kind_;
    std::array<CardKind, kMostSuited + 1> suited;
    std::uint32_t has_suited = 0;
    for (int rank = 0; rank < kRanks; ++rank) {
        suited[std::popcount(has_suited)] = static_cast<CardKind>(rank + kRanks);
        has_suited |= left[rank + kRanks] << rank;
    }
    std::fill(suited.begin() + std::popcount(has_suited), suited.end(), HandLevels::kNoKind);

    alignas(64) ByteTable<kKinds, kPlaces> level;
    for (int kind = 0; kind < kKinds; ++kind)
        for (int first = 0; first < kPlaces; first += 16)
            (load<Vector<std::uint8_t, 16>>(levels_.with(kind) + first) + kSignBit)
                .store_to(&level[kind][first]);
    Row offsuit_cards[OffsuitSet::kBytes];
    for (int byte = 0; byte < OffsuitSet::kBytes; ++byte)
        offsuit_cards[byte] = table_of<Row>(&left[4 * byte], std::min(4, kRanks - 4 * byte));
    const Row suited_cards = table_of<Row>(std::array<std::uint8_t, 4>{1, 1, 1, 1}.data(), 4);
    Sums copies[kRanks];
    for (int rank = 0; rank < kRanks; ++rank) copies[rank] = Sums{} + left[rank];

    for (int first = 0; first < vectors * Bytes; first += Bytes) {
        alignas(64) std::array<std::uint8_t, Bytes> numbers;
        std::iota(numbers.begin(), numbers.end(), std::uint8_t{0});
        const Row levels = load<Row>(&numbers) + static_cast<std::uint8_t>(first + kSignBit);
        const auto below = [&](int a, int b) { return less(Row{} + level[a][b], levels); };

        OffsuitSet offsuit_with[kRanks];
        SuitedSet suited_with[kKinds];
        Row itself[kRanks];  // -1 where an offsuit card is in its own set
        for (int kind = 0; kind < kKinds; ++kind) {
            if (has_suited && left[kind]) {
                suited_with[kind] =
                    SuitedSet::below(levels, [&](int n) { return level[kind][suited[n]]; });
            } else {
                suited_with[kind] = {};
            }
        }
        for (int a = 0; a < kRanks; ++a) {
            offsuit_with[a] = OffsuitSet::below(levels, [&](int b) { return level[a][b]; });
            itself[a] = below(a, a);
        }

        ThroughCard<Bytes> through[kKinds];
        for (int a = 0; a < kRanks; ++a) {
            const bool a_suited = has_suited >> a & 1;
            ThroughCard<Bytes> offsuit_a, suited_a;
            const auto store = [&](int high, int low, const Row& offsuit) {
                const Row in_suit = suited_with[high].weigh_with(
                    suited_with[low], [&](int) -> const Row& { return suited_cards; });
                const Row hands = (offsuit + in_suit) & below(high, low);
                hands.store_to(&with_pair_[pair_index(high, 0) + low][first]);
                return hands;
            };
            for (int b = 0;; ++b) {
                const bool b_suited = has_suited >> b & 1;
                const Row offsuit = offsuit_with[a].weigh_with(
                    offsuit_with[b], [&](int byte) -> const Row& { return offsuit_cards[byte]; });
                const Row none{}, without_b = offsuit + itself[b];

                // Named by which of the two cards are suited.
                const Row neither = store(a, b, without_b + itself[a]);
                Row just_a{}, just_b{}, both{};
                if (a_suited) just_a = store(a + kRanks, b, without_b);
                if (b == a) {
                    offsuit_a.add(neither, copies[a] + std::uint16_t{0xffff}, just_a);
                    suited_a.add(just_a, copies[a], none);
                    break;
                }
                if (b_suited) just_b = store(b + kRanks, a, offsuit + itself[a]);
                if (a_suited && b_suited) both = store(a + kRanks, b + kRanks, offsuit);
                offsuit_a.add(neither, copies[b], just_b);
                through[b].add(neither, copies[a], just_a);
                if (a_suited) suited_a.add(just_a, copies[b], both);
                if (b_suited) through[b + kRanks].add(just_b, copies[a], both);
            }
            through[a] = offsuit_a;
            through[a + kRanks] = suited_a;
        }
        for (int i = 0; i < present_; ++i) through[kind_[i]].store(&with_card_[kind_[i]][first]);
    }
}

void DealerTally::count_by_sets() {
    vectorized([this]<int Bytes> { count_by_sets<Bytes>(levels_.size() / Bytes + 1); });
}

}  // namespace dh::solve
