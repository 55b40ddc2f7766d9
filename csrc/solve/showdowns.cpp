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

constexpr std::size_t kBoardsPerSlice = 182, kBoardsPerRun = 13;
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

// One thread's task: some neighbouring boards of one scene.
struct Slice {
    int scene;
    std::vector<Group> runs;  // each is a group or part of one
};

std::vector<Slice> slices_of(const Layout& layout, int scene) {
    const Scene& seen = layout.holdings.scenes[scene];
    const Aspect nothing_held{scene, seen.view, {}, seen.seen, seen.most_plain};
    std::vector<Slice> slices;
    std::size_t boards = kBoardsPerSlice;  // in the last slice
    for (const Group& group : layout.stage->kinds(kRiver, seen.view).groups)
        for (std::size_t done = 0; nothing_held.meets(group) && done < group.size;) {
            if (boards >= kBoardsPerSlice) slices.push_back({scene, {}}), boards = 0;
            Group& run = slices.back().runs.emplace_back(group);
            run.first = static_cast<std::uint16_t>(group.first + done);
            run.size = static_cast<std::uint16_t>(std::min(kBoardsPerSlice, group.size - done));
            boards += run.size, done += run.size;
        }
    return slices;
}

// A board with a flush suit was also counted by its ranks alone, so it only makes a correction.
Count over_real_boards(const Layout& layout, const std::vector<std::vector<Count>>& by_scene) {
    Count sum = 0;
    for (std::size_t n = 0; n < by_scene.size(); ++n) {
        const Scene& scene = layout.holdings.scenes[n];
        const KindBoards& boards = layout.stage->kinds(kRiver, scene.view);
        for (const Group& group : boards.groups)
            for (int i = group.first; i < group.first + group.size; ++i) {
                if (group.plain_cards > scene.most_plain) break;
                const Count ranks_only = n ? by_scene[0][boards.unsuited[i]] : 0;
                sum += (by_scene[n][i] - ranks_only) * scene.suits *
                       real_boards(layout.problem.deck, scene.view, boards.sets[i], scene.seen);
            }
    }
    return sum * layout.problem.dealing_orders() / dealer_shares(layout.problem);
}

}  // namespace

std::size_t showdown_rows(const KindBoards& rivers, const Aspect& aspect) {
    std::size_t rows = 0;
    if (aspect.mirrors >= 0) return rows;
    for (const Group& group : rivers.groups) rows += aspect.meets(group) * group.size;
    return rows;
}

void ShowdownTable::Free::operator()(Showdown* memory) const {
    ::operator delete(memory, std::align_val_t{kHugePage});
}

void ShowdownTable::plan(const Layout& layout, std::size_t first_family, std::size_t end,
                         std::size_t memory) {
    const std::vector<Family>& families = layout.holdings.families;
    std::map<std::pair<int, int>, std::size_t> rows_of_shape;
    std::vector<std::size_t> rows_before{0};  // by family, from the first
    first_row_.assign(families[first_family].first_aspect + 1, 0);
    for (std::size_t family = first_family; family < end; ++family) {
        for (const Aspect& aspect : families[family].aspects) {
            const int suited = aspect.mirrors < 0 ? std::popcount(aspect.known.suited) : -1;
            std::size_t& rows = rows_of_shape[{aspect.scene, suited}];
            if (!rows) rows = showdown_rows(layout.stage->kinds(kRiver, aspect.view), aspect);
            first_row_.push_back(first_row_.back() + rows);
        }
        rows_before.push_back(first_row_.back());
    }

    const std::size_t layers = layout.stage->layers.size(), total = rows_before.back();
    const std::size_t wanted =
        total * layers * sizeof(Showdown) / std::max<std::size_t>(memory, 1) + 1;
    layer_rows_ = 0;
    batch_start_ = {first_family};
    for (std::size_t family = first_family + 1; family <= end; ++family) {
        const std::size_t rows = rows_before[family - first_family];
        if (family < end && rows * wanted < total * batch_start_.size()) continue;
        layer_rows_ = std::max(layer_rows_, rows - rows_before[batch_start_.back() - first_family]);
        batch_start_.push_back(family);
    }
    if (layers * layer_rows_ <= capacity_) return;
    rows_.reset(), capacity_ = 0;
    rows_.reset(allocate(layers * layer_rows_));
    capacity_ = layers * layer_rows_;
}

// One thread's tally of one layer.
class ShowdownTable::Filler {
  public:
    Filler(const Layout& layout, std::size_t layer)
        : layout_(layout), tally_(layout.problem, layout.stage->layers.range(layer)) {}

