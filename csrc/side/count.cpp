#include <numeric>
#include <set>
#include <stdexcept>

#include "side/passes.hpp"

namespace dh::side {
namespace {

// About how many passes that tally the other side take as long as one that tallies the own side.
constexpr std::size_t kCostOfOwnPass = 3;

class Counter {
  public:
    Counter(const Bet& bet, Seen seen)
        : bet_(bet),
          seen_(seen),
          other_seen_(seen.where == bet.other_place()),
          other_cards_(bet.compares() || other_seen_ || !bet.other_ranges().empty()
                           ? bet.other_cards()
                           : 0) {}

    bool looks_at(Where where) const {
        if (where == Where::kFlop) return true;
        if (where == Where::kAfterFlop) return bet_.board_cards == kBoardCards || bet_.compares();
        return where == Where::kNowhere || other_cards_ ||
               (where == Where::kDealer) == bet_.on_dealer();
    }

    // One pass over the boards for each set of ranges that the tallied side can be in.
    Counts count(int threads, const Progress& progress, Tallied tallied) const {
        const std::set<RangeSet> own_sets = range_sets(bet_.own_ranges(), bet_.own_cards()),
                                 other_sets = range_sets(bet_.other_ranges(), other_cards_);
        const bool own_is_faster = kCostOfOwnPass * own_sets.size() < other_sets.size();
        const bool tallies_own =
            other_cards_ &&
            (tallied == Tallied::kFaster ? own_is_faster : tallied == Tallied::kOwnSide);
        const std::set<RangeSet>& passes = tallies_own ? own_sets : other_sets;

        double done = 0;
        const Progress of_pass = [&](double share) {
            if (progress) progress((done + share) / static_cast<double>(passes.size()));
        };
        const Pass pass{bet_, seen_, other_side(), other_ranges_by_ranks(), threads, of_pass};
        Counts counts;
        for (const RangeSet set : passes) {
            if (tallies_own) {
                for (const auto& [other, deals] : tally_own_side(pass, set))
                    add(counts, set, other, deals);
            } else {
                for (const auto& [own, deals] : tally_other_side(pass, set))
                    add(counts, own, set, deals);
            }
            ++done;
        }
        return counts;
    }

  private:
    void add(Counts& counts, RangeSet own, RangeSet other, const ByLine& deals) const {
        for (int line = 0; line < bet_.lines; ++line)
            counts[bet_.outcome(line, own, other)] += deals[line];
        counts[bet_.outcome(kNoLine, own, other)] +=
            deals.back() - std::reduce(deals.begin(), deals.end() - 1);
    }

    // The sets of ranges that so many cards can be in.
    std::set<RangeSet> range_sets(const Ranges& ranges, int cards) const {
        if (ranges.empty()) return {0};
        std::set<RangeSet> sets;
        each_real_holding(bet_.deck, cards, [&](auto holding) { sets.insert(ranges.of(holding)); });
        return sets;
    }

    ByRanks<RangeSet> other_ranges_by_ranks() const {
        ByRanks<RangeSet> sets{};
        ByRanks<bool> known{};
        each_real_holding(bet_.deck, other_cards_, [&](auto cards) {
            const Holding ranks = Holding::of(cards, kNoSuit);
            const RangeSet set = bet_.other_ranges().of(cards);
            if (known[ranks.ranks_index()] && sets[ranks.ranks_index()] != set)
                throw std::invalid_argument("the other side's ranges cannot tell suits apart");
            known[ranks.ranks_index()] = true;
            set_in_any_order(sets, ranks, other_cards_, set);
        });
        return sets;
    }

    // The dealer's point matters only if hands are compared.
    Side other_side() const {
        const DealerRule rule = bet_.compares() ? bet_.dealer : DealerRule::kBestTwo;
        if (other_seen_) return Side(other_cards_, rule, seen_.rank);
        return Side(other_cards_, rule);
    }

    const Bet& bet_;
    const Seen seen_;
    const bool other_seen_;
    const int other_cards_;
};

// Whether the two sides could change places, so that the dealer is beaten just as the player is.
bool is_even(const Bet& bet) {
    return bet.board_cards == kBoardCards && bet.uses == Uses::kBestTwo &&
           bet.hole_ranges.empty() && bet.dealer_ranges.empty() &&
           bet.dealer == (bet.hole_cards == 2 ? DealerRule::kTwoCards : DealerRule::kBestTwo);
}

}  // namespace

Counts count(const Bet& bet, Seen seen, int threads, const Progress& progress, Tallied tallied) {
    if (threads < 1) throw std::invalid_argument("threads must be at least 1");
    if (bet.paid_on == PaidOn::kEitherBeaten && seen.where != Where::kDealer && is_even(bet)) {
        Bet one_way = bet;
        one_way.paid_on = PaidOn::kPlayerBeaten;
        Counts counts = count(one_way, seen, threads, progress, tallied);
        for (auto& [outcome, deals] : counts) {
            if (outcome.line == kNoLine) continue;
            counts.at({kNoLine, 0, 0}) -= deals;
            deals *= 2;
        }
        return counts;
    }
    const Counter counter(bet, seen);
    Counts counts;
    if (counter.looks_at(seen.where)) {
        counts = counter.count(threads, progress, tallied);
    } else {
        // The bet does not look at the seen card. That card is then any of its rank, less those
        // that lie in the places that the bet does look at.
        counts = count(bet, {}, threads, progress, tallied);
        for (auto& [outcome, deals] : counts) deals *= bet.deck.suits;
        for (const Where place : {Where::kHole, Where::kDealer, Where::kFlop})
            if (counter.looks_at(place))
                for (const auto& [there, deals] :
                     count(bet, {place, seen.rank}, threads, progress, tallied))
                    counts[there] -= deals;
    }
    std::erase_if(counts, [](const auto& entry) { return entry.second == 0; });
    return counts;
}

}  // namespace dh::side
