// house._core
#include "bindings/python.hpp"

namespace dh {
// clang-format off
void bind_single(nb::module_ module);
void bind_many(nb::module_ module);
namespace solve { void bind(nb::module_ module); }
namespace card { void bind(nb::module_ module); }
namespace side { void bind(nb::module_ module); }
namespace share { void bind(nb::module_ module); }
namespace general { void bind(nb::module_ module); }
// clang-format on
}  // namespace dh

NB_MODULE(_core, module) {
    nanobind::set_leak_warnings(false);  // a server's threads may still hold objects at exit
    dh::bind_single(module);
    dh::bind_many(module);
    dh::solve::bind(module.def_submodule("solve"));
    dh::card::bind(module.def_submodule("card"));
    dh::side::bind(module.def_submodule("side"));
    dh::share::bind(module.def_submodule("share"));
    dh::general::bind(module.def_submodule("general"));
}
