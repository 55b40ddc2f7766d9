// house._core.card
#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "bindings/progress.hpp"
#include "card/search.hpp"
#include "general/conditions.hpp"

namespace py = pybind11;
using namespace pybind11::literals;

namespace dh {

void bind_card(py::module_ module) {
    using namespace card;
    using Regrets = py::array_t<float, py::array::c_style>;
    using Met = py::array_t<std::uint8_t, py::array::c_style>;
    using Cards = py::array_t<Card, py::array::c_style | py::array::forcecast>;
    using Numbers = std::vector<int>;

    module.def(
        "facts",
        [](const std::vector<solve::Condition>& conditions, const Cards& cards,
           std::size_t hole_cards, bool shown, int hand_size, bool all_play) {
            if (cards.ndim() != 2) throw py::value_error("the cards need a row for each hand");
            const auto found = general::facts_of(
                conditions, {cards.data(), static_cast<std::size_t>(cards.size())}, cards.shape(1),
                hole_cards, shown, hand_size, all_play);
            return py::array_t<std::uint64_t>({cards.shape(0), py::ssize_t{4}},
                                              reinterpret_cast<const std::uint64_t*>(found.data()));
        },
        "conditions"_a, "cards"_a, py::kw_only(), "hole_cards"_a, "shown"_a, "hand_size"_a,
        "all_play"_a);

    module.attr("BLOCK_DEALS") = kBlockDeals;
    py::class_<Stage>(module, "Stage")
        .def(py::init([](const Regrets& regrets, const Met& met, Numbers leads_to, bool sets_point,
                         Numbers menu, std::vector<Numbers> series, Numbers needs) {
                 return Stage{static_cast<int>(regrets.shape(1)),
                              static_cast<int>(regrets.shape(2)),
                              sets_point,
                              {regrets.data(), static_cast<std::size_t>(regrets.size())},
                              std::move(leads_to),
                              {met.data(), static_cast<std::size_t>(met.size())},
                              std::move(menu),
                              std::move(series),
                              std::move(needs)};
             }),
             "regrets"_a.noconvert(), "met"_a.noconvert(), py::kw_only(), "leads_to"_a,
             "sets_point"_a, "menu"_a, "series"_a, "needs"_a, py::keep_alive<1, 2>(),
             py::keep_alive<1, 3>());
    py::class_<Line>(module, "Line")
        .def_readonly("stage", &Line::stage)
        .def_readonly("is_preference", &Line::is_preference)
        .def_readonly("option", &Line::option)
        .def_readonly("range", &Line::range)
        .def_property_readonly("asked", [](const Line& line) {
            return Numbers(line.asked.begin(), line.asked.begin() + line.count);
        });
    module.def(
        "search",
        [](std::vector<Stage> stages, std::size_t deals, int lanes, int lines, std::size_t effort,
           int threads, py::handle progress) {
            const Sample sample(std::move(stages), deals, lanes);
            Found found = search(sample, lines, effort, threads, python_progress(progress));
            return std::pair(std::move(found.draft), std::move(found.costs));
        },
        "stages"_a, py::kw_only(), "deals"_a, "lanes"_a, "lines"_a, "effort"_a, "threads"_a,
        "progress"_a = py::none(), py::call_guard<py::gil_scoped_release>());
}

}  // namespace dh
