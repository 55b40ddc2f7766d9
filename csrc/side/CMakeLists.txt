add_library(dh_side STATIC
  any_bet.cpp any_count.cpp bet.cpp boards.cpp count.cpp deal.cpp folds.cpp hands.cpp
  layout.cpp tally_other.cpp tally_own.cpp)
target_link_libraries(dh_side PUBLIC dh_solve)
