#include "general/induction.hpp"

#include <algorithm>

namespace dh::general {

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
    values_.resize(width_[scene.first]);
    unqualified_.resize(problem_.payoffs.size());
    lines_.resize(reach_[end_].size());
}

void Induction::solve(const Holding& holding, const Standing* standings) {
    holding_ = &holding;
    standings_ = standings;
    std::ranges::fill(unqualified_, 0);
    sum_back(end_, [&](std::size_t board, Pay* row) { show_down(board, row); });
    for (int stage = end_ - 1; stage > scene_.first; --stage)
        sum_back(stage, [&](std::size_t board, Pay* row) { decide(stage, board, row); });
    decide(scene_.first, 0, values_.data());
}

// Has each row of a stage filled, and sums the rows, a card at a time, into the stage before.
template <class Fill>
void Induction::sum_back(int stage, Fill fill) {
    const Boards& boards = scene_.boards;
    const int from = scene_.fresh[stage], to = scene_.fresh[stage - 1];
    const std::size_t width = width_[stage];
    const CardSet hole = holding_->cards();
    if (from == to) {
        for (std::size_t board = 0; board < boards.count(from); ++board)
            if (!(boards.at(from, board).bits() & hole))
                fill(board, ahead_[stage - 1].data() + board * width);
    }
    for (int size = from; size > to; --size) {
        std::vector<Pay>& sums = size - 1 == to ? ahead_[stage - 1] : between_[size - 1];
        sums.assign(boards.count(size - 1) * width, 0);
        for (std::size_t board = 0; board < boards.count(size); ++board) {
            if (boards.at(size, board).bits() & hole) continue;
            if (size == from) fill(board, row_.data());
            const Pay* row = size == from ? row_.data() : between_[size].data() + board * width;
            for (const std::uint32_t parent : boards.parents(size, board)) {
                Pay* sum = sums.data() + parent * width;
                for (std::size_t column = 0; column < width; ++column) sum[column] += row[column];
            }
        }
    }
}

void Induction::show_down(std::size_t board, Pay* row) {
    const int lanes = problem_.final_lanes();
    const auto values = holding_->values(problem_, scene_.board(end_, board));
    const auto orders = static_cast<Pay>(factorial(scene_.fresh[end_]));
    for (int lane = 0; lane < lanes; ++lane) {
        const std::size_t place = board * lanes + lane;
        const int line = lines_[place] = line_of_[values[lane]];
        for (std::size_t table = 0; table < problem_.payoffs.size(); ++table) {
            const Payoffs& payoffs = problem_.payoffs[table];
            const ByOutcome<Pay>& pays = payoffs.by_line[line];
            Pay net = pays[true][kWin];
            if (problem_.dealer_cards) {
                const Standing* standings = standings_at(place);
                const auto fell = outcomes(standings, payoffs.calls, scene_.continuations[end_]);
                net = 0;
                for (const bool qualified : {false, true})
                    for (int result = 0; result < kResults; ++result)
                        net += fell[qualified][result] * pays[qualified][result];
                if (!lane) unqualified_[table] += orders * standings[payoffs.calls + 1].unqualified;
            }
            row[table * lanes + lane] = net;
        }
    }
}

void Induction::decide(int stage, std::size_t board, Pay* row) {
    const Spot here = spot(stage, board);
    Choice* choice = &choices_[place_of(stage, board, 0, 0)];
    for (const Node& node : problem_.stages[stage].nodes)
        for (int lane = 0; lane < problem_.lanes(stage); ++lane) {
            const Valued chosen = here.choose(node, lane);
            *row++ = chosen.value;
            *choice++ = chosen.choice;
        }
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
