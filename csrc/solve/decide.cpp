#include "solve/decide.hpp"

#include <algorithm>
#include <cassert>

#include "solve/vector_ops.hpp"

namespace dh::solve {
namespace {

// Choices are kept as wide as values until the end, so that each loop has numbers of one size.
constexpr std::size_t kAtOnce = 128;

// The best value and choice so far, in some rows.
struct Best {
    Pay* __restrict values;
    std::int64_t* __restrict choices;
    std::size_t size;

    // offer(row, consider) calls consider(value, choice) for each way to take one option.
    template <bool First, class Offer>
    void take(Offer offer) const {
        for (std::size_t i = 0; i < size; ++i) {
            Pay best = First ? std::numeric_limits<Pay>::min() : values[i];
            std::int64_t chosen = First ? 0 : choices[i];
            offer(i, [&](Pay value, std::int64_t choice) {
                chosen = value > best ? choice : chosen;
                best = value > best ? value : best;
            });
            values[i] = best;
            choices[i] = chosen;
        }
    }

    template <bool First>
    void take_column(const Pay* __restrict in, std::int64_t option, unsigned points) const {
        if (!points)
            return take<First>([=](std::size_t i, auto consider) { consider(in[i], option); });
        const auto among = [&]<unsigned Points> {
            take<First>([=](std::size_t i, auto consider) {
                for (int point = 0; point < 3; ++point)
                    if (Points >> point & 1)
                        consider(in[kPointLanes * i + point], option + make_choice(0, point));
            });
        };
        assert(points == 1 || points == 3 || points == 7);  // the cards are in order of rank
        if (points == 0b111) return among.template operator()<0b111>();
        if (points == 0b011) return among.template operator()<0b011>();
        among.template operator()<0b001>();
    }
};

}  // namespace

void choose_best(const OptionValues<Pay>& option_values, unsigned points, Pay* values,
                 Choice* choices) {
    assert(option_values.columns[0] && points & 1);
    vectorized([&option_values, points = option_values.sets_point() ? points : 0, values, choices] {
        const std::size_t size = option_values.rows * option_values.before;
        const std::size_t stride = points ? kPointLanes : 1;
        alignas(64) std::int64_t chosen[kAtOnce];
        for (std::size_t first = 0; first < size; first += kAtOnce) {
            const Best best{values + first, chosen, std::min(kAtOnce, size - first)};
            best.take_column<true>(option_values.columns[0] + first * stride, 0, points);
            for (int option = 1; option < option_values.options; ++option)
                if (const Pay* column = option_values.columns[option]) {
                    best.take_column<false>(column + first * stride, option, points);
                } else {
                    best.take<false>([fold = option_values.folds[option], option](
                                         std::size_t, auto consider) { consider(fold, option); });
                }
            std::transform(chosen, chosen + best.size, choices + first,
                           [](std::int64_t choice) { return static_cast<Choice>(choice); });
        }
    });
}

void choose_best(const OptionValues<Int128>& option_values, unsigned points, Int128* values,
                 Choice* choices) {
    assert(option_values.rows == 1 && option_values.before == 1);
    const auto best = best_of(option_values, 0, {~0u, points & 2 ? ~0u : 0, points & 4 ? ~0u : 0});
    *values = best.value;
    *choices = make_choice(best.option, best.lane);
}

Count reach_taking(int option, std::size_t situations, const Choice* choices,
                   const ReachCount* reach) {
    Count total = 0;
    vectorized([=, &total] {
        Count sum = 0;
        for (std::size_t i = 0; i < situations; ++i)
            sum +=
                static_cast<std::uint32_t>(reach[i] & -ReachCount{option_of(choices[i]) == option});
        total = sum;
    });
    return total;
}

void follow(int option, std::size_t rows, int before, int after, const Choice* choices,
            const ReachCount* reach, ReachCount* taking) {
    assert(after == before || (before == 1 && after == kPointLanes));
    vectorized([=] {
        if (after == before) {
            const Choice* __restrict const chosen = choices;
            ReachCount* __restrict const out = taking;
            for (std::size_t i = 0, size = rows * before; i < size; ++i)
                out[i] = reach[i] & -ReachCount{option_of(chosen[i]) == option};
            return;
        }
        using Row = Lanes<std::uint32_t, kPointLanes>;
        std::array<Row, make_choice(0, 3)> lane_of_choice{};
        for (int point = 0; point < 3; ++point)
            lane_of_choice[make_choice(option, point)][point] = ~0u;
        DH_UNROLL
        for (std::size_t i = 0; i < rows; ++i)
            (lane_of_choice[choices[i]] & reach[i]).store_to(taking + kPointLanes * i);
    });
}

// The high 32 bits of the values are summed on their own, so that no sum passes 64 bits.
void add_weighted(std::size_t rows, int width, const Pay* values, const std::uint32_t* multiplicity,
                  Int128* sums) {
    vectorized(width, [=]<int Width> {
        for (int lane = 0; lane < lanes_used(Width); ++lane) {
            std::int64_t high = 0;
            Count whole = 0;
            for (std::size_t i = 0; i < rows; ++i) {
                high += (values[Width * i + lane] >> 32) * multiplicity[i];
                whole += static_cast<Count>(values[Width * i + lane]) * multiplicity[i];
            }
            sums[lane] += Int128(high).times(1 << 16).times(1 << 16);
            sums[lane] += static_cast<Pay>(whole - (static_cast<Count>(high) << 32));
        }
    });
}

}  // namespace dh::solve
