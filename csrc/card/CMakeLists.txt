add_library(dh_card STATIC mend.cpp sample.cpp search.cpp)
target_link_libraries(dh_card PUBLIC dh_solve)
