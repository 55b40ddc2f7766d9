add_library(dh_side STATIC bet.cpp boards.cpp count.cpp deal.cpp others.cpp)
target_link_libraries(dh_side PUBLIC dh_solve)
