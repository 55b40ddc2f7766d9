// Equity one deal at a time: sampling, and counting where a point waits for the flop.
#include <algorithm>
#include <cmath>
#include <mutex>
#include <span>
#include <stdexcept>
#include <utility>

#include "equity/equity.hpp"
#include "equity/grouped.hpp"
#include "equity/holdings.hpp"
#include "equity/point.hpp"
#include "eval/deck.hpp"
#include "eval/hand.hpp"

namespace dh {
namespace {

constexpr double kSamplesPerTask = 4096, kMostTriesPerTask = 1e6;
constexpr double kMostSecondsOfAll = 1e9;  // no count can outgrow 64 bits in that time
constexpr double kSecondsToEvaluate = 2.5e-9, kSecondsToChoose = 2.5e-6;

struct Seat {
    std::array<Card, 3> hole{};
    bool random = false;   // its cards are still to be dealt from the deck
    bool chooses = false;  // it sets its point anew on each deal
    bool open = false;     // its cards are known, but its point was not given
    int point = 0;
};

// A deal is the random hands and, if a point waits for it, the flop. The run-out is the rest.
class Table {
  public:
    explicit Table(const Matchup& matchup)
        : size_(matchup.hole_size), known_(static_cast<int>(matchup.board.size())), seen_(known_) {
        std::copy(matchup.board.begin(), matchup.board.end(), board_.begin());
        deck.remove(matchup.board);
        deck.remove(matchup.dead);
        for (std::size_t place = 0; place < matchup.holes.size(); ++place) {
            const auto& hole = matchup.holes[place];
            const auto point = matchup.points[place];
            Seat& seat = seats_[count_++];
            std::copy(hole.begin(), hole.end(), seat.hole.begin());
            deck.remove(hole);
            seat.random = hole.empty() && matchup.ranges[place].empty();
            seat.open = hole.size() == 3 && !point;
            seat.chooses = size_ == 3 && (hole.empty() || (seat.open && known_ < kFlopCards));
            seat.point = point.value_or(0);
            if (seat.open && !seat.chooses) seat.point = choose_point(seat.hole, matchup.board);
            if (seat.chooses) seen_ = std::max(known_, kFlopCards);
        }
    }

    // Where the cards of a deal go. The order within a group does not matter.
    std::vector<std::span<Card>> deal_groups() {
        std::vector<std::span<Card>> groups;
        for (Seat& seat : seats())
            if (seat.random) groups.push_back(std::span(seat.hole).first(size_));
        if (waits_for_flop()) groups.push_back(std::span(board_).first(seen_).subspan(known_));
        return groups;
    }

    int run_out_size() const { return kBoardCards - seen_; }
    bool waits_for_flop() const { return seen_ > known_; }

    // The time to go through every deal and run-out, with so many more cards out of the deck.
    double seconds_to_count(std::size_t out) {
        double left = static_cast<double>(deck.size() - out);
        const auto ways_to_take = [&](std::size_t count) {
            double ways = 1;
            for (std::size_t taken = 1; taken <= count; ++taken)
                ways *= left-- / static_cast<double>(taken);
            return ways;
        };
        double deals = 1;
        for (const auto group : deal_groups()) deals *= ways_to_take(group.size());
        const auto choosing =
            static_cast<double>(std::ranges::count(seats(), true, &Seat::chooses));
        return deals * (choosing * kSecondsToChoose +
                        ways_to_take(run_out_size()) * count_ * 4 * kSecondsToEvaluate);
    }

    // For a seat with a range. The cards stay in the deck.
    void give(std::size_t place, const Holding& holding) { seats_[place].hole = holding.cards; }

    // Call when a deal is complete. Returns the board so far.
    Hand set_points() {
        const auto seen = std::span(board_).first(seen_);
        for (Seat& seat : seats())
            if (seat.chooses) seat.point = choose_point(seat.hole, seen);
        return Hand::of(seen);
    }

    void show_down(Hand board) {
        std::array<std::array<Value, 3>, kMaxHands> by_point;
        std::array<Value, kMaxHands> values;
        for (int place = 0; place < count_; ++place) {
            const Seat& seat = seats_[place];
            const Hand a = Hand::of(seat.hole[0]), b = Hand::of(seat.hole[1]);
            const Value ab = values[place] = evaluate(board + a + b);
            if (size_ == 2) continue;
            const Hand with_c = board + Hand::of(seat.hole[2]);
            const Value ac = evaluate(with_c + a), bc = evaluate(with_c + b);
            by_point[place] = {std::max(ab, ac), std::max(ab, bc), std::max(ac, bc)};
            values[place] = by_point[place][seat.point];
        }
        const Best overall = best_of(values, -1);
        for (int place = 0; place < count_; ++place) {
            ++tallies[place].played[values[place] == overall.value ? overall.holders : 0];
            if (!seats_[place].open) continue;
            const Best rest = best_of(values, place);
            for (int point = 0; point < 3; ++point) {
                const Value value = by_point[place][point];
                ++tallies[place]
                      .by_point[point][value == rest.value ? rest.holders + 1 : value > rest.value];
            }
        }
    }

