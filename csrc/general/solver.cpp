#include "general/solver.hpp"

#include <algorithm>
#include <functional>
#include <stdexcept>

namespace dh::general {
namespace {

constexpr int kMostChartedCards = 3;

void add_to(ByOutcome<Count>& sums, const auto& counts, Count times) {
    for (const bool qualified : {false, true})
        for (int result = 0; result < kResults; ++result)
            sums[qualified][result] += static_cast<Count>(counts[qualified][result]) * times;
}

std::vector<std::vector<Pay>> option_values(const Induction& induction, int node) {
    const Scene& scene = induction.scene();
    const Spot spot = induction.spot(scene.first, 0);
    std::vector<std::vector<Pay>> values;
    for (const Option& option : scene.problem.stages[scene.first].nodes[node].options) {
        values.emplace_back();
        for (int lane = 0; lane < scene.problem.lanes(scene.first + 1); ++lane)
            values.back().push_back(spot.value(option, lane));
    }
    return values;
}

// One thread's share of a solution.
class alignas(64) Tally : public Listener {
  public:
    explicit Tally(const Problem& problem)
        : problem_(problem),
          charted_(problem.hole_cards <= kMostChartedCards && !problem.dealer_seen &&
                   problem.board_seen.empty()),
          values_(problem.nodes(0)),
          unqualified_(problem.payoffs.size()),
          folds_(Path::kCount),
          showdowns_(Path::kCount) {}

    void count(Count ways, Induction& induction) {
        ways_ = ways;
        induction_ = &induction;
        deals_ += ways * induction.scene().continuations[0];
        for (std::size_t node = 0; node < values_.size(); ++node)
            values_[node].add(induction.values()[node], ways);
        const Count orders = factorial(induction.scene().fresh[problem_.stage_count()]);
        for (std::size_t table = 0; table < unqualified_.size(); ++table)
            unqualified_[table] += ways * orders * induction.unqualified()[table];
        if (charted_)
            hands_.push_back({induction.holding().in_order(problem_), ways,
                              option_values(induction, problem_.root)});
        induction.follow(*this);
    }

    void fold(Path path, Count deals) { folds_[path.number()] += ways_ * deals; }

    void showdown(Path path, int line, const ByOutcome<Pay>& fell, Reach reach) {
        auto& by_line = showdowns_[path.number()];
        if (by_line.empty()) by_line.resize(problem_.lines.size());
        add_to(by_line[line], fell, ways_ * reach);
    }

    void decision(int stage, int node, Path path, std::size_t board, int lane, Reach reach) {
        const Node& decided = problem_.stages[stage].nodes[node];
        if (decided.best_play >= 0) charge(stage, decided, path, board, lane, ways_ * reach);
    }

    void add_into(Solution& solution) const;

  private:
    void charge(int stage, const Node& node, Path path, std::size_t board, int lane, Count ways);

    const Problem& problem_;
    const bool charted_;
    Count ways_ = 0;
    const Induction* induction_ = nullptr;

