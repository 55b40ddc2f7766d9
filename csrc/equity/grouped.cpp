#include "equity/grouped.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <memory>
#include <mutex>

#include "equity/meeting.hpp"
#include "equity/point.hpp"

namespace dh {
namespace {

using Seats = std::vector<std::vector<Holding>>;

constexpr double kMostShowdowns = 0x1p60;  // so that ten seats' counts still add up in 64 bits
constexpr double kSecondsPerTask = 0.002;

struct Work {
    double meetings = 1;  // before those that twins make needless are left out
    double seconds = 0;
};

// The factors were fitted on a 2.6 GHz Xeon. Expect it to be out by a factor of two.
Work estimate(const Matchup& matchup, const Seating& seating) {
    const Hand board = Hand::of(matchup.board);
    const int to_come = kBoardCards - board.size();
    const double hands = static_cast<double>(seating.groups.size()) * (matchup.hole_size - 1);
    const auto draws = [](int size) { return sets_below(kRanks - 1 + size, size); };
    Work work;
    double deals = 1, swaps = 1;
    std::array<int, kMaxHands> twins;
    for (std::size_t seat = 0; seat < seating.groups.size(); ++seat) {
        double holdings = 0;
        for (const Group& group : seating.groups[seat]) holdings += group.whole.holdings.size();
        deals *= holdings;
        work.meetings *= static_cast<double>(seating.groups[seat].size());
        swaps *= twins[seat] = seating.twin[seat] < 0 ? 1 : twins[seating.twin[seat]] + 1;
    }
    double time = 0.1 * deals + work.meetings * (30 + draws(to_come) * (4 + 3 * hands));
    for (int suit = 0; suit < kSuits; ++suit) {
        double shorter = 0, each = 40;
        for (int longest = 0; longest <= 2 && seating.stands_for[suit]; ++longest) {
            double choices = 1;  // of kinds, in which no hand has more of the suit
            for (const auto& groups : seating.groups) {
                double kinds = 0;
                for (const Group& group : groups)
                    for (const Kind& kind : group.kinds[suit])
                        kinds += std::popcount(kind.in_suit[0]) <= longest &&
                                 std::popcount(kind.in_suit[1]) <= longest;
                choices *= kinds;
            }
            const int off = longest - (board.size() - std::popcount(board.ranks_in(suit)));
            if (off >= 0 && off <= to_come)
                each += sets_below(kRanks - 3, to_come - off) * (2 * hands + 1.5 * draws(off));
            time += (choices - shorter) * each;
            shorter = choices;
        }
    }
    work.seconds = 1.5e-9 * (time / swaps + 10 * work.meetings);
    return work;
}

// Twins can swap their groups, so only the order in which no twin's group is below an earlier
// twin's is counted. It stands for all the orders, and any other stands for none.
std::uint64_t count_orders(const Seating& seating, const std::array<std::size_t, kMaxHands>& at) {
    std::uint64_t orders = 1, repeats = 1;
    std::array<int, kMaxHands> twins, alike;
    for (std::size_t seat = 0; seat < seating.twin.size(); ++seat) {
        const int twin = seating.twin[seat];
        if (twin >= 0 && at[seat] < at[twin]) return 0;
        orders *= twins[seat] = twin < 0 ? 1 : twins[twin] + 1;
        repeats *= alike[seat] = twin < 0 || at[seat] != at[twin] ? 1 : alike[twin] + 1;
    }
    return repeats == 1 ? orders : orders / repeats;
}

// The meetings are numbered with one digit for each seat's group.
template <int kHandsEach>
ByWinners hold_meetings(const Matchup& matchup, const Seating& seating, std::uint64_t first,
                        std::uint64_t count) {
    const auto meeting = std::make_unique<Meeting<kHandsEach>>(matchup, seating);
    const std::size_t seats = seating.groups.size();
    std::array<std::size_t, kMaxHands> at{};
    for (std::size_t seat = 0; seat < seats; first /= seating.groups[seat++].size())
        at[seat] = static_cast<std::size_t>(first % seating.groups[seat].size());
    while (count--) {
        if (const std::uint64_t times = count_orders(seating, at)) {
            for (std::size_t seat = 0; seat < seats; ++seat)
                meeting->groups[seat] = &seating.groups[seat][at[seat]];
            meeting->hold(times);
        }
        for (std::size_t seat = 0; seat < seats && ++at[seat] == seating.groups[seat].size();)
            at[seat++] = 0;
    }
    return std::move(meeting->showdowns);
}

// Twins share out what they got together, since their groups were dealt in one order only.
std::vector<Splits> split(const ByWinners& showdowns, const Seating& seating) {
    const std::size_t seats = seating.twin.size();
    std::vector<Splits> splits(seats);
    std::array<std::size_t, kMaxHands> eldest, twins{};
    for (std::size_t seat = 0; seat < seats; ++seat) {
        eldest[seat] = seating.twin[seat] < 0 ? seat : eldest[seating.twin[seat]];
        ++twins[eldest[seat]];
        for (std::size_t winners = 0; winners < showdowns.size(); ++winners)
            splits[eldest[seat]][winners >> seat & 1 ? std::popcount(winners) : 0] +=
                showdowns[winners];
    }
    for (std::size_t seat = 0; seat < seats; ++seat) {
        if (eldest[seat] != seat) splits[seat] = splits[eldest[seat]];
        if (eldest[seat] == seat)
            for (std::uint64_t& count : splits[seat]) count /= twins[seat];
    }
    return splits;
}

std::vector<Splits> count(const Matchup& matchup, const Seating& seating, int threads,
                          const Progress& progress) {
    const auto hold = matchup.hole_size == 2 ? hold_meetings<1> : hold_meetings<2>;
    const Work work = estimate(matchup, seating);
    std::uint64_t meetings = 1;
    for (const auto& groups : seating.groups) meetings *= groups.size();
    if (work.seconds <= kSecondsPerTask) return split(hold(matchup, seating, 0, meetings), seating);

    const auto each =
        static_cast<std::uint64_t>(std::ceil(work.meetings * kSecondsPerTask / work.seconds));
    ByWinners showdowns(std::size_t{1} << seating.groups.size());
    std::mutex adding;
    parallel_for((meetings + each - 1) / each, threads, progress, [&](std::size_t task, int) {
        const ByWinners part =
            hold(matchup, seating, task * each, std::min(each, meetings - task * each));
        const std::scoped_lock lock(adding);
        std::ranges::transform(showdowns, part, showdowns.begin(), std::plus());
    });
    return split(showdowns, seating);
}

Holding with_point(Holding holding, int place) {
    std::swap(holding.cards[0], holding.cards[place]);
    return holding;
}

void set_points(const Matchup& matchup, Seats& seats) {
    for (std::size_t seat = 0; seat < seats.size(); ++seat) {
        const auto given = matchup.points[seat];
        for (Holding& holding : seats[seat])
            holding =
                with_point(holding, given ? *given : choose_point(holding.cards, matchup.board));
    }
}

}  // namespace

std::optional<std::vector<Tally>> count_by_groups(const Matchup& matchup, double most_seconds,
                                                  int threads, const Progress& progress) {
    Seats seats;
    std::vector<std::size_t> open;  // known hands that may still choose a point
    const int dealt = matchup.hole_size * static_cast<int>(matchup.holes.size());
    const int shown = static_cast<int>(matchup.board.size());
    double showdowns =  // at most
        sets_below(kCards - dealt - shown - static_cast<int>(matchup.dead.size()),
                   kBoardCards - shown);
    CardSet in_play = 0;
    for (int seat = 0; seat < std::ssize(matchup.holes); ++seat) {
        const auto& holdings = seats.emplace_back(holdings_of(matchup, seat));
        for (const Holding& holding : holdings) in_play |= holding.bits;
        const int left = std::max(0, std::popcount(in_play) - seat * matchup.hole_size);
        showdowns *= std::min<int>(std::ssize(holdings), sets_below(left, matchup.hole_size));
        if (matchup.holes[seat].size() == 3 && !matchup.points[seat]) open.push_back(seat);
    }
    if (showdowns > kMostShowdowns) return std::nullopt;
    std::vector<Tally> tallies(seats.size());
    if (!showdowns) return tallies;
    if (matchup.hole_size == 3) set_points(matchup, seats);

    const Seating seating = seat_in_groups(matchup, seats);
    const double runs = 1 + 2 * static_cast<double>(open.size());
    if (runs * estimate(matchup, seating).seconds > most_seconds) return std::nullopt;
    double runs_done = 0;
    const auto run = [&](const Seating& these) {
        const auto splits = count(matchup, these, threads, [&](double share) {
            if (progress) progress((runs_done + share) / runs);
        });
        ++runs_done;
        return splits;
    };

    const std::vector<Splits> played = run(seating);
    for (std::size_t seat = 0; seat < seats.size(); ++seat) tallies[seat].played = played[seat];
    for (const std::size_t seat : open) {
        const Holding chosen = seats[seat].front(), given = holdings_of(matchup, seat).front();
        for (int place = 0; place < 3; ++place) {
            seats[seat] = {with_point(given, place)};
            tallies[seat].by_point[place] = seats[seat].front() == chosen
                                                ? played[seat]
                                                : run(seat_in_groups(matchup, seats))[seat];
        }
        seats[seat] = {chosen};
    }
    return tallies;
}

}  // namespace dh
