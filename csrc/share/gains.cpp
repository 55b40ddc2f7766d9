#include "share/gains.hpp"

#include <map>
#include <numeric>
#include <stdexcept>

#include "eval/random.hpp"
#include "share/dealer.hpp"
#include "solve/run_outs.hpp"

namespace dh::share {
namespace {

using namespace solve;

constexpr std::uint64_t bit(Card card) { return std::uint64_t{1} << card; }

// One deal at a table whose seats all know each other's cards. It gives RunOutSearch its values, as
// means for one seat at a time.
class Table {
  public:
    using Number = double;

    Table(const Problem& problem, std::span<const Card> cards, int seats)
        : problem_(problem),
          cards_(cards),
          seats_(seats),
          points_(problem.hole_cards == 3 ? 3 : 1),
          tables_(static_cast<int>(problem.payoffs.size())),
          dealer_(problem) {
        if (problem.sees & ~(1u << kSeenDealer))
            throw std::invalid_argument("shared cards cannot be counted with a seen board card");
        if (problem.shows()) shown_ = cards[seats * problem.hole_cards];
        for (const Card card : problem.deck.cards()) unseen_ |= bit(card);
        for (const Card card : cards.first(seats * problem.hole_cards + problem.shows()))
            unseen_ ^= bit(card);
        for (const Card card : cards.last(kBoardCards).first(kFlopCards)) unseen_ ^= bit(card);
    }

    double gain(int seat, const Played& played) {
        seat_ = seat;
        RunOutSearch search(problem_, *this, cards_.last(kBoardCards), unseen_);
        const auto hole = holding(seat);
        const int point = points_ == 1 ? 0 : std::ranges::find(hole, played.point) - hole.begin();
        Option taken = problem_.nodes[kPreflop][problem_.root].options[played.path[kPreflop]];
        double gain = 0;
        for (int street = kFlop; street < kStreets && !taken.folds(); ++street) {
            const Node& node = problem_.nodes[street][taken.next];
            taken = node.options[played.path[street]];
            if (problem_.decides(street, node))
                gain +=
                    search.best_value(street, node, point) - search.value_of(street, taken, point);
        }
        return gain;
    }

    static double fold(int, Pay pay) { return static_cast<double>(pay); }
    static double over_cards(double sum, int cards) { return sum / cards; }
    double showdown(const Board& board, int table, int point) {
        const std::size_t first = first_mean(board);
        return means_[first + (table * seats_ + seat_) * points_ + point];
    }

  private:
    std::span<const Card> holding(int seat) const {
        return cards_.subspan(seat * problem_.hole_cards, problem_.hole_cards);
    }

    // Where a board's means begin. Run-outs of the same kinds share them.
    std::size_t first_mean(const Board& board) {
        const Card turn = board[first_place_of(kTurn)], river = board[first_place_of(kRiver)];
        std::uint32_t& known = by_cards_[turn][river];
        if (known) return known;
        const int suit = flush_suit(board);
        const std::pair<int, int> kinds = std::minmax({kind_of(turn, suit), kind_of(river, suit)});
        const auto [found, is_new] = by_kinds_.try_emplace({suit, kinds}, means_.size());
        if (is_new) add_means(board, suit, unseen_ ^ bit(turn) ^ bit(river));
        known = static_cast<std::uint32_t>(found->second);
        return known;
    }

    // Appends a board's mean nets, as [payoff table][seat][point].
    void add_means(const Board& cards, int suit, std::uint64_t unseen) {
        const Hand board = Hand::of(cards);
        for (int table = 0; table < tables_; ++table) {
            if (table == 0 || !problem_.calls.empty())
                vectorized([&] { dealer_.count(cards, suit, unseen, shown_, table); });
            for (int seat = 0; seat < seats_; ++seat)
                for (int point = 0; point < points_; ++point) {
                    const auto hole = holding(seat);
                    const Value value = points_ == 1
                                            ? evaluate(board + Hand::of(hole))
                                            : evaluate_v(board, hole[point], hole[(point + 1) % 3],
                                                         hole[(point + 2) % 3]);
                    means_.push_back(
                        dealer_.mean(value, problem_.payoffs[table][problem_.line_of(value)]));
                }
        }
    }

    const Problem& problem_;
    const std::span<const Card> cards_;
    const int seats_, points_, tables_;
    std::optional<Card> shown_;
    std::uint64_t unseen_ = 0;  // once the flop is out
    int seat_ = 0;              // whose options are being valued

    DealerHands dealer_;
    std::vector<double> means_{0};  // begins with a spare one, so that 0 can stand for unknown
    std::array<std::array<std::uint32_t, kCards>, kCards> by_cards_{};
    std::map<std::pair<int, std::pair<int, int>>, std::size_t> by_kinds_;
};

}  // namespace

std::vector<double> gains(const Solution& solution, std::span<const Card> cards, int seats) {
    const std::vector<Played> played = play(solution, cards, seats);
    Table table(solution.strategy->problem(), cards, seats);
    std::vector<double> gains;
    for (int seat = 0; seat < seats; ++seat) gains.push_back(table.gain(seat, played[seat]));
    return gains;
}

std::vector<double> sample_gains(const Solution& solution, int seats, std::uint64_t seed,
                                 Count first, std::size_t deals, int threads,
                                 const Progress& progress) {
    const Problem& problem = solution.strategy->problem();
    const int dealt = seats * problem.hole_cards + problem.dealer_cards() + kBoardCards;
    if (threads < 1 || seats < 1 || dealt > problem.deck.size())
        throw std::invalid_argument("there cannot be that many threads or seats");
    std::vector<double> means(deals);
    parallel_for(deals, threads, progress, [&](std::size_t deal, int) {
        Random random(seed, (first + deal) * (kMaxSeats + 1) + seats);
        std::vector<Card> deck = problem.deck.cards();
        for (int i = 0; i < dealt; ++i)
            std::swap(deck[i], deck[i + random.below(static_cast<unsigned>(deck.size() - i))]);
        const std::vector<double> each = gains(solution, std::span(deck).first(dealt), seats);
        means[deal] = std::accumulate(each.begin(), each.end(), 0.0) / seats;
    });
    return means;
}

}  // namespace dh::share
