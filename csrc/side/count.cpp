#include <numeric>
#include <set>
#include <stdexcept>

#include "side/boards.hpp"

namespace dh::side {
namespace {

class Counter {
  public:
    Counter(const Bet& bet, Seen seen)
        : bet_(bet),
          seen_(seen),
          own_seen_(seen.where == (bet.on_dealer() ? Where::kDealer : Where::kHole)),
          other_seen_(seen.where == (bet.on_dealer() ? Where::kHole : Where::kDealer)),
          other_cards_(bet.compares() || other_seen_ || !bet.other_ranges().empty()
                           ? bet.other_cards()
                           : 0) {}

    bool looks_at(Where where) const {
        if (where == Where::kFlop) return bet_.board_cards > 0;
        if (where == Where::kAfterFlop) return bet_.board_cards == 5 || bet_.compares();
        return where == Where::kNowhere || other_cards_ ||
               (where == Where::kDealer) == bet_.on_dealer();
    }

    // The pairs of holdings that share no card, by inclusion and exclusion over shared cards.
    Counts without_board() const {
        std::map<std::uint64_t, Counts> own, other;  // by cards that the holdings have
        const auto add = [](auto& through, std::span<const Card> cards, Sighting seen, int times) {
            std::uint64_t all = 0;
            for (const Card card : cards) all |= std::uint64_t{1} << card;
            for (std::uint64_t some = all; some; some = (some - 1) & all)
                through[some][seen] += times;
            through[0][seen] += times;
        };
        each_real_holding(bet_.deck, bet_.own_cards(), [&](auto cards) {
            add(own, other_cards_ ? cards : cards.first(0),
                {bet_.line_of(cards), bet_.own_ranges().of(cards), 0}, weight(own_seen_, cards));
        });
        if (!other_cards_) other[0][{}] = 1;
        each_real_holding(bet_.deck, other_cards_, [&](auto cards) {
            add(other, cards, {0, bet_.other_ranges().of(cards), 0}, weight(other_seen_, cards));
        });
        Counts counts;
        for (const auto& [shared, mine] : own)
            for (const auto& [b, theirs] : other[shared])
                for (const auto& [a, ours] : mine)
                    counts[bet_.sighting(a.line, a.hole, b.hole)] +=
                        std::popcount(shared) % 2 ? 0 - ours * theirs : ours * theirs;
        return counts;
    }

    // One pass over the boards for each set of ranges that the other side can be in.
    Counts with_board(int threads, const Progress& progress) const {
        const std::map<int, RangeSet> ranges = other_ranges_by_ranks();
        std::set<RangeSet> passes;
        for (const auto& [ranks, set] : ranges) passes.insert(set);
        if (!other_cards_) passes = {0};

        Counts counts;
        double done = 0;
        for (const RangeSet other : passes) {
            const HoldingCounts holdings(bet_, side(ranges, other), seen_, threads, [&](double s) {
                if (progress) progress((done + s) / static_cast<double>(passes.size()));
            });
            std::map<RangeSet, ByLine> sums;
            each_real_holding(bet_.deck, bet_.own_cards(), [&](auto cards) {
                const auto sum =
                    sums.try_emplace(bet_.own_ranges().of(cards), bet_.lines + 1).first;
                holdings.add_to(sum->second, cards, weight(own_seen_, cards));
            });
            for (const auto& [own, sum] : sums) {
                for (int line = 0; line < bet_.lines; ++line)
                    counts[bet_.sighting(line, own, other)] += sum[line];
                counts[bet_.sighting(kNoLine, own, other)] +=
                    sum.back() - std::reduce(sum.begin(), sum.end() - 1);
            }
            ++done;
        }
        return counts;
    }

  private:
    int weight(bool seen, std::span<const Card> cards) const {
        return seen ? static_cast<int>(std::ranges::count(cards, seen_.rank, rank_of)) : 1;
    }

