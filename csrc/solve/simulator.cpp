#include "solve/simulator.hpp"

#include <algorithm>
#include <mutex>
#include <stdexcept>
#include <unordered_map>
#include <utility>

#include "eval/hand.hpp"
#include "eval/random.hpp"

namespace dh::solve {
namespace {

constexpr Count kDealsAtOnce = 64;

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

    // Plays deals that lie one after another in `cards`, and gives every seat's result in order.
    // They go street by street together, so that their strategy look-ups wait for memory at once.
    std::span<const Played> deal(std::span<const Card> cards) {
        const std::size_t deals = cards.size() / cards_dealt();
        const int hole_cards = problem_.hole_cards, dealer_first = seats_ * hole_cards;
        players_.resize(deals * seats_);
        results_.assign(players_.size(), {});
        for (std::size_t deal = 0, n = 0; deal < deals; ++deal) {
            const auto dealt = cards.subspan(deal * cards_dealt(), cards_dealt());
            for (int first = 0; first < dealer_first; first += hole_cards)
                players_[n++] = {&layout_.holdings.find(dealt.subspan(first, hole_cards)),
                                 dealt.last(5).data()};
        }
        for (int street = 0; street < kStreets; ++street) play(street);
        for (std::size_t deal = 0, n = 0; deal < deals; ++deal) {
            const Hand board = Hand::of(std::span(players_[n].board, 5));
            const Value dealer = dealer_value(&cards[deal * cards_dealt() + dealer_first], board);
            for (int seat = 0; seat < seats_; ++seat, ++n)
                show_down(players_[n], board, dealer, results_[n]);
        }
        return results_;
    }

  private:
    struct Player {
        const Arranged* hole;
        const Card* board;
        int node = 0, point = 0;  // the node is negative after a fold
        const std::uint16_t* choices = nullptr;
    };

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

    void play(int street) {
        const std::vector<Node>& nodes = problem_.nodes[street];
        for (Player& player : players_) {
            const bool decides = player.node >= 0 && problem_.decides(street, nodes[player.node]);
            player.choices = decides ? look_up(street, player) : &kNoChoice;
#ifdef __GNUC__
            __builtin_prefetch(player.choices);
#endif
        }
        for (std::size_t n = 0; n < players_.size(); ++n) {
            Player& player = players_[n];
            if (player.node < 0) continue;
            const Choice choice = Strategy::choice(*player.choices, player.point);
            const Option& option = nodes[player.node].options[option_of(choice)];
            results_[n].path[street] = static_cast<std::uint8_t>(option_of(choice));
            results_[n].net = option.fold_pay;
            player.point = point_of(choice);
            player.node = option.next;
        }
    }

    const std::uint16_t* look_up(int street, const Player& player) const {
        const int index = player.hole->holding, node = player.node;
        if (street == kPreflop) return strategy_->find(street, index, node, 0);
        if (street < kRiver) {
            std::uint64_t mask = 0;
            for (int i = 0; i < street + 2; ++i)
                mask |= std::uint64_t{1} << player.hole->renamed(player.board[i]);
            const RealBoards& boards = layout_.real[player.hole->suits_used - 1];
            return strategy_->find(street, index, node,
                                   (street == kFlop ? boards.flops : boards.turns).index(mask));
        }
        const std::span<const Card> board(player.board, 5);
        const Holding& holding = layout_.holdings.all[index];
        const int suit = flush_suit(board);
        const int aspect = suit == kNoSuit ? 0 : holding.aspect[player.hole->new_suit[suit]];
        const std::size_t row =
            layout_.space.at(kRiver, view_from(suit)).index(KindSet::of(board, suit));
        return strategy_->find(street, Strategy::river_owner(holding.family, aspect), node, row);
    }

    void show_down(const Player& player, Hand board, Value dealer, Played& played) const {
        if (player.node < 0) return;
        const auto& cards = player.hole->cards;
        const int point = player.point;
        const Value value =
            problem_.hole_cards == 2
                ? evaluate(board + Hand::of(cards[0]) + Hand::of(cards[1]))
                : evaluate_v(board, cards[point], cards[(point + 1) % 3], cards[(point + 2) % 3]);
        const int result = (value <= dealer) + (value < dealer);
        played.point = cards[point];
        played.net =
            problem_.payoffs[player.node][line_of_[value]][dealer >= problem_.qualifier][result];
    }

    // The only option, and the same point.
    static constexpr std::uint16_t kNoChoice =
        Strategy::packed(make_choice(0, 1), 1) | Strategy::packed(make_choice(0, 2), 2);

    const Layout& layout_;
    const Problem& problem_;
    const Strategy* strategy_;
    const int seats_;
    std::vector<std::uint8_t> line_of_;
    std::vector<Player> players_;
    std::vector<Played> results_;
};

// The first steps of a Fisher-Yates shuffle, which are fair whatever order the deck was left in.
void draw(std::span<Card> deck, Random& source, std::span<Card> drawn) {
    Random random = source;  // kept in registers, out of reach of the cards' stores
    for (std::size_t i = 0; i < drawn.size(); ++i) {
        Card& chosen = deck[i + random.below(static_cast<std::uint32_t>(deck.size() - i))];
        drawn[i] = deck[i] = std::exchange(chosen, deck[i]);
    }
    source = random;
}

}  // namespace

std::map<Pay, Count> simulate(const Solution& solution, const Run& run) {
    const Table empty(solution, run.seats);
    if (run.threads < 1) throw std::invalid_argument("threads must be at least 1");
    std::map<Pay, Count> total;
    std::mutex adding;
    const Count blocks = (run.deals + kDealsPerBlock - 1) / kDealsPerBlock;
    parallel_for(blocks, run.threads, run.progress, [&](std::size_t block, int) {
        // Tables of different sizes get different cards from one seed.
        Random random(run.seed, (run.first_block + block) * (kMaxSeats + 1) + run.seats);
        std::vector<Card> deck = solution.layout->problem.deck.cards();
        std::unordered_map<Pay, Count> nets;
        Table table = empty;
        const std::size_t dealt = table.cards_dealt();
        std::vector<Card> cards(kDealsAtOnce * dealt);
        vectorized([&] {
            for (Count left = std::min(kDealsPerBlock, run.deals - block * kDealsPerBlock); left;) {
                const auto deals = static_cast<std::size_t>(std::min(left, kDealsAtOnce));
                for (std::size_t deal = 0; deal < deals; ++deal)
                    draw(deck, random, std::span(cards).subspan(deal * dealt, dealt));
                const Played* played = table.deal(std::span(cards).first(deals * dealt)).data();
                for (std::size_t deal = 0; deal < deals; ++deal, --left) {
                    Pay net = 0;
                    for (int seat = 0; seat < run.seats; ++seat) net += played++->net;
                    ++nets[net];
                }
            }
        });
        const std::scoped_lock lock(adding);
        for (const auto& [net, deals] : nets) total[net] += deals;
    });
    return total;
}

std::vector<Played> play(const Solution& solution, std::span<const Card> cards, int seats) {
    Table table(solution, seats);
    solution.layout->problem.check_cards(cards, table.cards_dealt());
    const auto results = table.deal(cards);
    return {results.begin(), results.end()};
}

}  // namespace dh::solve
