# Each example is built if its library is installed. They use only mote.h, as a game would, so this folder also
# builds by itself against an installed Mote.
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  cmake_minimum_required(VERSION 3.22)
  project(mote_hosts C CXX)
  find_package(mote 0.2 REQUIRED)
  get_target_property(mote_includes mote::shared INTERFACE_INCLUDE_DIRECTORIES)
else()
  set(mote_includes ${PROJECT_SOURCE_DIR}/include)
endif()
set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_UNITY_BUILD OFF)
set(maths $<$<NOT:$<BOOL:${MSVC}>>:m>)

find_package(SDL2 2.0.18 QUIET CONFIG)
find_package(SDL2_image QUIET CONFIG)
find_package(SDL3 QUIET CONFIG)
find_package(raylib QUIET CONFIG)
find_package(libtcod QUIET CONFIG)
find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
  pkg_check_modules(HOST_CURSES QUIET IMPORTED_TARGET ncursesw>=6.1)
  pkg_check_modules(HOST_GLES QUIET IMPORTED_TARGET glesv2)
  pkg_check_modules(HOST_TCOD QUIET IMPORTED_TARGET libtcod)
endif()

# libtcod's CMake build has no .pc file, its other builds have nothing else, and version 2 is on SDL3.
if(libtcod_FOUND)
  set(tcod libtcod::libtcod)
  set(tcod_version ${libtcod_VERSION})
elseif(HOST_TCOD_FOUND)
  set(tcod PkgConfig::HOST_TCOD)
  set(tcod_version ${HOST_TCOD_VERSION})
endif()
if(tcod_version VERSION_GREATER_EQUAL 2)
  set(tcod_sdl SDL3::SDL3)
else()
  set(tcod_sdl SDL2::SDL2)
endif()

if(tcod AND TARGET ${tcod_sdl})
  add_library(mote_dungeon_game STATIC libtcod/font.c libtcod/rules.c libtcod/show.c libtcod/paint.c)
  target_include_directories(mote_dungeon_game PUBLIC libtcod)
  target_link_libraries(mote_dungeon_game PUBLIC mote::shared ${tcod} ${maths})
  find_file(MOTE_DUNGEON_FONT DejaVuSansMono-Bold.ttf
    PATHS /usr/share/fonts PATH_SUFFIXES truetype/dejavu TTF dejavu-sans-mono-fonts)
  target_compile_definitions(mote_dungeon_game PUBLIC
    DUNGEON_EFFECTS="${CMAKE_CURRENT_SOURCE_DIR}/libtcod/dungeon.mote" DUNGEON_FONT="${MOTE_DUNGEON_FONT}")
  add_executable(mote_dungeon libtcod/dungeon.c)
  target_link_libraries(mote_dungeon PRIVATE mote_dungeon_game ${tcod_sdl})
else()
  message(STATUS "No libtcod, or not its SDL: the dungeon example is left out")
endif()

if(HOST_CURSES_FOUND)
  add_library(mote_curses_adapter STATIC curses/mote_curses.c)
  target_include_directories(mote_curses_adapter PUBLIC curses)
  target_link_libraries(mote_curses_adapter PUBLIC mote::shared PkgConfig::HOST_CURSES)
  add_executable(mote_curses curses/example.c)
  target_link_libraries(mote_curses PRIVATE mote_curses_adapter)
else()
  message(STATUS "No ncursesw: the curses example is left out")
endif()

add_library(mote_demo STATIC demo/demo.c)
target_include_directories(mote_demo PUBLIC demo)
target_link_libraries(mote_demo PUBLIC mote::shared)
target_compile_definitions(mote_demo PRIVATE DEMO_EFFECTS="${CMAKE_CURRENT_SOURCE_DIR}/demo/demo.mote")

# mote_demo_in(NAME FOLDER LIBRARY...) builds the demo with the folder's adapter, if the libraries are there.
function(mote_demo_in name folder)
  foreach(library IN LISTS ARGN)
    if(NOT TARGET ${library})
      message(STATUS "No ${library}: the ${name} example is left out")
      return()
    endif()
  endforeach()
  file(GLOB sources ${folder}/*.c)
  add_executable(mote_${name} ${sources})
  target_link_libraries(mote_${name} PRIVATE mote_demo ${ARGN} ${maths})
endfunction()

mote_demo_in(sdl2 sdl2 SDL2::SDL2 SDL2_image::SDL2_image)
mote_demo_in(opengl opengl SDL2::SDL2 SDL2_image::SDL2_image PkgConfig::HOST_GLES)
mote_demo_in(opengl_es opengl SDL2::SDL2 SDL2_image::SDL2_image PkgConfig::HOST_GLES)
if(TARGET mote_opengl_es)
  target_compile_definitions(mote_opengl_es PRIVATE DEMO_ES)
endif()
mote_demo_in(raylib raylib raylib)
if(SDL3_FOUND AND SDL3_VERSION VERSION_LESS 3.4)
  message(STATUS "SDL3 is older than 3.4: the sdl3 example is left out")
else()
  mote_demo_in(sdl3 sdl3 SDL3::SDL3)
endif()

# The game for LÖVE, put together as a user would: run `love build/hosts/love`.
set(love ${CMAKE_CURRENT_BINARY_DIR}/love)
add_custom_target(mote_love ALL
  COMMAND ${CMAKE_COMMAND} -E copy_directory love ${love}
  COMMAND ${CMAKE_COMMAND} -E copy demo/demo.mote demo/stars.png ${love}
  COMMAND ${CMAKE_COMMAND} -E copy ${mote_includes}/mote/mote.h ${love}/mote
  COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:mote::shared>
          ${love}/mote/${CMAKE_SHARED_LIBRARY_PREFIX}mote${CMAKE_SHARED_LIBRARY_SUFFIX}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  VERBATIM)
