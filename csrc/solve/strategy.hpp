// The choices of a solve as tables, for the simulator.
#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <span>
#include <stdexcept>
#include <vector>

#include "solve/witness.hpp"

namespace dh::solve {

class Strategy final : public Witness {
  public:
    static constexpr std::size_t kMaxBytes = std::size_t{3} << 30;

    // The tables of one glimpse. Only decisions that play comes to have one.
    class Sheet {
      public:
        explicit Sheet(std::shared_ptr<const Layout> of) : layout(std::move(of)) {
            for (int street = 0; street < kStreets; ++street)
                tables_[street].resize(
                    layout->problem.nodes[street].size() *
                    (street == kRiver ? layout->holdings.aspects() : layout->holdings.all.size()));
        }

        // `point` is 0 until the point is set.
        const Choice* find(int street, int node, const Place& place, int point) const {
            return &tables_[street][number(street, node, place)]
                           [place.board * lanes(street) + point];
        }

        std::shared_ptr<const Layout> layout;

      private:
        friend Strategy;
        int lanes(int street) const { return lanes_used(width_on(layout->problem, street)); }
        std::size_t number(int street, int node, const Place& place) const {
            return place.owner * layout->problem.nodes[street].size() + node;
        }

        std::array<std::vector<std::vector<Choice>>, kStreets> tables_;
    };

    explicit Strategy(std::shared_ptr<const Stage> stage) : stage_(std::move(stage)) {}

    const Problem& problem() const { return stage_->problem; }
    const std::vector<Sheet>& sheets() const { return sheets_; }

    void begin(const std::shared_ptr<const Layout>& layout) override {
        sheets_.emplace_back(layout);
    }

    void reached(const Spot& spot, int node, Path, const Choice* choices, const Reach*) override {
        Sheet& sheet = sheets_.back();
        const int street = spot.street, lanes = sheet.lanes(street),
                  width = width_on(problem(), street);
        auto& table = sheet.tables_[street][sheet.number(street, node, spot.place(0))];
        if (table.empty()) {
            const std::size_t size =
                lanes * (street == kRiver ? stage_->kinds(kRiver, spot.aspect().view).size()
                                          : spot.all_rows);
            if ((bytes_ += size) > kMaxBytes)
                throw std::length_error("its strategy tables would take more than 3 GB");
            table.resize(size);
        }
        for (std::size_t row = 0; row < spot.rows; ++row)
            for (int lane = 0; lane < lanes; ++lane)
                table[spot.place(row).board * lanes + lane] = choices[row * width + lane];
    }

  private:
    std::shared_ptr<const Stage> stage_;
    std::vector<Sheet> sheets_;
    std::atomic<std::size_t> bytes_{0};
};

}  // namespace dh::solve
