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

const StrategyTables& strategy_of(const Solution& solution) {
    if (!solution.strategy) throw std::invalid_argument("the strategy was not kept");
    return *solution.strategy;
}

class Table {
  public:
    Table(const Solution& solution, int seats)
        : strategy_(strategy_of(solution)),
          problem_(strategy_.problem()),
          seats_(seats),
          line_of_(kBestValue + 1) {
        std::size_t codes = 1;
        for (int n = 0; n < problem_.seen_count(); ++n) codes *= kCards;
        cases_.resize(codes);
        if (seats < 1 || seats > kMaxSeats || cards_dealt() > problem_.deck.size())
            throw std::invalid_argument("the table cannot have that many seats");
        for (Value value = 1; value <= kBestValue; ++value)
            line_of_[value] = static_cast<std::uint8_t>(problem_.line_of(value));
    }

    int cards_dealt() const {
        return seats_ * problem_.hole_cards + problem_.dealer_cards() + kBoardCards;
    }

    // Plays deals that lie one after another in `cards`, and gives every seat's result in order.
    // They go street by street together, so that their strategy look-ups wait for memory at once.
    std::span<const Played> deal(std::span<const Card> cards) {
        const std::size_t deals = cards.size() / cards_dealt();
        const int hole_cards = problem_.hole_cards, dealer_first = seats_ * hole_cards;
        players_.resize(deals * seats_);
        results_.assign(players_.size(), {});
        for (std::size_t deal = 0, n = 0; deal < deals; ++deal) {
            const auto dealt = cards.subspan(deal * cards_dealt(), cards_dealt());
            const Card* board = dealt.last(kBoardCards).data();
            const StrategyTables::CaseTables& case_tables =
                tables_for(&dealt[dealer_first], board, seen_);
            for (int first = 0; first < dealer_first; first += hole_cards)
                players_[n++] = {
                    &case_tables,
                    &case_tables.layout->holdings.find(dealt.subspan(first, hole_cards), seen_),
                    board, problem_.root};
        }
        for (int street = 0; street < kStreets; ++street) play(street);
        for (std::size_t deal = 0, n = 0; deal < deals; ++deal) {
            const Hand board = Hand::of(std::span(players_[n].board, kBoardCards));
            const auto dealer =
                cards.subspan(deal * cards_dealt() + dealer_first, problem_.dealer_cards());
            const Value value = dealer_value(problem_.dealer, dealer, board);
            for (int seat = 0; seat < seats_; ++seat, ++n)
                show_down(players_[n], board, dealer, value, results_[n]);
        }
        return results_;
    }

  private:
    struct Player {
        const StrategyTables::CaseTables* case_tables;
        const SortedHole* hole;
        const Card* board;
        int node, point = 0;  // the node is negative after a fold
        const Choice* choice = nullptr;
    };

    void play(int street) {
        const std::vector<Node>& nodes = problem_.nodes[street];
        for (Player& player : players_) {
            const bool decides = player.node >= 0 && problem_.decides(street, nodes[player.node]);
            player.choice = &kNoChoice;
            if (!decides) continue;
            const TableRow place =
                player.case_tables->layout->locate(street, *player.hole, player.board);
            player.choice = player.case_tables->find(street, player.node, place, player.point);
            prefetch(player.choice);
        }
        for (std::size_t n = 0; n < players_.size(); ++n) {
            Player& player = players_[n];
            if (player.node < 0) continue;
            const Choice choice = *player.choice;
            const Option& option = nodes[player.node].options[option_of(choice)];
            results_[n].path[street] = static_cast<std::uint8_t>(option_of(choice));
            results_[n].net = option.fold_pay;
            if (street == problem_.point_street && !option.folds()) {
                player.point = point_of(choice);
                results_[n].point = player.hole->cards[player.point];
            }
            player.node = option.next;
        }
    }

    // The tables for the cards that a deal's players see, and those cards.
    const StrategyTables::CaseTables& tables_for(const Card* dealer, const Card* board,
                                                 SeenCards& seen) {
        problem_.list_seen(dealer, board, seen);
        std::size_t code = 0;
        for (const Card card : seen) code = code * kCards + card;
        const StrategyTables::CaseTables*& case_tables = cases_[code];
        if (case_tables) return *case_tables;
        const SeenCards seen_cards = with_suits_renumbered(seen);
        for (const StrategyTables::CaseTables& one : strategy_.cases()) {
            if (one.layout->seen_cards != seen_cards) continue;
            case_tables = &one;
            return one;
        }
        throw std::invalid_argument("the strategy was kept for only some of the seen cards");
    }

    void show_down(const Player& player, Hand board, std::span<const Card> dealer_hole,
                   Value dealer, Played& played) const {
        if (player.node < 0) return;
        const auto& cards = player.hole->cards;
        const int point = player.point;
        const Value value =
            problem_.hole_cards == 2
                ? evaluate(board + Hand::of(cards[0]) + Hand::of(cards[1]))
                : evaluate_v(board, cards[point], cards[(point + 1) % 3], cards[(point + 2) % 3]);
        const int result = (value <= dealer) + (value < dealer);  // kWin, kTie or kLoss
        const bool qualified = problem_.qualifies(player.node, dealer_hole, dealer);
        played.net = problem_.payoffs[player.node][line_of_[value]][qualified][result];
    }

    static constexpr Choice kNoChoice = make_choice(0, 0);  // the only option

    const StrategyTables& strategy_;
    const Problem& problem_;
    const int seats_;
    std::vector<std::uint8_t> line_of_;
    // by the real seen cards, as they are met
    std::vector<const StrategyTables::CaseTables*> cases_;
    SeenCards seen_;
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
        std::vector<Card> deck = solution.strategy->problem().deck.cards();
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
    solution.strategy->problem().check_cards(cards, table.cards_dealt());
    const auto results = table.deal(cards);
    return {results.begin(), results.end()};
}

std::vector<Pay> nets_of(const Solution& solution, std::span<const Card> cards, int seats) {
    Table table(solution, seats);
    const std::size_t dealt = table.cards_dealt();
    if (cards.size() % dealt) throw std::invalid_argument("the last deal is not whole");
    std::vector<Pay> nets(cards.size() / dealt);
    for (std::size_t first = 0; first < nets.size(); first += kDealsAtOnce) {
        const std::size_t deals = std::min<std::size_t>(nets.size() - first, kDealsAtOnce);
        const auto some = cards.subspan(first * dealt, deals * dealt);
        for (std::size_t deal = 0; deal < deals; ++deal)
            solution.strategy->problem().check_cards(some.subspan(deal * dealt, dealt), dealt);
        const auto results = table.deal(some);
        for (std::size_t n = 0; n < results.size(); ++n) nets[first + n / seats] += results[n].net;
    }
    return nets;
}

}  // namespace dh::solve
