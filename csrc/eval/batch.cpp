#include "eval/batch.hpp"

#include "eval/row.hpp"

namespace dh {
namespace {

std::size_t evaluate_blocks([[maybe_unused]] Batch batch, [[maybe_unused]] Check check,
                            [[maybe_unused]] Value* values, [[maybe_unused]] CpuPath path) {
#if DH_HAS_AVX2
    if (path == CpuPath::kAvx512) return evaluate_blocks_avx512(batch, check, values);
    if (path == CpuPath::kAvx2) return evaluate_blocks_avx2(batch, check, values);
    if (path == CpuPath::kSse41) return evaluate_blocks_sse41(batch, check, values);
#elif DH_HAS_NEON
    if (path == CpuPath::kNeon) return evaluate_blocks_neon(batch, check, values);
#elif DH_HAS_SIMD128
    if (path == CpuPath::kSimd128) return evaluate_blocks_simd128(batch, check, values);
#endif
    return 0;
}

}  // namespace

std::size_t evaluate_many(Batch batch, Check check, Value* values, CpuPath path) {
    const Card* const cards = batch.cards;
    const std::size_t rows = batch.rows, done = evaluate_blocks(batch, check, values, path);
    return specialize(batch, check, [=]<int kWidth, bool kV, Check kCheck>() {
        for (std::size_t row = done; row < rows; ++row)
            if (!evaluate_row<kWidth, kV, kCheck>(cards + row * kWidth, values + row)) return row;
        return rows;
    });
}

}  // namespace dh
