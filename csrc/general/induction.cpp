#include "general/induction.hpp"

#include <algorithm>

namespace dh::general {
namespace {

void add_row(Pay* __restrict sums, const Pay* __restrict row, std::size_t width) {
    for (std::size_t column = 0; column < width; ++column) sums[column] += row[column];
}

}  // namespace

std::vector<int> Path::options() const {
    std::vector<int> options;
    for (unsigned left = number_; left; left /= kBase)
        options.insert(options.begin(), static_cast<int>(left % kBase) - 1);
    return options;
}

Induction::Induction(const Scene& scene)
    : scene_(scene), problem_(scene.problem), end_(problem_.stage_count()) {
    const std::vector<Value>& lines = problem_.lines;
    for (std::size_t line = 0; line < lines.size(); ++line)
        line_of_.resize(line + 1 < lines.size() ? lines[line + 1] : kBestValue + 1,
                        static_cast<std::uint8_t>(line));
    for (int stage = end_; stage >= scene.first; --stage) {
        width_[stage] = problem_.nodes(stage) * problem_.lanes(stage);
        reach_[stage].resize(scene.board_count(stage) * problem_.lanes(stage));
        if (stage == end_) continue;
        ahead_[stage].resize(scene.board_count(stage) * width_[stage + 1]);
        first_choice_[stage] = choices_.size();
        choices_.resize(choices_.size() + scene.board_count(stage) * width_[stage]);
    }
    row_.resize(std::ranges::max(width_));
    for (std::size_t line = 0; line < lines.size() && !problem_.dealer_cards; ++line)
        for (const Payoffs& table : problem_.payoffs)
            unopposed_.push_back(table.by_line[line][true][kWin]);
    unqualified_.resize(problem_.payoffs.size());
    lines_.resize(reach_[end_].size());
}

void Induction::solve(const Holding& holding, const Standing* standings) {
    holding_ = &holding;
    standings_ = standings;
    std::ranges::fill(unqualified_, 0);
    if (problem_.dealer_cards) {
        sum_back(end_, [&](std::size_t board) { return show_down(board); });
    } else {
        sum_back(end_, [&](std::size_t board) { return pay_unopposed(board); });
    }
    for (int stage = end_ - 1; stage > scene_.first; --stage)
        sum_back(stage, [&](std::size_t board) { return decide(stage, board); });
    decide(scene_.first, 0);
}

// Sums the rows of a stage, a card at a time, into the stage before.
template <class RowOf>
void Induction::sum_back(int stage, RowOf row_of) {
    const Boards& boards = scene_.boards;
    const int from = scene_.fresh[stage], to = scene_.fresh[stage - 1];
    const std::size_t width = width_[stage];
    const CardSet hole = holding_->cards();
    if (from == to) {
        for (std::size_t board = 0; board < boards.count(from); ++board)
            if (!(boards.at(from, board).bits() & hole))
                std::copy_n(row_of(board), width, ahead_[stage - 1].data() + board * width);
    }
    for (int size = from; size > to; --size) {
        std::vector<Pay>& sums = size - 1 == to ? ahead_[stage - 1] : between_[size - 1];
        sums.assign(boards.count(size - 1) * width, 0);
        for (std::size_t board = 0, count = boards.count(size); board < count; ++board) {
            if (boards.at(size, board).bits() & hole) continue;
            const Pay* row = size == from ? row_of(board) : between_[size].data() + board * width;
            for (const std::uint32_t parent : boards.parents(size, board))
                add_row(sums.data() + parent * width, row, width);
        }
    }
}

inline const Pay* Induction::pay_unopposed(std::size_t board) {
    const std::size_t tables = problem_.payoffs.size();
    const auto values = holding_->values(problem_, scene_.board(end_, board));
    if (!problem_.has_v()) {
        lines_[board] = line_of_[values[0]];
        return &unopposed_[lines_[board] * tables];
    }
    for (int lane = 0; lane < 3; ++lane) {
        const int line = lines_[board * 3 + lane] = line_of_[values[lane]];
        for (std::size_t table = 0; table < tables; ++table)
            row_[table * 3 + lane] = unopposed_[line * tables + table];
    }
    return row_.data();
}

inline const Pay* Induction::show_down(std::size_t board) {
    const int lanes = problem_.final_lanes();
    const auto values = holding_->values(problem_, scene_.board(end_, board));
    const Pay hands = scene_.continuations[end_];
    for (int lane = 0; lane < lanes; ++lane) {
        const Standing* standings = standings_at(board * lanes + lane);
        const int line = line_of_[values[lane]];
        lines_[board * lanes + lane] = static_cast<std::uint8_t>(line);
        int counted = -1;
        ByOutcome<Pay> fell = outcomes(standings, counted, hands);
        for (std::size_t table = 0; const auto& [by_line, calls] : problem_.payoffs) {
            if (calls != counted) fell = outcomes(standings, counted = calls, hands);
            Pay net = 0;
            for (const bool qualified : {false, true})
                for (int result = 0; result < kResults; ++result)
                    net += fell[qualified][result] * by_line[line][qualified][result];
            if (!lane) unqualified_[table] += standings[calls + 1].unqualified;
            row_[table++ * lanes + lane] = net;
        }
    }
    return row_.data();
}

const Pay* Induction::decide(int stage, std::size_t board) {
    const Spot here = spot(stage, board);
    const int lanes = problem_.lanes(stage);
    Choice* choice = &choices_[place_of(stage, board, 0, 0)];
    Pay* value = row_.data();
    for (const Node& node : problem_.stages[stage].nodes)
        for (int lane = 0; lane < lanes; ++lane) {
            const Valued chosen = here.choose(node, lane);
            *value++ = chosen.value;
            *choice++ = chosen.choice;
        }
    return row_.data();
}

// Sets in motion the play that takes an option, and returns how much there is.
Count Induction::take(int stage, int node, int option) {
    const int lanes = problem_.lanes(stage), lanes_after = problem_.lanes(stage + 1);
    std::vector<Reach>& moving = moving_[scene_.fresh[stage]];
    moving.assign(scene_.board_count(stage) * lanes_after, 0);
    Count ways = 0;
    for (std::size_t board = 0; board < scene_.board_count(stage); ++board)
        for (int lane = 0; lane < lanes; ++lane) {
            const Reach reach = reach_[stage][board * lanes + lane];
            const Choice choice = choices_[place_of(stage, board, node, lane)];
            if (!reach || choice.option != option) continue;
            moving[board * lanes_after + choice.lane] = reach;
            ways += reach;
        }
    return ways;
}

// Brings the play that is in motion to the next stage, a card at a time.
void Induction::deal_on(int stage) {
    const Boards& boards = scene_.boards;
    const int lanes = problem_.lanes(stage + 1), to = scene_.fresh[stage + 1];
    const CardSet hole = holding_->cards();
    for (int size = scene_.fresh[stage] + 1; size <= to; ++size) {
        const std::size_t count = boards.count(size);
        moving_[size].resize(count * lanes);
        const Reach* before = moving_[size - 1].data();
        Reach* after = moving_[size].data();
        for (std::size_t board = 0; board < count; ++board) {
            const bool possible = !(boards.at(size, board).bits() & hole);
            const auto parents = boards.parents(size, board);
            for (int lane = 0; lane < lanes; ++lane) {
                unsigned reach = 0;
                for (const std::uint32_t parent : parents) reach += before[parent * lanes + lane];
                *after++ = possible ? static_cast<Reach>(reach) : 0;
            }
        }
    }
    reach_[stage + 1].swap(moving_[to]);
}

}  // namespace dh::general
