# The libraries that games link: mote::static, mote::shared, and mote::mote for the usual one of the two.
include(GNUInstallDirs)

set(objects "")
foreach(part base lang kernel sim script draw api highway)
  if(TARGET mote_${part})
    list(APPEND objects $<TARGET_OBJECTS:mote_${part}>)
  endif()
endforeach()

foreach(kind static shared)
  string(TOUPPER ${kind} type)
  add_library(mote_${kind} ${type} ${objects})
  add_library(mote::${kind} ALIAS mote_${kind})
  set_target_properties(mote_${kind} PROPERTIES
    OUTPUT_NAME mote
    EXPORT_NAME ${kind}
    LINKER_LANGUAGE CXX
    ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
  target_include_directories(mote_${kind} INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  if(NOT TARGET mote_highway)
    target_link_libraries(mote_${kind} PRIVATE hwy::hwy)
  endif()
  if(NOT PROJECT_IS_TOP_LEVEL)
    set_target_properties(mote_${kind} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endforeach()

if(BUILD_SHARED_LIBS)
  add_library(mote::mote ALIAS mote_shared)
else()
  add_library(mote::mote ALIAS mote_static)
endif()

# A program in C is linked without the C++ runtime unless it is told.
set(cxx_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER cxx_runtime INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+|m)$")
list(REMOVE_DUPLICATES cxx_runtime)
foreach(library IN LISTS cxx_runtime)
  target_link_libraries(mote_static INTERFACE $<$<LINK_LANGUAGE:C>:${library}>)
endforeach()

# The shared library exports the functions of mote.h and nothing else, not even the standard library's templates.
set_target_properties(mote_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
if(WIN32)
  set(header ${PROJECT_SOURCE_DIR}/include/mote/mote.h)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
  file(STRINGS ${header} declarations REGEX "^MOTE_API ")
  string(REGEX MATCHALL "mote_[a-z_]+\\(" functions "${declarations}")
  string(REGEX REPLACE "\\(;?" "\n" functions "${functions}")
  file(CONFIGURE OUTPUT mote.def CONTENT "EXPORTS\n${functions}")
  target_sources(mote_shared PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/mote.def)
  if(MSVC)
    set_target_properties(mote_static PROPERTIES OUTPUT_NAME mote_static)
  endif()
elseif(APPLE)
  # Zig's linker lacks the option, and there hidden visibility must do.
  if(NOT CMAKE_CXX_COMPILER MATCHES "zig[^/]*$")
    target_link_options(mote_shared PRIVATE "LINKER:-exported_symbol,_mote_*")
  endif()
else()
  file(CONFIGURE OUTPUT mote.map CONTENT "{ global: mote_*; local: *; };\n")
  target_link_options(mote_shared PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/mote.map")
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(Packages)
endif()
