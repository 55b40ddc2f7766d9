#include "share/values.hpp"

#include <algorithm>
#include <bit>
#include <limits>

namespace dh::share {
namespace {

using namespace solve;

constexpr int kTurnCards = board_size(kTurn), kLeastForAFlush = 3;  // of the board's cards
constexpr double kNoValue = std::numeric_limits<double>::lowest();

int cards_of_suit(std::span<const Card> cards, int suit) {
    return std::popcount(mask_of(cards) >> suit & kClubs);
}

std::vector<Card> cards_in(std::uint64_t mask) {
    std::vector<Card> cards;
    for (; mask; mask &= mask - 1) cards.push_back(static_cast<Card>(std::countr_zero(mask)));
    return cards;
}

// Calls visit() for each way to bring `added` to `size` cards, of which the first `suited` are in
// the flush suit. The cards are taken out of `left` meanwhile.
template <class Visit>
void each_addition(Kinds& added, int size, int suited, ByKind& left, const Visit& visit) {
    if (added.size == size) return visit();
    const int place = added.size++, lowest = place < suited ? kRanks : 0;
    for (int kind = place ? added.of[place - 1] : kKinds - 1; kind >= lowest; --kind) {
        if (!left[kind]) continue;
        added.of[place] = static_cast<CardKind>(kind);
        --left[kind];
        each_addition(added, size, suited, left, visit);
        ++left[kind];
    }
    --added.size;
}

}  // namespace

TableValues::TableValues(const Problem& problem, const std::atomic<bool>& stop)
    : problem_(problem),
      stop_(stop),
      decides_turn_(problem.has_decision(kTurn)),
      showdowns_(problem) {}

void TableValues::set_table(const Table& table) {
    table_ = table;
    holdings_ = table.holdings.size() / problem_.hole_cards;
    unseen_ = mask_of(problem_.deck.cards()) & ~mask_of(table.held);
    if (table.shown) unseen_ &= ~(std::uint64_t{1} << *table.shown);

    const int unseen = std::popcount(unseen_);
    continuations_[kRiver] = 1;
    for (int hidden = 0; hidden < problem_.hidden_cards(); ++hidden)
        continuations_[kRiver] *= unseen - kBoardCards - hidden;
    continuations_[kTurn] = continuations_[kRiver] * (unseen - kTurnCards);
    continuations_[kFlop] = continuations_[kTurn] * (unseen - kFlopCards);
    continuations_[kPreflop] = continuations_[kFlop] * kChoose[unseen][kFlopCards];

    nets_.resize(row_size(kStreets));
    if (table.board.size() == kBoardCards) return;
    for (int suit = kNoSuit; suit < kSuits; ++suit) sum_view(suit);
}

void TableValues::set_street(int street, std::span<const Card> board) {
    street_ = street;
    find_hands(street, board, hands_);
    if (street == kPreflop) return sum_flops(ahead_);
    if (street == kFlop) return sum_turns(board, ahead_);
    if (street == kTurn) return gather(board, ahead_);
    const int suit = flush_suit(board);
    ahead_.resize(row_size(kStreets));
    showdowns_.set_view(table_.holdings, table_.shown, suit);
    showdowns_.value(KindCounts::of(board, suit), left_after(board, suit), ahead_.data());
}

double TableValues::loss(const Node& node, const Option& option, std::size_t holding,
                         int point) const {
    const auto value = [&](const Option& of, int lane) {
        if (of.folds()) return static_cast<double>(of.fold_pay) * continuations_[street_];
        return ahead_[(of.next * lanes(street_ + 1) + lane) * holdings_ + holding];
    };
    const int own = problem_.point_street <= street_ ? point : 0;
    const bool sets_point = street_ == problem_.point_street;
    double best = kNoValue;
    for (const Option& other : node.options)
        for (int lane = sets_point ? 0 : own; lane <= (sets_point ? 2 : own); ++lane)
            if (!other.needs || hand_with(problem_, street_, hands_[holding], lane) >= other.needs)
                best = std::max(best, value(other, lane));
    return (best - value(option, own)) / continuations_[street_];
}

std::size_t TableValues::row_size(int street) const {
    const std::size_t nodes =
        street == kStreets ? problem_.payoffs.size() : problem_.nodes[street].size();
    return nodes * lanes(street) * holdings_;
}

// After the flop, as if only `suit` could make a flush.
void TableValues::find_hands(int street, Hand board, int suit, Hands& hands) const {
    hands.resize(holdings_);
    for (std::size_t n = 0; n < holdings_; ++n) {
        const auto hole = table_.holdings.subspan(n * problem_.hole_cards, problem_.hole_cards);
        const auto value_of = [&](int a, int b) {
            const Hand cards = board + Hand::of(hole[a]) + Hand::of(hole[b]);
            return std::max(evaluate_ranks(cards),
                            evaluate_flush(suit == kNoSuit ? 0 : cards.ranks_in(suit)));
        };
        hands[n] = street == kPreflop ? hands_so_far(hole) : best_by_point(hole.size(), value_of);
    }
}

void TableValues::find_hands(int street, std::span<const Card> board, Hands& hands) const {
    if (problem_.needs_a_hand(street))
        find_hands(street, Hand::of(board), flush_suit(board), hands);
}

// Raises each holding's `best` to the value of any option of a node that it may take in a lane.
void TableValues::keep_best(int street, const Node& node, int lane, const Hands& hands,
                            const double* ahead, double* best) const {
    vectorized([&, holdings = holdings_] {
        for (const Option& option : node.options) {
            const double fold = static_cast<double>(option.fold_pay) * continuations_[street];
            const double* const values =
                option.folds() ? nullptr
                               : ahead + (option.next * lanes(street + 1) + lane) * holdings;
            if (option.needs) {
                for (std::size_t n = 0; n < holdings; ++n)
                    if (hand_with(problem_, street, hands[n], lane) >= option.needs)
                        best[n] = larger(best[n], values ? values[n] : fold);
            } else if (values) {
                for (std::size_t n = 0; n < holdings; ++n) best[n] = larger(best[n], values[n]);
            } else {
                for (std::size_t n = 0; n < holdings; ++n) best[n] = larger(best[n], fold);
            }
        }
    });
}

// Writes a street's row.
void TableValues::decide(int street, const Hands& hands, const Row& ahead, Row& row) const {
    row.resize(row_size(street));
    const std::size_t size = lanes(street) * holdings_;
    double* best = row.data();
    for (const Node& node : problem_.nodes[street]) {
        if (problem_.decides(street, node)) {
            std::fill_n(best, size, kNoValue);
            for (int lane = 0; lane < lanes(street + 1); ++lane)
                keep_best(street, node, lane, hands, ahead.data(),
                          best + (lanes(street) > 1 ? lane * holdings_ : 0));
        } else {
            std::copy_n(&ahead[node.options[0].next * size], size, best);
        }
        best += size;
    }
}

ByKind TableValues::left_after(std::span<const Card> board, int suit) const {
    ByKind left{};
    for (std::uint64_t cards = unseen_ & ~mask_of(board); cards; cards &= cards - 1)
        ++left[kind_of(static_cast<Card>(std::countr_zero(cards)), suit)];
    return left;
}

// Values each river that can follow the table's board in one view, and sums them back.
void TableValues::sum_view(int suit) {
    const int to_come = kBoardCards - static_cast<int>(table_.board.size());
    const int suited = suit == kNoSuit ? 0 : kLeastForAFlush - cards_of_suit(table_.board, suit);
    const std::size_t size = row_size(kRiver);
    Rows &sums = sums_[suit - kNoSuit], &turns = decides_turn_ ? sums : turns_;
    if (suit == kNoSuit) rivers_.reset(to_come, size);
    if (!decides_turn_) sums.reset(to_come - 2, size);
    turns.reset(to_come - 1, size);
    if (suited > to_come) return;

    showdowns_.set_view(table_.holdings, table_.shown, suit);
    const ByKind undealt = left_after(table_.board, suit);
    ByKind left = undealt;
    Kinds added;
    each_addition(added, to_come, suited, left, [&] {
        if (stop_) return;
        value_river(added, left, suit);
        add_to_parents(added, left, river_.data(), turns);
    });
    if (decides_turn_) return;
    for (const Kinds& turn : turns.listed()) {
        left = undealt;
        for (int i = 0; i < turn.size; ++i) --left[turn.of[i]];
        add_to_parents(turn, left, turns.find(turn), sums);
    }
}

// Puts in `river_` a whole board's row by its ranks or, with a suit, what that suit adds to it.
void TableValues::value_river(const Kinds& added, const ByKind& left, int suit) {
    KindCounts board = KindCounts::of(table_.board, suit);
    std::array<Card, kBoardCards> stand_ins{};  // of the right ranks, and in the suit or out of it
    for (int i = 0; i < added.size; ++i) {
        const int kind = added.of[i];
        board.add(kind);
        stand_ins[i] = make_card(kind_rank(kind), kind >= kRanks ? suit : (suit + 1) % kSuits);
    }
    const auto cards = std::span(stand_ins).first(added.size);
    showdowns_.value(board, left, nets_.data());
    if (problem_.needs_a_hand(kRiver)) {
        Hand hand = Hand::of(table_.board);
        for (const Card card : cards) hand += Hand::of(card);
        find_hands(kRiver, hand, suit, later_hands_);
    }
    decide(kRiver, later_hands_, nets_, river_);
    if (suit == kNoSuit) {
        std::ranges::copy(river_, rivers_.make(added));
    } else {
        add(river_.data(), rivers_.find(Kinds::in_view(cards, kNoSuit)), river_.size(), -1);
    }
}

// Adds a board's row to each board with one card fewer, once for each way that the card can come.
void TableValues::add_to_parents(const Kinds& added, const ByKind& left, const double* row,
                                 Rows& parents) const {
    for (int i = 0; i < added.size; ++i)
        if (i == 0 || added.of[i] != added.of[i - 1])
            add(parents.make(added.without(i)), row, row_size(kRiver), left[added.of[i]] + 1);
}

// The river's rows, summed over the cards that can follow a real board.
void TableValues::gather(std::span<const Card> board, Row& row) const {
    row.assign(row_size(kRiver), 0);
    const int to_come = kBoardCards - static_cast<int>(board.size());
    for (int suit = kNoSuit; suit < kSuits; ++suit) {
        if (suit != kNoSuit && cards_of_suit(board, suit) + to_come < kLeastForAFlush) continue;
        const Kinds added = Kinds::in_view(board.subspan(table_.board.size()), suit);
        if (const double* sums = sums_[suit - kNoSuit].find(added))
            add(row.data(), sums, row.size());
    }
}

// The row of four real board cards. It is good until the next call.
const TableValues::Row& TableValues::turn(std::span<const Card> board) {
    gather(board, after_turn_);
    find_hands(kTurn, board, later_hands_);
    decide(kTurn, later_hands_, after_turn_, turn_);
    return turn_;
}

void TableValues::sum_turns(std::span<const Card> flop, Row& row) {
    if (!decides_turn_) {
        gather(flop, after_turn_);
        return decide(kTurn, {}, after_turn_, row);
    }
    row.assign(row_size(kTurn), 0);
    for (const Card card : cards_in(unseen_ & ~mask_of(flop)))
        add(row.data(), turn(std::array{flop[0], flop[1], flop[2], card}).data(), row.size());
}

// Where the turn decides, each set of four cards is decided once, and added to the four flops that
// it can follow.
void TableValues::sum_flops(Row& row) {
    const std::vector<Card> cards = cards_in(unseen_);
    const std::size_t left = cards.size(), size = row_size(kTurn);
    const auto each_three = [&](std::size_t below, const auto& visit) {
        for (std::size_t c = 0; c < below && !stop_; ++c)
            for (std::size_t b = 0; b < c; ++b)
                for (std::size_t a = 0; a < b; ++a) visit(a, b, c);
    };
    const auto after = [&](std::size_t a, std::size_t b, std::size_t c) {  // a < b < c
        return &after_flops_[(a + kChoose[b][2] + kChoose[c][3]) * size];
    };
    if (decides_turn_) after_flops_.assign(kChoose[left][kFlopCards] * size, 0);
    for (std::size_t d = 0; decides_turn_ && d < left; ++d)
        each_three(d, [&](std::size_t a, std::size_t b, std::size_t c) {
            const Row& decided = turn(std::array{cards[a], cards[b], cards[c], cards[d]});
            for (double* flop : {after(a, b, c), after(a, b, d), after(a, c, d), after(b, c, d)})
                add(flop, decided.data(), size);
        });

    row.assign(row_size(kFlop), 0);
    Row ahead, decided;
    each_three(left, [&](std::size_t a, std::size_t b, std::size_t c) {
        const std::array flop{cards[a], cards[b], cards[c]};
        if (decides_turn_) {
            ahead.assign(after(a, b, c), after(a, b, c) + size);
        } else {
            sum_turns(flop, ahead);
        }
        find_hands(kFlop, flop, later_hands_);
        decide(kFlop, later_hands_, ahead, decided);
        add(row.data(), decided.data(), row.size());
    });
}

}  // namespace dh::share
