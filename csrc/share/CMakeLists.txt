add_library(dh_share STATIC dealer.cpp gains.cpp showdowns.cpp values.cpp)
target_link_libraries(dh_share PUBLIC dh_solve)

# Sums too large for a double to hold exactly must still round alike on every vector path.
if(NOT MSVC)
  target_compile_options(dh_share PRIVATE -ffp-contract=off)
endif()
