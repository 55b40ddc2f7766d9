# For a Windows wheel that is built on Debian. DH_WINDOWS_PYTHON is the folder of a Python for
# Windows, which is never run here. tools/wheels sets it.
set(Python_INCLUDE_DIR ${DH_WINDOWS_PYTHON}/include)
file(GLOB Python_LIBRARY ${DH_WINDOWS_PYTHON}/libs/python3?*.lib)
find_package(Python REQUIRED COMPONENTS Development.Module)

# nanobind would run the interpreter only to learn how the module's name ends.
add_executable(Python::Interpreter IMPORTED)
unset(SKBUILD_SOABI CACHE) # which is Linux's
set(NB_SUFFIX .pyd)
set(NB_SUFFIX_S .pyd)
add_compile_definitions(MS_WIN64=) # which Python's headers define only for Microsoft's compiler

# MinGW-w64's runtime and threads are linked into the module.
install(FILES /usr/share/doc/mingw-w64-common/copyright
  DESTINATION ${SKBUILD_METADATA_DIR}/licenses/licenses RENAME LICENSE-mingw-w64)
