#include "solve/solver.hpp"

#include <algorithm>
#include <stdexcept>

#include "solve/induction.hpp"

namespace dh::solve {
namespace {

// A guess, for the progress bar alone.
constexpr double kShareForShowdowns = 0.4;

template <int PointStreet>
void solve_families(const Job& job, ShowdownTable& table, const Settings& settings,
                    const Progress& progress) {
    std::vector<std::unique_ptr<Induction<PointStreet>>> workers(settings.threads);
    const double filling = job.layout.problem.has_turn_decision() ? 0.05 : kShareForShowdowns;
    for (std::size_t batch = 0; batch < table.batches(); ++batch) {
        const auto stage = [&](double from, double to) -> Progress {
            return [&, from, to](double done) {
                progress((static_cast<double>(batch) + from + done * (to - from)) /
                         static_cast<double>(table.batches()));
            };
        };
        job.solution.qualifying = table.fill(batch, stage(0, filling));
        const std::size_t first = table.first_family(batch);
        parallel_for(table.first_family(batch + 1) - first, settings.threads, stage(filling, 1),
                     [&](std::size_t family, int thread) {
                         auto& worker = workers[thread];
                         if (!worker) worker = std::make_unique<Induction<PointStreet>>(job);
                         worker->solve(job.first_family + first + family);
                     });
    }
    for (const auto& worker : workers)
        if (worker) worker->add_to(job.solution);
}

}  // namespace

Layout::Layout(Problem asked, int threads)
    : problem(std::move(asked)), space(problem.deck), holdings(problem.deck, problem.hole_cards) {
    parallel_for(problem.hole_cards, threads, {}, [&](std::size_t i, int) {
        real[i] = RealBoards(problem, space, static_cast<int>(i) + 1);
    });
}

Solution solve(const Problem& problem, const Settings& settings) {
    problem.check();
    if (settings.threads < 1) throw std::invalid_argument("threads must be at least 1");
    Solution solution;
    solution.layout = std::make_shared<Layout>(problem, settings.threads);
    const Layout& layout = *solution.layout;
    if (settings.keep_strategy) solution.strategy = std::make_shared<Strategy>(layout);
    solution.hands.resize(layout.holdings.all.size());

    std::span<const Family> families = layout.holdings.families;
    std::size_t first = 0;
    if (!settings.only.empty()) {
        problem.check_cards(settings.only, problem.hole_cards);
        first = layout.holdings.all[layout.holdings.find(settings.only).holding].family;
        families = families.subspan(first, 1);
    }
    ShowdownTable table(layout.problem, layout.space, families, settings.memory, settings.threads);
    std::vector<Payoff> payoffs;
    for (const auto& payoff : problem.payoffs) payoffs.emplace_back(problem, payoff);

    // One family of a large game can take seconds, so a cancellation must reach inside it.
    std::atomic<bool> cancelled{false};
    const Progress progress = [&](double done) {
        try {
            if (settings.progress) settings.progress(done);
        } catch (...) {
            cancelled = true;
            throw;
        }
    };
    const Job job{layout, table, payoffs, first, solution, cancelled};
    const auto run = problem.point_street == kPreflop ? solve_families<kPreflop>
                     : problem.point_street == kFlop  ? solve_families<kFlop>
                     : problem.point_street == kRiver ? solve_families<kRiver>
                                                      : solve_families<kStreets>;
    run(job, table, settings, progress);
    if (!settings.only.empty())
        solution.hands = {solution.hands[layout.holdings.find(settings.only).holding]};
    return solution;
}

}  // namespace dh::solve
