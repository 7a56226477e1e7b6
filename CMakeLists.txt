cmake_minimum_required(VERSION 3.22)
project(mote VERSION 0.1.0 DESCRIPTION "A scriptable particle-effects engine" LANGUAGES C CXX)

# A project that embeds Mote gets the library alone.
option(MOTE_BUILD_TOOL "Build the mote command" ${PROJECT_IS_TOP_LEVEL})
option(MOTE_BUILD_TESTS "Build the tests" OFF)
option(MOTE_BUILD_HOSTS "Build the example hosts" OFF)
option(MOTE_BUILD_BENCH "Build the benchmarks" OFF)
option(MOTE_BUILD_FUZZERS "Build the libFuzzer targets (needs clang)" OFF)
option(MOTE_WERROR "Treat warnings as errors" OFF)
set(MOTE_SANITIZE "" CACHE STRING "Sanitizers to build with, as for -fsanitize=")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(CompileOptions)
include(Highway)
include(Layers)

add_subdirectory(src)

function(mote_add_part enabled folder)
  if(${enabled} AND EXISTS ${PROJECT_SOURCE_DIR}/${folder}/CMakeLists.txt)
    add_subdirectory(${folder})
  endif()
endfunction()

if(MOTE_BUILD_TESTS)
  enable_testing()
endif()
mote_add_part(MOTE_BUILD_TOOL tools/mote)
mote_add_part(MOTE_BUILD_HOSTS hosts)
mote_add_part(MOTE_BUILD_BENCH bench)
mote_add_part(MOTE_BUILD_FUZZERS fuzz)
mote_add_part(MOTE_BUILD_TESTS tests)
