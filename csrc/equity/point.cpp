#include "equity/point.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "eval/hand.hpp"

namespace dh {
namespace {

// Unseen cards that would do the same for the hand: those of one rank whose suits cannot make a
// flush, or a single card whose suit can.
struct Alike {
    Hand first, second;
    int count = 0;
};

std::span<const Alike> group_unseen(Hand hole, Hand board, int to_come,
                                    std::array<Alike, kCards>& groups) {
    std::array<bool, kSuits> may_flush;
    for (int suit = 0; suit < kSuits; ++suit) {
        const int own = std::min(2, std::popcount(hole.ranks_in(suit)));
        may_flush[suit] = own + std::popcount(board.ranks_in(suit)) + to_come >= 5;
    }
    std::size_t size = 0;
    for (int rank = 0; rank < kRanks; ++rank) {
        Alike plain;
        for (int suit = 0; suit < kSuits; ++suit) {
            if ((hole + board).ranks_in(suit) >> rank & 1) continue;
            const Hand card = Hand::of(make_card(rank, suit));
            if (may_flush[suit]) {
                groups[size++] = {card, {}, 1};
            } else {
                plain = {card, plain.first, plain.count + 1};
            }
        }
        if (plain.count) groups[size++] = plain;
    }
    return {groups.data(), size};
}

}  // namespace

int choose_point(std::span<const Card, 3> hole, std::span<const Card> board) {
    const Hand a = Hand::of(hole[0]), b = Hand::of(hole[1]), c = Hand::of(hole[2]);
    const Hand shown = Hand::of(board);
    const Hand with_ab = shown + a + b, with_ac = shown + a + c, with_bc = shown + b + c;
    std::array<int, 3> totals{};
    const auto add = [&](Hand run_out, int ways) {
        const int ab = evaluate(with_ab + run_out), ac = evaluate(with_ac + run_out);
        const int bc = evaluate(with_bc + run_out);
        totals[0] += ways * std::max(ab, ac);
        totals[1] += ways * std::max(ab, bc);
        totals[2] += ways * std::max(ac, bc);
    };

    const int to_come = kBoardCards - static_cast<int>(board.size());
    std::array<Alike, kCards> room;
    const std::span<const Alike> groups = group_unseen(a + b + c, shown, to_come, room);
    if (to_come == 0) add({}, 1);
    for (std::size_t place = 0; place < groups.size(); ++place) {
        const auto& [first, second, count] = groups[place];
        if (to_come == 1) add(first, count);
        if (to_come != 2) continue;
        if (count > 1) add(first + second, count * (count - 1) / 2);
        for (const Alike& other : groups.first(place))
            add(first + other.first, count * other.count);
    }
    return std::ranges::max(std::array{0, 1, 2}, {},
                            [&](int place) { return std::pair(totals[place], hole[place]); });
}

}  // namespace dh
