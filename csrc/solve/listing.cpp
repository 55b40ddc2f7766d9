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
char* write_board(const Spot& spot, std::size_t row, char* out) {
    const auto put = [&](std::array<char, 2> text) { *out++ = text[0], *out++ = text[1]; };
    if (spot.street == kRiver) {
        const KindSet& board = spot.river(row);
        for (int rank = kRanks; rank--;)
            for (const int kind : {rank + kRanks, rank})
                for (int copies = board.count(kind); copies; --copies) put(kind_text(kind));
    } else if (spot.street != kPreflop) {
        for (std::uint64_t cards = spot.orbits().masks[spot.first_row + row]; cards;) {
            const int card = 63 - std::countl_zero(cards);
            put(card_text(card));
            cards ^= std::uint64_t{1} << card;
        }
    }
    return out;
}

class Lister final : public Witness {
  public:
    Lister(const Problem& problem, const MoveNames& names,
           const std::function<void(std::string_view)>& write, int threads)
        : problem_(problem), names_(names), write_(write), pages_(threads) {}

    void begin(const std::shared_ptr<const Layout>&) override { next_family_ = 0; }

    void reached(const Spot& spot, int node, Path path, const Choice* choices,
                 const Reach* reach) override {
        const int street = spot.street, width = width_on(problem_, street);
        std::array<std::array<char, 2>, 3> hole{};
        std::string start = std::string(kStreetNames[street]) + ',';
        for (int i = 0; i < problem_.hole_cards; ++i) {
            hole.at(i) = street == kRiver ? kind_text(spot.aspect().kinds.at(i))
                                          : card_text(spot.holding().cards.at(i));
            start.append(hole.at(i).data(), 2);
        }
        start += ',';
        if (problem_.shows())
            start.append((street == kRiver
                              ? kind_text(spot.layout.holdings.scenes[spot.aspect().scene].shown)
                              : card_text(spot.layout.glimpse[0]))
                             .data(),
                         2);
        start += ',';
        const std::string earlier = ',' + earlier_moves(street, path) + ',';

        Page& page = pages_[spot.thread];
        const bool by_orbit = street == kFlop || street == kTurn;
        for (std::size_t n = 0; n < spot.rows; ++n)
            for (int lane = 0; lane < lanes_used(width); ++lane) {
                const std::size_t row = by_orbit ? spot.orbits().in_card_order[n] : n;
                if (!reach[row * width + lane]) continue;
                const int option = option_of(choices[row * width + lane]);
                char text[16];
                page.text += start;
                page.text.append(text, write_board(spot, row, text) - text);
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
        size.lines += page.lines, size.bytes += page.text.size();
        page.text.clear(), page.lines = 0;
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
    std::vector<Page> pages_;  // each thread's family
    std::mutex mutex_;
    std::condition_variable turn_;
    std::size_t next_family_ = 0;
};

}  // namespace

ListingSize list_play(const Problem& problem, const MoveNames& names,
                      const std::function<void(std::string_view)>& write, Settings settings) {
    if (problem.sees > 1u << kSeenDealer)
        throw std::invalid_argument("play with a board card seen early cannot be listed");
    Lister lister(problem, names, write, std::max(settings.threads, 1));
    settings.witness = &lister;
    solve(problem, settings);
    return lister.size;
}

}  // namespace dh::solve
