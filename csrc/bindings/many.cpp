// Many hands from Python: arrays, equity and the census. The callers in `house` check the input.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <utility>

#include "bindings/progress.hpp"
#include "equity/equity.hpp"
#include "equity/unknown.hpp"
#include "eval/array.hpp"
#include "eval/census.hpp"
#include "eval/cpu.hpp"
#include "eval/short_proof.hpp"

namespace py = pybind11;

namespace dh {
namespace {

using WithoutGil = py::call_guard<py::gil_scoped_release>;

std::size_t evaluate_buffer(const py::buffer& cards, bool v, int hand_size,
                            const py::buffer& values, int threads) {
    const py::buffer_info in = cards.request(), out = values.request(true);
    const CardArray array{.data = static_cast<const std::byte*>(in.ptr),
                          .item_size = static_cast<std::size_t>(in.itemsize),
                          .rows = static_cast<std::size_t>(in.shape.at(0)),
                          .width = static_cast<std::size_t>(in.shape.at(1)),
                          .row_stride = in.strides[0],
                          .card_stride = in.strides[1],
                          .v = v,
                          .hand_size = hand_size};
    const py::gil_scoped_release released;
    return evaluate_array(array, static_cast<Value*>(out.ptr), threads, python_progress(Py_None));
}

void bind_equity(py::module_& module) {
    using Cards = std::vector<Card>;
    module.attr("MAX_HANDS") = kMaxHands;
    py::class_<Tally>(module, "Tally")
        .def_readonly("played", &Tally::played)
        .def_readonly("by_point", &Tally::by_point);
    py::class_<Matchup>(module, "Matchup")
        .def(py::init<int, std::vector<Cards>, std::vector<Range>, std::vector<std::optional<int>>,
                      Cards, Cards>(),
             py::kw_only(), py::arg("hole_size"), py::arg("holes"), py::arg("ranges"),
             py::arg("points"), py::arg("board"), py::arg("dead"))
        .def_readwrite("weights", &Matchup::weights)
        .def("may_be_dealt", may_be_dealt, WithoutGil())
        .def("share_that_fits", share_that_fits, WithoutGil())
        .def(
            "count",
            [](const Matchup& matchup, double most_seconds, int threads, py::handle progress) {
                return count_showdowns(matchup, most_seconds, threads, python_progress(progress));
            },
            WithoutGil())
        .def(
            "sample",
            [](const Matchup& matchup, std::uint64_t samples, std::uint64_t seed, int threads,
               py::handle progress) {
                return sample_showdowns(matchup, samples, seed, threads, python_progress(progress));
            },
            WithoutGil());
    module.def(
        "equity_against_unknown",
        [](const Cards& hole, const Cards& board, const std::vector<int>& strengths,
           std::uint64_t samples, std::uint64_t seed) {
            return equity_against_unknown(hole, board, strengths, samples, seed);
        },
        WithoutGil());
}

void bind_census(py::module_& module) {
    py::class_<Census>(module, "Census")
        .def_readonly("counts", &Census::counts)
        .def_readonly("checksum", &Census::checksum)
        .def_readonly("disagreements", &Census::disagreements);
    module.def(
        "take_census",
        [](int size, const std::array<std::uint64_t, kCards>& weights, int threads,
           py::handle progress) {
            return take_census(size, weights, threads, python_progress(progress));
        },
        WithoutGil());
    module.def(
        "prove_short_ranking",
        [](int hand_size, int most_cards, const std::vector<Value>& definition,
           const CardWeights& weights, int threads, py::handle progress) {
            return prove_short_ranking(hand_size, most_cards, definition, weights, threads,
                                       python_progress(progress));
        },
        WithoutGil());
    module.def("count_v_disagreements", count_v_disagreements, WithoutGil());
}

}  // namespace

void bind_many(py::module_ module) {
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
