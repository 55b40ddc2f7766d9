#include "solve/showdowns.hpp"

#include <algorithm>
#include <cassert>
#include <deque>
#include <map>
#include <new>
#include <utility>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace dh::solve {
namespace {

constexpr std::size_t kBoardsPerSlice = 182, kBoardsPerRun = 7;
constexpr std::size_t kHugePage = 2 << 20;

// Rows are written all over the table at once, which is several times faster in huge pages.
Showdown* allocate(std::size_t rows) {
    const std::size_t bytes = (rows + 1) * sizeof(Showdown);  // a vector may read past the last
    void* memory = ::operator new(bytes, std::align_val_t{kHugePage});
#ifdef MADV_HUGEPAGE
    madvise(memory, bytes, MADV_HUGEPAGE);
#endif
    return static_cast<Showdown*>(memory);
}

// One thread's task: some neighbouring boards of one seen-cards view.
struct Slice {
    int seen_view;
    std::vector<BoardGroup> runs;  // each is a group or part of one
};

std::vector<Slice> slices_of(const TableLayout& layout, int seen_view) {
    const SeenCardsView& seen = layout.holdings.seen_views[seen_view];
    const HoldingView nothing_held{seen_view, seen.view, {}, seen.seen, seen.most_offsuit};
    std::vector<Slice> slices;
    std::size_t boards = kBoardsPerSlice;  // in the last slice
    for (const BoardGroup& group : layout.board_tables->board_list(kRiver, seen.view).groups)
        for (std::size_t done = 0; nothing_held.meets(group) && done < group.size;) {
            if (boards >= kBoardsPerSlice) {
                slices.push_back({seen_view, {}});
                boards = 0;
            }
            BoardGroup& run = slices.back().runs.emplace_back(group);
            run.first = static_cast<std::uint16_t>(group.first + done);
            run.size = static_cast<std::uint16_t>(std::min(kBoardsPerSlice, group.size - done));
            boards += run.size;
            done += run.size;
        }
    return slices;
}

// Sums a count over all real boards. A board with a flush suit was also counted by its ranks alone,
// so it adds only the difference.
Count over_real_boards(const TableLayout& layout,
                       const std::vector<std::vector<Count>>& by_seen_view) {
    Count sum = 0;
    for (std::size_t n = 0; n < by_seen_view.size(); ++n) {
        const SeenCardsView& seen_view = layout.holdings.seen_views[n];
        const BoardList& boards = layout.board_tables->board_list(kRiver, seen_view.view);
        for (const BoardGroup& group : boards.groups)
            for (int i = group.first; i < group.first + group.size; ++i) {
                if (group.offsuit_cards > seen_view.most_offsuit) break;
                const Count ranks_only = n ? by_seen_view[0][boards.ranks_only_row[i]] : 0;
                sum += (by_seen_view[n][i] - ranks_only) * seen_view.suits *
                       real_boards(layout.problem.deck, seen_view.view, boards.sets[i],
                                   seen_view.seen);
            }
    }
    return sum * layout.problem.dealing_orders() / dealer_hand_weight(layout.problem);
}

}  // namespace

std::size_t showdown_rows(const BoardList& rivers, const HoldingView& holding_view) {
    std::size_t rows = 0;
    if (holding_view.copy_of >= 0) return rows;
    for (const BoardGroup& group : rivers.groups)
        if (holding_view.meets(group)) rows += group.size;
    return rows;
}

void ShowdownTable::Free::operator()(Showdown* memory) const {
    ::operator delete(memory, std::align_val_t{kHugePage});
}

