add_library(dh_side STATIC
  bet.cpp boards.cpp count.cpp deal.cpp hands.cpp tally_other.cpp tally_own.cpp)
target_link_libraries(dh_side PUBLIC dh_solve)
