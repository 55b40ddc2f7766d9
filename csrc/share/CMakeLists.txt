add_library(dh_share STATIC dealer.cpp gains.cpp)
target_link_libraries(dh_share PUBLIC dh_side)
