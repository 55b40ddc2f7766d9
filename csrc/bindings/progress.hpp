// Progress and Ctrl-C for work that runs without the GIL.
#pragma once

#include <pybind11/pybind11.h>

#include "eval/parallel.hpp"

namespace dh {

// `callback` is None or takes the share done, and must outlive the result. What it raises, or a
// KeyboardInterrupt, cancels the work and reaches the Python caller.
inline Progress python_progress(pybind11::handle callback) {
    return [callback](double share) {
        const pybind11::gil_scoped_acquire gil;
        if (PyErr_CheckSignals()) throw pybind11::error_already_set();
        if (!callback.is_none()) callback(share);
    };
}

}  // namespace dh
