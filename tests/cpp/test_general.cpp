// The general solver's two ways of counting agree, and its whole runs hold under the sanitizers.
#include <stdexcept>

#include "expect.hpp"
#include "general/listing.hpp"
#include "general/play.hpp"

using namespace dh;
using namespace dh::general;

namespace {

// Bet or fold on the deal, and with a board, bet or check on its first card.
Problem small_problem(int hole, int board, int dealer) {
    Problem problem;
    problem.ranks = 0b1111000000000;
    problem.ranking = 3;
    problem.hole_cards = hole;
    problem.board_cards = board;
    problem.dealer_cards = dealer;
    problem.qualifier = three_card::kFlush;
    problem.lines = {1, three_card::kStraight};
    const auto decision = [](Option first, Option second) {
        Node node;
        node.options = {first, second};
        return std::vector{node};
    };
    problem.stages.push_back({0, decision({0}, {-1, -1})});
    if (board) problem.stages.push_back({1, decision({1, 0, 1 << 20}, {0})});
    for (const Pay stake : {2, 3})
        problem.payoffs.push_back(
            {{{{{1, 1, 1}, {stake, 0, -stake}}}, {{{1, 1, 1}, {2 * stake, 0, -stake}}}}});
    return problem;
}

void patterns_cover_every_set_once() {
    const Patterns patterns(Problem{}.deck());
    const Symmetry all = Symmetry::of_suits(kSuits);
    EXPECT(patterns.of_size(all, 2).size() == 169);
    EXPECT(patterns.of_size(all, 3).size() == 1755);
    for (const Pattern& first : patterns.of_size(all, 2)) {
        const Symmetry left = all.after(first.leader);
        EXPECT(left.renamings().size() == left.size());
        Count sets = 0;
        for (const auto& [leader, count] : patterns.of_size(left, 2)) {
            sets += count;
            for (const Renaming& renaming : left.renamings())
                EXPECT(left.to_leader(renaming(leader))(renaming(leader)) == leader);
        }
        EXPECT(sets == choose(kCards, 2));
    }
}

void the_sweep_agrees_with_dealing_out(const Problem& problem) {
    const Starts starts(problem);
    const auto visit = [&](int, Start start, Count, const Induction& induction) {
        if (start.holding % 7) return;
        const Situation situation{
            0, 0, induction.holding().in_order(problem), {}, induction.scene().known.dealer};
        const Advice advice = advise(problem, situation, {});
        EXPECT(advice.continuations == induction.scene().continuations[0]);
        const Option& bet = problem.stages[0].nodes[0].options[0];
        EXPECT(advice.options[0][0] == induction.spot(0, 0).value(bet, 0));
    };
    starts.solve_each({3, {}}, visit, {});
}

void whole_runs_add_up(const Problem& problem) {
    const Work work{3, {}};
    const Play play(problem, work);
    Count deals = 0;
    for (const auto& [path, count] : play.solution().folds) deals += count;
    for (const auto& [path, by_line] : play.solution().showdowns)
        for (const auto& by_outcome : by_line)
            for (const auto& by_result : by_outcome)
                for (const Count count : by_result) deals += count;
    EXPECT(deals == play.solution().deals);
    EXPECT(play.simulate(1, 0, 2000, 2, work) == play.simulate(1, 0, 2000, 2, {}));
    for (const double gain : play.sharing_gains(1, 0, 8, 2, work)) EXPECT(gain >= 0);

    const std::vector names(problem.stages.size(), StageNames{"street", 1, {{"bet", "pass"}}});
    Count bytes = 0;
    const auto size =
        list_play(problem, names, [&](std::string_view text) { bytes += text.size(); }, work);
    EXPECT(bytes && size.second == bytes && size == list_play(problem, names, {}, work));
}

void a_malformed_problem_is_refused() {
    Problem problem = small_problem(3, 0, 3);
    problem.stages[0].nodes[0].options[0].next = 2;
    try {
        const Starts starts(problem);
        EXPECT(false);
    } catch (const std::invalid_argument&) {
    }
}

}  // namespace

int main() {
    patterns_cover_every_set_once();
    a_malformed_problem_is_refused();

    Problem shown = small_problem(4, 0, 5), v = small_problem(3, 2, 3);
    shown.dealer_seen = 1;
    v.point_stage = 1;
    v.dealer_way = DealerWay::kHighPoint;
    v.calls = {RankPairs{}};
    v.calls[0][12] = 1 << 12;
    v.payoffs[1].calls = 0;
    for (const Problem& problem : {shown, v, small_problem(2, 3, 0), small_problem(2, 2, 2)}) {
        the_sweep_agrees_with_dealing_out(problem);
        whole_runs_add_up(problem);
    }
}
