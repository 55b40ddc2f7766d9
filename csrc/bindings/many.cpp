// Many hands from Python: arrays, equity and the census. The callers in `house` check the input.

#include <utility>

#include "bindings/python.hpp"
#include "equity/equity.hpp"
#include "equity/unknown.hpp"
#include "eval/array.hpp"
#include "eval/census.hpp"
#include "eval/cpu.hpp"
#include "eval/short_proof.hpp"

namespace dh {
namespace {

// Another object's memory, for as long as this lives.
struct Buffer : Py_buffer {
    Buffer(nb::handle owner, int flags) {
        if (PyObject_GetBuffer(owner.ptr(), this, flags)) throw nb::python_error();
    }
    Buffer(const Buffer&) = delete;
    ~Buffer() { PyBuffer_Release(this); }
};

// An nb::ndarray would refuse a field of a packed record, whose strides are not whole items.
std::size_t evaluate_buffer(nb::handle cards, bool v, int hand_size, nb::handle values,
                            int threads) {
    const Buffer in(cards, PyBUF_STRIDES), out(values, PyBUF_WRITABLE);
    if (in.ndim != 2) throw nb::value_error("the cards need a row for each hand");
    const CardArray array{.data = static_cast<const std::byte*>(in.buf),
                          .item_size = static_cast<std::size_t>(in.itemsize),
                          .rows = static_cast<std::size_t>(in.shape[0]),
                          .width = static_cast<std::size_t>(in.shape[1]),
                          .row_stride = in.strides[0],
                          .card_stride = in.strides[1],
                          .v = v,
                          .hand_size = hand_size};
    const nb::gil_scoped_release released;
    return evaluate_array(array, static_cast<Value*>(out.buf), threads, python_progress());
}

void bind_equity(nb::module_& module) {
    module.attr("MAX_HANDS") = kMaxHands;
    nb::class_<Tally>(module, "Tally")
        .def_ro("played", &Tally::played)
        .def_ro("by_point", &Tally::by_point);
    nb::class_<Matchup>(module, "Matchup")
        .def(nb::init<int, std::vector<CardList>, std::vector<Range>,
                      std::vector<std::optional<int>>, CardList, CardList>(),
             nb::kw_only(), "hole_size"_a, "holes"_a, "ranges"_a, "points"_a, "board"_a, "dead"_a)
        .def_rw("weights", &Matchup::weights)
        .def("may_be_dealt", may_be_dealt, WithoutGil())
        .def("share_that_fits", share_that_fits, WithoutGil())
        .def("count", count_showdowns, WithoutGil())
        .def("sample", sample_showdowns, WithoutGil());
    module.def(
        "equity_against_unknown",
        [](const CardList& hole, const CardList& board, const std::vector<int>& strengths,
           std::uint64_t samples, std::uint64_t seed) {
            return equity_against_unknown(hole, board, strengths, samples, seed);
        },
        WithoutGil());
}

void bind_census(nb::module_& module) {
    nb::class_<Census>(module, "Census")
        .def_ro("counts", &Census::counts)
        .def_ro("checksum", &Census::checksum)
        .def_ro("disagreements", &Census::disagreements);
    module.def("take_census", take_census, WithoutGil());
    module.def(
        "prove_short_ranking",
        [](int hand_size, int most_cards, const std::vector<Value>& definition,
           const CardWeights& weights, int threads, const Progress& progress) {
            return prove_short_ranking(hand_size, most_cards, definition, weights, threads,
                                       progress);
        },
        WithoutGil());
    module.def("count_v_disagreements", count_v_disagreements, WithoutGil());
}

}  // namespace

void bind_many(nb::module_ module) {
    module.def("uses_avx2", use_avx2);
    module.def("batch_paths", [] {
        std::vector<const char*> names;
        for (const CpuPath path : kCpuPaths)
            if (can_take(path)) names.push_back(name_of(path));
        return names;
    });
    module.def("evaluate_many", evaluate_buffer);
    bind_equity(module);
    bind_census(module);
}

}  // namespace dh
