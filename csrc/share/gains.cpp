#include "share/gains.hpp"

#include <atomic>
#include <numeric>
#include <stdexcept>

#include "eval/random.hpp"
#include "share/values.hpp"

namespace dh::share {
namespace {

using namespace solve;

// Once every flop has been valued for the sake of the decision before it, more boards cost little.
constexpr int kBoardsAfterPreflop = 32;

// One deal of hole cards, at a table whose seats all know each other's.
class Table {
  public:
    // `cards` begins with the seats' cards and then the dealer's.
    Table(const Solution& solution, std::span<const Card> cards, int seats,
          const std::atomic<bool>& stop)
        : solution_(solution),
          problem_(solution.strategy->problem()),
          seats_(seats),
          values_(problem_, solution.strategy->cases().at(0).layout->board_tables->lists,
                  cards.first(seats * problem_.hole_cards), shown_card(cards), stop) {}

    // Each seat's gain on a whole deal with these hole cards, and this face-up card if there is
    // one.
    std::vector<double> gains(std::span<const Card> cards) {
        const std::vector<Played> played = play(solution_, cards, seats_);
        std::vector<double> gains(seats_);
        std::vector<int> nodes(seats_, problem_.root);  // negative after a fold
        for (int street = 0; street < kStreets; ++street) {
            const auto board = cards.last(kBoardCards).first(board_size(street));
            TableValues::Row& ahead = ahead_[street];
            if (street != kPreflop) ahead.clear();
            for (int seat = 0; seat < seats_; ++seat) {
                if (nodes[seat] < 0) continue;
                const Node& node = problem_.nodes[street][nodes[seat]];
                const Option& taken = node.options[played[seat].path[street]];
                nodes[seat] = taken.next;
                if (!problem_.decides(street, node)) continue;
                if (ahead.empty()) ahead = values_.ahead(street, board);
                gains[seat] += values_.loss(street, board, ahead, node, taken, seat,
                                            place_of_point(seat, played[seat]));
            }
        }
        return gains;
    }

  private:
    std::optional<Card> shown_card(std::span<const Card> cards) const {
        if (problem_.board_seen || problem_.dealer_seen > 1)
            throw std::invalid_argument(
                "shared cards are counted with at most a face-up card seen");
        if (!problem_.shows()) return {};
        return cards[seats_ * problem_.hole_cards];
    }

    // Any place will do for a seat that never sets a point.
    int place_of_point(int seat, const Played& played) const {
        const auto hole = values_.hole(seat);
        const auto point = std::ranges::find(hole, played.point);
        return point == hole.end() ? 0 : static_cast<int>(point - hole.begin());
    }

    const Solution& solution_;
    const Problem& problem_;
    const int seats_;
    TableValues values_;
    std::array<TableValues::Row, kStreets> ahead_;
};

// How many cards a deal takes.
int check_seats(const Solution& solution, int seats) {
    if (!solution.strategy) throw std::invalid_argument("the strategy was not kept");
    const Problem& problem = solution.strategy->problem();
    const int dealt = seats * problem.hole_cards + problem.dealer_cards() + kBoardCards;
    if (seats < 1 || seats > kMaxSeats || dealt > problem.deck.size())
        throw std::invalid_argument("the table cannot have that many seats");
    return dealt;
}

}  // namespace

std::vector<double> gains(const Solution& solution, std::span<const Card> cards, int seats) {
    const int dealt = check_seats(solution, seats);
    solution.strategy->problem().check_cards(cards, dealt);
    const std::atomic<bool> stop{false};
    return Table(solution, cards, seats, stop).gains(cards);
}

std::vector<double> sample_gains(const Solution& solution, int seats, std::uint64_t seed,
                                 Count first, std::size_t deals, int threads,
                                 const Progress& progress) {
    const int dealt = check_seats(solution, seats);
    if (threads < 1) throw std::invalid_argument("threads must be at least 1");
    const Problem& problem = solution.strategy->problem();
    const int known = seats * problem.hole_cards + problem.dealer_seen;
    const int boards = problem.has_decision(kPreflop) ? kBoardsAfterPreflop : 1;

    // One deal can take a second or more, so a cancellation has to reach inside it.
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
    parallel_for(deals, threads, stopping, [&](std::size_t deal, int) {
        Random random(seed, (first + deal) * (kMaxSeats + 1) + seats);
        std::vector<Card> deck = problem.deck.cards();
        const auto draw = [&](int from, int end) {
            for (int i = from; i < end; ++i)
                std::swap(deck[i], deck[i + random.below(static_cast<unsigned>(deck.size() - i))]);
        };
        draw(0, known);
        Table table(solution, deck, seats, stop);
        double sum = 0;
        for (int board = 0; board < boards && !stop; ++board) {
            draw(known, dealt);
            const std::vector<double> each = table.gains(std::span(deck).first(dealt));
            sum = std::accumulate(each.begin(), each.end(), sum);
        }
        means[deal] = sum / (seats * boards);
    });
    return means;
}

}  // namespace dh::share
