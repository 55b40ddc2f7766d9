#include "side/boards.hpp"

#include <memory>

#include "solve/vectorized.hpp"

namespace dh::side {
namespace {

using Ranks = std::vector<int>;  // of a board's cards, in rising order
using Places = unsigned;         // a bit for each of those cards

Left whole_deck(const Deck& deck, bool suit_in_view) {
    Left left{};
    for (int rank = 0; rank < kRanks; ++rank)
        if (deck.has_rank(rank)) {
            left[rank] = deck.suits - suit_in_view;
            left[kRanks + rank] = suit_in_view;
        }
    return left;
}

void list_boards(const Deck& deck, int size, Ranks& board, std::vector<Ranks>& boards) {
    if (std::ssize(board) == size) return boards.push_back(board);
    for (int rank = board.empty() ? 0 : board.back(); rank < kRanks; ++rank)
        if (deck.has_rank(rank) && std::ranges::count(board, rank) < deck.suits) {
            board.push_back(rank);
            list_boards(deck, size, board, boards);
            board.pop_back();
        }
}

// Counts for one holding of each kind. The boards that avoid it are all the boards, times the ways
// to draw it after one, over the ways to draw it from the whole deck; that division is left out.
class BoardCounter {
  public:
    BoardCounter(const Bet& bet, const Side& other, Seen seen)
        : tables(bet),
          bet_(bet),
          seen_(seen),
          cards_(bet.own_cards()),
          three_play_(cards_ == 3 && bet.uses == Uses::kAllCards),
          plain_(other, cards_, bet.least),
          suited_(other, cards_, bet.least) {
        each_holding(whole_deck(bet.deck, true), cards_, [&](Holding held, int) {
            Holding ranks = held.ranks();
            if (cards_ == 2) ranks.b = ranks.c;
            with_suits_[ranks.index()].push_back(held.index());
        });
        wanted_.fill(!bet.in_ranges);
        each_real_holding(bet.deck, cards_, [&](auto cards) {
            const Holding ranks{rank_of(cards[0]), rank_of(cards[1]), rank_of(cards.back())};
            if (bet.own_ranges().of(cards)) set_in_any_order(wanted_, ranks, true);
        });
    }

    void count(const Ranks& board) {
        board_ = board;
        choose_parts();
        if (!parts_in_use_) return;
        Left left = whole_deck(bet_.deck, false);
        const std::int64_t boards = deal_board(left, 0);
        value_ranks(left);
        recounted_.fill(0);
        for (Places suited = 0; suited < 1u << board.size(); ++suited)
            if (std::popcount(suited) >= 3 - three_play_ && is_first_copies(suited))
                count_flushes(suited);
        count_ranks(left, boards);
    }

    HoldingCounts::Tables tables;

  private:
    // The board cards that the bet's hand uses. A flop that is compared with the dealer's final
    // hand is any three of five.
    struct Part {
        Places places;
        int weight;
        Pairs ranks, pairs;
        RankSet suited;
        ByRanks<Value> plain;
    };

    // The other side's hands on the board, with the level at which each line ends.
    struct Against : Others {
        using Others::Others;
        void mark_lines(const Bet& bet, const Pairs& values, const Left& left) {
            ends.fill(0);
            each_holding(left, 2, [&](Holding two, int) {
                const Value value = values.of[two.a][two.b];
                if (value < bet.least) return;
                int& end = ends[bet.line_of(value)];
                end = std::max(end, level(value + 1));
            });
            lines.clear();
            for (int line = 0; line < bet.lines; ++line)
                if (ends[line]) lines.push_back(line);
        }
        std::array<int, solve::kMaxLines> ends;
        std::vector<int> lines;
    };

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

    void choose_parts() {
        parts_in_use_ = 0;
        for (Places places = 0; places < 1u << board_.size(); ++places) {
            if (std::popcount(places) != bet_.board_cards) continue;
            int weight = seen_.where != Where::kFlop && seen_.where != Where::kAfterFlop;
            const bool left_out = seen_.where == Where::kAfterFlop && bet_.board_cards == 3;
            if (!weight)
                each_card(left_out ? ~places : places, [&](int r) { weight += r == seen_.rank; });
            if (!weight) continue;
            Part& part = parts_[parts_in_use_++];
            part.places = places, part.weight = weight;
        }
    }

    std::span<Part> parts() { return std::span(parts_).first(parts_in_use_); }

    Value of_pairs(const Pairs& pairs, Holding held) const {
        if (cards_ == 2) return pairs.of[held.a][held.b];
        return bet_.uses == Uses::kBothHands ? pairs.middle(held) : pairs.best(held);
    }