    // `next` says where each aspect's rows go. Calls counted(board, tally) for each real board.
    template <class Counted>
    void fill(const Slice& slice, std::span<const Aspect* const> aspects,
              std::span<const RankSet> suited, std::vector<Showdown*> next,
              const Counted& counted) {
        const Problem& problem = layout_.problem;
        const Scene& scene = layout_.holdings.scenes[slice.scene];
        const KindBoards& boards = layout_.stage->kinds(kRiver, scene.view);
        if (std::exchange(scene_, slice.scene) != slice.scene) {
            probes_.clear();
            for (const Aspect* aspect : aspects) probes_.push_back(tally_.probe(aspect->kinds));
        }
        meeting_.resize(aspects.size()), rows_.resize(aspects.size());
        stride_ = (aspects.size() / 16 | 1) * 16 + 32;  // an odd number of cache lines
        Showdown* const waiting = at_least(waiting_, kBoardsPerRun * stride_);
        for (const Group& run : slice.runs) {
            const std::size_t count = meet(run, suited, next);
            for (std::size_t first = 0; first < run.size; first += kBoardsPerRun) {
                const std::size_t size = std::min(kBoardsPerRun, run.size - first);
                for (std::size_t place = 0; place < size; ++place) {
                    const std::size_t number = run.first + first + place;
                    const KindSet& board = boards.sets[number];
                    if (real_boards(problem.deck, scene.view, board, scene.seen)) {
                        tally_.count(board + scene.board, scene.view, scene.shown);
                        counted(number, tally_);
                    }
                    for (std::size_t done = 0; done < count; done += Tally::kAtOnce) {
                        const std::size_t some = std::min(Tally::kAtOnce, count - done);
                        for (std::size_t i = done + place; i < done + some; i += size)
                            for (std::size_t ahead = 0; ahead < size * sizeof(Showdown);
                                 ahead += 64)
                                prefetch(rows_[i] + first, ahead + 63);
                        tally_.against({&meeting_[done], some}, waiting + place * stride_ + done);
                    }
                }
                size == kBoardsPerRun
                    ? write(first, std::integral_constant<std::size_t, kBoardsPerRun>{}, count)
                    : write(first, size, count);
            }
        }
    }

  private:
    // Lists the aspects that meet a run, moves their next rows on, and returns how many they are.
    std::size_t meet(const Group run, std::span<const RankSet> suited, std::span<Showdown*> next) {
        const Tally::Probe* const probes = probes_.data();
        Tally::Probe* const meeting = meeting_.data();
        Showdown** const rows = rows_.data();
        std::size_t count = 0;
        for (std::size_t i = 0; i < suited.size(); ++i) {
            const bool meets = !(run.suited & suited[i]);
            meeting[count] = probes[i], rows[count] = next[i];
            count += meets, next[i] += meets * run.size;
        }
        return count;
    }

    // Each aspect has its own part of the table, so some boards' rows wait and go there together.
    // Meanwhile their places are fetched. A row is moved as one vector, which spills into the next.
    void write(std::size_t first, auto boards, std::size_t aspects) const {
        const std::size_t stride = stride_;
        const Showdown* waiting = waiting_.data();
        for (Showdown* const rows : std::span(rows_).first(aspects)) {
            const Showdown* in = waiting++;
            for (std::size_t board = 0; board + 1 < boards; ++board, in += stride)
                std::memcpy(rows + first + board, in, 16);
            rows[first + boards - 1] = *in;
        }
    }

    const Layout& layout_;
    Tally tally_;
    int scene_ = -1;
    std::vector<Tally::Probe> probes_;   // of the scene's aspects
    std::vector<Tally::Probe> meeting_;  // of those that meet the run
    std::vector<Showdown*> rows_;        // where their rows of the run begin
    Column<Showdown> waiting_;           // [board][aspect]
    std::size_t stride_ = 0;
};

void ShowdownTable::fill(const Layout& layout, std::size_t batch, int threads,
                         const Progress& progress) {
    const Holdings& holdings = layout.holdings;
    const std::size_t scenes = holdings.scenes.size(), layers = layout.stage->layers.size();
    first_aspect_ = holdings.families[batch_start_[batch]].first_aspect;

    // Each scene's aspects, and where the next slice of each begins.
    std::vector<std::vector<const Aspect*>> aspects(scenes);
    std::vector<std::vector<RankSet>> suited(scenes);
    std::vector<std::vector<std::uint32_t>> next(scenes), starts;
    for (std::size_t family = batch_start_[batch], n = first_aspect_;
         family < batch_start_[batch + 1]; ++family)
        for (const Aspect& aspect : holdings.families[family].aspects) {
            const std::size_t first_row = first_row_[n++] - first_row_[first_aspect_];
            if (aspect.mirrors >= 0) continue;
            aspects[aspect.scene].push_back(&aspect);
            suited[aspect.scene].push_back(aspect.known.suited);
            next[aspect.scene].push_back(static_cast<std::uint32_t>(first_row));
        }
    std::vector<Slice> slices;
    std::vector<std::vector<Count>> hands(scenes);
    for (std::size_t scene = scenes; scene--;) {
        if (batch == 0)
            hands[scene].resize(layout.stage->kinds(kRiver, holdings.scenes[scene].view).size());
        for (Slice& slice : slices_of(layout, static_cast<int>(scene))) {
            starts.push_back(next[scene]);
            for (const Group& run : slice.runs)
                for (std::size_t i = 0; i < suited[scene].size(); ++i)
                    next[scene][i] += run.suited & suited[scene][i] ? 0 : run.size;
            slices.push_back(std::move(slice));
        }
    }

    std::vector unqualified(layers, hands);
    std::vector<std::deque<Filler>> fillers(threads);
    parallel_for(slices.size(), threads, progress, [&](std::size_t n, int thread) {
        const int scene = slices[n].scene;
        for (std::size_t layer = 0; layer < layers; ++layer) {
            if (fillers[thread].size() == layer) fillers[thread].emplace_back(layout, layer);
            std::vector<Showdown*> rows;
            for (const std::uint32_t start : starts[n])
                rows.push_back(rows_.get() + layer * layer_rows_ + start);
            const auto counted = [&](std::size_t board, const Tally& tally) {
                if (batch > 0) return;
                if (layer == 0) hands[scene][board] = tally.hands();
                unqualified[layer][scene][board] = tally.unqualified();
            };
            fillers[thread][layer].fill(slices[n], aspects[scene], suited[scene], std::move(rows),
                                        counted);
        }
    });
    if (batch > 0) return;
    dealer_ = {over_real_boards(layout, hands), {}};
    for (const auto& counts : unqualified)
        dealer_.unqualified.push_back(over_real_boards(layout, counts));
}

}  // namespace dh::solve
