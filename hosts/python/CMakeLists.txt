# What pip builds: the shared library with Highway inside it, placed in the package.
cmake_minimum_required(VERSION 3.22)
project(mote_wheel LANGUAGES C CXX)

# A system's Highway is usually a shared library, which the wheel must not need. All that Mote uses of it is in its
# headers, but for one function. Where highway_targets.cpp cannot stand in for that, Highway is built from source.
find_path(MOTE_HIGHWAY_INCLUDE hwy/highway.h)
if(MOTE_HIGHWAY_INCLUDE AND NOT DEFINED MOTE_HIGHWAY_URL AND NOT MSVC AND NOT APPLE
   AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  add_library(mote_highway STATIC EXCLUDE_FROM_ALL highway_targets.cpp)
  set_target_properties(mote_highway PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_features(mote_highway PRIVATE cxx_std_20)
  target_include_directories(mote_highway SYSTEM PUBLIC ${MOTE_HIGHWAY_INCLUDE})
  target_compile_definitions(mote_highway PUBLIC HWY_STATIC_DEFINE)
  add_library(hwy::hwy ALIAS mote_highway)
  set(highway_licence ${MOTE_HIGHWAY_INCLUDE}/../share/doc/libhwy-dev/copyright)
else()
  set(CMAKE_DISABLE_FIND_PACKAGE_hwy ON)
endif()

set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
add_subdirectory(../.. mote)

if(NOT highway_licence)
  FetchContent_GetProperties(highway SOURCE_DIR highway_source)
  set(highway_licence ${highway_source}/LICENSE)
endif()

# A wheel cannot hold the links that a version brings.
set_property(TARGET mote_shared PROPERTY VERSION)
set_property(TARGET mote_shared PROPERTY SOVERSION)
set_property(TARGET mote_shared PROPERTY EXCLUDE_FROM_ALL OFF)
if(MINGW)
  target_link_options(mote_shared PRIVATE -static)
endif()
install(TARGETS mote_shared LIBRARY DESTINATION mote RUNTIME DESTINATION mote)
install(FILES ${highway_licence} DESTINATION mote RENAME LICENSE.highway OPTIONAL)
