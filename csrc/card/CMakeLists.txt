add_library(dh_card STATIC sample.cpp search.cpp)
target_link_libraries(dh_card PUBLIC dh_solve)
