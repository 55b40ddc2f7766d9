# The kit as a WebAssembly module, with its JavaScript and the example page, in the folder web/.
set(web ${PROJECT_BINARY_DIR}/web)
file(MAKE_DIRECTORY ${web})

target_sources(dh_batch PRIVATE csrc/eval/vector/simd128.cpp)
set_target_properties(dh_batch dh_static dh_static_small PROPERTIES POSITION_INDEPENDENT_CODE OFF)
target_compile_definitions(dh_static PRIVATE DH_BUILDING_SHARED) # marks the calls to export

add_executable(dh_wasm csrc/kit/wasm/module.cpp)
target_include_directories(dh_wasm PRIVATE csrc)
target_link_libraries(dh_wasm PRIVATE -Wl,--whole-archive dh_static -Wl,--no-whole-archive)
# With no C++ runtime, the module imports nothing.
target_link_options(dh_wasm PRIVATE -mexec-model=reactor -nostdlib++
  LINKER:--export-dynamic,--export=malloc,--export=free,--stack-first,--strip-all)
set_target_properties(dh_wasm PROPERTIES OUTPUT_NAME double_holdem SUFFIX .wasm
  RUNTIME_OUTPUT_DIRECTORY ${web} POSITION_INDEPENDENT_CODE OFF)

foreach(file csrc/kit/wasm/double_holdem.mjs csrc/kit/wasm/double_holdem.d.mts examples/prove.mjs
    LICENSE)
  configure_file(${file} ${web}/ COPYONLY)
endforeach()

add_custom_command(OUTPUT ${web}/terminal.html
  COMMAND ${CMAKE_COMMAND} -Dweb=${web} -Dexamples=${PROJECT_SOURCE_DIR}/examples
    -P ${PROJECT_SOURCE_DIR}/cmake/page.cmake
  DEPENDS dh_wasm ${web}/double_holdem.mjs cmake/page.cmake examples/game.dhg
    examples/page/terminal.html examples/page/terminal.css examples/page/terminal.js)
add_custom_target(dh_page ALL DEPENDS ${web}/terminal.html)

install(DIRECTORY ${web} DESTINATION .)
