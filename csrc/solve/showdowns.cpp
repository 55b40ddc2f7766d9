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

constexpr std::size_t kBoardsPerSlice = 128;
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
    for (const View view : {kSuited, kRanksOnly}) {
        const std::size_t boards = space.at(kRiver, view).size();
        for (std::size_t begin = 0; begin < boards; begin += kBoardsPerSlice)
            slices_.push_back({view, begin, std::min(begin + kBoardsPerSlice, boards)});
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
        const Slice& part = slices_[slice];
        const auto boards =
            std::span(space_.at(kRiver, part.view).sets).subspan(part.begin, part.end - part.begin);
        start_[slice].resize(aspects_.size());
        vectorized([&] {
            for (std::size_t i = 0; i < aspects_.size(); ++i) {
                if (aspects_[i].view != part.view) continue;
                const Room room(problem_.deck, part.view, aspects_[i].set);
                std::uint32_t rows = 0;
                for (const KindSet& board : boards) rows += room.fits(board);
                start_[slice][i] = rows;
            }
        });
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

Count ShowdownTable::fill(std::size_t batch, const Progress& progress) {
    batch_first_row_ = first_row_[first_aspect_[batch_start_[batch]]];
    std::vector<std::unique_ptr<Tally>> tallies(threads_);
    std::vector<Count> qualifying(slices_.size());
    parallel_for(slices_.size(), threads_, progress, [&](std::size_t slice, int worker) {
        if (!tallies[worker]) tallies[worker] = std::make_unique<Tally>(problem_);
        if (problem_.hole_cards == 2) {
            fill_slice<2>(slice, batch, *tallies[worker], qualifying[slice]);
        } else {
            fill_slice<3>(slice, batch, *tallies[worker], qualifying[slice]);
        }
    });
    return std::reduce(qualifying.begin(), qualifying.end());
}

template <int HoleCards>
void ShowdownTable::fill_slice(std::size_t slice, std::size_t batch, Tally& tally,
                               Count& qualifying) {
    struct Writer {
        Room room;
        HoleKinds kinds;
        Showdown* next;
    };
    const Slice& part = slices_[slice];
    std::vector<Writer> writers;
    for (auto i = first_aspect_[batch_start_[batch]]; i < first_aspect_[batch_start_[batch + 1]];
         ++i)
        if (aspects_[i].view == part.view)
            writers.push_back(
                {Room(problem_.deck, part.view, aspects_[i].set), aspects_[i].kinds,
                 rows_.get() + (first_row_[i] - batch_first_row_) + start_[slice][i]});

    const KindBoards& boards = space_.at(kRiver, part.view);
    for (std::size_t board = part.begin; board < part.end; ++board) {
        const KindSet set = boards.sets[board];
        tally.count(set, part.view);
        qualifying += boards.real[board] * tally.qualifying();
        vectorized([&writers, &tally, set, board] {
            for (Writer& writer : writers)
                if (writer.room.fits(set))
                    *writer.next++ = tally.against<HoleCards>(writer.kinds, board);
        });
    }
}

std::span<const Showdown> ShowdownTable::of(std::size_t family, std::size_t aspect) const {
    const std::size_t i = first_aspect_[family] + aspect;
    return {rows_.get() + (first_row_[i] - batch_first_row_), first_row_[i + 1] - first_row_[i]};
}

}  // namespace dh::solve
