add_library(dh_eval STATIC $<TARGET_OBJECTS:dh_batch> array.cpp census.cpp parallel.cpp short_proof.cpp tables.cpp)
target_include_directories(dh_eval PUBLIC ..)
target_link_libraries(dh_eval PUBLIC Threads::Threads)
