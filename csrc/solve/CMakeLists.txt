add_library(dh_solve STATIC
  advice.cpp against.cpp against_avx512.cpp backward.cpp conditions.cpp decide.cpp estimate.cpp
  forward.cpp holdings.cpp induction.cpp kinds.cpp levels.cpp listing.cpp locks.cpp observer.cpp
  orbits.cpp payoffs.cpp problem.cpp sample.cpp showdowns.cpp simulator.cpp solver.cpp streets.cpp
  tally.cpp tally_avx512.cpp textures.cpp walk.cpp)
target_link_libraries(dh_solve PUBLIC dh_eval)
