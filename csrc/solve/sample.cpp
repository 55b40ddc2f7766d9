#include "solve/sample.hpp"

#include <algorithm>
#include <limits>
#include <stdexcept>

namespace dh::solve {
namespace {

class Sampler final : public SolveListener {
  public:
    Sampler(const Problem& problem, std::span<const Card> cards)
        : problem_(problem),
          cards_(cards),
          each_(problem.hole_cards + problem.dealer_seen + kBoardCards) {
        if (cards.size() % each_)
            throw std::invalid_argument("these are not whole deals of this game");
        for (std::size_t first = 0; first < cards.size(); first += each_)
            problem.check_cards(cards.subspan(first, each_), each_);
        for (int street = 0; street < kStreets; ++street) {
            std::size_t& options = sample.options[street];
            for (const Node& node : problem.nodes[street])
                if (problem.decides(street, node)) options = std::max(options, node.options.size());
            sample.values[street].assign(
                cards.size() / each_ * problem.nodes[street].size() * options * 3,
                std::numeric_limits<double>::quiet_NaN());
        }
    }

    void begin(const std::shared_ptr<const TableLayout>& layout) override {
        wanted_ = {};
        SeenCards seen;
        for (std::size_t deal = 0; deal < cards_.size() / each_; ++deal) {
            const auto cards = cards_.subspan(deal * each_, each_);
            problem_.list_seen(&cards[problem_.hole_cards], cards.last(kBoardCards).data(), seen);
            if (with_suits_renumbered(seen) != layout->seen_cards) continue;
            const SortedHole& hole = layout->holdings.find(cards.first(problem_.hole_cards), seen);
            for (int street = 0; street < kStreets; ++street)
                if (sample.options[street])
                    wanted_[street].emplace_back(
                        layout->locate(street, hole, cards.last(kBoardCards).data()), deal);
        }
        for (auto& wanted : wanted_) std::ranges::sort(wanted);
    }

    void valued(const Situations& situations, int node, const OptionValues<Pay>& own) override {
        take(situations, node, own);
    }
    void valued(const Situations& situations, int node, const OptionValues<Int128>& own) override {
        take(situations, node, own);
    }

    Sample sample;

  private:
    template <class T>
    void take(const Situations& situations, int node, const OptionValues<T>& option_values) {
        const auto& wanted = wanted_[situations.street];
        if (wanted.empty() || !situations.rows) return;
        const std::size_t nodes = problem_.nodes[situations.street].size();
        std::size_t row = 0;
        for (auto at = std::ranges::lower_bound(wanted, Wanted{situations.place(0), 0});
             at != wanted.end() && at->first <= situations.place(situations.rows - 1); ++at) {
            while (situations.place(row) < at->first) ++row;
            const auto ways = static_cast<double>(problem_.continuations(situations.street));
            double* out = &sample.values[situations.street][(at->second * nodes + node) *
                                                            sample.options[situations.street] * 3];
            for (int option = 0; option < option_values.options; ++option)
                for (int point = 0; point < 3; ++point, ++out) {
                    const int lane = point % option_values.after;
                    if (!option_values.is_barred(option, row, lane))
                        *out = static_cast<double>(option_values.at(option, row, lane)) / ways;
                }
        }
    }

    using Wanted = std::pair<TableRow, std::size_t>;  // and the deal

    const Problem& problem_;
    const std::span<const Card> cards_;
    const std::size_t each_;
    std::array<std::vector<Wanted>, kStreets> wanted_;
};

}  // namespace

Sample value_deals(const Problem& problem, std::span<const Card> deals, Settings settings) {
    problem.check();
    Sampler sampler(problem, deals);
    settings.listener = &sampler;
    settings.counts = false;
    solve(problem, settings);
    return std::move(sampler.sample);
}

}  // namespace dh::solve
