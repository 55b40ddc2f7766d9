#include "eval/batch.hpp"

#include <utility>

#include "eval/hand.hpp"

namespace dh {
namespace {

template <std::size_t... kPlaces>
Hand add_up(const Card* cards, std::index_sequence<kPlaces...>) {
    return (Hand::of(cards[kPlaces]) + ...);
}

// A bit for each card, and none for a byte that is not one.
constexpr auto kBits = [] {
    std::array<std::uint64_t, 256> bits{};
    for (int card = 0; card < kCards; ++card) bits[card] = std::uint64_t{1} << card;
    return bits;
}();

// A sum of bits has one for each term only if they all differ and none is zero.
template <std::size_t... kPlaces>
bool is_sound(const Card* cards, std::index_sequence<kPlaces...>) {
    std::uint64_t sum = (kBits[cards[kPlaces]] + ...);
    for (std::size_t cleared = 1; cleared < sizeof...(kPlaces); ++cleared) sum &= sum - 1;
    return sum;
}

template <int kWidth, bool kV, Check kCheck>
std::size_t evaluate_rows(const Card* cards, std::size_t rows, Value* values) {
    for (std::size_t row = 0; row < rows; ++row, cards += kWidth) {
        if (kCheck == Check::kYes && !is_sound(cards, std::make_index_sequence<kWidth>()))
            return row;
        if constexpr (kV) {
            const Hand board = add_up(cards + 3, std::make_index_sequence<kWidth - 3>());
            values[row] = evaluate_v(board, cards[0], cards[1], cards[2]);
        } else {
            values[row] = evaluate(add_up(cards, std::make_index_sequence<kWidth>()));
        }
    }
    return rows;
}

}  // namespace

std::size_t evaluate_many_portable(Batch batch, Check check, Value* values) {
    prepare_tables();
    return specialize(batch, check, [&]<int kWidth, bool kV, Check kCheck>() {
        return evaluate_rows<kWidth, kV, kCheck>(batch.cards, batch.rows, values);
    });
}

std::size_t evaluate_many(Batch batch, Check check, Value* values) {
    std::size_t done = 0;
#if DH_HAS_AVX2
    if (batch.rows >= 32 && use_avx2()) done = evaluate_blocks_avx2(batch, check, values);
#endif
    return done +
           evaluate_many_portable(batch.slice(done, batch.rows - done), check, values + done);
}

}  // namespace dh
