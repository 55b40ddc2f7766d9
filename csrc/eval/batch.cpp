#include "eval/batch.hpp"

#include "eval/row.hpp"

namespace dh {

std::size_t evaluate_many_portable(Batch batch, Check check, Value* values) {
    prepare_tables();
    const Card* const cards = batch.cards;
    const std::size_t rows = batch.rows;
    return specialize(batch, check, [=]<int kWidth, bool kV, Check kCheck>() {
        for (std::size_t row = 0; row < rows; ++row)
            if (!evaluate_row<kWidth, kV, kCheck>(cards + row * kWidth, values + row)) return row;
        return rows;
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
