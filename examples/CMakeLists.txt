cmake_minimum_required(VERSION 3.20)
project(showdown LANGUAGES C)

find_package(double_holdem 1.0 REQUIRED)

add_executable(showdown showdown.c)
target_link_libraries(showdown PRIVATE double_holdem::shared)

# The kit in the Python package has no static library.
if(TARGET double_holdem::static)
  add_executable(showdown_static showdown.c)
  target_link_libraries(showdown_static PRIVATE double_holdem::static)
endif()
