// house._core
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <vector>

#include "eval/hand.hpp"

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
    dh::bind_solve(module.def_submodule("solve"));
}
