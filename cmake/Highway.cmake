# Gives the target hwy::hwy: the embedding project's, the system's, or else one built from Highway's source.
set(MOTE_HIGHWAY_URL "https://github.com/google/highway/archive/refs/tags/1.0.3.tar.gz"
    CACHE STRING "Where to get Highway 1.0.3 if it is not installed: a URL or a file")

# Only the instruction sets whose results are checked against each other are built.
set(MOTE_VECTOR_TARGETS HWY_SCALAR HWY_EMU128 HWY_SSE4 HWY_AVX2 HWY_AVX3 HWY_WASM)

# One NEON, which needs no AES: the bit above HWY_NEON where Highway has that. Older ones have no name for the bit,
# so it is spelt out. 32-bit NEON is left out, since it neither divides nor underflows as the others do.
list(APPEND MOTE_VECTOR_TARGETS "HWY_ARCH_ARM_A64*HWY_NEON*(1+!!(HWY_BASELINE_NEON&2*HWY_NEON))")

# GCC for Windows spills AVX registers to a stack that it has not aligned for them.
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  include(CheckCXXCompilerFlag)
  check_cxx_compiler_flag("-Wa,-muse-unaligned-vector-move" MOTE_HAS_UNALIGNED_MOVES)
  if(MOTE_HAS_UNALIGNED_MOVES)
    add_compile_options("-Wa,-muse-unaligned-vector-move")
  else()
    list(REMOVE_ITEM MOTE_VECTOR_TARGETS HWY_AVX2 HWY_AVX3)
  endif()
endif()

# Zig turns off by name each feature that its baseline lacks, even one that Highway's attributes cannot turn on again.
# The option allows 512-bit vectors only in functions that ask for AVX-512.
if(CMAKE_CXX_COMPILER MATCHES "zig[^/]*$" AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$"
   AND CMAKE_CXX_COMPILER_VERSION MATCHES "^(18|19|20|21)[.]")
  add_compile_options(-mevex512)
endif()
list(JOIN MOTE_VECTOR_TARGETS "|" MOTE_VECTOR_TARGETS)
add_compile_definitions("HWY_DISABLED_TARGETS=(~(${MOTE_VECTOR_TARGETS}))")

# Highway leaves out the sets below the one that the compiler may take for granted. On ARM that is NEON, so
# `scalar` would be NEON by another name.
if(APPLE OR CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64|ARM64)$")
  add_compile_definitions(HWY_COMPILE_ALL_ATTAINABLE)
endif()

if(TARGET hwy AND NOT TARGET hwy::hwy)
  add_library(hwy::hwy ALIAS hwy)
endif()
if(NOT TARGET hwy::hwy)
  find_package(hwy 1.0.3 CONFIG QUIET)
endif()
if(TARGET hwy::hwy)
  return()
endif()

message(STATUS "Highway is not installed: building it from ${MOTE_HIGHWAY_URL}")
include(FetchContent)
if(POLICY CMP0135)
  cmake_policy(SET CMP0135 NEW)
endif()
# Highway's own build would add its options, tests and install rules to the project, so SOURCE_SUBDIR names a
# folder that has no CMakeLists.txt. Mote needs three of its files, which go into Mote's libraries.
FetchContent_Declare(highway
  URL ${MOTE_HIGHWAY_URL}
  URL_HASH SHA256=566fc77315878473d9a6bd815f7de78c73734acdcb745c3dde8579560ac5440e
  SOURCE_SUBDIR hwy)
FetchContent_MakeAvailable(highway)

add_library(mote_highway STATIC EXCLUDE_FROM_ALL
  ${highway_SOURCE_DIR}/hwy/aligned_allocator.cc
  ${highway_SOURCE_DIR}/hwy/per_target.cc
  ${highway_SOURCE_DIR}/hwy/targets.cc)
set_target_properties(mote_highway PROPERTIES UNITY_BUILD OFF COMPILE_OPTIONS "")
target_include_directories(mote_highway SYSTEM PUBLIC ${highway_SOURCE_DIR})
target_compile_definitions(mote_highway PUBLIC HWY_STATIC_DEFINE)
add_library(hwy::hwy ALIAS mote_highway)
