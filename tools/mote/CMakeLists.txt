find_package(Threads REQUIRED)
find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
  pkg_check_modules(UTF8PROC QUIET IMPORTED_TARGET libutf8proc)
endif()

# A cross build can use CLI11 and fmt as headers alone, from MOTE_HEADER_LIBRARIES.
find_path(MOTE_CLI11_INCLUDE CLI/CLI.hpp HINTS ${MOTE_HEADER_LIBRARIES} REQUIRED)
find_path(MOTE_FMT_INCLUDE fmt/format.h HINTS ${MOTE_HEADER_LIBRARIES} REQUIRED)
add_library(mote_fmt INTERFACE)
find_package(fmt QUIET)
# Newer clangs mangle one of fmt 9's templates differently from the g++ that built the system's library.
if(fmt_FOUND AND NOT (CMAKE_CXX_COMPILER_ID MATCHES Clang AND fmt_VERSION VERSION_LESS 10))
  target_link_libraries(mote_fmt INTERFACE fmt::fmt)
else()
  target_include_directories(mote_fmt SYSTEM INTERFACE ${MOTE_FMT_INCLUDE})
  target_compile_definitions(mote_fmt INTERFACE FMT_HEADER_ONLY)
endif()

# The terminal, and all that differs between operating systems.
file(GLOB terminal_sources CONFIGURE_DEPENDS terminal/*.cpp)
add_library(mote_terminal STATIC ${terminal_sources} platform/$<IF:$<BOOL:${WIN32}>,windows,posix>.cpp)
target_include_directories(mote_terminal PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(mote_terminal PUBLIC mote_fmt mote::static)
if(UTF8PROC_FOUND)
  target_link_libraries(mote_terminal PRIVATE PkgConfig::UTF8PROC)
  target_compile_definitions(mote_terminal PRIVATE MOTE_HAS_UTF8PROC)
endif()

add_subdirectory(output)

file(GLOB_RECURSE all_sources CONFIGURE_DEPENDS *.cpp *.h)
set(includes_checked ${CMAKE_CURRENT_BINARY_DIR}/includes-checked)
add_custom_command(
  OUTPUT ${includes_checked}
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR} -DSTAMP=${includes_checked}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/CheckIncludes.cmake
  DEPENDS ${all_sources} CheckIncludes.cmake
  COMMENT "Checking the includes of tools/mote"
  VERBATIM)

file(GLOB tool_sources CONFIGURE_DEPENDS *.cpp commands/*.cpp input/*.cpp preview/*.cpp session/*.cpp text/*.cpp)
add_executable(mote_tool ${tool_sources} ${includes_checked})
set_target_properties(mote_tool PROPERTIES OUTPUT_NAME mote RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(mote_tool PRIVATE mote::formatter mote_output mote_terminal Threads::Threads)
target_include_directories(mote_tool SYSTEM PRIVATE ${MOTE_CLI11_INCLUDE})
target_include_directories(mote_tool PRIVATE ${PROJECT_SOURCE_DIR})
if(TARGET mote::importers)
  target_link_libraries(mote_tool PRIVATE mote::importers)
  target_compile_definitions(mote_tool PRIVATE MOTE_HAS_IMPORTERS)
endif()
if(TARGET mote::language_server)
  target_link_libraries(mote_tool PRIVATE mote::language_server)
  target_compile_definitions(mote_tool PRIVATE MOTE_HAS_LANGUAGE_SERVER)
endif()
find_package(ZLIB QUIET)
if(ZLIB_FOUND)
  target_link_libraries(mote_tool PRIVATE ZLIB::ZLIB)
  target_compile_definitions(mote_tool PRIVATE MOTE_HAS_ZLIB)
endif()
# CLI11 is slow to compile, so it is kept apart from what changes more often.
set_source_files_properties(command_line.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(NOT MSVC)
  set_source_files_properties(command_line.cpp PROPERTIES COMPILE_OPTIONS -O0)
endif()
