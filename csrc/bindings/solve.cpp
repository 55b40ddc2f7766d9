// house._core.solve
#include <pybind11/pybind11.h>

namespace dh {
void bind_solve(pybind11::module_) {}
}  // namespace dh
