add_library(dh_general STATIC
  conditions.cpp hands.cpp induction.cpp listing.cpp play.cpp problem.cpp scene.cpp showdowns.cpp solver.cpp
  spot.cpp starts.cpp suits.cpp)
target_link_libraries(dh_general PUBLIC dh_solve)
