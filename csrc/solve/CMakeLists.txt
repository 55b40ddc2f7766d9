add_library(dh_solve STATIC
  backward.cpp condition_tables.cpp dealer_tally.cpp dealer_tally_read.cpp dealer_tally_sets.cpp
  decide.cpp family_solver.cpp fixed_strategy.cpp forward.cpp levels.cpp payoffs.cpp
  real_board_links.cpp showdowns.cpp simulator.cpp street_links.cpp)
warm_sources(dh_solve
  advice.cpp card_kinds.cpp conditions.cpp distinct_boards.cpp estimate.cpp flop_hands.cpp
  holdings.cpp listing.cpp needs.cpp problem.cpp sample.cpp solver.cpp)
target_link_libraries(dh_solve PUBLIC dh_eval)
