add_library(dh_solve STATIC
  advice.cpp against.cpp against_avx512.cpp backward.cpp conditions.cpp decide.cpp estimate.cpp forward.cpp holdings.cpp
  induction.cpp kinds.cpp listing.cpp locks.cpp observer.cpp orbits.cpp payoffs.cpp problem.cpp
  sample.cpp showdowns.cpp simulator.cpp solver.cpp streets.cpp tally.cpp tally_avx512.cpp textures.cpp
  walk.cpp)
target_link_libraries(dh_solve PUBLIC dh_eval)

if(DH_TESTS)
  add_executable(test_solver ${PROJECT_SOURCE_DIR}/tests/cpp/test_solver.cpp)
  target_link_libraries(test_solver PRIVATE dh_solve)
  add_test(NAME solver COMMAND test_solver)
endif()
