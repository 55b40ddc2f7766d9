#include "share/gains.hpp"

#include <atomic>
#include <memory>
#include <numeric>
#include <stdexcept>

#include "eval/random.hpp"
#include "share/values.hpp"

namespace dh::share {
namespace {

using namespace solve;

// About how many numbers a board's row is given. With more, the holdings take longer than the count
// of the dealer's hands which they share.
constexpr std::size_t kRowSize = 160;

// Once the first decision is valued, those on later streets cost little. By the first one's street:
constexpr std::array<int, kStreets> kBoardsForLaterDecisions{64, 16, 8, 1};

int first_decision(const Problem& problem, int from = kPreflop) {
    while (from < kStreets && !problem.has_decision(from)) ++from;
    return from;
}

// What holdings give up at one table by playing as they would alone.
class Losses {
  public:
    Losses(const StrategyTables& strategy, const std::atomic<bool>& stop)
        : strategy_(strategy),
          problem_(strategy.problem()),
          first_street_(std::min<int>(first_decision(problem_), kRiver)),
          values_(problem_, stop) {}

    int first_street() const { return first_street_; }

    // `cards` begins with the seats' and then any face-up card. It ends with a whole board, which
    // counts only as far as the first decision.
    void set_table(std::span<const Card> cards, int seats, std::span<const Card> holdings) {
        const std::size_t held = seats * problem_.hole_cards;
        const auto seen = cards.subspan(held, problem_.dealer_seen);
        const SeenCards renumbered = with_suits_renumbered(seen);
        const auto found = std::ranges::find_if(strategy_.cases(), [&](const auto& one) {
            return one.layout->seen_cards == renumbered;
        });
        if (found == strategy_.cases().end())
            throw std::invalid_argument("the strategy was kept for only some of the seen cards");
        choices_ = &*found;

        // The strategy numbers a holding's points in the order of its own sorting.
        first_.clear();
        sorted_.clear();
        for (; !holdings.empty(); holdings = holdings.subspan(problem_.hole_cards)) {
            const SortedHole& hole =
                choices_->layout->holdings.find(holdings.first(problem_.hole_cards), seen);
            first_.push_back({&hole, problem_.root});
            sorted_.insert(sorted_.end(), hole.cards.begin(),
                           hole.cards.begin() + problem_.hole_cards);
        }
        const auto board = cards.last(kBoardCards);
        values_.set_table({cards.first(held), sorted_,
                           seen.empty() ? std::nullopt : std::optional(seen[0]),
                           board.first(board_size(first_street_))});
        for (int street = 0; street <= first_street_; ++street) play(street, board, first_);
    }

    // Each holding's loss over a round, on a whole board that begins as the table's did.
    std::vector<double> on(std::span<const Card> board) {
        std::vector<Player> players = first_;
        for (int street = first_street_ + 1; street < kStreets; ++street)
            play(street, board, players);
        std::vector<double> losses;
        for (const Player& player : players) losses.push_back(player.loss);
        return losses;
    }

  private:
    struct Player {
        const SortedHole* hole;
        int node;  // negative after a fold
        int point = 0;
        double loss = 0;
    };

    void play(int street, std::span<const Card> board, std::vector<Player>& players) {
        bool valued = false;
        for (std::size_t n = 0; n < players.size(); ++n) {
            Player& player = players[n];
            if (player.node < 0) continue;
            const Node& node = problem_.nodes[street][player.node];
            if (!problem_.decides(street, node)) {
                player.node = node.options[0].next;
                continue;
            }
            if (!std::exchange(valued, true))
                values_.set_street(street, board.first(board_size(street)));
            const TableRow place = choices_->layout->locate(street, *player.hole, board.data());
            const Choice choice = *choices_->find(street, player.node, place, player.point);
            const Option& option = node.options[option_of(choice)];
            if (street == problem_.point_street && !option.folds()) player.point = point_of(choice);
            player.loss += values_.loss(node, option, n, player.point);
            player.node = option.next;
        }
    }

