#include "general/listing.hpp"

#include <algorithm>
#include <limits>
#include <stdexcept>

#include "general/starts.hpp"

namespace dh::general {
namespace {

constexpr std::size_t kPageBytes = 1 << 20;

struct Asked {
    Located located;
    std::size_t deal;
    std::span<const Card> board;
};

void read_values(const Induction& induction, const Asked& asked, std::vector<StageValues>& all) {
    const Scene& scene = induction.scene();
    const Problem& problem = scene.problem;
    for (int stage = 0; stage < problem.stage_count(); ++stage) {
        const auto face_up = asked.board.first(problem.stages[stage].face_up);
        const CardSet fresh = asked.located.renaming(set_of(face_up)) & scene.live;
        const Spot spot = induction.spot(stage, scene.boards.index_of(scene.fresh[stage], fresh));
        const std::size_t options = all[stage].options;
        double* out = &all[stage].values[asked.deal * problem.nodes(stage) * options * 3];
        for (const Node& node : problem.stages[stage].nodes) {
            for (std::size_t number = 0; number < node.options.size(); ++number)
                for (int point = 0; point < 3; ++point) {
                    const int lane = problem.lanes(stage + 1) > 1 ? asked.located.lanes[point] : 0;
                    if (!spot.allows(node.options[number], lane)) continue;
                    out[number * 3 + point] =
                        static_cast<double>(spot.value(node.options[number], lane)) /
                        static_cast<double>(scene.continuations[stage]);
                }
            out += options * 3;
        }
    }
}

// One thread's lines.
class alignas(64) Lister : public Listener {
  public:
    Lister(const Problem& problem, const std::vector<StageNames>& names,
           const std::function<void(std::string_view)>& write)
        : problem_(problem), names_(names), write_(write) {}

    void list(Count ways, Symmetry symmetry, Induction& induction) {
        ways_ = ways;
        symmetry_ = symmetry.after(induction.holding().cards());
        induction_ = &induction;
        hole_ = induction.holding().in_order(problem_);
        induction.follow(*this);
    }

    void decision(int stage, int node, Path path, std::size_t index, int lane, Reach reach) {
        const Choice choice = induction_->choices()[induction_->place_of(stage, index, node, lane)];
        const std::string& move = names_[stage].moves.at(node).at(choice.option);
        const bool sets_point = stage == problem_.point_stage;
        if (move.empty() && !sets_point) return;

        // Boards that differ only in suits share a line. With a V they cannot, since a tie between
        // the points of a pair is broken by suit.
        const CardSet board = induction_->scene().board(stage, index).bits();
        Count weight = ways_ * reach / names_[stage].orders;
        if (!problem_.has_v()) {
            if (symmetry_.to_leader(board)(board) != board) return;
            weight *= symmetry_.size() / symmetry_.after(board).size();
        }
        const bool folds = problem_.stages[stage].nodes[node].options[choice.option].folds();
        const bool has_point = problem_.lanes(stage) > 1 || (sets_point && !folds);

        text_.append(names_[stage].street).push_back(',');
        put(hole_);
        put(induction_->scene().known.dealer);
        put(board ? cards_of(board) : std::vector<Card>{});
        put_earlier(path);
        text_.append(std::to_string(weight)).push_back(',');
        put(std::span(hole_).subspan(choice.lane, has_point ? 1 : 0));
        text_.append(move).push_back('\n');
        ++lines;
        if (text_.size() >= kPageBytes) flush();
    }

    void flush() {
        if (write_ && !text_.empty()) write_(text_);
        bytes += text_.size();
        text_.clear();
    }

    Count lines = 0, bytes = 0;

  private:
    void put(std::span<const Card> cards) {
        for (const Card card : cards) {
            text_.push_back("23456789TJQKA"[rank_of(card)]);
            text_.push_back("cdhs"[suit_of(card)]);
        }
        text_.push_back(',');
    }

    // As in "deal check; flop bet 2".
    void put_earlier(Path path) {
        const char* separator = "";
        for (int stage = 0, node = problem_.root; const int option : path.options()) {
            if (const std::string& move = names_[stage].moves.at(node).at(option); !move.empty()) {
                text_.append(separator).append(names_[stage].street).append(" ").append(move);
                separator = "; ";
            }
            node = problem_.stages[stage++].nodes[node].options[option].next;
        }
        text_.push_back(',');
    }

    const Problem& problem_;
    const std::vector<StageNames>& names_;
    const std::function<void(std::string_view)>& write_;
    Count ways_ = 0;
    Symmetry symmetry_ = Symmetry::of_suits(1);
    const Induction* induction_ = nullptr;
    std::vector<Card> hole_;
    std::string text_;
};

}  // namespace

std::vector<StageValues> value_deals(const Problem& problem, std::span<const Card> deals,
                                     const Work& work) {
    const Starts starts(problem);
    const std::size_t hole = problem.hole_cards, shown = problem.dealer_seen;
    const std::size_t size = hole + shown + problem.board_cards;
    std::vector<Asked> asked;
    for (std::size_t at = 0; at < deals.size(); at += size) {
        const auto cards = deals.subspan(at, std::min(size, deals.size() - at));
        problem.check_cards(cards, size);
        const Holding holding(problem, set_of(cards.first(hole)));
        const auto board = cards.subspan(hole + shown);
        asked.push_back(
            {starts.locate(holding, cards.subspan(hole, shown), board), asked.size(), board});
    }
    const auto start_of = [](const Asked& one) { return one.located.start; };
    std::ranges::sort(asked, {}, start_of);

    std::vector<StageValues> all;
    for (const Stage& stage : problem.stages) {
        auto& [options, values] = all.emplace_back();
        for (const Node& node : stage.nodes) options = std::max(options, node.options.size());
        values.assign(asked.size() * stage.nodes.size() * options * 3,
                      std::numeric_limits<double>::quiet_NaN());
    }
    std::vector<std::vector<bool>> wanted;
    for (const Glimpse& glimpse : starts.glimpses())
        wanted.emplace_back(starts.holdings(glimpse).size());
    for (const Asked& one : asked) wanted[start_of(one).glimpse][start_of(one).holding] = true;

    const auto visit = [&](int, Start start, Count, const Induction& induction) {
        auto one = std::ranges::lower_bound(asked, start, {}, start_of);
        for (; one != asked.end() && start_of(*one) == start; ++one)
            read_values(induction, *one, all);
    };
    starts.solve_each(work, visit,
                      {[&](Start start) -> bool { return wanted[start.glimpse][start.holding]; }});
    return all;
}

std::pair<Count, Count> list_play(const Problem& problem, const std::vector<StageNames>& names,
                                  const std::function<void(std::string_view)>& write,
                                  const Work& work) {
    const Starts starts(problem);
    if (!problem.board_seen.empty() || names.size() != problem.stages.size())
        throw std::invalid_argument("this play cannot be listed");
    std::vector<Lister> listers(work.threads, Lister(problem, names, write));
    const auto visit = [&](int worker, Start start, Count ways, Induction& induction) {
        listers[worker].list(ways, starts.glimpses()[start.glimpse].symmetry, induction);
    };
    starts.solve_each(work, visit, {{}, static_cast<bool>(write)});
    std::pair<Count, Count> size;
    for (Lister& lister : listers) {
        lister.flush();
        size.first += lister.lines;
        size.second += lister.bytes;
    }
    return size;
}

}  // namespace dh::general
