add_library(dh_solve STATIC
  advice.cpp backward.cpp card_kinds.cpp condition_tables.cpp conditions.cpp dealer_tally.cpp
  dealer_tally_avx512.cpp dealer_tally_read.cpp dealer_tally_read_avx512.cpp decide.cpp
  distinct_boards.cpp estimate.cpp family_solver.cpp fixed_strategy.cpp flop_hands.cpp forward.cpp
  holdings.cpp levels.cpp listing.cpp needs.cpp payoffs.cpp problem.cpp real_board_links.cpp
  sample.cpp showdowns.cpp simulator.cpp solver.cpp street_links.cpp)
target_link_libraries(dh_solve PUBLIC dh_eval)
