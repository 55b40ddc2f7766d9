// Counting any side bet.
//
// The parts of the deal are dealt one after another, and only one of each suit pattern. The last
// part is the asked one. If the other side's hole cards matter, they are not dealt but met: we
// keep, for every few cards, how many of its holdings contain them. Those that share no card with
// the asked part are then a signed sum over that part's subsets. To compare hands, the holdings are
// added in order of value, and each hand asks when all that it beats have come in.
#include <algorithm>
#include <numeric>
#include <utility>

#include "side/layout.hpp"

namespace dh::side {
namespace {

using solve::choose;

constexpr std::size_t kTasksAtOnce = 4096;

// A count for each sighting. Most additions go to one of a few, which are kept at hand.
class Tally {
  public:
    void add(const Sighting& seen, Count deals) {
        const std::uint32_t mixed = seen.hole * 0x9e3779b1 + seen.dealer * 0x85ebca6b +
                                    seen.line * 131 + seen.colour + seen.suited * 16 +
                                    seen.folded * 2048 + seen.seen_rank * 977;
        auto& [kept, sum] = recent_[(mixed ^ mixed >> 16) % kRecent];
        if (kept != seen) {
            if (sum) all_[kept] += sum;
            kept = seen;
            sum = 0;
        }
        sum += deals;
    }

    void add_to(Sightings& total) const {
        for (const auto& [seen, deals] : all_) total[seen] += deals;
        for (const auto& [seen, deals] : recent_)
            if (deals) total[seen] += deals;
    }

  private:
    static constexpr std::size_t kRecent = 4096;

    std::vector<std::pair<Sighting, Count>> recent_{kRecent};
    Sightings all_;
};

// Some holdings, counted by each set of up to `most` cards that they contain.
class Holdings {
  public:
    explicit Holdings(int most) : most_(most) {
        for (int size = 0; size <= most; ++size)
            starts_[size + 1] = starts_[size] + static_cast<std::uint32_t>(choose(kCards, size));
        for (int card = 0; card < kCards; ++card)
            for (int size = 0; size < most; ++size)
                steps_[card][size] = static_cast<std::uint32_t>(choose(card, size + 1)) +
                                     starts_[size + 1] - starts_[size];
    }

    void clear() { containing_.assign(starts_[most_ + 1], 0); }

    void add(CardSet cards) {
        each_subset(cards, [&](std::uint32_t place, int) { ++containing_[place]; });
    }

    Count avoiding(CardSet cards) const {
        std::int64_t sum = 0;
        each_subset(cards, [&](std::uint32_t place, int size) {
            sum += size % 2 ? -containing_[place] : containing_[place];
        });
        return static_cast<Count>(sum);
    }

  private:
    template <class Visit>
    void each_subset(CardSet cards, Visit visit) const {
        std::array<std::uint32_t, 1 << CardSets::kMostCards> places;
        std::array<std::uint8_t, 1 << CardSets::kMostCards> sizes;
        places[0] = sizes[0] = 0;
        visit(0, 0);
        for (int growing = most_ > 0; cards; cards &= cards - 1) {
            const int bit = std::countr_zero(cards);
            const auto& steps = steps_[bit / 16 * kRanks + bit % 16];
            for (int n = 0, known = growing; n < known; ++n) {
                places[growing] = places[n] + steps[sizes[n]];
                sizes[growing] = static_cast<std::uint8_t>(sizes[n] + 1);
                visit(places[growing], sizes[growing]);
                growing += sizes[growing] < most_;
            }
        }
    }

    int most_;
    std::array<std::uint32_t, 8> starts_{};                     // of the sets of each size
    std::array<std::array<std::uint32_t, 6>, kCards> steps_{};  // what a card adds to a set's place
    std::vector<std::int32_t> containing_;
};

// Orders have 13 bits, so two passes of a radix sort are much quicker than comparing them.
template <class Item, class OrderOf>
void sort_by_order(std::vector<Item>& items, std::vector<Item>& spare, OrderOf order_of) {
    constexpr int kBits = 7;
    spare.resize(items.size());
    for (const int shift : {0, kBits}) {
        const auto digit = [&](const Item& item) {
            return order_of(item) >> shift & ((1 << kBits) - 1);
        };
        std::array<std::uint32_t, 1 << kBits> places{};
        for (const Item& item : items) ++places[digit(item)];
        std::exclusive_scan(places.begin(), places.end(), places.begin(), 0u);
        for (const Item& item : items) spare[places[digit(item)]++] = item;
        items.swap(spare);
    }
}

// The first parts, dealt in one way, and a share of what is left to do.
struct Task {
    Dealt dealt;
    CardSet taken;
    Count ways;
    Twins twins;
    Chunk asked, met;
};

class Worker {
  public:
    Worker(const AnyBet& bet, const Layout& layout, const CardSets& sets)
        : bet_(bet), layout_(layout), sets_(sets), holdings_(layout.most_shared()) {}

