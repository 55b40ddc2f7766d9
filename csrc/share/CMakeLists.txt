add_library(dh_share STATIC dealer.cpp gains.cpp values.cpp)
target_link_libraries(dh_share PUBLIC dh_side)
