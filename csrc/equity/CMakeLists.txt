add_library(dh_equity STATIC dealing.cpp grouped.cpp groups.cpp holdings.cpp point.cpp unknown.cpp)
target_link_libraries(dh_equity PUBLIC dh_eval)
