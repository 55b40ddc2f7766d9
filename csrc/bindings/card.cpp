// house._core.card

#include "bindings/python.hpp"
#include "card/search.hpp"
#include "general/conditions.hpp"

namespace dh::card {

void bind(nb::module_ module) {
    using Regrets = nb::ndarray<const float, nb::c_contig, nb::device::cpu>;
    using Met = nb::ndarray<const std::uint8_t, nb::c_contig, nb::device::cpu>;
    using Numbers = std::vector<int>;

    module.def(
        "facts",
        [](const std::vector<solve::Condition>& conditions, nb::handle rows, std::size_t hole_cards,
           bool shown, int hand_size, bool all_play) {
            const NumpyCards cards = rows_of_cards(rows);
            return to_numpy<std::uint64_t>(
                general::facts_of(conditions, span_of(cards), cards.shape(1), hole_cards, shown,
                                  hand_size, all_play),
                {cards.shape(0), 4});
        },
        "conditions"_a, "cards"_a, nb::kw_only(), "hole_cards"_a, "shown"_a, "hand_size"_a,
        "all_play"_a);

    module.attr("BLOCK_DEALS") = kBlockDeals;
    nb::class_<Stage>(module, "Stage")
        .def(
            "__init__",
            [](Stage* self, const Regrets& regrets, const Met& met, Numbers leads_to,
               bool sets_point, Numbers menu, std::vector<Numbers> series, Numbers needs) {
                new (self) Stage{static_cast<int>(regrets.shape(1)),
                                 static_cast<int>(regrets.shape(2)),
                                 sets_point,
                                 span_of(regrets),
                                 std::move(leads_to),
                                 span_of(met),
                                 std::move(menu),
                                 std::move(series),
                                 std::move(needs)};
            },
            "regrets"_a.noconvert(), "met"_a.noconvert(), nb::kw_only(), "leads_to"_a,
            "sets_point"_a, "menu"_a, "series"_a, "needs"_a, nb::keep_alive<1, 2>(),
            nb::keep_alive<1, 3>());
    nb::class_<Line>(module, "Line")
        .def_ro("stage", &Line::stage)
        .def_ro("is_preference", &Line::is_preference)
        .def_ro("option", &Line::option)
        .def_ro("range", &Line::range)
        .def_prop_ro("asked", [](const Line& line) {
            return Numbers(line.asked.begin(), line.asked.begin() + line.count);
        });
    module.def(
        "search",
        [](std::vector<Stage> stages, std::size_t deals, int lanes, int lines, std::size_t effort,
           int threads, const Progress& progress) {
            const Sample sample(std::move(stages), deals, lanes);
            Found found = search(sample, lines, effort, threads, progress);
            return std::tuple(std::move(found.draft), std::move(found.costs), found.error);
        },
        "stages"_a, nb::kw_only(), "deals"_a, "lanes"_a, "lines"_a, "effort"_a, "threads"_a,
        "progress"_a = nb::none(), WithoutGil());
}

}  // namespace dh::card
