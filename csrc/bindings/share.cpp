// house._core.share
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "bindings/progress.hpp"
#include "share/gains.hpp"

namespace py = pybind11;
using namespace pybind11::literals;

namespace dh {

void bind_share(py::module_ module) {
    using solve::Solution;
    module.def("gains", [](const Solution& solution, const std::vector<Card>& cards, int seats) {
        return share::gains(solution, cards, seats);
    });
    module.def(
        "sample_gains",
        [](const Solution& solution, int seats, std::uint64_t seed, solve::Count first,
           std::size_t deals, int threads, py::handle progress) {
            return share::sample_gains(solution, seats, seed, first, deals, threads,
                                       python_progress(progress));
        },
        "solution"_a, py::kw_only(), "seats"_a, "seed"_a, "first"_a, "deals"_a, "threads"_a,
        "progress"_a = py::none(), py::call_guard<py::gil_scoped_release>());
}

}  // namespace dh