    void run(const Task& task) {
        task_ = task;
        if (!layout_.meets)
            return each_asked(
                [&](const Asked& one) { tally.add(one.seen, one.ways * task_.ways); });
        list_met();
        asked_.clear();
        if (bet_.compares()) {
            each_asked([&](const Asked& one) { asked_.push_back(one); });
            sort_by_order(asked_, spare_asked_, [](const Asked& one) { return one.order; });
        }
        for (std::span<const Met> rest = met_; !rest.empty();) {
            const auto end = std::ranges::upper_bound(rest, rest[0].group(), {}, &Met::group);
            const std::span<const Met> group(rest.begin(), end);
            meet(group);
            rest = rest.subspan(group.size());
        }
    }

    Tally tally;

  private:
    struct Asked {
        CardSet cards;
        Sighting seen;
        Value order;
        std::uint8_t ways;
    };

    struct Met {
        std::uint64_t key;  // its ranges, whether it folds, and its order in the lowest 16 bits
        CardSet cards;

        std::uint64_t group() const { return key >> 16; }
        Value order() const { return static_cast<Value>(key); }
    };

    // A hand is paid against those that come before it in this order.
    Value order_of(Value value) const {
        return bet_.paid_on == PaidOn::kPlayerWinning ? value
                                                      : static_cast<Value>(kBestValue - value);
    }

    // A dealer whose point is fixed by the deal has a value for each order of the unseen cards.
    template <class Visit>
    void each_value(Role side, Visit visit) const {
        const Dealt& dealt = task_.dealt;
        if (side == kHole || !bet_.compares()) return visit(bet_.own_value(dealt));
        if (!bet_.dealer)
            return visit(evaluate_best(bet_.hand_size, dealt[kDealer] + dealt[kBoard]));
        std::array<Card, 3> cards{};
        std::size_t size = 0;
        const auto take = [&](CardSet some) {
            for (; some; some &= some - 1) cards[size++] = lowest_card(some);
        };
        take(dealt[kFirst].bits());
        take(dealt[kSecond].bits());
        const auto unseen = cards.begin() + size;
        take((dealt[kDealer] - dealt[kFirst] - dealt[kSecond]).bits());
        if (!has_fixed_point(*bet_.dealer))
            return visit(bet_.dealer_value(std::span(cards).first(size), dealt[kBoard]));
        while (std::next_permutation(unseen, cards.end())) continue;  // on to the first order
        do {
            visit(bet_.dealer_value(cards, dealt[kBoard]));
        } while (std::next_permutation(unseen, cards.end()));
    }

    // All but the hand, and the side that is met.
    Sighting surroundings() const {
        const Dealt& dealt = task_.dealt;
        Sighting seen;
        bet_.see_side(layout_.paid, dealt, seen);
        if (!layout_.meets) bet_.see_side(layout_.other, dealt, seen);
        if (dealt[kSeen].bits())
            seen.seen_rank = static_cast<std::uint8_t>(rank_of(lowest_card(dealt[kSeen].bits())));
        return seen;
    }

    template <class Visit>
    void each_asked(Visit visit) {
        Dealt& dealt = task_.dealt;
        const Part part = layout_.asked;
        const Sighting fixed = layout_.only_hand_changes ? surroundings() : Sighting{};
        sets_.each(
            part.cards, task_.taken, task_.twins, task_.asked, [&](Hand cards, int ways, Twins) {
                dealt.add(part.roles, cards);
                const Sighting around = layout_.only_hand_changes ? fixed : surroundings();
                const Hand hand = layout_.paid == bet_.own_side() ? bet_.own_cards(dealt)
                                                                  : dealt[kDealer] + dealt[kBoard];
                each_value(layout_.paid, [&](Value value) {
                    Sighting seen = around;
                    if (!bet_.compares() || value >= bet_.least) bet_.see_hand(value, hand, seen);
                    visit(Asked{cards.bits(), seen, order_of(value),
                                static_cast<std::uint8_t>(ways)});
                });
                dealt.remove(part.roles, cards);
            });
    }

    void list_met() {
        met_.clear();
        const Role side = layout_.other;
        sets_.each(layout_.met, task_.taken, kNoneAlike, task_.met, [&](Hand cards, int, Twins) {
            task_.dealt.add(only(side), cards);
            Sighting seen;
            bet_.see_side(side, task_.dealt, seen);
            const std::uint64_t group = std::uint64_t{seen.hole | seen.dealer} << 1 | seen.folded;
            if (bet_.compares()) {
                each_value(side, [&](Value value) {
                    met_.push_back({group << 16 | order_of(value), cards.bits()});
                });
            } else {
                met_.push_back({group << 16, cards.bits()});
            }
            task_.dealt.remove(only(side), cards);
        });
        if (bet_.compares())
            sort_by_order(met_, spare_met_, [](const Met& one) { return one.order(); });
        if (!std::ranges::is_sorted(met_, {}, &Met::group))
            std::ranges::stable_sort(met_, {}, &Met::group);
    }