    Deck deck;
    std::array<Tally, kMaxHands> tallies{};

  private:
    struct Best {
        Value value = 0;
        int holders = 0;
    };

    Best best_of(const std::array<Value, kMaxHands>& values, int except) const {
        Best best;
        for (int place = 0; place < count_; ++place) {
            if (place == except) continue;
            best.holders =
                best.holders * (values[place] <= best.value) + (values[place] >= best.value);
            best.value = std::max(best.value, values[place]);
        }
        return best;
    }

    std::span<Seat> seats() { return std::span(seats_).first(count_); }

    int size_, known_, seen_, count_ = 0;
    std::array<Seat, kMaxHands> seats_;
    std::array<Card, kBoardCards> board_{};
};

// Every deal and run-out whose first card dealt is the one at `lead` in the deck.
class Enumeration {
  public:
    explicit Enumeration(Table& table)
        : table_(table), groups_(table.deal_groups()), cards_(table.deck.cards()) {}

    void run(std::size_t lead) { deal(0, 0, lead, lead + 1); }

  private:
    void deal(std::size_t group, std::size_t place, std::size_t from, std::size_t end) {
        if (group == groups_.size()) return run_out(table_.set_points(), 0, table_.run_out_size());
        if (place == groups_[group].size()) return deal(group + 1, 0, 0, cards_.size());
        for (std::size_t next = from; next < end; ++next) {
            if (dealt_[next]) continue;
            groups_[group][place] = cards_[next];
            dealt_[next] = true;
            deal(group, place + 1, next + 1, cards_.size());
            dealt_[next] = false;
        }
    }

    void run_out(Hand board, std::size_t from, int missing) {
        if (!missing) return table_.show_down(board);
        for (std::size_t next = from; next < cards_.size(); ++next)
            if (!dealt_[next]) run_out(board + Hand::of(cards_[next]), next + 1, missing - 1);
    }

    Table& table_;
    std::vector<std::span<Card>> groups_;
    std::span<const Card> cards_;
    std::array<bool, kCards> dealt_{};
};

// The running total of the weights of a seat's holdings; empty if the seat has no weights.
std::vector<double> weigh(const Matchup& matchup, std::size_t seat,
                          const std::vector<Holding>& holdings) {
    if (seat >= matchup.weights.size() || matchup.weights[seat].empty()) return {};
    const Range& range = matchup.ranges[seat];
    const std::vector<double>& weights = matchup.weights[seat];
    const auto is_positive = [](double weight) { return weight > 0 && std::isfinite(weight); };
    if (weights.size() != range.size() || !std::ranges::all_of(weights, is_positive))
        throw std::invalid_argument("each pair of a range needs a weight above 0");
    std::array<std::array<double, kCards>, kCards> of_pair{};
    for (std::size_t n = 0; n < range.size(); ++n) {
        const auto [a, b] = range[n];
        of_pair[a][b] = of_pair[b][a] = std::max(of_pair[a][b], weights[n]);
    }
    std::vector<double> totals;
    double total = 0;
    for (const Holding& holding : holdings) {
        const auto [a, b, c] = holding.cards;
        total += std::max({of_pair[a][b], of_pair[a][c], of_pair[b][c]});
        totals.push_back(total);
    }
    return totals;
}

// The seats that have a range.
class Ranges {
  public:
    explicit Ranges(const Matchup& matchup) {
        for (std::size_t place = 0; place < matchup.ranges.size(); ++place) {
            if (matchup.ranges[place].empty()) continue;
            const std::vector<Holding> holdings = holdings_of(matchup, place);
            seats_.push_back({place, holdings, weigh(matchup, place, holdings)});
        }
    }

    std::size_t size() const { return seats_.size(); }

    // The ways to give each a holding, including those in which a card is held twice.
    double count_deals() const {
        double deals = 1;
        for (const auto& seat : seats_) deals *= static_cast<double>(seat.holdings.size());
        return deals;
    }

    // Gives each seat the holding that pick(how many it has, their running weights) names. Returns
    // all of the cards, or nothing if one is held twice.
    std::optional<CardSet> deal(Table& table, auto pick) const {
        CardSet used = 0;
        for (const auto& [place, holdings, totals] : seats_) {
            const Holding& holding =
                holdings[pick(static_cast<std::uint32_t>(holdings.size()), totals)];
            if (holding.bits & used) return std::nullopt;
            used |= holding.bits;
            table.give(place, holding);
        }
        return used;
    }

