#include "general/starts.hpp"

#include <algorithm>
#include <memory>

namespace dh::general {
namespace {

// Holdings are swept together, as many as fit. house/analysis/solver/general_cost.py knows these.
constexpr std::size_t kBatchBytes = std::size_t{1} << 29, kBatchHoldings = std::size_t{1} << 19;

constexpr std::size_t kBoardsInTask = 4096;

const Problem& checked(const Problem& problem) {
    problem.check();
    return problem;
}

Count named(Count earlier, CardSet cards) {
    for (; cards; cards &= cards - 1) earlier = earlier * kCards + first_of(cards);
    return earlier;
}

}  // namespace

// One sweep's holdings. The memory is used again for the next.
struct alignas(64) Starts::Batch {
    std::vector<Holding> holdings;
    std::vector<std::size_t> numbers;
    Showdowns showdowns;
};

Starts::Starts(const Problem& problem) : problem_(checked(problem)), patterns_(problem.deck()) {
    add_glimpses({{}, Symmetry::of_suits(problem.suits), 1}, 0);
    std::ranges::sort(glimpses_, {}, &Glimpse::name);
}

// Deals the dealer's seen cards, together if their order cannot matter, and then the board's.
void Starts::add_glimpses(const Glimpse& so_far, std::size_t board_cards) {
    const bool to_dealer = std::ssize(so_far.known.dealer) < problem_.dealer_seen;
    if (!to_dealer && board_cards == problem_.board_seen.size()) return glimpses_.push_back(so_far);
    const int size = to_dealer && !problem_.dealer_has_point() ? problem_.dealer_seen : 1;
    for (const auto& [leader, sets] : patterns_.of_size(so_far.symmetry, size)) {
        if (leader & so_far.known.all()) continue;
        Glimpse next{so_far.known, so_far.symmetry.after(leader),
                     so_far.ways * sets * factorial(size), named(so_far.name, leader)};
        if (to_dealer) {
            for (const Card card : cards_of(leader)) next.known.dealer.push_back(card);
        } else {
            next.known.add_to_board(problem_, first_of(leader), problem_.board_seen[board_cards]);
        }
        add_glimpses(next, to_dealer ? 0 : board_cards + 1);
    }
}

void Starts::solve_each(const Work& work, const Visit& visit, const Order& order) const {
    const std::size_t count = glimpses_.size();
    const bool no_fresh_cards = problem_.board_cards == std::ssize(problem_.board_seen);
    if (no_fresh_cards && count > 1 && !order.one_by_one) {
        // A glimpse is a single sweep, which cannot be shared. So each thread takes whole glimpses.
        std::vector<Batch> batches(work.threads);
        work.share(count, [&](std::size_t number, int worker) {
            const Visit as_worker = [&](int, Start start, Count ways, Induction& induction) {
                visit(worker, start, ways, induction);
            };
            solve_glimpse(number, batches[worker], {}, as_worker, order);
        });
        return;
    }
    Batch batch;
    const double each = 1.0 / static_cast<double>(count);
    for (std::size_t number = 0; number < count; ++number) {
        const double done = each * static_cast<double>(number);
        solve_glimpse(number, batch, work.part(done, done + each), visit, order);
    }
}

void Starts::solve_glimpse(std::size_t number, Batch& batch, const Work& work, const Visit& visit,
                           const Order& order) const {
    const Glimpse& glimpse = glimpses_[number];
    const Scene scene(problem_, glimpse.known);
    const std::vector<Pattern>& all = holdings(glimpse);
    const std::size_t most = std::clamp<std::size_t>(
        kBatchBytes / (Showdowns::bytes_each(scene) + 1), 1, kBatchHoldings);
    const std::size_t in_task = 1 + kBoardsInTask / scene.board_count(problem_.stage_count());
    const double sweeping = problem_.dealer_cards ? 0.6 : 0;  // of the progress
    const auto share_at = [&](std::size_t place) {
        return static_cast<double>(place) / static_cast<double>(all.size());
    };
    std::vector<std::unique_ptr<Induction>> inductions(work.threads);

    for (std::size_t next = 0; next < all.size();) {
        const double before = share_at(next);
        batch.holdings.clear();
        batch.numbers.clear();
        for (; next < all.size() && batch.holdings.size() < most; ++next) {
            if (all[next].leader & ~scene.live) continue;
            if (order.wanted && !order.wanted({number, next})) continue;
            batch.holdings.emplace_back(problem_, all[next].leader);
            batch.numbers.push_back(next);
        }
        const std::size_t size = batch.holdings.size();
        if (!size) return;
        const Work part = work.part(before, share_at(next));
        batch.showdowns.sweep(scene, batch.holdings, patterns_, glimpse.symmetry,
                              part.part(0, sweeping));

        Work deciding = part.part(sweeping, 1);
        if (order.one_by_one) deciding.threads = 1;
        deciding.share((size + in_task - 1) / in_task, [&](std::size_t task, int worker) {
            if (!inductions[worker]) inductions[worker] = std::make_unique<Induction>(scene);
            Induction& induction = *inductions[worker];
            for (std::size_t at = task * in_task; at < std::min(size, (task + 1) * in_task); ++at) {
                induction.solve(batch.holdings[at], batch.showdowns.of(at));
                const std::size_t holding = batch.numbers[at];
                visit(worker, {number, holding}, glimpse.ways * all[holding].sets, induction);
            }
        });
    }
}

Located Starts::locate(const Holding& holding, std::span<const Card> dealer_seen,
                       std::span<const Card> board) const {
    Symmetry symmetry = Symmetry::of_suits(problem_.suits);
    Renaming renaming;
    Count name = 0;
    const auto see = [&](CardSet cards) {
        renaming = renaming.then(symmetry.to_leader(renaming(cards)));
        symmetry = symmetry.after(renaming(cards));
        name = named(name, renaming(cards));
    };
    if (problem_.dealer_has_point()) {
        for (const Card card : dealer_seen) see(set_of(card));
    } else if (!dealer_seen.empty()) {
        see(set_of(dealer_seen));
    }
    for (const int face_up : problem_.board_seen) see(set_of(board[face_up - 1]));
    const std::size_t glimpse =
        std::ranges::lower_bound(glimpses_, name, {}, &Glimpse::name) - glimpses_.begin();

    renaming = renaming.then(symmetry.to_leader(renaming(holding.cards())));
    const CardSet leader = renaming(holding.cards());
    const int size = problem_.hole_cards;
    const std::size_t pattern =
        patterns_.places(symmetry, size)[patterns_.numbering().of(leader)].pattern;
    Located located{{glimpse, pattern - patterns_.smaller_than(symmetry, size)}, renaming};
    if (problem_.has_v()) {
        const auto points = Holding(problem_, leader).points;
        for (int lane = 0; lane < 3; ++lane)
            located.lanes[lane] = static_cast<std::uint8_t>(
                std::ranges::find(points, renaming(holding.points[lane])) - points.begin());
    }
    return located;
}

}  // namespace dh::general