    // A hand with all three hole cards has two of the board's, so it lacks one of any three.
    Value plain_value(const Part& part, Holding held) const {
        Value value = of_pairs(part.ranks, held);
        const Hand hole = any_card(held.a) + any_card(held.b) + any_card(held.c);
        for (int out = 0; three_play_ && out < 3; ++out) {
            const Places used = bet_.board_cards == 5 ? part.places ^ 1u << out : part.places;
            value = std::max(value, evaluate_ranks(hole + hand_at(used)));
        }
        return value;
    }

    Value true_value(const Part& part, Holding held) const {
        if (!three_play_) return of_pairs(part.pairs, held);
        return std::max(part.plain[held.ranks_index()],
                        evaluate_flush(part.suited | held.suited()));
    }

    template <class T>
    void set_in_any_order(ByRanks<T>& table, Holding held, T value) const {
        const auto [a, b, c] = held;
        if (cards_ == 2) {
            table[held.ranks_index()] = table[Holding{b, a, a}.ranks_index()] = value;
            return;
        }
        for (const Holding order : {held, {a, c, b}, {b, a, c}, {b, c, a}, {c, a, b}, {c, b, a}})
            table[order.ranks_index()] = value;
    }

    void recount(Against& against, const Pairs& values, const Left& left) {
        against.count(values, left);
        if (bet_.paid_on == PaidOn::kEitherBeaten) against.mark_lines(bet_, values, left);
    }

    // Calls add(line, hands) for the other side's hands against which a holding is paid, when it
    // makes `value_of(part)` with each part. `seen` is the holding as `against` sees it.
    template <class ValueOf, class Add>
    void meet(Holding held, ValueOf value_of, const Against& against, Holding seen, Add add) {
        const int all = hands_[held.ranks_index()];
        if (!bet_.compares()) return add(bet_.line_of(value_of(parts_[0])), parts_[0].weight * all);

        if (!wanted_[held.ranks_index()]) return;
        const Others::Avoiding others(against, seen);
        const bool winning = bet_.paid_on == PaidOn::kPlayerWinning;
        for (const Part& part : parts()) {
            const Value value = value_of(part);
            if (value < bet_.least) continue;
            const int below = others.below(against.level(value + !winning));
            add(bet_.line_of(value), part.weight * (winning ? below : all - below));
            if (bet_.paid_on != PaidOn::kEitherBeaten) continue;
            const int level = against.level(value);
            int lower = others.below(against.level(bet_.least));
            for (const int line : against.lines) {
                const int up_to = others.below(std::min(level, against.ends[line]));
                add(line, part.weight * (up_to - std::exchange(lower, up_to)));
                if (against.ends[line] >= level) break;
            }
        }
    }

    auto correct(Holding held, std::int64_t times) {
        return [rows = tables.corrections.data(), index = held.index(), times](
                   int line, int hands) { rows[line][index] += times * hands; };
    }

    static auto plain(Holding held) {
        return [index = held.ranks_index()](const Part& part) { return part.plain[index]; };
    }

    void value_ranks(const Left& left) {
        if (bet_.compares()) whole_ranks_.value_ranks(hand_at(~0u), left);
        recount(plain_, whole_ranks_, left);
        for (Part& part : parts()) part.ranks.value_ranks(hand_at(part.places), left);
        each_holding(left, cards_, [&](Holding held, int) {
            set_in_any_order(hands_, held, Others::Avoiding(plain_, held).below(plain_.levels()));
            Value best = 0;
            for (Part& part : parts()) {
                set_in_any_order(part.plain, held, plain_value(part, held));
                best = std::max(best, part.plain[held.ranks_index()]);
            }
            set_in_any_order(reaches_, held, bet_.compares() && best >= bet_.least);
        });
    }

    // Counts every board by its ranks, and takes out again those that were counted with flushes.
    void count_ranks(const Left& left, std::int64_t boards) {
        each_holding(left, cards_, [&](Holding held, int ways) {
            const int index = held.index();
            meet(held, plain(held), plain_, held, [&](int line, std::int64_t hands) {
                tables.ranks[line][index] += boards * ways * hands;
                for (const int kinds : with_suits_[index])
                    tables.corrections[line][kinds] -= recounted_[kinds] * hands;
            });
            for (const Part& part : parts())
                tables.ranks.back()[index] +=
                    boards * ways * part.weight * hands_[held.ranks_index()];
        });
    }

