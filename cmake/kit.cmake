# The vendors' kit: its headers, its libraries, and what find_package and pkg-config read.
# A wheel carries it, without the static library, in house/_kit.
include(CMakePackageConfigHelpers)

file(READ csrc/include/double_holdem.h header)
string(REGEX MATCH "DH_VERSION_MAJOR ([0-9]+)[^0-9]+DH_VERSION_MINOR ([0-9]+)" _ "${header}")
set(kit_major ${CMAKE_MATCH_1})
set(kit_version ${CMAKE_MATCH_1}.${CMAKE_MATCH_2})

if(SKBUILD)
  set(kit_kinds shared)
  set(kit_include house/_kit/include)
  set(kit_lib house/_kit/lib)
  set(kit_bin house/_kit/lib)
  set(kit_licence house/_kit)
else()
  include(GNUInstallDirs)
  set(kit_kinds shared static)
  if(CMAKE_SYSTEM_PROCESSOR STREQUAL wasm32)
    set(kit_kinds static)
  endif()
  set(kit_include ${CMAKE_INSTALL_INCLUDEDIR})
  set(kit_lib ${CMAKE_INSTALL_LIBDIR})
  set(kit_bin ${CMAKE_INSTALL_BINDIR})
  set(kit_licence ${CMAKE_INSTALL_DOCDIR})
endif()

# kit_library(KIND FILE_NAME SHARED|STATIC SOURCE...) makes double_holdem::KIND.
function(kit_library kind name type)
  add_library(dh_${kind} ${type} ${ARGN})
  add_library(double_holdem::${kind} ALIAS dh_${kind})
  target_include_directories(dh_${kind} PRIVATE csrc INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/csrc/include> $<INSTALL_INTERFACE:${kit_include}>)
  set_target_properties(dh_${kind} PROPERTIES OUTPUT_NAME ${name} EXPORT_NAME ${kind})
  install(TARGETS dh_${kind} EXPORT double_holdem
    ARCHIVE DESTINATION ${kit_lib} LIBRARY DESTINATION ${kit_lib} RUNTIME DESTINATION ${kit_bin})
  if(type STREQUAL STATIC)
    return()
  endif()
  target_compile_definitions(dh_${kind} PRIVATE DH_BUILDING_SHARED INTERFACE DH_SHARED)
  if(NOT SKBUILD) # a wheel cannot hold the symbolic links that a version makes
    set_target_properties(dh_${kind} PROPERTIES VERSION ${kit_version} SOVERSION ${kit_major})
  endif()
  # The C++ compiler would have it load runtime libraries that it does not use.
  if(MINGW)
    target_link_options(dh_${kind} PRIVATE -static)
  elseif(APPLE)
    target_link_options(dh_${kind} PRIVATE LINKER:-dead_strip_dylibs)
  elseif(UNIX)
    target_link_options(dh_${kind} PRIVATE LINKER:--as-needed LINKER:--exclude-libs,ALL
      LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map)
  endif()
endfunction()

foreach(kind IN LISTS kit_kinds)
  string(TOUPPER ${kind} type)
  kit_library(${kind} double_holdem ${type} csrc/eval/tables.cpp csrc/kit/betting.cpp
    csrc/kit/self_test.cpp csrc/kit/settle.cpp csrc/kit/text.cpp csrc/kit/values.cpp)

  # These are in no hurry, and compile sooner for size.
  set(small dh_${kind}_small)
  add_library(${small} OBJECT csrc/kit/load.cpp csrc/kit/log.cpp csrc/kit/saved.cpp)
  target_link_libraries(${small} PRIVATE dh_batch)
  target_compile_definitions(${small} PRIVATE $<TARGET_PROPERTY:dh_${kind},COMPILE_DEFINITIONS>)
  if(NOT MSVC)
    target_compile_options(${small} PRIVATE $<$<CONFIG:Release>:-Os>)
  endif()
  target_link_libraries(dh_${kind} PRIVATE $<BUILD_INTERFACE:dh_batch> $<BUILD_INTERFACE:${small}>)
endforeach()
if(UNIX AND NOT APPLE)
  target_link_options(dh_shared PRIVATE -static-libgcc)
endif()
if(MSVC AND NOT SKBUILD)
  set_target_properties(dh_static PROPERTIES OUTPUT_NAME double_holdem_static)
endif()

if(CMAKE_SYSTEM_PROCESSOR STREQUAL wasm32)
  include(cmake/wasm.cmake)
endif()

if(DH_HINTS)
  kit_library(hints double_holdem_hints SHARED csrc/kit/hints.cpp)
  target_link_libraries(dh_hints PRIVATE dh_general dh_solve INTERFACE dh_shared)
endif()

install(FILES LICENSE DESTINATION ${kit_licence})
install(DIRECTORY csrc/include/ DESTINATION ${kit_include})

install(EXPORT double_holdem NAMESPACE double_holdem:: FILE double_holdem-config.cmake
  DESTINATION ${kit_lib}/cmake/double_holdem)
write_basic_package_version_file(double_holdem-config-version.cmake
  VERSION ${kit_version} COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/double_holdem-config-version.cmake
  DESTINATION ${kit_lib}/cmake/double_holdem)

# The .pc file finds the header from its own place, so an installed kit can be moved.
cmake_path(ABSOLUTE_PATH kit_lib BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX} OUTPUT_VARIABLE full_lib)
cmake_path(ABSOLUTE_PATH kit_include BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX}
  OUTPUT_VARIABLE full_include)
file(RELATIVE_PATH kit_include_from_lib ${full_lib} ${full_include})
configure_file(cmake/double_holdem.pc.in double_holdem.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/double_holdem.pc DESTINATION ${kit_lib}/pkgconfig)
