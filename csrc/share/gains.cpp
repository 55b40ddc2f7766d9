#include "share/gains.hpp"

#include <limits>
#include <map>
#include <numeric>
#include <stdexcept>

#include "eval/random.hpp"
#include "share/dealer.hpp"

namespace dh::share {
namespace {

using namespace solve;

constexpr std::uint64_t bit(Card card) { return std::uint64_t{1} << card; }

class Table {
  public:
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
        for (const Card card : cards.last(5).first(3)) unseen_ ^= bit(card);
    }

    double gain(int seat, const Played& played) {
        std::ranges::copy(cards_.last(5), board_.begin());
        const auto hole = holding(seat);
        const int point = points_ == 1 ? 0 : std::ranges::find(hole, played.point) - hole.begin();
        Option taken = problem_.nodes[kPreflop][problem_.root].options[played.path[kPreflop]];
        double gain = 0;
        for (int street = kFlop; street < kStreets && !taken.folds(); ++street) {
            const Node& node = problem_.nodes[street][taken.next];
            taken = node.options[played.path[street]];
            if (problem_.decides(street, node))
                gain += best(seat, street, node, point) - take(seat, street, taken, point);
        }
        return gain;
    }

  private:
    std::span<const Card> holding(int seat) const {
        return cards_.subspan(seat * problem_.hole_cards, problem_.hole_cards);
    }

    double best(int seat, int street, const Node& node, int point) {
        const bool sets_point = street == problem_.point_street;
        double most = std::numeric_limits<double>::lowest();
        for (const Option& option : node.options)
            for (int other = 0; other < (sets_point ? points_ : 1); ++other)
                most = std::max(most, take(seat, street, option, sets_point ? other : point));
        return most;
    }

    // A point that is not yet set is never read. The board is left as it was found.
    double take(int seat, int street, const Option& option, int point) {
        if (option.folds()) return static_cast<double>(option.fold_pay);
        if (street == kRiver) return means_[showdown() + place(option.next, seat, point)];
        const std::uint64_t cards = street == kTurn ? unseen_ ^ bit(board_[3]) : unseen_;
        const Card dealt = board_[street + 2];
        double sum = 0;
        for (std::uint64_t rest = cards; rest; rest &= rest - 1) {
            board_[street + 2] = static_cast<Card>(std::countr_zero(rest));
            sum += best(seat, street + 1, problem_.nodes[street + 1][option.next], point);
        }
        board_[street + 2] = dealt;
        return sum / std::popcount(cards);
    }

    std::size_t place(int table, int seat, int point) const {
        return (table * seats_ + seat) * points_ + point;
    }

    // Where the board's means begin. Run-outs of the same kinds share them.
    std::size_t showdown() {
        std::uint32_t& known = by_cards_[board_[3]][board_[4]];
        if (known) return known;
        const int suit = flush_suit(board_);
        const std::pair<int, int> kinds =
            std::minmax({kind_of(board_[3], suit), kind_of(board_[4], suit)});
        const auto [found, fresh] = by_kinds_.try_emplace({suit, kinds}, means_.size());
        if (fresh) show_down(suit);
        return known = static_cast<std::uint32_t>(found->second);
    }

    void show_down(int suit) {
        const Hand board = Hand::of(board_);
        for (int table = 0; table < tables_; ++table) {
            if (table == 0 || !problem_.calls.empty())
                vectorized([&] {
                    dealer_.count(board_, suit, unseen_ ^ bit(board_[3]) ^ bit(board_[4]), shown_,
                                  table);
                });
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
    std::array<Card, 5> board_{};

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
    const int dealt = seats * problem.hole_cards + problem.dealer_cards() + 5;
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
