#include "solve/showdowns.hpp"

#include <algorithm>
#include <new>
#include <numeric>
#include <utility>

#include "solve/lanes.hpp"

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace dh::solve {
namespace {

constexpr std::size_t kBoardsPerRun = 13, kBoardsPerSlice = 91;
constexpr std::size_t kHugePage = 2 << 20;

// Rows are written all over the table at once, which is several times faster in huge pages.
Showdown* allocate(std::size_t rows) {
    const std::size_t bytes = rows * sizeof(Showdown);
    void* memory = ::operator new(bytes, std::align_val_t{kHugePage});
#ifdef MADV_HUGEPAGE
    madvise(memory, bytes, MADV_HUGEPAGE);
#endif
    return static_cast<Showdown*>(memory);
}

}  // namespace

void ShowdownTable::Free::operator()(Showdown* memory) const {
    ::operator delete(memory, std::align_val_t{kHugePage});
}

ShowdownTable::ShowdownTable(const Problem& problem, const KindSpace& space,
                             std::span<const Family> families, std::size_t memory, int threads)
    : problem_(problem), space_(space), threads_(threads), first_aspect_{0} {
    std::size_t boards = kBoardsPerSlice;  // in the last slice
    for (const View view : {kSuited, kRanksOnly})
        for (const Group& group : space.at(kRiver, view).groups)
            for (std::size_t done = 0; done < group.size; done += kBoardsPerRun) {
                if (boards >= kBoardsPerSlice) slices_.emplace_back(), boards = 0;
                const std::size_t size = std::min(kBoardsPerRun, group.size - done);
                slices_.back().push_back({view, group.suited, group.first + done, size});
                boards += size;
            }
    for (const Family& family : families) {
        aspects_.insert(aspects_.end(), family.aspects.begin(), family.aspects.end());
        first_aspect_.push_back(aspects_.size());
    }
    count_rows();
    split(memory);
}

void ShowdownTable::count_rows() {
    start_.resize(slices_.size());
    parallel_for(slices_.size(), threads_, {}, [&](std::size_t slice, int) {
        start_[slice].resize(aspects_.size());
        for (const Run& run : slices_[slice])
            for (std::size_t i = 0; i < aspects_.size(); ++i)
                start_[slice][i] += static_cast<std::uint32_t>(run.size * run.takes(aspects_[i]));
    });
    first_row_.assign(aspects_.size() + 1, 0);
    for (auto& rows : start_)
        for (std::size_t i = 0; i < aspects_.size(); ++i)
            first_row_[i + 1] +=
                std::exchange(rows[i], static_cast<std::uint32_t>(first_row_[i + 1]));
    std::partial_sum(first_row_.begin(), first_row_.end(), first_row_.begin());
}

void ShowdownTable::split(std::size_t memory) {
    const auto rows_before = [&](std::size_t family) { return first_row_[first_aspect_[family]]; };
    const std::size_t families = first_aspect_.size() - 1, total = rows_before(families);
    const std::size_t wanted = total * sizeof(Showdown) / std::max<std::size_t>(memory, 1) + 1;
    std::size_t largest = 0;
    batch_start_ = {0};
    for (std::size_t family = 1; family <= families; ++family) {
        if (family < families && rows_before(family) * wanted < total * batch_start_.size())
            continue;
        largest = std::max(largest, rows_before(family) - rows_before(batch_start_.back()));
        batch_start_.push_back(family);
    }
    rows_.reset(allocate(largest));
}

struct ShowdownTable::Worker {
    struct Writer {
        Tally::Probe probe;
        Room room;
    };

    Worker(const Problem& problem, std::span<const Aspect> aspects)
        : tally(problem), next(aspects.size()), taken(aspects.size()), waiting(aspects.size()) {
        for (const Aspect& aspect : aspects)
            writers.push_back(
                {Tally::Probe(aspect.kinds), Room(problem.deck, aspect.view, aspect.set)});
    }

    template <int HoleCards, bool Pointed>
    void show_down(const KindSet& board, std::size_t place, std::size_t count) {
        vectorized([&tally = tally, board, place, count, all = writers.data(), which = taken.data(),
                    out = waiting.data()] {
            for (std::size_t n = 0; n < count; ++n) {
                const Writer& writer = all[which[n]];
                if (writer.room.fits(board)) [[likely]] {
                    out[n][place] = tally.against<HoleCards, Pointed>(writer.probe);
                } else {
                    out[n][place] = {};
                }
            }
        });
    }

    Tally tally;
    Count qualifying = 0;
    std::vector<Writer> writers;  // for the batch's aspects
    std::vector<Showdown*> next;
    std::vector<std::uint32_t> taken;  // by the run

    // Each aspect has its own page of the table, so a run's rows wait here and go there together.
    std::vector<std::array<Showdown, kBoardsPerRun>> waiting;
};

Count ShowdownTable::fill(std::size_t batch, const Progress& progress) {
    const std::size_t first = first_aspect_[batch_start_[batch]];
    const auto aspects =
        std::span(aspects_).subspan(first, first_aspect_[batch_start_[batch + 1]] - first);
    batch_first_row_ = first_row_[first];
    std::vector<std::unique_ptr<Worker>> workers(threads_);
    parallel_for(slices_.size(), threads_, progress, [&](std::size_t slice, int thread) {
        if (!workers[thread]) workers[thread] = std::make_unique<Worker>(problem_, aspects);
        Worker& worker = *workers[thread];
        for (std::size_t i = 0; i < aspects.size(); ++i)
            worker.next[i] =
                rows_.get() + (first_row_[first + i] - batch_first_row_) + start_[slice][first + i];
        for (const Run& run : slices_[slice]) fill_run(run, aspects, worker);
    });
    Count qualifying = 0;
    for (const auto& worker : workers) qualifying += worker ? worker->qualifying : 0;
    return qualifying * dealing_orders(problem_.dealer) / dealer_shares(problem_.dealer);
}

void ShowdownTable::fill_run(const Run& run, std::span<const Aspect> aspects,
                             Worker& worker) const {
    std::size_t count = 0;
    for (std::uint32_t i = 0; i < aspects.size(); ++i) {
        worker.taken[count] = i;
        count += run.takes(aspects[i]);
    }
    const auto show_down = problem_.hole_cards == 2              ? &Worker::show_down<2, false>
                           : dealer_shares(problem_.dealer) == 1 ? &Worker::show_down<3, false>
                                                                 : &Worker::show_down<3, true>;
    const KindBoards& boards = space_.at(kRiver, run.view);
    for (std::size_t place = 0; place < run.size; ++place) {
        worker.tally.count(boards.sets[run.first + place], run.view);
        worker.qualifying += boards.real[run.first + place] * worker.tally.qualifying();
        (worker.*show_down)(boards.sets[run.first + place], place, count);
    }
    for (std::size_t n = 0; n < count; ++n) {
        Showdown*& next = worker.next[worker.taken[n]];
        next = std::copy_n(worker.waiting[n].data(), run.size, next);
    }
}

std::span<const Showdown> ShowdownTable::of(std::size_t family, std::size_t aspect) const {
    const std::size_t i = first_aspect_[family] + aspect;
    return {rows_.get() + (first_row_[i] - batch_first_row_), first_row_[i + 1] - first_row_[i]};
}

}  // namespace dh::solve
