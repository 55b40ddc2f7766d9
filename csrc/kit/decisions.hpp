// A game's decisions and nets, as either solver wants them: a graph with whole numbers.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <vector>

#include "kit/betting.hpp"

namespace dh::kit {

// Ways of betting that have the same future share their nodes. Nets are in antes over game.scale.
class Decisions {
  public:
    using Net = std::int64_t;

    struct Option {
        int next = -1;  // a node of the next stage, a table after the last, or -1 for a fold
        Net fold_net = 0;
        Strength needs = 0;

        bool operator==(const Option&) const = default;
    };
    using Node = std::vector<Option>;

    struct Table {
        std::vector<std::array<std::array<Net, 3>, 2>> nets;  // by line, qualified and outcome
        const dh_range* calls;

        bool operator==(const Table&) const = default;
    };

    // The stages are every street, or else the deal and those on which something is decided.
    Decisions(const Rules& rules, const Position& position, bool every_street) : rules_(rules) {
        is_stage.fill(every_street);
        is_stage[DH_PREFLOP] = true;
        mark_stages(DH_PREFLOP, rules.game.nodes[0]);
        root = add_node(DH_PREFLOP, rules.game.nodes[0]);
        node = add_node(position.street, *position.node);
    }

    std::array<bool, DH_NO_STREET> is_stage;
    std::array<std::vector<Node>, DH_NO_STREET> nodes;
    std::vector<Table> tables;
    int root, node;  // where the game starts, and where the seat is
    Net largest_net = 0;

  private:
    static std::span<const dh_option> options_of(const dh_node& given) {
        return std::span(given.options).first(given.option_count);
    }

    template <class T>
    static int number_in(std::vector<T>& known, const T& item) {
        const auto place = std::ranges::find(known, item) - known.begin();
        if (place == std::ssize(known)) known.push_back(item);
        return static_cast<int>(place);
    }

    void mark_stages(int street, const dh_node& given) {
        for (const dh_option& option : options_of(given)) {
            if (option.move != DH_NO_MOVE || street == rules_.game.point_street)
                is_stage[street] = true;
            if (option.move != DH_FOLD && street != DH_RIVER)
                mark_stages(street + 1, rules_.game.nodes[option.next]);
        }
    }

    int add_node(int street, const dh_node& given) {
        Node made;
        for (int number = 0; const dh_option& option : options_of(given)) {
            if (option.move == DH_FOLD) {
                made.push_back({-1, net(rules_.ending(option.next), 0, 0, 0)});
            } else {
                const Strength needs = option.move == DH_BET ? rules_.needs(street, number) : 0;
                made.push_back({add_after(street, option.next), 0, needs});
            }
            ++number;
        }
        return number_in(nodes[street], made);
    }

    int add_after(int street, int next) {
        if (street == DH_RIVER) return add_table(rules_.ending(next));
        const dh_node& later = rules_.game.nodes[next];
        return is_stage[street + 1] ? add_node(street + 1, later)
                                    : add_after(street + 1, later.options[0].next);
    }

    int add_table(const Ending& ending) {
        Table table{{}, ending.calls};
        table.nets.resize(rules_.lines().size());
        for (int line = 0; line < std::ssize(table.nets); ++line)
            for (int qualified = 0; qualified < 2; ++qualified)
                for (const int outcome : {DH_WIN, DH_TIE, DH_LOSS})
                    table.nets[line][qualified][outcome] = net(ending, line, qualified, outcome);
        return number_in(tables, table);
    }

    Net net(const Ending& ending, int line, int qualified, int outcome) {
        Amount total;
        for (const dh_any_payoffs& wager : ending.wagers)
            if (wager.pays)
                total = total + rules_.game.pays[wager.pays[line][qualified][outcome]].net;
        const Amount scaled = total * rules_.game.scale;
        if (scaled.denominator() != 1) throw std::invalid_argument("the scale leaves a fraction");
        largest_net = std::max(largest_net, std::abs(scaled.numerator()));
        return scaled.numerator();
    }

    const Rules& rules_;
};

}  // namespace dh::kit
