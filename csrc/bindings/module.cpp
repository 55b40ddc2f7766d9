// house._core
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <vector>

#include "eval/hand.hpp"
#include "eval/unknown.hpp"

namespace py = pybind11;

namespace dh {
void bind_solve(py::module_ module);
}

PYBIND11_MODULE(_core, module) {
    module.def("evaluate", [](const std::vector<dh::Card>& cards) {
        dh::Hand hand;
        for (const dh::Card card : cards) hand += dh::Hand::of(card);
        return dh::evaluate(hand);
    });
    module.def(
        "equity_against_unknown",
        [](const std::vector<dh::Card>& hole, const std::vector<dh::Card>& board,
           const std::vector<int>& strengths, std::uint64_t samples, std::uint64_t seed) {
            return dh::equity_against_unknown(hole, board, strengths, samples, seed);
        },
        py::call_guard<py::gil_scoped_release>());
    dh::bind_solve(module.def_submodule("solve"));
}
