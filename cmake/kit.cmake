# The vendors' kit: double_holdem.h, its libraries, and what find_package and pkg-config read.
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
else()
  include(GNUInstallDirs)
  set(kit_kinds shared static)
  set(kit_include ${CMAKE_INSTALL_INCLUDEDIR})
  set(kit_lib ${CMAKE_INSTALL_LIBDIR})
  set(kit_bin ${CMAKE_INSTALL_BINDIR})
endif()

foreach(kind IN LISTS kit_kinds)
  string(TOUPPER ${kind} type)
  add_library(dh_${kind} ${type} csrc/eval/tables.cpp csrc/kit/values.cpp
    $<TARGET_OBJECTS:dh_batch>)
  add_library(double_holdem::${kind} ALIAS dh_${kind})
  target_include_directories(dh_${kind} PRIVATE csrc INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/csrc/include> $<INSTALL_INTERFACE:${kit_include}>)
  set_target_properties(dh_${kind} PROPERTIES OUTPUT_NAME double_holdem EXPORT_NAME ${kind})
  install(TARGETS dh_${kind} EXPORT double_holdem
    ARCHIVE DESTINATION ${kit_lib} LIBRARY DESTINATION ${kit_lib} RUNTIME DESTINATION ${kit_bin})
endforeach()
target_compile_definitions(dh_shared PRIVATE DH_BUILDING_SHARED INTERFACE DH_SHARED)

# A C program that links the static library must link the C++ runtime too.
set(kit_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER kit_runtime INCLUDE REGEX "^(std)?c\\+\\+$")

if(NOT SKBUILD)
  # A wheel cannot hold the symbolic links that a version makes.
  set_target_properties(dh_shared PROPERTIES VERSION ${kit_version} SOVERSION ${kit_major})
  target_link_libraries(dh_static INTERFACE ${kit_runtime})
  if(MSVC)
    set_target_properties(dh_static PROPERTIES OUTPUT_NAME double_holdem_static)
  endif()
endif()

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
list(TRANSFORM kit_runtime PREPEND -l)
list(JOIN kit_runtime " " kit_runtime_flags)
configure_file(cmake/double_holdem.pc.in double_holdem.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/double_holdem.pc DESTINATION ${kit_lib}/pkgconfig)
