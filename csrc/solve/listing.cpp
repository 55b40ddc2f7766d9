#include "solve/listing.hpp"

#include <charconv>
#include <chrono>
#include <condition_variable>
#include <stdexcept>

namespace dh::solve {
namespace {

constexpr std::array<const char*, kStreets> kStreetNames{"preflop", "flop", "turn", "river"};

std::array<char, 2> card_text(int card) { return {"23456789TJQKA"[card / 4], "cdhs"[card % 4]}; }

// On the river the flush suit is written as spades, and any other as x.
std::array<char, 2> kind_text(int kind) {
    return {"23456789TJQKA"[kind_rank(kind)], kind < kRanks ? 'x' : 's'};
}

// The board of a row, highest card first.
char* write_board(const Situations& situations, std::size_t row, char* out) {
    const auto put = [&](std::array<char, 2> text) { out = std::ranges::copy(text, out).out; };
    if (situations.street == kRiver) {
        const KindCounts& board = situations.river(row);
        for (int rank = kRanks; rank--;)
            for (const int kind : {rank + kRanks, rank})
                for (int copies = board.count(kind); copies; --copies) put(kind_text(kind));
    } else if (situations.street != kPreflop) {
        for (std::uint64_t cards = situations.distinct_boards().masks[situations.first_row + row];
             cards;) {
            const int card = 63 - std::countl_zero(cards);
            put(card_text(card));
            cards ^= std::uint64_t{1} << card;
        }
    }
    return out;
}

class Lister final : public SolveListener {
  public:
    Lister(const Problem& problem, const MoveNames& names,
           const std::function<void(std::string_view)>& write, int threads)
        : problem_(problem), names_(names), write_(write), pages_(threads) {}

    void begin(const std::shared_ptr<const TableLayout>&) override { next_family_ = 0; }

    void reached(const Situations& situations, int node, Path path, const Choice* choices,
                 const ReachCount* reach) override {
        const int street = situations.street, width = width_on(problem_, street);
        std::array<std::array<char, 2>, 3> hole{};
        std::string start = std::string(kStreetNames[street]) + ',';
        for (int i = 0; i < problem_.hole_cards; ++i) {
            hole.at(i) = street == kRiver ? kind_text(situations.holding_view().kinds.at(i))
                                          : card_text(situations.holding().cards.at(i));
            start.append(hole.at(i).data(), 2);
        }
        start += ',';
        if (problem_.shows()) {
            const auto shown = street == kRiver
                                   ? kind_text(situations.layout.holdings
                                                   .seen_views[situations.holding_view().seen_view]
                                                   .shown)
                                   : card_text(situations.layout.seen_cards[0]);
            start.append(shown.data(), shown.size());
        }
        start += ',';
        const std::string earlier = ',' + earlier_moves(street, path) + ',';

        Page& page = pages_[situations.thread];
        const bool by_distinct_board = street == kFlop || street == kTurn;
        for (std::size_t n = 0; n < situations.rows; ++n)
            for (int lane = 0; lane < lanes_used(width); ++lane) {
                const std::size_t row =
                    by_distinct_board ? situations.distinct_boards().in_card_order[n] : n;
                if (!reach[row * width + lane]) continue;
                const int option = option_of(choices[row * width + lane]);
                char text[16];
                page.text += start;
                page.text.append(text, write_board(situations, row, text) - text);
                page.text += earlier;
                char* end = std::to_chars(text, text + 11, reach[row * width + lane]).ptr;
                *end++ = ',';
                const bool sets_point = street == problem_.point_street &&
                                        !problem_.nodes[street][node].options[option].folds();
                if (width > 1 || sets_point)
                    end = std::copy_n(hole[sets_point ? point_of(choices[row]) : lane].data(), 2,
                                      end);
                *end++ = ',';
                page.text.append(text, end - text);
                page.text += names_[street].at(node).at(option);
                page.text += '\n';
                ++page.lines;
            }
    }

    void finish(std::size_t family, int thread, const std::atomic<bool>& cancelled) override {
        Page& page = pages_[thread];
        std::unique_lock lock(mutex_);
        while (next_family_ != family && !cancelled)
            turn_.wait_for(lock, std::chrono::milliseconds(20));
        if (cancelled) return;
        if (write_) write_(page.text);
        size.lines += page.lines;
        size.bytes += page.text.size();
        page.text.clear();
        page.lines = 0;
        ++next_family_;
        turn_.notify_all();
    }

    ListingSize size;

  private:
    struct alignas(64) Page {
        std::string text;
        Count lines = 0;
    };

    // As in "preflop check; flop bet 2".
    std::string earlier_moves(int street, Path path) const {
        std::string moves;
        for (int before = 0, node = problem_.root; before < street; ++before) {
            const std::string& name = names_[before].at(node).at(path[before]);
            if (!name.empty())
                moves.append(moves.empty() ? "" : "; ")
                    .append(kStreetNames[before])
                    .append(" ")
                    .append(name);
            node = problem_.nodes[before][node].options[path[before]].next;
        }
        return moves;
    }

    const Problem& problem_;
    const MoveNames& names_;
    const std::function<void(std::string_view)>& write_;
    std::vector<Page> pages_;  // the lines of the family that each thread is solving
    std::mutex mutex_;
    std::condition_variable turn_;
    std::size_t next_family_ = 0;
};

}  // namespace

ListingSize list_play(const Problem& problem, const MoveNames& names,
                      const std::function<void(std::string_view)>& write, Settings settings) {
    if (problem.board_seen || problem.dealer_seen > 1)
        throw std::invalid_argument("play can be listed with only one card seen, the dealer's");
    Lister lister(problem, names, write, std::max(settings.threads, 1));
    settings.listener = &lister;
    solve(problem, settings);
    return lister.size;
}

}  // namespace dh::solve
