#include "solve/simulator.hpp"

#include <algorithm>
#include <mutex>
#include <stdexcept>
#include <unordered_map>

#include "eval/hand.hpp"
#include "eval/random.hpp"

namespace dh::solve {
namespace {

class Table {
  public:
    Table(const Solution& solution, int seats)
        : layout_(*solution.layout),
          problem_(layout_.problem),
          strategy_(solution.strategy.get()),
          seats_(seats),
          line_of_(kBestValue + 1) {
        if (!strategy_) throw std::invalid_argument("the strategy was not kept");
        if (seats < 1 || seats > kMaxSeats || cards_dealt() > problem_.deck.size())
            throw std::invalid_argument("the table cannot have that many seats");
        for (Value value = 1; value <= kBestValue; ++value)
            line_of_[value] = static_cast<std::uint8_t>(problem_.line_of(value));
    }

    int cards_dealt() const { return seats_ * problem_.hole_cards + problem_.dealer_cards() + 5; }

    // Calls settled(played) for each seat.
    template <class Settled>
    void deal(const Card* cards, Settled settled) const {
        const Card* dealer = cards + seats_ * problem_.hole_cards;
        const Card* board = dealer + problem_.dealer_cards();
        Hand shared;
        for (int i = 0; i < 5; ++i) shared += Hand::of(board[i]);
        const Value against = dealer_value(dealer, shared);
        for (int seat = 0; seat < seats_; ++seat)
            settled(play(cards + seat * problem_.hole_cards, board, shared, against));
    }

  private:
    Value dealer_value(const Card* cards, Hand board) const {
        const auto two = [&](int a, int b) {
            return evaluate(board + Hand::of(cards[a]) + Hand::of(cards[b]));
        };
        if (problem_.dealer == DealerRule::kTwoCards) return two(0, 1);
        if (problem_.dealer == DealerRule::kBestTwo)
            return std::max({two(0, 1), two(0, 2), two(1, 2)});
        int point = 0;
        for (int i = 1; i < 3 && problem_.dealer == DealerRule::kHighPoint; ++i)
            if (rank_of(cards[i]) > rank_of(cards[point])) point = i;
        return std::max(two(point, (point + 1) % 3), two(point, (point + 2) % 3));
    }

    Played play(const Card* hole, const Card* board, Hand shared, Value against) const {
        const std::span<const Card> held(hole, problem_.hole_cards);
        const Arranged arranged(held);
        const int holding = layout_.holdings.index(mask_of(held));
        std::array<Card, 5> renamed;
        for (int i = 0; i < 5; ++i) renamed[i] = arranged.renamed(board[i]);

        Played played;
        int node = 0, point = 0;
        for (int street = 0; street < kStreets; ++street) {
            const Node& at = problem_.nodes[street][node];
            if (problem_.decides(street, at)) {
                const Choice choice = choose(street, node, holding, renamed, point);
                played.path[street] = static_cast<std::uint8_t>(option_of(choice));
                point = point_of(choice);
            }
            const Option& option = at.options[played.path[street]];
            if (option.folds()) return played.net = option.fold_pay, played;
            node = option.next;
        }
        const auto& cards = arranged.cards;
        const Value value =
            problem_.hole_cards == 2
                ? evaluate(shared + Hand::of(cards[0]) + Hand::of(cards[1]))
                : evaluate_v(shared, cards[point], cards[(point + 1) % 3], cards[(point + 2) % 3]);
        const int result = (value <= against) + (value < against);
        played.point = cards[point];
        played.net = problem_.payoffs[node][line_of_[value]][against >= problem_.qualifier][result];
        return played;
    }

    Choice choose(int street, int node, int index, std::span<const Card> board, int point) const {
        const Holding& holding = layout_.holdings.all[index];
        if (street == kPreflop) return strategy_->choice(street, index, node, 0, point);
        if (street < kRiver) {
            const RealBoards& boards = layout_.boards(holding);
            const Orbits& orbits = street == kFlop ? boards.flops : boards.turns;
            const std::size_t row = orbits.index(mask_of(board.first(street + 2)));
            return strategy_->choice(street, index, node, row, point);
        }
        const int suit = flush_suit(board);
        const KindBoards& boards = layout_.space.at(kRiver, view_from(suit));
        const std::size_t owner =
            Strategy::river_owner(holding.family, suit == kNoSuit ? 0 : holding.aspect[suit]);
        return strategy_->choice(street, owner, node, boards.index(KindSet::of(board, suit)),
                                 point);
    }

    const Layout& layout_;
    const Problem& problem_;
    const Strategy* strategy_;
    const int seats_;
    std::vector<std::uint8_t> line_of_;
};

}  // namespace

std::map<Pay, Count> simulate(const Solution& solution, const Run& run) {
    const Table table(solution, run.seats);
    if (run.threads < 1) throw std::invalid_argument("threads must be at least 1");
    std::map<Pay, Count> total;
    std::mutex adding;
    const Count blocks = (run.deals + kDealsPerBlock - 1) / kDealsPerBlock;
    parallel_for(blocks, run.threads, run.progress, [&](std::size_t block, int) {
        // Tables of different sizes get different cards from one seed.
        Random random(run.seed, (run.first_block + block) * (kMaxSeats + 1) + run.seats);
        std::vector<Card> deck = solution.layout->problem.deck.cards();
        std::unordered_map<Pay, Count> nets;
        vectorized([&] {
            const auto size = static_cast<std::uint32_t>(deck.size());
            const auto dealt = static_cast<std::uint32_t>(table.cards_dealt());
            for (Count left = std::min(kDealsPerBlock, run.deals - block * kDealsPerBlock); left;
                 --left) {
                for (std::uint32_t i = 0; i < dealt; ++i)
                    std::swap(deck[i], deck[i + random.below(size - i)]);
                Pay net = 0;
                table.deal(deck.data(), [&](const Played& played) { net += played.net; });
                ++nets[net];
            }
        });
        const std::scoped_lock lock(adding);
        for (const auto& [net, deals] : nets) total[net] += deals;
    });
    return total;
}

std::vector<Played> play(const Solution& solution, std::span<const Card> cards, int seats) {
    const Table table(solution, seats);
    solution.layout->problem.check_cards(cards, table.cards_dealt());
    std::vector<Played> results;
    table.deal(cards.data(), [&](const Played& played) { results.push_back(played); });
    return results;
}

}  // namespace dh::solve
