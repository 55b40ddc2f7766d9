// What each holding of a bet's own side makes on every board.
//
// Every board is first counted by its ranks, as if flushes did not exist. Then, for each suit, the
// boards on which that suit can make a flush are taken out and counted again as they are. Those are
// the corrections.
#pragma once

#include <memory>

#include "side/passes.hpp"
#include "solve/vectorized.hpp"

namespace dh::side {

using BoardRanks = std::vector<int>;  // of a board's cards, in rising order

// Every choice of so many ranks that the deck can deal.
std::vector<BoardRanks> all_board_ranks(const Deck& deck, int size);

// Goes through the own side's holdings on one board at a time, and hands them to `Sums`, which
// meets them with the other side's hands. `Sums` has:
//
//     set_board(view, values, left)    what two cards make for the other side, in one view
//     add_deals(held, times, weight)   a ranks-only holding's part in the number of all deals
//     add_ranks(held, each_value, times, each_recounted)
//     add_correction(held, each_value, times, view, held_in_view)
//     finish_board(view)
//
// each_value(visit) calls visit(value, weight) for each hand that the holding makes and that may be
// paid. each_recounted(visit) calls visit(index of a holding with those ranks, times) for what the
// corrections have counted again. `times` is the number of real boards multiplied by the ways to
// draw the holding after one.
template <class Sums>
class BoardCounter {
  public:
    template <class... More>
    explicit BoardCounter(const Pass& pass, const More&... more)
        : sums(pass.bet, more...),
          bet_(pass.bet),
          seen_(pass.seen),
          cards_(bet_.own_cards()),
          three_play_(cards_ == 3 && bet_.uses == Uses::kAllCards) {
        each_holding(whole_deck(bet_.deck, kFlushSuit), cards_, [&](Holding held, int) {
            Holding ranks = held.ranks();
            if (cards_ == 2) ranks.b = ranks.c;
            with_suits_[ranks.index()].push_back(held.index());
        });
        wanted_.fill(!bet_.in_ranges);
        each_real_holding(bet_.deck, cards_, [&](auto cards) {
            if (bet_.own_ranges().of(cards))
                set_in_any_order(wanted_, Holding::of(cards, kNoSuit), cards_, true);
        });
    }

    void count(const BoardRanks& board) {
        board_ = board;
        choose_parts();
        if (!parts_in_use_) return;
        Left left = whole_deck(bet_.deck, kRanksOnly);
        const std::int64_t boards = deal_board(left, 0);
        value_ranks(left);
        recounted_.fill(0);
        const int fewest_suited = three_play_ ? 2 : 3;
        for (Places suited = 0; suited < 1u << board.size(); ++suited)
            if (std::popcount(suited) >= fewest_suited && is_first_copies(suited))
                count_flushes(suited);
        count_ranks(left, boards);
    }

    Sums sums;

  private:
    using Places = unsigned;  // a bit for each card of the board

    // The board cards that the bet's hand uses. A flop that is compared with the dealer's final
    // hand is any three of the five, so there are ten such parts; otherwise there is one.
    struct Part {
        Places places;
        int weight;
        Pairs ranks, pairs;  // what two cards make with it: without flushes, and with them
        RankSet suited;
        ByRanks<Value> without_flush;  // what a whole holding makes
    };

    // Of equal ranks only the first may be the suited one, or a board would be counted twice.
    bool is_first_copies(Places places) const {
        for (std::size_t i = 1; i < board_.size(); ++i)
            if (places >> i & 1 && board_[i] == board_[i - 1]) return false;
        return true;
    }

    template <class Visit>
    void each_card(Places places, Visit visit) const {
        for (std::size_t i = 0; i < board_.size(); ++i)
            if (places >> i & 1) visit(board_[i]);
    }

    RankSet ranks_at(Places places) const {
        RankSet ranks = 0;
        each_card(places, [&](int rank) { ranks |= 1 << rank; });
        return ranks;
    }

    Hand hand_at(Places places) const {
        Hand hand;
        each_card(places, [&](int rank) { hand += any_card(rank); });
        return hand;
    }

