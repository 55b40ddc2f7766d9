#include "share/dealer.hpp"

#include <numeric>
#include <span>

namespace dh::share {
namespace {

using namespace solve;

// Processors compare signed bytes faster, so levels are moved down to fit those.
using SignedLevels = std::array<std::int8_t, kKindsPadded>;

// For each kind, a row that has 1 for that kind and 0 for the others.
constexpr auto kOnly = [] {
    std::array<ByKind, kKinds> rows{};
    for (int kind = 0; kind < kKinds; ++kind) rows[kind][kind] = 1;
    return rows;
}();

constexpr auto kRankOf = [] {
    std::array<std::int8_t, kKindsPadded> ranks{};
    for (int kind = 0; kind < kKinds; ++kind)
        ranks[kind] = static_cast<std::int8_t>(kind_rank(kind));
    return ranks;
}();

constexpr std::uint8_t only_if(bool condition, std::uint8_t ways) { return condition ? ways : 0; }

// A hand is counted at the two cards that it plays. So the only work that grows with the cube of
// the kinds is to find how many third cards leave each two the best, and that is done in vectors.
class Counter {
  public:
    Counter(const HandLevels& levels, const DealerCards& cards, const Together& together,
            HandsBelow& below)
        : levels_(levels), left_(cards.left), together_(together), hands_at_(below.data() + 1) {
        for (int kind = 0; kind < kKinds; ++kind) {
            kinds_[present_] = kind;
            present_ += left_[kind] > 0;
        }
    }

    void add_one_after(int shown) {
        for (const int b : kinds())
            hands_at_[levels_.with(shown)[b]] += left_[b] & together_[shown][b];
    }

    void add_two_after(int shown, DealerRule rule) {
        for (const int b : kinds())
            for (const int c : kinds()) {
                const int ways = left_[b] * (left_[c] - (b == c));
                if (!ways || !(together_[shown][b] & together_[shown][c] & together_[b][c]))
                    continue;
                const std::array hand{shown, b, c};
                const auto level_of = [&](int i, int j) { return levels_.with(hand[i])[hand[j]]; };
                hands_at_[dealer_value(rule, {kRankOf[shown], kRankOf[b], kRankOf[c]}, level_of)] +=
                    ways;
            }
    }

    void add_twos() {
        for (const int a : kinds()) orders_[a].fill(1);
        add_at_played_cards();
    }

    // Where two ways to play a hand are equal, the one whose cards were dealt first is counted.
    // Each term below is one order of dealing in which `a` comes before `b`, or is the point.
    void add_threes(DealerRule rule) {
        using Level = std::int8_t;
        using Ways = std::uint8_t;
        if (rule == DealerRule::kBestTwo) {
            count_orders([](int, int, int, Level ab, Level ac, Level bc, Ways ways) -> Ways {
                const Level other = larger(ac, bc);
                return only_if(ab >= other, ways) + only_if((ab > ac) & (ab >= bc), ways) +
                       only_if(ab > other, ways);
            });
        } else if (rule == DealerRule::kFirstPoint) {
            count_orders([](int, int, int, Level ab, Level ac, Level, Ways ways) -> Ways {
                return only_if(ab >= ac, ways) + only_if(ab > ac, ways);
            });
        } else {
            // The point is the first dealt of the highest cards, so only lower ones can precede it.
            count_orders([](int a, int b, int c, Level ab, Level ac, Level, Ways ways) -> Ways {
                const std::int8_t top = kRankOf[a];
                const Ways first = only_if(larger(kRankOf[b], kRankOf[c]) <= top, ways),
                           after_b = only_if(kRankOf[b] < top, first),
                           after_c = only_if(kRankOf[c] < top, first), last = after_b & after_c;
                return only_if(ab >= ac, first + after_b + last) +
                       only_if(ab > ac, first + after_c + last);
            });
        }
        add_at_played_cards();
    }

  private:
    std::span<const int> kinds() const { return std::span(kinds_).first(present_); }

    // orders(a, b, c, their three levels, ways) is for so many third cards of kind c.
    template <class Orders>
    void count_orders(const Orders& orders) {
        alignas(kKindsPadded) std::array<SignedLevels, kKinds> levels;
        for (const int a : kinds()) {
            const std::uint8_t* const row = levels_.with(a);
            DH_KEEP_LOOP
            for (int b = 0; b < kKindsPadded; ++b)
                levels[a][b] = static_cast<std::int8_t>(row[b] - 128);
            orders_[a] = {};
        }
        for (const int c : kinds()) {
            const auto add = [&](int a, const ByKind& thirds) {
                const std::int8_t ac = levels[a][c];
                DH_KEEP_LOOP
                for (int b = 0; b < kKindsPadded; ++b)
                    orders_[a][b] += orders(a, b, c, levels[a][b], ac, levels[c][b], thirds[b]);
            };
            // `a` and `b` each leave one card fewer of their own kind. Bytes wrap, so 255 is -1.
            alignas(kKindsPadded) ByKind thirds;
            const std::uint8_t left = left_[c];
            DH_KEEP_LOOP
            for (int b = 0; b < kKindsPadded; ++b)
                thirds[b] = (left - kOnly[c][b]) & together_[c][b];
            for (const int a : kinds())
                if (together_[c][a]) add(a, thirds);
            if (together_[c][c]) add(c, ByKind(together_[c]));
        }
    }

    void add_at_played_cards() {
        alignas(64) std::array<std::array<std::uint16_t, kKindsPadded>, kKinds> hands;
        for (const int a : kinds()) {
            const std::uint16_t firsts = left_[a];
            DH_KEEP_LOOP
            for (int b = 0; b < kKindsPadded; ++b) {
                const std::uint8_t seconds = (left_[b] - kOnly[a][b]) & together_[a][b];
                hands[a][b] = static_cast<std::uint16_t>(firsts * seconds * orders_[a][b]);
            }
        }
        const int present = present_;
        for (int i = 0; i < present; ++i) {
            const int a = kinds_[i];
            const std::uint8_t* const level = levels_.with(a);
            if (a < kRanks) hands_at_[level[a]] += hands[a][a];
            for (int j = 0; j < i; ++j) {
                const int b = kinds_[j];
                hands_at_[level[b]] += hands[a][b] + hands[b][a];
            }
        }
    }

    const HandLevels& levels_;
    const ByKind left_;
    const Together& together_;
    std::int32_t* const hands_at_;  // by level

    std::array<int, kKinds + 1> kinds_;  // those with a card left
    int present_ = 0;
    // [a][b]: the ways to fill out and order a hand so that it plays one given card of each kind.
    alignas(kKindsPadded) std::array<ByKind, kKinds> orders_;
};

}  // namespace

Together not_calling(const RankPairs& calls) {
    Together together{};
    for (int a = 0; a < kKinds; ++a)
        for (int b = 0; b < kKinds; ++b)
            together[a][b] = calls[kind_rank(a)] >> kind_rank(b) & 1 ? 0 : 255;
    return together;
}

void count_hands(const HandLevels& levels, const DealerCards& cards, const Together& together,
                 HandsBelow& below) {
    vectorized([&] {
        below = {};
        Counter counter(levels, cards, together, below);
        if (cards.rule == DealerRule::kTwoCards) {
            cards.shown ? counter.add_one_after(*cards.shown) : counter.add_twos();
        } else {
            cards.shown ? counter.add_two_after(*cards.shown, cards.rule)
                        : counter.add_threes(cards.rule);
        }
        std::partial_sum(below.begin(), below.begin() + levels.size() + 1, below.begin());
    });
}

}  // namespace dh::share
