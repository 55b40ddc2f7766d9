#include "side/others.hpp"

#include <cstring>

#include "solve/vectorized.hpp"

namespace dh::side {

void Others::count(const Pairs& values, const Left& left) {
    solve::vectorized([&] {
        const auto value_of = [&](Holding two) {
            return std::max(values.of[two.a][two.b], floor_);
        };
        ranking_ = {};
        each_holding(left, 2, [&](Holding two, int) { ranking_.note(value_of(two)); });
        ranking_.close();
        each_holding(left, 2, [&](Holding two, int) {
            levels_.set(two, static_cast<Value>(level(value_of(two))));
        });

        // Each hand goes into the row above its level, and then the rows are summed upwards.
        const int top = levels();
        std::memset(&below_[1], 0, top * sizeof below_[1]);
        if (side_.cards == 0) below_[1][kAll] = kScale;
        if (side_.cards == 2) each_holding(left, 2, [&](auto h, int n) { add_two(h, left, n); });
        if (side_.cards == 3) side_.pointed ? add_threes<true>(left) : add_threes<false>(left);
        for (int row = 1; row < top; ++row)
            for (int i = 0; i <= kUnused; ++i) below_[row + 1][i] += below_[row][i];
    });
}

void Others::add_two(Holding hand, const Left& left, int ways) {
    const int a = hand.a, b = hand.b, alike = a == b;
    const int times = side_.weights[hand.ranks_index()].all * kScale >> alike;
    auto& row = below_[levels_.of[a][b] + 1];
    row[kAll] += times * ways;
    row[cell(a)] += times * (left[b] - alike);
    row[cell(b)] += times * (left[a] - alike);
    row[cell(a, b)] += times << alike;
}

// Given cards leave fewer ways to draw the rest. Two given cards of one kind can change places.
template <bool Pointed>
void Others::add_threes(const Left left) {
    std::array<int, kKinds> kinds;
    int present = 0;
    for (int kind = 0; kind < kKinds; ++kind) kinds[present] = kind, present += left[kind] > 0;

    for (int i = 0; i < present; ++i)
        for (int j = i + (left[kinds[i]] < 2); j < present; ++j) {
            const int a = kinds[i], b = kinds[j], ab = a == b;
            const int firsts = left[a], seconds = left[b] - ab;
            const auto add_third = [&](int c, int bc) {
                const int ac = ab & bc, orders = ac ? 1 : kScale >> (ab | bc);
                const int last_a = firsts - ab - ac, last_b = seconds - bc,
                          last_c = left[c] - ac - bc;
                const auto add = [&](int level, int times) {
                    auto& row = below_[level + 1];
                    row[kAll] += times * last_c * (firsts * seconds);
                    row[cell(a)] += times * last_c * seconds;
                    row[cell(b)] += times * last_c * (firsts - ab);
                    row[cell(a, b)] += times * last_c << ab;
                    row[cell(c)] += times * ((firsts - ac) * last_b);
                    row[cell(a, c)] += times * last_b << ac;
                    row[cell(b, c)] += times * last_a << bc;
                };
                if (!side_.weights[Holding{a, b, c}.ranks_index()].all) return;
                const Played play = played({a, b, c}, Pointed);
                if (!Pointed || play.best_times) add(play.best, play.best_times * orders);
                if (play.middle_times) add(play.middle, play.middle_times * orders);
            };
            if (seconds > 1) add_third(b, 1);
            for (int k = j + 1; k < present; ++k) add_third(kinds[k], 0);
        }
}

}  // namespace dh::side