    // A clash must start the whole deal again, or the earlier seats would be favoured.
    std::optional<CardSet> draw(Table& table, Random& random) const {
        return deal(
            table, [&](std::uint32_t count, const std::vector<double>& totals) -> std::size_t {
                if (totals.empty()) return random.below(count);
                const double share =
                    static_cast<double>(random.next() >> 11) * 0x1p-53;  // in [0, 1)
                return std::upper_bound(totals.begin(), totals.end() - 1, share * totals.back()) -
                       totals.begin();
            });
    }

  private:
    struct Ranged {
        std::size_t place;
        std::vector<Holding> holdings;
        std::vector<double> totals;
    };
    std::vector<Ranged> seats_;
};

void add(Splits& total, const Splits& part) {
    std::ranges::transform(total, part, total.begin(), std::plus());
}

// Runs play(table, task) on a fresh table for each task, and adds up the tallies.
std::vector<Tally> add_up(const Matchup& matchup, std::size_t tasks, int threads,
                          const Progress& progress, auto play) {
    const Table fresh(matchup);
    std::vector<Tally> totals(matchup.holes.size());
    std::mutex adding;
    parallel_for(tasks, threads, progress, [&](std::size_t task, int) {
        Table table = fresh;
        play(table, task);
        const std::scoped_lock lock(adding);
        for (std::size_t place = 0; place < totals.size(); ++place) {
            add(totals[place].played, table.tallies[place].played);
            for (int point = 0; point < 3; ++point)
                add(totals[place].by_point[point], table.tallies[place].by_point[point]);
        }
    });
    return totals;
}

}  // namespace

std::optional<std::vector<Tally>> count_showdowns(const Matchup& matchup, double most_seconds,
                                                  int threads, const Progress& progress) {
    Table fresh(matchup);
    if (!fresh.waits_for_flop()) return count_by_groups(matchup, most_seconds, threads, progress);
    const Ranges ranges(matchup);
    const std::size_t out = 3 * ranges.size(), leads = fresh.deck.size() - out;
    const double seconds = ranges.count_deals() * fresh.seconds_to_count(out);
    if (seconds > std::min(most_seconds, kMostSecondsOfAll)) return std::nullopt;
    const auto tasks = static_cast<std::size_t>(ranges.count_deals()) * leads;
    return add_up(matchup, tasks, threads, progress, [&](Table& table, std::size_t task) {
        std::size_t digits = task / leads;
        const auto used = ranges.deal(table, [&](std::uint32_t count, const auto&) {
            return std::exchange(digits, digits / count) % count;
        });
        if (!used) return;
        for (Card card = 0; card < kCards; ++card)
            if (*used & Hand::of(card).bits()) table.deck.remove({&card, 1});
        Enumeration(table).run(task % leads);
    });
}

double share_that_fits(const Matchup& matchup) {
    constexpr double kEnough = 100, kFewest = 20, kMostTries = 1e7;
    Table table(matchup);
    const Ranges ranges(matchup);
    if (!ranges.count_deals()) return 0;
    Random random(0, 0);
    double tries = 0, fits = 0;
    for (; fits < kEnough && tries < kMostTries; ++tries)
        fits += ranges.draw(table, random).has_value();
    return fits < kFewest ? 0 : fits / tries;
}

std::vector<Tally> sample_showdowns(const Matchup& matchup, std::uint64_t samples,
                                    std::uint64_t seed, int threads, const Progress& progress) {
    const Ranges ranges(matchup);
    const auto each = static_cast<std::uint64_t>(
        std::clamp(kMostTriesPerTask * share_that_fits(matchup), 1.0, kSamplesPerTask));
    const std::size_t tasks = (samples + each - 1) / each;
    return add_up(matchup, tasks, threads, progress, [&](Table& table, std::size_t task) {
        Random random(seed, task);
        const auto groups = table.deal_groups();
        const unsigned unseen = table.deck.size();
        for (auto left = std::min(each, samples - task * each); left; --left) {
            std::optional<CardSet> used;
            while (!used) used = ranges.draw(table, random);
            const auto draw = [&] {
                for (;;)
                    if (const Card card = table.deck.draw(random); !(*used & Hand::of(card).bits()))
                        return card;
            };
            for (const auto group : groups) std::ranges::generate(group, draw);
            Hand board = table.set_points();
            for (int missing = table.run_out_size(); missing; --missing) board += Hand::of(draw());
            table.show_down(board);
            table.deck.restore(unseen);
        }
    });
}

}  // namespace dh
