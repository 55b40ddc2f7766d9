cmake_minimum_required(VERSION 3.20)
project(examples LANGUAGES C)

find_package(double_holdem 1.2 REQUIRED)

# game.h here is the standard game. For another: double-holdem export GAME -o examples/game.h
set(names showdown terminal prove)
if(UNIX)
  list(APPEND names power_cut)
endif()
foreach(name IN LISTS names)
  add_executable(${name} ${name}.c)
  target_link_libraries(${name} PRIVATE double_holdem::shared)

  # The kit in the Python package has no static library.
  if(TARGET double_holdem::static)
    add_executable(${name}_static ${name}.c)
    target_link_libraries(${name}_static PRIVATE double_holdem::static)
  endif()
endforeach()

if(TARGET double_holdem::hints)
  add_executable(terminal_hints terminal.c)
  target_compile_definitions(terminal_hints PRIVATE WITH_HINTS)
  target_link_libraries(terminal_hints PRIVATE double_holdem::hints)
endif()
