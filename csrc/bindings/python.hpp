// What the bindings share: nanobind, progress and Ctrl-C, and NumPy arrays.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <span>
#include <string_view>

#include "eval/cards.hpp"
#include "eval/parallel.hpp"

namespace dh {

namespace nb = nanobind;
using namespace nb::literals;

using WithoutGil = nb::call_guard<nb::gil_scoped_release>;
using CardList = std::vector<Card>;

// `callback` takes the share done, and must outlive the result. What it raises, or a
// KeyboardInterrupt, cancels the work and reaches the Python caller.
inline Progress python_progress(nb::handle callback = Py_None) {
    return [callback](double share) {
        const nb::gil_scoped_acquire gil;
        if (PyErr_CheckSignals()) throw nb::python_error();
        if (!callback.is_none()) callback(share);
    };
}

// Hands text to `write` as bytes, from any thread. It is empty if there is no `write`.
inline std::function<void(std::string_view)> python_writer(std::optional<nb::handle> write) {
    if (!write) return {};
    return [write = *write](std::string_view text) {
        const nb::gil_scoped_acquire gil;
        write(nb::bytes(text.data(), text.size()));
    };
}

using NumpyCards = nb::ndarray<const Card, nb::c_contig, nb::device::cpu>;

// A row of cards for each hand or deal, from whatever NumPy can make an array of.
inline NumpyCards rows_of_cards(nb::handle rows) {
    const nb::object as_array = nb::module_::import_("numpy").attr("ascontiguousarray");
    NumpyCards cards = nb::cast<NumpyCards>(as_array(rows, "uint8"));
    if (cards.ndim() != 2) throw nb::value_error("the cards need a row for each hand");
    return cards;
}

template <class Array>
auto span_of(const Array& array) {
    return std::span(array.data(), array.size());
}

// An array of `Item` that owns the vector's memory.
template <class Item, class Stored>
nb::ndarray<nb::numpy, Item> to_numpy(std::vector<Stored> items,
                                      std::initializer_list<std::size_t> shape) {
    auto* const kept = new std::vector(std::move(items));
    const nb::capsule owner(
        kept, [](void* done) noexcept { delete static_cast<std::vector<Stored>*>(done); });
    return {reinterpret_cast<Item*>(kept->data()), shape, owner};
}

}  // namespace dh

// So a bound function's Progress is a Python function, or None.
template <>
struct nanobind::detail::has_arg_defaults<dh::Progress> : std::true_type {};

template <>
struct nanobind::detail::type_caster<dh::Progress> {
    NB_TYPE_CASTER(dh::Progress, const_name("collections.abc.Callable[[float], object] | None"))

    bool from_python(handle callback, std::uint32_t, cleanup_list*) noexcept {
        value = dh::python_progress(callback);
        return true;
    }
};
