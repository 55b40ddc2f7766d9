add_library(dh_solve STATIC advice.cpp census.cpp holdings.cpp kinds.cpp orbits.cpp problem.cpp
                            showdowns.cpp simulator.cpp solver.cpp tally.cpp textures.cpp)
target_link_libraries(dh_solve PUBLIC dh_eval)