    // Takes the board's cards from `left`, and returns how many real boards do that.
    std::int64_t deal_board(Left& left, Places suited) const {
        each_card(suited, [&](int rank) { --left[kRanks + rank]; });
        std::int64_t boards = 1;
        std::array<int, kRanks> copies{};
        each_card(~suited, [&](int rank) { boards = boards * left[rank]-- / ++copies[rank]; });
        return boards;
    }

    // If a board card is seen, a part counts once for each card that could be that one.
    int weight_of_part(Places places) const {
        if (seen_.where != Where::kFlop && seen_.where != Where::kAfterFlop) return 1;
        const bool outside = seen_.where == Where::kAfterFlop && bet_.board_cards == kFlopCards;
        int weight = 0;
        each_card(outside ? ~places : places, [&](int rank) { weight += rank == seen_.rank; });
        return weight;
    }

    void choose_parts() {
        parts_in_use_ = 0;
        for (Places places = 0; places < 1u << board_.size(); ++places) {
            if (std::popcount(places) != bet_.board_cards) continue;
            const int weight = weight_of_part(places);
            if (!weight) continue;
            Part& part = parts_[parts_in_use_++];
            part.places = places;
            part.weight = weight;
        }
    }

    std::span<Part> parts() { return std::span(parts_).first(parts_in_use_); }

    Value of_pairs(const Pairs& pairs, Holding held) const {
        if (cards_ == 2) return pairs.of[held.a][held.b];
        return bet_.uses == Uses::kBothHands ? pairs.middle(held) : pairs.best(held);
    }

    // A hand with all three hole cards has only two of the board's, so it lacks one of any three.
    // Leaving out each of the first three in turn keeps to the evaluator's seven cards.
    Value value_without_flush(const Part& part, Holding held) const {
        Value value = of_pairs(part.ranks, held);
        const Hand hole = any_card(held.a) + any_card(held.b) + any_card(held.c);
        for (int out = 0; three_play_ && out < 3; ++out) {
            const Places used =
                bet_.board_cards == kBoardCards ? part.places ^ 1u << out : part.places;
            value = std::max(value, evaluate_ranks(hole + hand_at(used)));
        }
        return value;
    }

    Value true_value(const Part& part, Holding held) const {
        if (!three_play_) return of_pairs(part.pairs, held);
        return std::max(part.without_flush[held.ranks_index()],
                        evaluate_flush(part.suited | held.suited()));
    }

    // Makes an `each_value`, for a holding that makes value_of(part) with each part.
    template <class ValueOf>
    auto values_by(ValueOf value_of) {
        return [this, value_of](const auto& visit) {
            for (const Part& part : parts()) {
                const Value value = value_of(part);
                if (value >= bet_.least) visit(value, part.weight);
            }
        };
    }

    auto values_without_flush(Holding held) {
        return values_by(
            [index = held.ranks_index()](const Part& part) { return part.without_flush[index]; });
    }

    void value_ranks(const Left& left) {
        if (bet_.compares()) whole_ranks_.value_ranks(hand_at(~0u), left);
        sums.set_board(kRanksOnly, whole_ranks_, left);
        for (Part& part : parts()) part.ranks.value_ranks(hand_at(part.places), left);
        each_holding(left, cards_, [&](Holding held, int) {
            Value best = 0;
            for (Part& part : parts()) {
                const Value value = value_without_flush(part, held);
                set_in_any_order(part.without_flush, held, cards_, value);
                best = std::max(best, value);
            }
            set_in_any_order(paid_by_ranks_, held, cards_, bet_.compares() && best >= bet_.least);
        });
    }

    // Counts every board by its ranks, and takes out again those that were counted with flushes.
    void count_ranks(const Left& left, std::int64_t boards) {
        int weight = 0;
        for (const Part& part : parts()) weight += part.weight;
        each_holding(left, cards_, [&](Holding held, int ways) {
            sums.add_deals(held, boards * ways, weight);
            if (!wanted_[held.ranks_index()]) return;
            sums.add_ranks(held, values_without_flush(held), boards * ways, [&](const auto& visit) {
                for (const int index : with_suits_[held.index()]) visit(index, recounted_[index]);
            });
        });
        sums.finish_board(kRanksOnly);
    }