void ShowdownTable::plan(const TableLayout& layout, std::size_t first_family, std::size_t end,
                         std::size_t memory) {
    const std::vector<RankFamily>& families = layout.holdings.families;
    std::map<std::pair<int, int>, std::size_t> rows_of_shape;
    std::vector<std::size_t> rows_before{0};  // by family, from the first
    first_row_.assign(families[first_family].first_view + 1, 0);
    for (std::size_t family = first_family; family < end; ++family) {
        for (const HoldingView& holding_view : families[family].holding_views) {
            const int suited =
                holding_view.copy_of < 0 ? std::popcount(holding_view.known.suited) : -1;
            std::size_t& rows = rows_of_shape[{holding_view.seen_view, suited}];
            if (!rows)
                rows = showdown_rows(layout.board_tables->board_list(kRiver, holding_view.view),
                                     holding_view);
            first_row_.push_back(first_row_.back() + rows);
        }
        rows_before.push_back(first_row_.back());
    }

    const std::size_t subsets = layout.board_tables->subsets.size(), total = rows_before.back();
    const std::size_t wanted =
        total * subsets * sizeof(Showdown) / std::max<std::size_t>(memory, 1) + 1;
    subset_rows_ = 0;
    batch_start_ = {first_family};
    for (std::size_t family = first_family + 1; family <= end; ++family) {
        const std::size_t rows = rows_before[family - first_family];
        if (family < end && rows * wanted < total * batch_start_.size()) continue;
        subset_rows_ =
            std::max(subset_rows_, rows - rows_before[batch_start_.back() - first_family]);
        batch_start_.push_back(family);
    }
    if (subsets * subset_rows_ <= capacity_) return;
    rows_.reset();  // first, so that two tables are never held at once
    capacity_ = 0;
    const std::size_t rows = subsets * subset_rows_ * 33 / 32;  // for the next case of seen cards
    rows_.reset(allocate(rows));
    capacity_ = rows;
}

// Tallies boards and writes their showdowns into the table, for one thread and one subset.
class ShowdownTable::Filler {
  public:
    Filler(const TableLayout& layout, std::size_t subset)
        : layout_(layout), tally_(layout.problem, layout.board_tables->subsets.range(subset)) {}

    // `next` says where each holding view's rows go. Calls counted(board, tally) for each real
    // board.
    template <class Counted>
    void fill(const Slice& slice, std::span<const HoldingView* const> holding_views,
              std::span<const RankSet> suited, std::vector<Showdown*> next,
              const Counted& counted) {
        const Problem& problem = layout_.problem;
        const SeenCardsView& seen_view = layout_.holdings.seen_views[slice.seen_view];
        const BoardList& boards = layout_.board_tables->board_list(kRiver, seen_view.view);
        if (std::exchange(seen_view_, slice.seen_view) != slice.seen_view) {
            packed_.clear();
            for (const HoldingView* holding_view : holding_views)
                packed_.push_back(tally_.pack(holding_view->kinds));
        }
        meeting_.resize(holding_views.size());
        rows_.resize(holding_views.size());
        stride_ = (holding_views.size() / 16 | 1) * 16 + 32;  // an odd number of cache lines
        Showdown* const waiting = at_least(waiting_, kBoardsPerRun * stride_);
        for (const BoardGroup& run : slice.runs) {
            const std::size_t count = meet(run, suited, next);
            for (std::size_t first = 0; first < run.size; first += kBoardsPerRun) {
                const std::size_t size = std::min(kBoardsPerRun, run.size - first);
                for (std::size_t place = 0; place < size; ++place) {
                    const std::size_t number = run.first + first + place;
                    const KindCounts& board = boards.sets[number];
                    if (real_boards(problem.deck, seen_view.view, board, seen_view.seen)) {
                        tally_.count(board + seen_view.board, seen_view.view, seen_view.dealer);
                        counted(number, tally_);
                    }
                    for (std::size_t done = 0; done < count; done += DealerTally::kAtOnce) {
                        const std::size_t some = std::min(DealerTally::kAtOnce, count - done);
                        for (std::size_t i = done + place; i < done + some; i += size)
                            for (std::size_t ahead = 0; ahead < size * sizeof(Showdown);
                                 ahead += 64)
                                prefetch(rows_[i] + first, ahead + 63);
                        tally_.read_showdowns({&meeting_[done], some},
                                              waiting + place * stride_ + done);
                    }
                }
                if (size == kBoardsPerRun) {  // a constant, so that the copying is unrolled
                    write(first, std::integral_constant<std::size_t, kBoardsPerRun>{}, count);
                } else {
                    write(first, size, count);
                }
            }
        }
    }

  private:
    // Lists the holding views that share no suited card with a run of boards, moves their next rows
    // on, and returns how many they are. It has no branch, since none could be predicted.
    std::size_t meet(const BoardGroup run, std::span<const RankSet> suited,
                     std::span<Showdown*> next) {
        const DealerTally::PackedHolding* const holdings = packed_.data();
        DealerTally::PackedHolding* const meeting = meeting_.data();
        Showdown** const rows = rows_.data();
        std::size_t count = 0;
        for (std::size_t i = 0; i < suited.size(); ++i) {
            const bool meets = !(run.suited & suited[i]);
            meeting[count] = holdings[i];
            rows[count] = next[i];
            count += meets;
            next[i] += meets * run.size;
        }
        return count;
    }

