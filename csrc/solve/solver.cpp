#include "solve/solver.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>
#include <tuple>

#include "solve/family_solver.hpp"

namespace dh::solve {
namespace {

// One step of some work, as a part of its progress.
Progress part_of(const Progress& whole, double from, double to) {
    return [whole, from, to](double done) { whole(from + done * (to - from)); };
}

Progress part_of(const Progress& whole, std::size_t part, std::size_t parts) {
    const auto share = 1 / static_cast<double>(parts);
    return part_of(whole, share * static_cast<double>(part), share * static_cast<double>(part + 1));
}

std::vector<SeenCards> cases_to_solve(const Problem& problem, const Settings& settings) {
    if (!settings.only.empty()) {
        std::vector<Card> cards = settings.only;
        cards.insert(cards.end(), settings.seen.begin(), settings.seen.end());
        problem.check_cards(settings.only, problem.hole_cards);
        problem.check_cards(cards, problem.hole_cards + problem.seen_count());
        return {with_suits_renumbered(settings.seen)};
    }
    const std::vector<SeenCards> all = all_seen_cases(problem);
    if (!settings.pieces) return all;
    std::vector<SeenCards> some;
    for (const std::size_t piece : *settings.pieces) {
        if (piece >= all.size()) throw std::invalid_argument("no such piece");
        some.push_back(all[piece]);
    }
    return some;
}

class Solver {
  public:
    Solver(const Problem& problem, const Settings& settings)
        : settings_(settings),
          shared_work_(problem, settings.threads),
          filling_(problem.has_decision(kTurn) ? 0.05 : 0.55),
          spares_(problem.seen_count() ? settings.kept : nullptr),
          table_(spares_ ? spares_->take_spare() : std::make_shared<ShowdownTable>()),
          workers_(settings.threads) {
        shared_work_.counts = settings.counts;
        solution_.values.resize(problem.nodes[kPreflop].size());
        solution_.qualifying.resize(problem.payoffs.size());
        if (settings.listener) shared_work_.listeners.push_back(settings.listener);
        if (!settings.keep_strategy) return;
        const auto strategy = std::make_shared<StrategyTables>(shared_work_.board_tables);
        shared_work_.listeners.push_back(strategy.get());
        solution_.strategy = strategy;
    }

    Solution solve() && {
        const Progress progress = [&](double done) {
            cancelling([&] {
                if (settings_.progress) settings_.progress(done);
            });
        };
        const std::vector<SeenCards> cases =
            cases_to_solve(shared_work_.board_tables->problem, settings_);
        for (std::size_t n = 0; n < cases.size(); ++n)
            solve_case(cases[n], part_of(progress, n, cases.size()));
        for (const auto& worker : workers_)
            if (worker) worker->add_to(solution_);
        solution_.hands = std::move(shared_work_.hands);
        if (spares_) spares_->keep_spare(table_);
        return std::move(solution_);
    }

  private:
    // The first failure stops the other threads, which then have nothing to add.
    template <class Work>
    void cancelling(const Work& work) {
        try {
            work();
        } catch (const Cancelled&) {
        } catch (...) {
            shared_work_.cancelled = true;
            throw;
        }
    }

    void solve_case(const SeenCards& seen_cards, const Progress& progress) {
        const auto layout =
            std::make_shared<const TableLayout>(shared_work_.board_tables, seen_cards);
        const Holdings& holdings = layout->holdings;
        for (SolveListener* listener : shared_work_.listeners) listener->begin(layout);
        if (seen_cards.empty() || !settings_.only.empty())
            shared_work_.hands.resize(holdings.all.size());
        if (!settings_.only.empty()) {
            const std::size_t holding = holdings.find(settings_.only, settings_.seen).holding;
            const std::size_t family = holdings.all[holding].family;
            solve_in_batches(*layout, family, family + 1, progress);
            shared_work_.hands = {shared_work_.hands[holding]};
            return;
        }
        std::shared_ptr<const ShowdownTable> kept;
        if (settings_.kept)
            kept =
                settings_.kept->table(layout, settings_.threads, part_of(progress, 0.0, filling_));
        if (kept) {
            solve_batch(*layout, *kept, 0, part_of(progress, filling_, 1.0));
        } else {
            solve_in_batches(*layout, 0, holdings.families.size(), progress);
        }
    }