    // With holdings that are in the same ranges, and that all fold or all do not.
    void meet(std::span<const Met> group) {
        const auto with_group = [&, key = group[0].group()](Sighting seen) {
            (layout_.other == kHole ? seen.hole : seen.dealer) = static_cast<RangeSet>(key >> 1);
            if (key & 1) seen.folded = true;
            return seen;
        };
        const auto deals = [&](const Asked& one) {
            return holdings_.avoiding(one.cards) * one.ways * task_.ways;
        };
        holdings_.clear();
        auto next = group.begin();
        for (const Asked& one : asked_) {
            if (one.seen.line == kNoLine) continue;
            for (; next != group.end() && next->order() < one.order; ++next)
                holdings_.add(next->cards);
            const Count paid = deals(one);
            tally.add(with_group(one.seen), paid);
            tally.add(with_group(one.seen.unpaid()), 0 - paid);
        }
        // The pass for the dealer's beaten hands takes them from the unpaid deals of the first.
        if (layout_.paid != bet_.own_side()) return;
        for (; next != group.end(); ++next) holdings_.add(next->cards);
        for (const Asked& one : asked_) tally.add(with_group(one.seen.unpaid()), deals(one));
        if (!bet_.compares())
            each_asked([&](const Asked& one) { tally.add(with_group(one.seen), deals(one)); });
    }

    const AnyBet& bet_;
    const Layout& layout_;
    const CardSets& sets_;
    Task task_{};
    Holdings holdings_;
    std::vector<Asked> asked_, spare_asked_;
    std::vector<Met> met_, spare_met_;
};

void count_pass(const AnyBet& bet, const Layout& layout, int threads, const Progress& progress,
                Sightings& total) {
    const CardSets sets(bet.deck);
    const PassSize size(bet, layout);
    std::vector<Worker> workers(threads, Worker(bet, layout, sets));
    std::vector<Task> tasks;
    double done = 0, waiting = 0;
    const Progress of_tasks = [&](double share) {
        progress((done + share * waiting) / layout.first_ways);
    };
    const auto run_tasks = [&] {
        parallel_for(tasks.size(), threads, of_tasks,
                     [&](std::size_t task, int worker) { workers[worker].run(tasks[task]); });
        of_tasks(1);
        done += std::exchange(waiting, 0);
        tasks.clear();
    };
    Dealt dealt;
    sets.each(layout.first, dealt, 0, 1, twins_of(bet),
              [&](CardSet taken, Count ways, Twins twins) {
                  for (std::size_t chunk = 0; chunk < size.chunks; ++chunk) {
                      Task& task = tasks.emplace_back(Task{dealt, taken, ways, twins, {}, {}});
                      (size.met > size.asked ? task.met : task.asked) = {chunk, size.chunks};
                  }
                  waiting += static_cast<double>(ways);
                  if (tasks.size() >= kTasksAtOnce) run_tasks();
              });
    run_tasks();
    for (const Worker& worker : workers) worker.tally.add_to(total);
}

}  // namespace

Sightings count(const AnyBet& bet, int seen, int threads, const Progress& progress) {
    require(threads >= 1, "threads must be at least 1");
    const std::vector<Layout> passes = passes_of(bet, seen);
    Sightings by_suits;
    for (double done = 0; const Layout& layout : passes) {
        const Progress of_pass = [&](double share) {
            if (progress) progress((done + share) / static_cast<double>(passes.size()));
        };
        count_pass(bet, layout, threads, of_pass, by_suits);
        ++done;
    }

    // A pattern stood for all its renamings, and those need not have its colour.
    const auto all = renamings(twins_of(bet));
    Sightings counts;
    for (const auto& [sighting, deals] : by_suits)
        for (const auto& names : all) {
            unsigned suits = 0;
            for (int suit = 0; suit < kSuits; ++suit)
                suits |= (sighting.colour >> suit & 1) << names[suit];
            Sighting renamed = sighting;
            renamed.colour = colour_of(suits);
            counts[bet.in_ranges && !renamed.hole ? renamed.unpaid() : renamed] += deals;
        }
    for (auto& [sighting, deals] : counts) deals /= all.size();
    std::erase_if(counts, [](const auto& entry) { return entry.second == 0; });
    return counts;
}

}  // namespace dh::side
