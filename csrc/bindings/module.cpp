// house._core
#include <pybind11/pybind11.h>

namespace dh {
void bind_single(pybind11::module_ module);
void bind_many(pybind11::module_ module);
void bind_solve(pybind11::module_ module);
void bind_card(pybind11::module_ module);
void bind_side(pybind11::module_ module);
void bind_share(pybind11::module_ module);
void bind_general(pybind11::module_ module);
}  // namespace dh

PYBIND11_MODULE(_core, module) {
    dh::bind_single(module);
    dh::bind_many(module);
    dh::bind_solve(module.def_submodule("solve"));
    dh::bind_card(module.def_submodule("card"));
    dh::bind_side(module.def_submodule("side"));
    dh::bind_share(module.def_submodule("share"));
    dh::bind_general(module.def_submodule("general"));
}
