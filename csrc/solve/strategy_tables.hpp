// The choices of a solve as tables, for the simulator.
#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <span>
#include <stdexcept>
#include <vector>

#include "solve/listener.hpp"

namespace dh::solve {

class StrategyTables final : public SolveListener {
  public:
    static constexpr std::size_t kMaxBytes = std::size_t{3} << 30;

    // The tables of one case of seen cards. Only decisions that play comes to have one.
    class CaseTables {
      public:
        explicit CaseTables(std::shared_ptr<const TableLayout> of) : layout(std::move(of)) {
            for (int street = 0; street < kStreets; ++street)
                tables_[street].resize(layout->problem.nodes[street].size() *
                                       (street == kRiver ? layout->holdings.holding_views()
                                                         : layout->holdings.all.size()));
        }

        // `point` is 0 until the point is set.
        const Choice* find(int street, int node, const TableRow& place, int point) const {
            return &tables_[street][number(street, node, place)]
                           [place.board * lanes(street) + point];
        }

        std::shared_ptr<const TableLayout> layout;

      private:
        friend StrategyTables;
        int lanes(int street) const { return lanes_used(width_on(layout->problem, street)); }
        std::size_t number(int street, int node, const TableRow& place) const {
            return place.owner * layout->problem.nodes[street].size() + node;
        }

        std::array<std::vector<std::vector<Choice>>, kStreets> tables_;
    };

    explicit StrategyTables(std::shared_ptr<const BoardTables> board_tables)
        : board_tables_(std::move(board_tables)) {}

    const Problem& problem() const { return board_tables_->problem; }
    const std::vector<CaseTables>& cases() const { return cases_; }

    void begin(const std::shared_ptr<const TableLayout>& layout) override {
        cases_.emplace_back(layout);
    }

    void reached(const Situations& situations, int node, Path, const Choice* choices,
                 const ReachCount*) override {
        CaseTables& case_tables = cases_.back();
        const int street = situations.street, lanes = case_tables.lanes(street),
                  width = width_on(problem(), street);
        auto& table =
            case_tables.tables_[street][case_tables.number(street, node, situations.place(0))];
        if (table.empty()) {
            const std::size_t size =
                lanes *
                (street == kRiver
                     ? board_tables_->board_list(kRiver, situations.holding_view().view).size()
                     : situations.all_rows);
            if ((bytes_ += size) > kMaxBytes)
                throw std::length_error("its strategy tables would take more than 3 GB");
            table.resize(size);
        }
        for (std::size_t row = 0; row < situations.rows; ++row)
            for (int lane = 0; lane < lanes; ++lane)
                table[situations.place(row).board * lanes + lane] = choices[row * width + lane];
    }

  private:
    std::shared_ptr<const BoardTables> board_tables_;
    std::vector<CaseTables> cases_;
    std::atomic<std::size_t> bytes_{0};
};

}  // namespace dh::solve