    void count_flushes(Places suited) {
        Left left = whole_deck(bet_.deck, true);
        const std::int64_t boards = deal_board(left, suited);
        if (!boards) return;
        const bool others_flush = bet_.compares() && std::popcount(suited) >= 3;
        if (others_flush) {
            whole_.add_flushes(whole_ranks_, ranks_at(suited), left);
            recount(suited_, whole_, left);
        }
        for (Part& part : parts()) {
            part.suited = ranks_at(suited & part.places);
            if (!three_play_) part.pairs.add_flushes(part.ranks, part.suited, left);
        }
        // Nothing changes for a holding that cannot flush, unless it meets hands that can.
        const int short_of = 5 - std::min(std::popcount(suited), bet_.board_cards);
        if (short_of == cards_ && !others_flush) std::fill_n(left.begin(), kRanks, 0);
        each_holding(left, cards_, [&](Holding held, int ways) {
            const int in_suit =
                (held.a >= kRanks) + (held.b >= kRanks) + (cards_ == 3 && held.c >= kRanks);
            if (!wanted_[held.ranks_index()]) return;
            if (in_suit < short_of && !(others_flush && reaches_[held.ranks_index()])) return;
            recounted_[held.index()] += boards * ways;
            meet(
                held, [&](const Part& part) { return true_value(part, held); },
                others_flush ? suited_ : plain_, others_flush ? held : held.ranks(),
                correct(held, boards * ways));
        });
        if (others_flush && three_play_) count_second_suit(~suited);
    }

    // Three suited hole cards flush with a board's two other cards, while the dealer may flush with
    // its three. Each suit's correction was made as if the other's were not there.
    void count_second_suit(Places two) {
        const RankSet pair = ranks_at(two);
        if (std::popcount(pair) != 2) return;
        Left left{};
        for (int rank = 0; rank < kRanks; ++rank)
            left[kRanks + rank] = (bet_.deck.ranks & ~pair) >> rank & 1;
        each_holding(left, 3, [&](Holding held, int) {
            const auto flush = [&](const Part& part) {
                return std::max(plain(held)(part),
                                evaluate_flush(ranks_at(two & part.places) | held.suited()));
            };
            for (const Against* against : {&suited_, &plain_}) {
                const int times = (bet_.deck.suits - 1) * (against == &plain_ ? -1 : 1);
                meet(held, flush, *against, held.ranks(), correct(held, times));
                meet(held, plain(held), *against, held.ranks(), correct(held, -times));
            }
        });
    }

    const Bet& bet_;
    const Seen seen_;
    const int cards_;
    const bool three_play_;

    Ranks board_;
    std::array<Part, 10> parts_{};
    std::size_t parts_in_use_ = 0;
    Pairs whole_ranks_, whole_;  // with the whole board; all alike unless hands are compared
    Against plain_, suited_;
    ByRanks<int> hands_{};     // all the other side's, that avoid the board and a holding
    ByRanks<bool> wanted_{};   // whether a holding can be given a line at all
    ByRanks<bool> reaches_{};  // whether a compared holding can be paid without a flush
    std::array<std::int64_t, kHoldings> recounted_{};
    std::array<std::vector<int>, kHoldings> with_suits_;  // the holdings that have some ranks
};

}  // namespace

HoldingCounts::HoldingCounts(const Bet& bet, const Side& other, Seen seen, int threads,
                             const Progress& progress)
    : bet_(bet), tables_(bet) {
    Ranks none;
    std::vector<Ranks> boards;
    list_boards(bet.deck, bet.compares() ? 5 : bet.board_cards, none, boards);
    std::vector<std::unique_ptr<BoardCounter>> counters(threads);
    parallel_for(boards.size(), threads, progress, [&](std::size_t board, int worker) {
        auto& counter = counters[worker];
        if (!counter) counter = std::make_unique<BoardCounter>(bet, other, seen);
        solve::vectorized([&] { counter->count(boards[board]); });
    });
    std::erase(counters, nullptr);
    for (const auto table : {&Tables::ranks, &Tables::corrections}) {
        const Left deck = whole_deck(bet.deck, table == &Tables::corrections);
        each_holding(deck, bet.own_cards(), [&](Holding held, int ways) {
            for (int line = 0; line <= bet.lines; ++line) {
                std::int64_t sum = 0;
                for (const auto& one : counters) sum += (one->tables.*table)[line][held.index()];
                (tables_.*table)[line][held.index()] = sum / (ways * Others::kScale);
            }
        });
    }
}

void HoldingCounts::add_to(ByLine& sum, std::span<const Card> holding, int times) const {
    for (int suit = -1; suit < bet_.deck.suits; ++suit) {
        const auto kind = [&](Card card) {
            return rank_of(card) + kRanks * (suit_of(card) == suit);
        };
        const int a = kind(holding[0]), b = kind(holding[1]);
        const Holding held =
            Holding::sorted(a, b, holding.size() == 3 ? kind(holding[2]) : std::max(a, b));
        const Table& table = suit < 0 ? tables_.ranks : tables_.corrections;
        for (std::size_t line = 0; line < sum.size(); ++line)
            sum[line] += times * table[line][held.index()];
    }
}

}  // namespace dh::side
