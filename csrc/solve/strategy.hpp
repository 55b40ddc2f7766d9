// Best play as tables, for the simulator.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <vector>

#include "solve/decide.hpp"
#include "solve/holdings.hpp"
#include "solve/orbits.hpp"

namespace dh::solve {

// The problem with its holdings and boards listed: all that threads share and only read.
struct Layout {
    Layout(Problem asked, int threads);

    const RealBoards& boards(const Holding& holding) const { return real[holding.suits_used - 1]; }

    Problem problem;
    KindSpace space;
    Holdings holdings;
    std::array<RealBoards, 3> real;
};

class Strategy {
  public:
    static constexpr std::size_t kMaxBytes = std::size_t{3} << 30;

    explicit Strategy(const Layout& layout) {
        for (int street = 0; street < kStreets; ++street) {
            const std::size_t owners = street == kRiver
                                           ? layout.holdings.families.size() * kMaxAspects
                                           : layout.holdings.all.size();
            nodes_[street] = layout.problem.nodes[street].size();
            tables_[street].resize(owners * nodes_[street]);
        }
    }

    // Before the river a table belongs to a holding and has a row for each orbit. On the river it
    // belongs to an aspect and has a row for each board of its view.
    static std::size_t river_owner(std::size_t family, std::size_t aspect) {
        return family * kMaxAspects + aspect;
    }

    // Only decisions that best play comes to are kept. Threads may keep those of different owners.
    template <int Width, class Row>
    void keep(int street, std::size_t owner, int node, std::size_t rows,
              const Column<Choice, Width>& choices, Row row_of) {
        auto& table = tables_[street][owner * nodes_[street] + node];
        if (!table.empty()) return;
        if ((bytes_ += rows * sizeof table[0]) > kMaxBytes)
            throw std::length_error("its strategy tables would take more than 3 GB");
        table.resize(rows);
        for (std::size_t i = 0; i < choices.size(); ++i)
            for (int point = 0; point < lanes_used(Width); ++point)
                table[row_of(i)] |= packed(choices[i][point], point);
    }

    // A situation's choices, for `choice` to read.
    const std::uint16_t* find(int street, std::size_t owner, int node, std::size_t row) const {
        return &tables_[street][owner * nodes_[street] + node][row];
    }

    // Five bits for each point. `point` is 0 until the point is set.
    static constexpr std::uint16_t packed(Choice choice, int point) {
        return static_cast<std::uint16_t>(choice << 5 * point);
    }
    static Choice choice(std::uint16_t choices, int point) { return choices >> 5 * point & 31; }

  private:
    std::array<std::size_t, kStreets> nodes_{};
    std::array<std::vector<std::vector<std::uint16_t>>, kStreets> tables_;
    std::atomic<std::size_t> bytes_{0};
};

}  // namespace dh::solve
