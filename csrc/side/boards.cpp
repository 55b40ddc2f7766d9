#include "side/boards.hpp"

namespace dh::side {

std::vector<BoardRanks> all_board_ranks(const Deck& deck, int size) {
    if (size == 0) return {BoardRanks{}};
    std::vector<BoardRanks> boards;
    for (const BoardRanks& fewer : all_board_ranks(deck, size - 1))
        for (int rank = fewer.empty() ? 0 : fewer.back(); rank < kRanks; ++rank)
            if (deck.has_rank(rank) && std::ranges::count(fewer, rank) < deck.suits)
                boards.emplace_back(fewer).push_back(rank);
    return boards;
}

}  // namespace dh::side
