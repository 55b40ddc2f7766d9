# 32-bit Arm Linux (ARMv7, hard float). On Debian: apt install g++-arm-linux-gnueabihf qemu-user
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR armv7l)
set(CMAKE_C_COMPILER arm-linux-gnueabihf-gcc)
set(CMAKE_CXX_COMPILER arm-linux-gnueabihf-g++)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-arm -L /usr/arm-linux-gnueabihf)

# Take -mfpu=neon out for a processor that lacks NEON. Batches then take the portable path.
set(CMAKE_CXX_FLAGS_INIT "-mfpu=neon -Wno-psabi")
