# A toolchain file: builds with `zig cc` and `zig c++` for MOTE_ZIG_TARGET, such as aarch64-macos or x86_64-windows-gnu.
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES MOTE_ZIG MOTE_ZIG_TARGET)
if(NOT MOTE_ZIG_TARGET MATCHES "^([a-z0-9_]+)-(macos|windows|linux)")
  message(FATAL_ERROR "Set MOTE_ZIG_TARGET to one of Zig's targets for macos, windows or linux, such as aarch64-macos.")
endif()
set(CMAKE_SYSTEM_PROCESSOR ${CMAKE_MATCH_1})
set(system_macos Darwin)
set(system_windows Windows)
set(system_linux Linux)
set(CMAKE_SYSTEM_NAME ${system_${CMAKE_MATCH_2}})

find_program(MOTE_ZIG zig REQUIRED)
set(CMAKE_C_COMPILER ${MOTE_ZIG} cc -target ${MOTE_ZIG_TARGET})
set(CMAKE_CXX_COMPILER ${MOTE_ZIG} c++ -target ${MOTE_ZIG_TARGET})
# Unoptimised, Zig turns on UBSan by itself.
set(CMAKE_C_FLAGS_INIT -fno-sanitize=undefined)
set(CMAKE_CXX_FLAGS_INIT -fno-sanitize=undefined)

# The system's archiver cannot index another system's objects, and Zig has no use for Apple's tools.
foreach(language C CXX)
  set(CMAKE_${language}_CREATE_STATIC_LIBRARY "\"${MOTE_ZIG}\" ar qcs <TARGET> <OBJECTS>")
endforeach()
set(CMAKE_INSTALL_NAME_TOOL false CACHE FILEPATH "")
set(CMAKE_BUILD_WITH_INSTALL_NAME_DIR ON)

set(CMAKE_FIND_ROOT_PATH ${CMAKE_BINARY_DIR}/no-system-root ${CMAKE_PREFIX_PATH})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
