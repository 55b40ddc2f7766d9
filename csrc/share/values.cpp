#include "share/values.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <limits>

namespace dh::share {
namespace {

using namespace solve;

constexpr int kTurnCards = board_size(kTurn), kLeastForAFlush = 3;  // of the board's cards

Card lowest(std::uint64_t cards) { return static_cast<Card>(std::countr_zero(cards)); }

int cards_of_suit(std::uint64_t cards, int suit) { return std::popcount(cards >> suit & kClubs); }

void add(double* __restrict sums, const double* __restrict row, std::size_t size) {
    for (std::size_t i = 0; i < size; ++i) sums[i] += row[i];
}

void divide(std::span<double> row, std::size_t by) {
    const double share = 1 / static_cast<double>(by);
    for (double& value : row) value *= share;
}

double mean_net(const Meetings& meetings, const ByOutcome<Pay>& pays) {
    double sum = 0;
    int hands = 0;
    for (const int qualified : {0, 1})
        for (int result = 0; result < kResults; ++result) {
            sum += static_cast<double>(pays[qualified][result]) * meetings[qualified][result];
            hands += meetings[qualified][result];
        }
    return sum / hands;
}

}  // namespace

TableValues::TableValues(const Problem& problem, const BoardLists& lists,
                         std::span<const Card> holes, std::optional<Card> shown,
                         const std::atomic<bool>& stop)
    : problem_(problem),
      lists_(lists),
      holes_(holes),
      shown_(shown),
      stop_(stop),
      seats_(static_cast<int>(holes.size()) / problem.hole_cards),
      unseen_(mask_of(problem.deck.cards()) & ~mask_of(holes)),
      dealer_(problem.dealer_cards() == 2 ? Dealer(TwoCardDealer(problem))
                                          : Dealer(ThreeCardDealer(problem))),
      line_of_(kBestValue + 1),
      showdowns_(row_size(kStreets)),
      after_turn_(row_size(kRiver)),
      turn_(row_size(kTurn)) {
    assert(seats_ <= std::ssize(Hands{}));
    for (std::uint8_t line = 0; line < problem.lines.size(); ++line)
        std::fill(line_of_.begin() + std::min<int>(problem.lines[line], kBestValue + 1),
                  line_of_.end(), line);
    if (shown) unseen_ &= ~(std::uint64_t{1} << *shown);
}

TableValues::Row TableValues::ahead(int street, std::span<const Card> board) {
    if (street == kPreflop) return mean_of_flops();
    if (street == kFlop) return mean_of_turns(board);
    Row row(row_size(street + 1));
    if (street == kTurn) {
        mean_of_rivers(board, row);
    } else {
        const int suit = flush_suit(board);
        value_showdowns(board, suit, hands_in_view(board, suit), row);
    }
    return row;
}

double TableValues::loss(int street, std::span<const Card> board, const Row& ahead,
                         const Node& node, const Option& option, int seat, int point) const {
    const int lane = problem_.point_street <= street ? point : 0;
    return best_value(street, node, hands_on(street, board)[seat], ahead.data(), seat, lane) -
           value_of(street, option, ahead.data(), seat, lane);
}

std::size_t TableValues::row_size(int street) const {
    const std::size_t nodes =
        street == kStreets ? problem_.payoffs.size() : problem_.nodes[street].size();
    return nodes * seats_ * lanes(street);
}

// They are left at 0 where nothing needs them.
TableValues::Hands TableValues::hands_on(int street, std::span<const Card> board) const {
    Hands hands{};
    if (!problem_.needs_a_hand(street)) return hands;
    for (int seat = 0; seat < seats_; ++seat)
        hands[seat] = street == kPreflop ? hands_so_far(hole(seat))
                                         : hands_so_far(hole(seat), Hand::of(board));
    return hands;
}

// On a whole board, as if only `suit` could make a flush.
TableValues::Hands TableValues::hands_in_view(std::span<const Card> board, int suit) const {
    const Hand cards = Hand::of(board);
    Hands hands{};
    for (int seat = 0; seat < seats_; ++seat)
        hands[seat] = best_by_point(problem_.hole_cards, [&, held = hole(seat)](int a, int b) {
            return value_in_view(cards + Hand::of(held[a]) + Hand::of(held[b]), suit);
        });
    return hands;
}

double TableValues::value_of(int street, const Option& option, const double* ahead, int seat,
                             int lane) const {
    if (option.folds()) return static_cast<double>(option.fold_pay);
    return ahead[(option.next * seats_ + seat) * lanes(street + 1) + lane];
}

double TableValues::best_value(int street, const Node& node, const HandsSoFar& hands,
                               const double* ahead, int seat, int lane) const {
    const bool sets_point = street == problem_.point_street;
    const int first = sets_point ? 0 : lane, last = sets_point ? 2 : lane;
    double best = std::numeric_limits<double>::lowest();
    for (const Option& option : node.options)
        for (int tried = first; tried <= last; ++tried)
            if (hand_with(problem_, street, hands, tried) >= option.needs)
                best = std::max(best, value_of(street, option, ahead, seat, tried));
    return best;
}

// Writes a street's row.
void TableValues::decide(int street, const Hands& hands, const double* ahead, double* row) const {
    for (const Node& node : problem_.nodes[street]) {
        if (!problem_.decides(street, node)) {
            const int size = seats_ * lanes(street);
            row = std::copy_n(ahead + node.options[0].next * size, size, row);
            continue;
        }
        for (int seat = 0; seat < seats_; ++seat)
            for (int lane = 0; lane < lanes(street); ++lane)
                *row++ = best_value(street, node, hands[seat], ahead, seat, lane);
    }
}

std::uint32_t& TableValues::place_of(Kept& kept, std::span<const Card> board, int suit) const {
    const BoardList& boards = lists_.of(static_cast<int>(board.size()), view_from(suit));
    std::vector<std::uint32_t>& places = kept.place[suit - kNoSuit];
    if (places.empty()) places.resize(boards.size());
    return places[boards.index(KindCounts::of(board, suit))];
}

void TableValues::value_showdowns(std::span<const Card> board, int suit, const Hands& hands,
                                  Row& row) {
    const std::vector<RankPairs>& calls = problem_.calls;
    Showing showing{board, suit, unseen_ & ~mask_of(board), shown_, nullptr};
    std::array<std::array<Meetings, 3>, std::tuple_size_v<Hands>> meetings;  // [seat][lane]
    const auto meet = [&](auto& dealer) {
        dealer.count(showing);
        for (int seat = 0; seat < seats_; ++seat)
            for (int lane = 0; lane < lanes(kStreets); ++lane)
                meetings[seat][lane] = dealer.meet(hands[seat][lane]);
    };
    double* mean = row.data();
    for (std::size_t table = 0; table < problem_.payoffs.size(); ++table) {
        if (!calls.empty()) showing.calls = &calls[table];
        if (table == 0 || (!calls.empty() && calls[table] != calls[table - 1]))
            std::visit(meet, dealer_);
        for (int seat = 0; seat < seats_; ++seat)
            for (int lane = 0; lane < lanes(kStreets); ++lane)
                *mean++ = mean_net(meetings[seat][lane],
                                   problem_.payoffs[table][line_of_[hands[seat][lane]]]);
    }
}

// Where the row of a whole board, in one view, begins among rivers_.
std::size_t TableValues::river(std::span<const Card> board, int suit) {
    std::uint32_t& place = place_of(rivers_, board, suit);
    if (place) return place;
    place = static_cast<std::uint32_t>(rivers_.numbers.size());
    rivers_.numbers.resize(place + row_size(kRiver));
    const Hands hands = hands_in_view(board, suit);
    value_showdowns(board, suit, hands, showdowns_);
    decide(kRiver, hands, showdowns_.data(), &rivers_.numbers[place]);
    return place;
}

// The same for a sum over the river card: of the ranks-only rows, or of one suit's corrections.
std::size_t TableValues::sum_of_rivers(std::span<const Card> turn, int suit) {
    std::uint32_t& place = place_of(sums_of_rivers_, turn, suit);
    if (place) return place;
    const std::size_t size = row_size(kRiver);
    place = static_cast<std::uint32_t>(sums_of_rivers_.numbers.size());
    sums_of_rivers_.numbers.resize(place + size);
    double* const sums = &sums_of_rivers_.numbers[place];

    std::uint64_t cards = unseen_ & ~mask_of(turn);
    if (suit != kNoSuit && cards_of_suit(mask_of(turn), suit) < kLeastForAFlush)
        cards &= kClubs << suit;
    std::array<Card, kBoardCards> board{};
    std::ranges::copy(turn, board.begin());
    for (; cards; cards &= cards - 1) {
        board.back() = lowest(cards);
        const std::size_t by_ranks = river(board, kNoSuit);
        if (suit == kNoSuit) {
            add(sums, &rivers_.numbers[by_ranks], size);
            continue;
        }
        const std::size_t by_suit = river(board, suit);
        for (std::size_t i = 0; i < size; ++i)
            sums[i] += rivers_.numbers[by_suit + i] - rivers_.numbers[by_ranks + i];
    }
    return place;
}

void TableValues::mean_of_rivers(std::span<const Card> turn, Row& row) {
    std::ranges::fill(row, 0);
    for (int suit = kNoSuit; suit < kSuits; ++suit) {
        if (suit != kNoSuit && cards_of_suit(mask_of(turn), suit) < kLeastForAFlush - 1) continue;
        const std::size_t place = sum_of_rivers(turn, suit);
        add(row.data(), &sums_of_rivers_.numbers[place], row.size());
    }
    divide(row, std::popcount(unseen_) - kTurnCards);
}

// The row of four board cards. It is good until the next call.
const TableValues::Row& TableValues::turn(std::span<const Card> board) {
    mean_of_rivers(board, after_turn_);
    decide(kTurn, hands_on(kTurn, board), after_turn_.data(), turn_.data());
    return turn_;
}

TableValues::Row TableValues::mean_of_turns(std::span<const Card> flop) {
    Row row(row_size(kTurn));
    std::array<Card, kTurnCards> board{flop[0], flop[1], flop[2]};
    for (std::uint64_t cards = unseen_ & ~mask_of(flop); cards; cards &= cards - 1) {
        board.back() = lowest(cards);
        add(row.data(), turn(board).data(), row.size());
    }
    divide(row, std::popcount(unseen_) - kFlopCards);
    return row;
}

// Each set of four cards is decided once, and added to the four flops that it can follow.
TableValues::Row TableValues::mean_of_flops() {
    std::vector<Card> cards;
    for (std::uint64_t rest = unseen_; rest; rest &= rest - 1) cards.push_back(lowest(rest));
    const std::size_t left = cards.size(), flops = kChoose[left][kFlopCards],
                      size = row_size(kTurn);
    std::vector<double> sums(flops * size);
    const auto after = [&](std::size_t a, std::size_t b, std::size_t c) {  // a < b < c
        return &sums[(a + kChoose[b][2] + kChoose[c][3]) * size];
    };
    for (std::size_t d = 0; d < left; ++d)
        for (std::size_t c = 0; c < d && !stop_; ++c)
            for (std::size_t b = 0; b < c; ++b)
                for (std::size_t a = 0; a < b; ++a) {
                    const Row& row = turn(std::array{cards[a], cards[b], cards[c], cards[d]});
                    for (double* flop :
                         {after(a, b, c), after(a, b, d), after(a, c, d), after(b, c, d)})
                        add(flop, row.data(), size);
                }
    divide(sums, left - kFlopCards);

    Row mean(row_size(kFlop)), row(mean.size());
    for (std::size_t c = 0; c < left; ++c)
        for (std::size_t b = 0; b < c; ++b)
            for (std::size_t a = 0; a < b; ++a) {
                const std::array flop{cards[a], cards[b], cards[c]};
                decide(kFlop, hands_on(kFlop, flop), after(a, b, c), row.data());
                add(mean.data(), row.data(), row.size());
            }
    divide(mean, flops);
    return mean;
}

}  // namespace dh::share
