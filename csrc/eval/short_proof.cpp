#include "eval/short_proof.hpp"

#include <algorithm>
#include <mutex>

#include "eval/array.hpp"
#include "eval/short.hpp"

namespace dh {
namespace {

constexpr int kMostCards = 7;

// A set of cards a > b > c ... has the place kSets[n][a] + kSets[n - 1][b] ... among those of its
// size.
constexpr auto kSets = [] {
    std::array<std::array<int, kCards + 1>, kMostCards + 1> sets{};
    sets[0].fill(1);
    for (int size = 1; size <= kMostCards; ++size)
        for (int cards = 1; cards <= kCards; ++cards)
            sets[size][cards] = sets[size][cards - 1] + sets[size - 1][cards - 1];
    return sets;
}();

// What the definition gives for all the sets of one size, from what it gave for one card fewer.
struct Level {
    int hand_size, cards;
    const std::vector<Value>& definition;
    const std::vector<Value>& fewer;
    std::vector<Value>& values;  // empty if no larger sets will follow
    const CardWeights& weights;
};

// The hands with one highest card. They are taken in runs that differ only in their lowest card.
class Walk {
  public:
    Walk(const Level& level, Card top) : level_(level) {
        census.counts.resize(best_value(level.hand_size) + 1);
        row_[0] = top;
    }

    void extend(int held) {
        if (held >= std::min(level_.cards, kMostCards) - 1) return check_run();
        for (row_[held] = 1; row_[held] < row_[held - 1]; ++row_[held]) extend(held + 1);
    }

    Census census;

  private:
    using Run = std::array<Value, kCards>;

    void check_run() {
        const int last = level_.cards - 1, length = row_[last - 1];
        std::array<Card, kCards * kMostCards + sizeof(Row)> rows;
        for (int lowest = 0; lowest < length; ++lowest) {
            std::ranges::copy(row_, &rows[lowest * level_.cards]);
            rows[lowest * level_.cards + last] = static_cast<Card>(lowest);
        }
        Run found{};
        const Batch batch{rows.data(), static_cast<std::size_t>(length),
                          static_cast<std::size_t>(level_.cards)};
        evaluate_short_rows(level_.hand_size, batch, found.data());
        const Run expected = level_.cards == level_.hand_size ? defined(length) : best_part(length);

        std::uint64_t weight = 1;
        int first = 0;
        for (int place = 0; place < last; ++place) {
            weight *= level_.weights[row_[place]];
            first += kSets[level_.cards - place][row_[place]];
        }
        for (int lowest = 0; lowest < length; ++lowest) {
            const Value value = found[lowest];
            ++census.counts[value < census.counts.size() ? value : 0];
            census.checksum += value * weight * level_.weights[lowest];
            census.disagreements += value != expected[lowest];
        }
        if (!level_.values.empty()) std::copy_n(expected.begin(), length, &level_.values[first]);
    }

    Run defined(int length) const {
        Run values{};
        Row row = row_;
        for (int lowest = 0; lowest < length; ++lowest) {
            row[level_.cards - 1] = static_cast<Card>(lowest);
            std::size_t ranks = 0;
            bool suited = true;
            for (const Card card : std::span(row).first(level_.cards)) {
                ranks = ranks * kRanks + rank_of(card);
                suited = suited && suit_of(card) == suit_of(row[0]);
            }
            values[lowest] = level_.definition.at(2 * ranks + suited);
        }
        return values;
    }

    Run best_part(int length) const {
        const int last = level_.cards - 1;
        int place = 0;  // of the hand without one card: at first, without its lowest
        for (int card = 0; card < last; ++card) place += kSets[last - card][row_[card]];
        Run values;
        values.fill(level_.fewer[place]);
        for (int out = last - 1; out >= 0; --out) {
            // The card after `out` comes back in its stead. The lowest is added below.
            place -= kSets[last - out][row_[out]];
            if (out + 1 < last) place += kSets[last - out][row_[out + 1]];
            const Value* const without = &level_.fewer[place];
            for (int lowest = 0; lowest < length; ++lowest)
                values[lowest] = std::max(values[lowest], without[lowest]);
        }
        return values;
    }

    const Level& level_;
    Row row_{};  // in falling order
};

}  // namespace

std::vector<Census> prove_short_ranking(int hand_size, int most_cards,
                                        const std::vector<Value>& definition,
                                        const CardWeights& weights, int threads,
                                        const Progress& progress) {
    std::vector<Census> all;
    std::vector<Value> fewer;
    for (int cards = hand_size; cards <= std::min(most_cards, kMostCards); ++cards) {
        std::vector<Value> values(cards < most_cards ? kSets[cards][kCards] : 0);
        const Level level{hand_size, cards, definition, fewer, values, weights};
        Census total{std::vector<std::uint64_t>(best_value(hand_size) + 1)};
        std::mutex adding;
        const Progress of_level = [&](double share) {
            if (progress) progress(cards < most_cards ? 0 : share);
        };
        parallel_for(kCards, threads, of_level, [&](std::size_t task, int) {
            Walk walk(level, static_cast<Card>(task * 21 % kCards));  // long and short tasks mix
            walk.extend(1);
            const std::scoped_lock lock(adding);
            std::ranges::transform(total.counts, walk.census.counts, total.counts.begin(),
                                   std::plus());
            total.checksum += walk.census.checksum;
            total.disagreements += walk.census.disagreements;
        });
        all.push_back(std::move(total));
        fewer = std::move(values);
    }
    return all;
}

}  // namespace dh
