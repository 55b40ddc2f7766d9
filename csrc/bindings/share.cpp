// house._core.share

#include "bindings/python.hpp"
#include "share/gains.hpp"

namespace dh::share {

void bind(nb::module_ module) {
    module.def("gains", [](const solve::Solution& solution, const CardList& cards, int seats) {
        return gains(solution, cards, seats);
    });
    module.def("sample_gains", sample_gains, "solution"_a, nb::kw_only(), "seats"_a, "seed"_a,
               "first"_a, "deals"_a, "threads"_a, "progress"_a = nb::none(), WithoutGil());
}

}  // namespace dh::share