    // Each holding view has its own part of the table, so the showdowns of a few boards wait in
    // waiting_ and are copied there together. Each is copied as 16 bytes, which spill into the next
    // row; so the last is copied exactly.
    void write(std::size_t first, auto boards, std::size_t holding_views) const {
        const std::size_t stride = stride_;
        const Showdown* waiting = waiting_.data();
        for (Showdown* const rows : std::span(rows_).first(holding_views)) {
            const Showdown* in = waiting++;
            for (std::size_t board = 0; board + 1 < boards; ++board, in += stride)
                std::memcpy(rows + first + board, in, 16);
            rows[first + boards - 1] = *in;
        }
    }

    const TableLayout& layout_;
    DealerTally tally_;
    int seen_view_ = -1;
    std::vector<DealerTally::PackedHolding> packed_;   // of the seen-cards view's holding views
    std::vector<DealerTally::PackedHolding> meeting_;  // of those that meet the run
    std::vector<Showdown*> rows_;                      // where their rows of the run begin
    Column<Showdown> waiting_;                         // [board][holding view]
    std::size_t stride_ = 0;
};

void ShowdownTable::fill(const TableLayout& layout, std::size_t batch, int threads,
                         const Progress& progress) {
    const Holdings& holdings = layout.holdings;
    const std::size_t seen_views = holdings.seen_views.size(),
                      subsets = layout.board_tables->subsets.size();
    first_view_ = holdings.families[batch_start_[batch]].first_view;

    // Each seen-cards view's holding views, and where the next slice of each begins.
    std::vector<std::vector<const HoldingView*>> holding_views(seen_views);
    std::vector<std::vector<RankSet>> suited(seen_views);
    std::vector<std::vector<std::uint32_t>> next(seen_views), starts;
    for (std::size_t family = batch_start_[batch], n = first_view_;
         family < batch_start_[batch + 1]; ++family)
        for (const HoldingView& holding_view : holdings.families[family].holding_views) {
            const std::size_t first_row = first_row_[n++] - first_row_[first_view_];
            if (holding_view.copy_of >= 0) continue;
            holding_views[holding_view.seen_view].push_back(&holding_view);
            suited[holding_view.seen_view].push_back(holding_view.known.suited);
            next[holding_view.seen_view].push_back(static_cast<std::uint32_t>(first_row));
        }
    std::vector<Slice> slices;
    std::vector<std::vector<Count>> hands(seen_views);
    for (std::size_t seen_view = seen_views; seen_view--;) {
        if (batch == 0)
            hands[seen_view].resize(
                layout.board_tables->board_list(kRiver, holdings.seen_views[seen_view].view)
                    .size());
        for (Slice& slice : slices_of(layout, static_cast<int>(seen_view))) {
            starts.push_back(next[seen_view]);
            for (const BoardGroup& run : slice.runs)
                for (std::size_t i = 0; i < suited[seen_view].size(); ++i)
                    next[seen_view][i] += run.suited & suited[seen_view][i] ? 0 : run.size;
            slices.push_back(std::move(slice));
        }
    }

    std::vector unqualified(subsets, hands);
    std::vector<std::deque<Filler>> fillers(threads);
    parallel_for(slices.size(), threads, progress, [&](std::size_t n, int thread) {
        const int seen_view = slices[n].seen_view;
        for (std::size_t subset = 0; subset < subsets; ++subset) {
            if (fillers[thread].size() == subset) fillers[thread].emplace_back(layout, subset);
            std::vector<Showdown*> rows;
            for (const std::uint32_t start : starts[n])
                rows.push_back(rows_.get() + subset * subset_rows_ + start);
            const auto counted = [&](std::size_t board, const DealerTally& tally) {
                if (batch > 0) return;
                if (subset == 0) hands[seen_view][board] = tally.hands();
                unqualified[subset][seen_view][board] = tally.unqualified();
            };
            fillers[thread][subset].fill(slices[n], holding_views[seen_view], suited[seen_view],
                                         std::move(rows), counted);
        }
    });
    if (batch > 0) return;
    dealer_ = {over_real_boards(layout, hands), {}};
    for (const auto& counts : unqualified)
        dealer_.unqualified.push_back(over_real_boards(layout, counts));
}

}  // namespace dh::solve