    void solve_in_batches(const TableLayout& layout, std::size_t first, std::size_t end,
                          const Progress& whole) {
        table_->plan(layout, first, end, settings_.memory);
        for (std::size_t batch = 0; batch < table_->batches(); ++batch) {
            const Progress progress = part_of(whole, batch, table_->batches());
            progress(0);
            table_->fill(layout, batch, settings_.threads, part_of(progress, 0.0, filling_));
            solve_batch(layout, *table_, batch, part_of(progress, filling_, 1.0));
        }
    }

    void solve_batch(const TableLayout& layout, const ShowdownTable& table, std::size_t batch,
                     const Progress& progress) {
        if (batch == 0) count_dealer(layout, table.dealer());
        const std::size_t first = table.first_family(batch);
        parallel_for(table.first_family(batch + 1) - first, settings_.threads, progress,
                     [&](std::size_t family, int thread) {
                         cancelling([&] {
                             auto& worker = workers_[thread];
                             if (!worker)
                                 worker = std::make_unique<FamilySolver>(shared_work_, thread);
                             worker->solve(layout, table, first + family);
                         });
                     });
    }

    void count_dealer(const TableLayout& layout, const DealerCounts& dealer) {
        Count real_cases = 1;
        for (int suit = 0; suit < kSuits; ++suit)
            if (mask_of(layout.seen_cards) >> suit & kClubs)
                real_cases *= layout.problem.deck.suits - suit;
        solution_.dealer_hands += real_cases * dealer.hands;
        for (std::size_t table = 0; table < solution_.qualifying.size(); ++table)
            solution_.qualifying[table] +=
                real_cases *
                (dealer.hands -
                 dealer.unqualified[shared_work_.board_tables->subsets.of_table[table]]);
    }

    const Settings& settings_;
    SharedWork shared_work_;
    const double filling_;  // the showdown table's share of the time: a guess for the progress bar
    KeptShowdowns* const spares_;
    const std::shared_ptr<ShowdownTable> table_;
    std::vector<std::unique_ptr<FamilySolver>> workers_;
    Solution solution_;
};

}  // namespace

BoardTables::BoardTables(Problem asked, int threads)
    : problem(std::move(asked)), subsets(problem), lists(problem.deck) {
    const int most_suits = std::min(3, problem.hole_cards + problem.seen_count());
    parallel_for(most_suits, threads, {}, [&](std::size_t i, int) {
        real[i] = RealBoards(problem, lists, static_cast<int>(i) + 1);
    });
}

std::shared_ptr<const ShowdownTable> KeptShowdowns::table(
    const std::shared_ptr<const TableLayout>& layout, int threads, const Progress& progress) {
    const Problem& problem = layout->problem;
    const std::size_t families = layout->holdings.families.size();
    if (problem.seen_count() || asked_on(problem, kRiver)) return nullptr;
    const auto showdowns = [](const TableLayout& of) {
        const Problem& game = of.problem;
        return std::tuple(game.deck, game.hole_cards, game.dealer, game.qualifier, game.lines,
                          of.board_tables->subsets, game.has_decision(kRiver));
    };
    {
        const std::scoped_lock lock(mutex_);
        if (table_ && showdowns(*layout_) == showdowns(*layout)) return table_;
        table_ = nullptr;
    }
    const auto table = std::make_shared<ShowdownTable>();
    table->plan(*layout, 0, families, kMaxBytes);
    if (table->batches() > 1) return nullptr;
    table->fill(*layout, 0, threads, progress);
    const std::scoped_lock lock(mutex_);
    layout_ = layout;
    table_ = table;
    return table;
}

std::shared_ptr<ShowdownTable> KeptShowdowns::take_spare() {
    const std::scoped_lock lock(mutex_);
    return spare_ ? std::move(spare_) : std::make_shared<ShowdownTable>();
}

void KeptShowdowns::keep_spare(std::shared_ptr<ShowdownTable> table) {
    const std::scoped_lock lock(mutex_);
    spare_ = std::move(table);
}

Solution solve(const Problem& problem, const Settings& settings) {
    problem.check();
    if (settings.threads < 1) throw std::invalid_argument("threads must be at least 1");
    return Solver(problem, settings).solve();
}

}  // namespace dh::solve
