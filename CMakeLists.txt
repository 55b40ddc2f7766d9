cmake_minimum_required(VERSION 3.20)

if(CMAKE_SOURCE_DIR STREQUAL CMAKE_BINARY_DIR)
  message(FATAL_ERROR "Building here would overwrite the Makefile. Use: cmake -S . -B build/kit")
endif()

project(double_holdem LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE AND CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

option(DH_WERROR "Treat warnings as errors" OFF)
option(DH_TESTS "Build the C++ tests" OFF)
if(NOT MSVC)
  add_compile_options(-Wall -Wextra $<$<BOOL:${DH_WERROR}>:-Werror>)
endif()

# Hand values alone: all that the vendors' kit holds.
add_library(dh_values OBJECT
  csrc/eval/batch.cpp csrc/eval/batch_avx2.cpp csrc/eval/cpu.cpp csrc/eval/tables.cpp)
target_include_directories(dh_values PUBLIC csrc)

include(cmake/kit.cmake)

if(SKBUILD OR DH_TESTS)
  find_package(Threads REQUIRED)
  add_library(dh_eval STATIC $<TARGET_OBJECTS:dh_values>
    csrc/eval/array.cpp csrc/eval/census.cpp csrc/eval/equity.cpp csrc/eval/point.cpp
    csrc/eval/unknown.cpp)
  target_include_directories(dh_eval PUBLIC csrc)
  target_link_libraries(dh_eval PUBLIC Threads::Threads)
endif()

if(DH_TESTS)
  enable_testing()
  add_subdirectory(tests/cpp)
endif()

if(SKBUILD)
  find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
  find_package(pybind11 CONFIG REQUIRED)
  pybind11_add_module(_core NO_EXTRAS
    csrc/bindings/many.cpp csrc/bindings/module.cpp csrc/bindings/single.cpp
    csrc/bindings/solve.cpp)
  target_link_libraries(_core PRIVATE dh_eval dh_solve)
  install(TARGETS _core DESTINATION house)
endif()

if(SKBUILD OR DH_TESTS)
  add_subdirectory(csrc/solve)
endif()