    const StrategyTables& strategy_;
    const Problem& problem_;
    const int first_street_;
    TableValues values_;
    const StrategyTables::CaseTables* choices_ = nullptr;
    std::vector<Card> sorted_;
    std::vector<Player> first_;  // after the first decision
};

// The holdings to value, as places among the seats' cards. Those are in a random order, so any
// choice is fair. Holdings that overlap less tell more, so each next one has the least used cards.
std::vector<std::size_t> places_of_holdings(const Problem& problem, int seats) {
    const std::size_t held = seats * problem.hole_cards;
    std::vector<std::vector<std::size_t>> waiting;
    for (std::size_t a = 0; a < held; ++a)
        for (std::size_t b = 0; b < a; ++b) {
            if (problem.hole_cards == 2) waiting.push_back({a, b});
            for (std::size_t c = 0; problem.hole_cards == 3 && c < b; ++c)
                waiting.push_back({a, b, c});
        }
    const std::size_t each = problem.payoffs.size() * (problem.hole_cards == 3 ? 3 : 1);
    std::size_t wanted = std::min(std::max<std::size_t>(kRowSize / each, seats), waiting.size());

    std::vector<std::size_t> places, together(held * held);
    const auto overlap = [&](const std::vector<std::size_t>& holding) {
        std::size_t sum = 0;
        for (const std::size_t a : holding)
            for (const std::size_t b : holding) sum += together[a * held + b];
        return sum;
    };
    while (wanted--) {
        const auto next = std::ranges::min_element(waiting, {}, overlap);
        for (const std::size_t a : *next) {
            places.push_back(a);
            for (const std::size_t b : *next) ++together[a * held + b];
        }
        waiting.erase(next);
    }
    return places;
}

// How many cards a deal takes.
int check_table(const Solution& solution, int seats) {
    if (!solution.strategy) throw std::invalid_argument("the strategy was not kept");
    const Problem& problem = solution.strategy->problem();
    if (problem.board_seen || problem.dealer_seen > 1)
        throw std::invalid_argument("shared cards are counted with at most a face-up card seen");
    const int before_dealer = seats * problem.hole_cards + kBoardCards;
    const int undealt = problem.deck.size() - before_dealer;
    if (seats < 1 || seats > kMaxSeats || undealt < problem.dealer_cards() ||
        undealt > kMostUndealt)
        throw std::invalid_argument("the table cannot have that many seats");
    return before_dealer + problem.dealer_cards();
}

}  // namespace

std::vector<double> gains(const Solution& solution, std::span<const Card> cards, int seats) {
    const int dealt = check_table(solution, seats);
    const Problem& problem = solution.strategy->problem();
    problem.check_cards(cards, dealt);
    const std::atomic<bool> stop{false};
    Losses losses(*solution.strategy, stop);
    losses.set_table(cards, seats, cards.first(seats * problem.hole_cards));
    return losses.on(cards.last(kBoardCards));
}

std::vector<double> sample_gains(const Solution& solution, int seats, std::uint64_t seed,
                                 Count first, std::size_t deals, int threads,
                                 const Progress& progress) {
    check_table(solution, seats);
    if (threads < 1) throw std::invalid_argument("threads must be at least 1");
    const Problem& problem = solution.strategy->problem();
    const int known = seats * problem.hole_cards + problem.dealer_seen;
    const std::vector<std::size_t> places = places_of_holdings(problem, seats);

    // A deal with many decisions is slow, so a cancellation has to reach inside it.
    std::atomic<bool> stop{false};
    const Progress stopping = [&](double done) {
        try {
            if (progress) progress(done);
        } catch (...) {
            stop = true;
            throw;
        }
    };
    std::vector<double> means(deals);
    std::vector<std::unique_ptr<Losses>> workers(threads);
    parallel_for(deals, threads, stopping, [&](std::size_t deal, int worker) {
        if (!workers[worker]) workers[worker] = std::make_unique<Losses>(*solution.strategy, stop);
        Losses& losses = *workers[worker];
        Random random(seed, (first + deal) * (kMaxSeats + 1) + seats);

        // The dealer's hidden cards are counted and not dealt, so the board can follow at once.
        std::vector<Card> deck = problem.deck.cards(), holdings;
        const int end = known + kBoardCards, street = losses.first_street();
        const auto draw_from = [&](int from) {
            for (int i = from; i < end; ++i)
                std::swap(deck[i], deck[i + random.below(static_cast<unsigned>(deck.size() - i))]);
        };
        draw_from(0);
        for (const std::size_t place : places) holdings.push_back(deck[place]);
        const auto cards = std::span(deck).first(end);
        losses.set_table(cards, seats, holdings);

        const bool decides_later = first_decision(problem, street + 1) < kStreets;
        const int boards = decides_later ? kBoardsForLaterDecisions[street] : 1;
        double sum = 0;
        for (int board = 0; board < boards && !stop; ++board) {
            draw_from(known + board_size(street));
            const std::vector<double> each = losses.on(cards.last(kBoardCards));
            sum +=
                std::accumulate(each.begin(), each.end(), 0.0) / static_cast<double>(each.size());
        }
        means[deal] = sum / boards;
    });
    return means;
}

}  // namespace dh::share