    Count deals_ = 0;
    std::vector<Total> values_;
    std::vector<Count> unqualified_, folds_;
    std::vector<std::vector<ByOutcome<Count>>> showdowns_;
    std::vector<StartingHand> hands_;
    std::map<Line, LineCost> costs_;
};

// At each decision that play comes to, the choice gives up something against best play from there
// on. Those losses add up to the strategy's whole cost, so each is charged to the line that made
// it.
void Tally::charge(int stage, const Node& node, Path path, std::size_t board, int lane,
                   Count ways) {
    const Scene& scene = induction_->scene();
    const Verdict verdict = induction_->spot(stage, board).judge(node, lane);
    const Count deals = ways * scene.continuations[stage];
    const auto blame = [&](LineCost& line, Pay loss) {
        if (!loss) return;
        line.loss.add(loss, ways);
        if (line.mistakes.size() == LineCost::kMostMistakes && loss < line.mistakes.back().loss)
            return;
        line.note({loss,
                   scene.continuations[stage],
                   induction_->holding().in_order(problem_),
                   scene.known.dealer,
                   cards_of(scene.board(stage, board).bits()),
                   path.options(),
                   lane,
                   {verdict.chosen.option, verdict.chosen.lane},
                   {verdict.best.option, verdict.best.lane}});
    };
    LineCost& rule = costs_[{stage, false, verdict.rule}];
    rule.deals += deals;
    blame(rule, verdict.bet_loss);
    if (!node.preferences) return;
    const int first = verdict.ruled_out_by[(verdict.chosen.lane + 1) % 3];
    const int second = verdict.ruled_out_by[(verdict.chosen.lane + 2) % 3];
    costs_[{stage, true, first}].deals += deals;
    if (second != first) costs_[{stage, true, second}].deals += deals;
    if (verdict.point_loss)
        blame(costs_[{stage, true, verdict.ruled_out_by[verdict.best.lane]}], verdict.point_loss);
}

void Tally::add_into(Solution& solution) const {
    solution.deals += deals_;
    solution.values.resize(values_.size());
    for (std::size_t node = 0; node < values_.size(); ++node)
        solution.values[node].add(values_[node]);
    solution.unqualified.resize(unqualified_.size());
    for (std::size_t table = 0; table < unqualified_.size(); ++table)
        solution.unqualified[table] += unqualified_[table];
    for (unsigned path = 0; path < Path::kCount; ++path) {
        if (folds_[path]) solution.folds[Path(path).options()] += folds_[path];
        if (showdowns_[path].empty()) continue;
        auto& by_line = solution.showdowns[Path(path).options()];
        by_line.resize(problem_.lines.size());
        for (std::size_t line = 0; line < by_line.size(); ++line)
            add_to(by_line[line], showdowns_[path][line], 1);
    }
    solution.hands.insert(solution.hands.end(), hands_.begin(), hands_.end());
    for (const auto& [line, cost] : costs_) {
        LineCost& sum = solution.costs[line];
        sum.deals += cost.deals;
        sum.loss.add(cost.loss);
        for (const Mistake& mistake : cost.mistakes) sum.note(mistake);
    }
}

}  // namespace

void LineCost::note(Mistake mistake) {
    const auto alike = std::ranges::find_if(mistakes, [&](const Mistake& other) {
        return std::ranges::equal(mistake.hole, other.hole, {}, rank_of, rank_of);
    });
    if (alike == mistakes.end()) {
        mistakes.push_back(std::move(mistake));
    } else if (mistake > *alike) {
        *alike = std::move(mistake);
    }
    std::ranges::sort(mistakes, std::greater{});
    if (mistakes.size() > kMostMistakes) mistakes.pop_back();
}

Solution solve(const Problem& problem, const Starts& starts, const Work& work,
               const Starts::Visit& also) {
    std::vector<Tally> tallies(work.threads, Tally(problem));
    const auto visit = [&](int worker, Start start, Count ways, Induction& induction) {
        tallies[worker].count(ways, induction);
        if (also) also(worker, start, ways, induction);
    };
    starts.solve_each(work, visit, {});
    Solution solution;
    for (const Tally& tally : tallies) tally.add_into(solution);
    std::ranges::sort(solution.hands, {}, &StartingHand::cards);
    return solution;
}

Advice advise(const Problem& problem, const Situation& situation, const Work& work) {
    const auto& [stage, node, hole, board, seen] = situation;
    problem.check();
    if (stage < 0 || stage >= problem.stage_count() || node < 0 ||
        node >= std::ssize(problem.stages[stage].nodes))
        throw std::invalid_argument("no such decision");
    const int face_up = problem.stages[stage].face_up;
    problem.check_cards(seen, problem.dealer_seen + problem.board_seen.size());
    problem.check_cards(board, face_up);
    problem.check_cards(hole, problem.hole_cards);

    Known known{{seen.begin(), seen.begin() + problem.dealer_seen}};
    int count = problem.hole_cards + problem.dealer_seen + face_up;
    for (const Card card : board) known.add_to_board(problem, card, face_up);
    for (std::size_t early = 0; early < problem.board_seen.size(); ++early) {
        known.add_to_board(problem, seen[problem.dealer_seen + early], problem.board_seen[early]);
        count += problem.board_seen[early] > face_up;
    }
    if (std::popcount(known.all() | set_of(hole)) != count || known.board[stage] != set_of(board))
        throw std::invalid_argument("the hole cards, the board and the seen cards do not fit");

    const Scene scene(problem, known, stage, set_of(hole));
    const Holding holding(problem, set_of(hole));
    Showdowns showdowns;
    showdowns.deal_out(scene, {&holding, 1}, work);
    Induction induction(scene);
    induction.solve(holding, showdowns.of(0));
    return {option_values(induction, node), scene.continuations[stage]};
}

}  // namespace dh::general