    // By the index of the holding's ranks.
    std::map<int, RangeSet> other_ranges_by_ranks() const {
        std::map<int, RangeSet> ranges;
        each_real_holding(bet_.deck, other_cards_, [&](auto cards) {
            const Holding ranks{rank_of(cards[0]), rank_of(cards[1]), rank_of(cards.back())};
            const RangeSet set = bet_.other_ranges().of(cards);
            if (ranges.emplace(ranks.index(), set).first->second != set)
                throw std::invalid_argument("the other side's ranges cannot tell suits apart");
        });
        return ranges;
    }

    Side side(const std::map<int, RangeSet>& ranges, RangeSet wanted) const {
        Side side{other_cards_, bet_.compares() && solve::dealing_orders(bet_.dealer) > 1};
        for (int index = 0; index < std::ssize(side.weights); ++index) {
            const std::array ranks{index / kRanks / kRanks, index / kRanks % kRanks,
                                   index % kRanks};
            const auto [a, b, c] = ranks;
            const auto found =
                ranges.find(Holding::sorted(a, b, side.cards == 3 ? c : std::max(a, b)).index());
            if (found != ranges.end() && found->second == wanted)
                side.weights[index] = weigh(side, ranks);
        }
        return side;
    }

    // Where a dealer's point depends on the order of dealing, each order counts.
    Weight weigh(const Side& side, const std::array<int, 3>& ranks) const {
        Weight weight;
        if (!side.pointed) {
            weight.all = static_cast<std::uint8_t>(
                other_seen_ ? std::count(&ranks[0], &ranks[0] + side.cards, seen_.rank) : 1);
            return weight;
        }
        std::array order{0, 1, 2};
        do {
            if (other_seen_ && ranks[order[0]] != seen_.rank) continue;
            const int highest = std::ranges::max(order, {}, [&](int i) { return ranks[i]; });
            ++weight.all;
            ++weight.with_point[bet_.dealer == DealerRule::kHighPoint ? highest : order[0]];
        } while (std::ranges::next_permutation(order).found);
        return weight;
    }

    const Bet& bet_;
    const Seen seen_;
    const bool own_seen_, other_seen_;
    const int other_cards_;
};

// Whether the two sides could change places, so that the dealer is beaten just as the player is.
bool is_even(const Bet& bet) {
    return bet.board_cards == 5 && bet.uses == Uses::kBestTwo && bet.hole_ranges.empty() &&
           bet.dealer_ranges.empty() &&
           bet.dealer == (bet.hole_cards == 2 ? DealerRule::kTwoCards : DealerRule::kBestTwo);
}

}  // namespace

Counts count(const Bet& bet, Seen seen, int threads, const Progress& progress) {
    if (threads < 1) throw std::invalid_argument("threads must be at least 1");
    if (bet.paid_on == PaidOn::kEitherBeaten && seen.where != Where::kDealer && is_even(bet)) {
        Bet one_way = bet;
        one_way.paid_on = PaidOn::kPlayerBeaten;
        Counts counts = count(one_way, seen, threads, progress);
        for (auto& [sighting, deals] : counts)
            if (sighting.line != kNoLine) counts.at({kNoLine, 0, 0}) -= deals, deals *= 2;
        return counts;
    }
    const Counter counter(bet, seen);
    Counts counts;
    if (counter.looks_at(seen.where)) {
        counts = bet.board_cards ? counter.with_board(threads, progress) : counter.without_board();
    } else {
        // A card that the bet does not look at is any of its rank that is not in one of the places.
        counts = count(bet, {}, threads, progress);
        for (auto& [sighting, deals] : counts) deals *= bet.deck.suits;
        for (const Where place : {Where::kHole, Where::kDealer, Where::kFlop})
            if (counter.looks_at(place))
                for (const auto& [there, deals] : count(bet, {place, seen.rank}, threads, progress))
                    counts[there] -= deals;
    }
    std::erase_if(counts, [](const auto& entry) { return entry.second == 0; });
    return counts;
}

}  // namespace dh::side
