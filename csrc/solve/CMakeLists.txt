add_library(dh_solve STATIC
  backward.cpp condition_tables.cpp dealer_tally.cpp dealer_tally_read.cpp dealer_tally_sets.cpp
  decide.cpp family_solver.cpp fixed_strategy.cpp forward.cpp levels.cpp payoffs.cpp
  payoffs_by_eights.cpp real_board_links.cpp showdowns.cpp simulator.cpp street_links.cpp
  dealer_tally_read_avx512.cpp)
# It has its own vector types, under the names of those in vector_ops.hpp.
set_source_files_properties(dealer_tally_read_avx512.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
warm_sources(dh_solve
  advice.cpp card_kinds.cpp conditions.cpp distinct_boards.cpp estimate.cpp flop_hands.cpp
  holdings.cpp listing.cpp needs.cpp problem.cpp sample.cpp solver.cpp)
target_link_libraries(dh_solve PUBLIC dh_eval)
