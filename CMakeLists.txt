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
option(DH_HINTS "Build the library of hints, which holds the solver" ON)
if(NOT MSVC)
  add_compile_options(-Wall -Wextra $<$<BOOL:${DH_WERROR}>:-Werror>)
  set(hot $<$<CONFIG:Release>:-O3>)
  set(warm $<$<CONFIG:Release>:-O2>)
  set(cold $<$<CONFIG:Release>:-O1>)
endif()

# With CMAKE_UNITY_BUILD, which a package's build sets, each library is compiled as one file. That
# takes half the time. So the files of a folder may not give two private things the same name.
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
if(CMAKE_UNITY_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  add_compile_options(-Wno-subobject-linkage) # it would take each source for a header
endif()

# warm_sources(LIBRARY SOURCE...) adds sources that hold no hot loop to a library. A
# package's build compiles them together at -O2, in about half the time of -O3.
function(warm_sources library)
  if(CMAKE_UNITY_BUILD)
    add_library(${library}_warm OBJECT ${ARGN})
    target_include_directories(${library}_warm PRIVATE ${PROJECT_SOURCE_DIR}/csrc)
    target_compile_options(${library}_warm PRIVATE ${warm})
    target_sources(${library} PRIVATE $<TARGET_OBJECTS:${library}_warm>)
  else()
    target_sources(${library} PRIVATE ${ARGN})
  endif()
endfunction()

# GCC for Windows does not align the stack for 256- and 512-bit vectors.
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  add_compile_options(-Wa,-muse-unaligned-vector-move -Wa,-mbig-obj)
endif()

# The batch paths, compiled once for the kit and for the Python module.
add_library(dh_batch OBJECT csrc/eval/batch.cpp csrc/eval/cpu.cpp csrc/eval/vector/avx2.cpp
  csrc/eval/vector/avx512.cpp csrc/eval/vector/neon.cpp csrc/eval/vector/sse41.cpp)
target_include_directories(dh_batch PUBLIC csrc)
set_target_properties(dh_batch PROPERTIES UNITY_BUILD OFF) # each path defines the same macros

# With these, the kit needs nothing of the C++ runtime.
if(NOT MSVC)
  target_compile_options(dh_batch PUBLIC -fno-exceptions -fno-rtti)
endif()

if(DH_TESTS)
  enable_testing()
  add_subdirectory(tests/cpp)
endif()

# A folder csrc/NAME with a CMakeLists.txt lists its own sources, as the library dh_NAME.
if(SKBUILD OR DH_TESTS OR DH_HINTS)
  find_package(Threads REQUIRED)
  if(SKBUILD OR DH_TESTS)
    file(GLOB parts RELATIVE ${PROJECT_SOURCE_DIR}/csrc CONFIGURE_DEPENDS csrc/*/CMakeLists.txt)
    list(TRANSFORM parts REPLACE "/.*" "")
    list(PREPEND parts solve side general) # the longest to compile, so they are started first
    list(REMOVE_DUPLICATES parts)
  else()
    set(parts solve general eval)
  endif()
  foreach(part IN LISTS parts)
    add_subdirectory(csrc/${part})
  endforeach()
endif()

include(cmake/kit.cmake)
if(DH_HINTS AND CMAKE_UNITY_BUILD)
  target_compile_options(dh_hints PRIVATE ${cold}) # it only hands a position to a solver
endif()

if(SKBUILD)
  if(MINGW AND CMAKE_CROSSCOMPILING)
    include(cmake/windows-python.cmake)
  else()
    find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
  endif()
  find_package(nanobind CONFIG REQUIRED)
  file(GLOB bindings CONFIGURE_DEPENDS csrc/bindings/*.cpp)
  nanobind_add_module(_core NOMINSIZE NOSTRIP NB_SUPPRESS_WARNINGS ${bindings})
  list(TRANSFORM parts PREPEND dh_)
  target_link_libraries(_core PRIVATE ${parts})
  target_link_options(_core PRIVATE $<$<BOOL:${MINGW}>:-static>)
  install(TARGETS _core DESTINATION house)

  # Of the bindings, only the call for one hand is hot.
  set_source_files_properties(csrc/bindings/single.cpp PROPERTIES COMPILE_OPTIONS "${hot}")
  target_compile_options(_core PRIVATE ${cold})
  target_compile_options(nanobind-static PRIVATE ${cold})
  set_target_properties(nanobind-static PROPERTIES UNITY_BUILD ON)
endif()
