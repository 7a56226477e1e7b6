# Mote on the headers of the Highway in HIGHWAY_HEADERS, and on a processor that has NEON but not AES.
# QEMU has no such processor, so processor.cpp answers in place of Highway's library.
cmake_minimum_required(VERSION 3.22)
project(pi4 C CXX)
add_library(hwy STATIC processor.cpp)
target_include_directories(hwy SYSTEM PUBLIC ${HIGHWAY_HEADERS})
target_compile_definitions(hwy PUBLIC HWY_STATIC_DEFINE)
set(MOTE_BUILD_HASHES ON CACHE BOOL "")
add_subdirectory(../../.. mote)
