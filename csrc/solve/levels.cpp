#include "solve/levels.hpp"

#include <algorithm>
#include <cassert>
#include <cstring>

#include "eval/hand.hpp"
#include "eval/ranking.hpp"

namespace dh::solve {
namespace {

// A card to stand for the given copy of a rank. Its suit is not looked at.
Hand stand_in(int rank, int copy) { return Hand::of(make_card(rank, copy)); }

}  // namespace

HandLevels::HandLevels(const Problem& problem)
    : pay_class_of_value_(kBestValue + 1), known_ranks_(kFiveCardSlots) {
    for (Value value = 1; value <= kBestValue; ++value)
        pay_class_of_value_[value] =
            static_cast<std::uint8_t>(2 * problem.line_of(value) + (value >= problem.qualifier));
    for (auto& row : of_kinds_) row[kNoKind] = kNever;
}

// value_of(a, b) is asked for each a <= b, and gives 0 for no hand.
template <class ValueOf>
HandLevels::Part HandLevels::number(const ValueOf& value_of, int last_column) const {
    std::array<std::array<Value, kRanks + 1>, kRanks> values;
    Ranking ranking;
    ranking.note(0);
    for (int a = 0; a < kRanks; ++a)
        for (int b = a; b <= last_column; ++b) ranking.note(values[a][b] = value_of(a, b));
    ranking.close();

    Part part;
    for (int a = 0; a < kRanks; ++a)
        for (int b = a; b <= last_column; ++b) {
            const std::uint8_t number = part.numbers[a][b] =
                static_cast<std::uint8_t>(ranking.below(values[a][b]));
            if (b < kRanks) part.numbers[b][a] = number;
            if (number) part.pay_classes[number - 1] = pay_class_of_value_[values[a][b]];
        }
    part.size = static_cast<std::uint8_t>(ranking.below(kBestValue + 1) - 1);
    part.low = static_cast<std::uint8_t>(ranking.below(kFullHouse) - 1);
    for (const std::uint8_t pay_class : std::span(part.pay_classes).first(part.size))
        part.unqualified += !(pay_class & 1);
    return part;
}

const HandLevels::Part& HandLevels::part_of_ranks(const KindCounts& board) {
    Hand ranks;
    KindCounts copies;
    const auto add = [&](int rank) {
        ranks += stand_in(rank, copies.count(rank));
        copies.add(rank);
    };
    for (unsigned bits = board.suited; bits; bits &= bits - 1) add(std::countr_zero(bits));
    for (std::uint64_t offsuit = board.offsuit; offsuit;) {
        const int rank = std::countr_zero(offsuit) / 4;
        add(rank);
        offsuit -= std::uint64_t{1} << 4 * rank;
    }
    std::uint16_t& known = known_ranks_[five_card_slot(ranks.key())];
    if (!known) {
        const auto value_of = [&](int a, int b) -> Value {
            const int first = copies.count(a), second = copies.count(b) + (a == b);
            if (first >= kSuits || second >= kSuits) return 0;
            return evaluate_ranks(ranks + stand_in(a, first) + stand_in(b, second));
        };
        of_ranks_.push_back(number(value_of, kRanks - 1));
        known = static_cast<std::uint16_t>(of_ranks_.size());
    }
    return of_ranks_[known - 1];
}

const HandLevels::Part& HandLevels::part_of_suit(RankSet suited) {
    const auto value_of = [suited](int a, int b) {
        return evaluate_flush(
            static_cast<RankSet>(b == kRanks ? suited : suited | 1 << a | 1 << b));
    };
    if (std::exchange(suited_, suited) != suited) of_suit_ = number(value_of, kRanks);
    return of_suit_;
}

void HandLevels::set(const KindCounts& board) {
    vectorized([&] {
        const Part &ranks = part_of_ranks(board), &suit = part_of_suit(board.suited);
        size_ = 1 + ranks.size + suit.size;
        unqualified_ = 1 + ranks.unqualified + suit.unqualified;
        assert(size_ < kMaxLevels);

        std::uint8_t* pay_class = &pay_classes_[1];
        pay_class = std::copy_n(ranks.pay_classes.begin(), ranks.low, pay_class);
        pay_class = std::copy_n(suit.pay_classes.begin(), suit.low, pay_class);
        pay_class =
            std::copy_n(ranks.pay_classes.begin() + ranks.low, ranks.size - ranks.low, pay_class);
        std::copy_n(suit.pay_classes.begin() + suit.low, suit.size - suit.low, pay_class);

        // Moves a part's low and high numbers up, past those of the other part that are below them.
        using Table = std::array<std::uint8_t, kRanks * 16>;
        const auto levels_of = [](const Part& part, std::uint8_t past_low, std::uint8_t past_high) {
            auto levels = std::bit_cast<Table>(part.numbers);
            const std::uint8_t low = part.low;
            for (std::uint8_t& level : levels)
                level += level > low ? past_high : level ? past_low : std::uint8_t{0};
            return std::bit_cast<ByteTable<kRanks, 16>>(levels);
        };
        const auto by_ranks = levels_of(ranks, 0, suit.low),
                   by_suit = levels_of(suit, ranks.low, ranks.size);

        std::array<std::uint8_t, 16> alone{};
        for (int rank = 0; rank < kRanks; ++rank) alone[rank] = by_suit[rank][rank];
        for (int a = 0; a < kRanks; ++a) {
            const auto fill = [&](std::uint8_t* row, auto flush) {
                std::array<std::uint8_t, 16> levels;
                DH_KEEP_LOOP
                for (int b = 0; b < 16; ++b) levels[b] = larger(by_ranks[a][b], flush(b));
                std::memcpy(row, &levels, sizeof levels);
            };
            fill(&of_kinds_[a][0], [&](int) { return by_suit[0][kRanks]; });
            fill(&of_kinds_[a][kRanks], [&](int b) { return alone[b]; });
            fill(&of_kinds_[a + kRanks][0], [&](int) { return alone[a]; });
            fill(&of_kinds_[a + kRanks][kRanks], [&](int b) { return by_suit[a][b]; });
            of_kinds_[a + kRanks][a + kRanks] = kNever;
        }
    });
}

}  // namespace dh::solve
