# WebAssembly, for browsers and Node. On Debian: apt install clang-19 lld-19 wasi-libc
# libc++-19-dev-wasm32 libc++abi-19-dev-wasm32 libclang-rt-19-dev-wasm32 nodejs
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_C_COMPILER clang-19)
set(CMAKE_CXX_COMPILER clang++-19)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
set(CMAKE_CXX_COMPILER_TARGET wasm32-wasi)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)

# Take -msimd128 out for a browser from before 2023. Batches then take the portable path.
set(CMAKE_CXX_FLAGS_INIT "-msimd128 -mbulk-memory -fno-exceptions")

set(CMAKE_UNITY_BUILD ON CACHE BOOL "Compile each library as one file, in half the time")
set(DH_HINTS OFF CACHE BOOL "The hints need threads and exceptions, which this platform lacks")