    void count_flushes(Places suited) {
        Left left = whole_deck(bet_.deck, kFlushSuit);
        const std::int64_t boards = deal_board(left, suited);
        if (!boards) return;
        const bool others_flush = bet_.compares() && std::popcount(suited) >= 3;
        if (others_flush) {
            whole_.add_flushes(whole_ranks_, ranks_at(suited), left);
            sums.set_board(kFlushSuit, whole_, left);
        }
        for (Part& part : parts()) {
            part.suited = ranks_at(suited & part.places);
            if (!three_play_) part.pairs.add_flushes(part.ranks, part.suited, left);
        }
        // Nothing changes for a holding that cannot flush, unless it meets hands that can.
        const int short_of_flush = 5 - std::min(std::popcount(suited), bet_.board_cards);
        if (short_of_flush == cards_ && !others_flush) std::fill_n(left.begin(), kRanks, 0);
        each_holding(left, cards_, [&](Holding held, int ways) {
            const int in_suit =
                (held.a >= kRanks) + (held.b >= kRanks) + (cards_ == 3 && held.c >= kRanks);
            if (!wanted_[held.ranks_index()]) return;
            if (in_suit < short_of_flush && !(others_flush && paid_by_ranks_[held.ranks_index()]))
                return;
            recounted_[held.index()] += boards * ways;
            sums.add_correction(held,
                                values_by([&](const Part& part) { return true_value(part, held); }),
                                boards * ways, others_flush ? kFlushSuit : kRanksOnly,
                                others_flush ? held : held.ranks());
        });
        if (!others_flush) return;
        if (three_play_) count_second_suit(~suited);
        sums.finish_board(kFlushSuit);
    }

    // Three suited hole cards flush with a board's two other cards, while the dealer may flush with
    // its three. Each suit's correction was made as if the other's were not there, so this adds the
    // deals with both flushes and with neither, and takes away those with only one.
    DH_KEEP_APART void count_second_suit(Places two) {
        const RankSet pair = ranks_at(two);
        if (std::popcount(pair) != 2) return;
        Left left{};
        for (int rank = 0; rank < kRanks; ++rank)
            left[kRanks + rank] = (bet_.deck.ranks & ~pair) >> rank & 1;
        each_holding(left, 3, [&](Holding held, int) {
            const auto with_flush = values_by([&](const Part& part) {
                return std::max(part.without_flush[held.ranks_index()],
                                evaluate_flush(ranks_at(two & part.places) | held.suited()));
            });
            const int other_suits = bet_.deck.suits - 1;
            for (const SuitView view : {kFlushSuit, kRanksOnly}) {
                const int times = view == kFlushSuit ? other_suits : -other_suits;
                sums.add_correction(held, with_flush, times, view, held.ranks());
                sums.add_correction(held, values_without_flush(held), -times, view, held.ranks());
            }
        });
    }

    const Bet& bet_;
    const Seen seen_;
    const int cards_;
    const bool three_play_;  // all three hole cards may play together

    BoardRanks board_;
    std::array<Part, 10> parts_{};
    std::size_t parts_in_use_ = 0;
    Pairs whole_ranks_, whole_;      // with the whole board; all 0 unless hands are compared
    ByRanks<bool> wanted_{};         // whether a holding can be given a line at all
    ByRanks<bool> paid_by_ranks_{};  // whether a compared holding can be paid without a flush
    std::array<std::int64_t, kHoldings> recounted_{};
    std::array<std::vector<int>, kHoldings> with_suits_;  // the holdings that have some ranks
};

// Counts every board, and gives each thread's counter. `more` goes to the constructor of `Sums`.
template <class Sums, class... More>
std::vector<std::unique_ptr<BoardCounter<Sums>>> count_boards(const Pass& pass,
                                                              const More&... more) {
    const Bet& bet = pass.bet;
    const std::vector<BoardRanks> boards =
        all_board_ranks(bet.deck, bet.compares() ? kBoardCards : bet.board_cards);
    std::vector<std::unique_ptr<BoardCounter<Sums>>> counters(pass.threads);
    parallel_for(boards.size(), pass.threads, pass.progress, [&](std::size_t board, int worker) {
        auto& counter = counters[worker];
        if (!counter) counter = std::make_unique<BoardCounter<Sums>>(pass, more...);
        solve::vectorized_to_avx2([&] { counter->count(boards[board]); });
    });
    std::erase(counters, nullptr);
    return counters;
}

}  // namespace dh::side
