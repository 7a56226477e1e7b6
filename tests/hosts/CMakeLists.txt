if(NOT TARGET mote_dungeon OR NOT TARGET mote_curses OR NOT TARGET mote_sdl2)
  message(STATUS "Not all example hosts are built: their tests are left out")
  return()
endif()
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

mote_test(hosts LINK mote_dungeon_game mote_test_support)
add_dependencies(hosts_tests mote_curses)
target_compile_definitions(hosts_tests PRIVATE
  MOTE_CURSES="$<TARGET_FILE:mote_curses>" MOTE_LIBRARY="$<TARGET_FILE:mote_shared>" MOTE_PYTHON="${Python3_EXECUTABLE}")

# Python cannot load a sanitized library, and the window system's libraries leak.
if(MOTE_SANITIZE)
  target_compile_definitions(hosts_tests PRIVATE MOTE_SANITIZED)
  return()
endif()
foreach(suite python windows)
  add_test(NAME hosts_${suite} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_${suite}.py)
  set_property(TEST hosts_${suite} PROPERTY ENVIRONMENT
    PYTHONPATH=${PROJECT_SOURCE_DIR}/hosts/python MOTE_LIBRARY=$<TARGET_FILE:mote_shared>
    MOTE_DUNGEON=$<TARGET_FILE:mote_dungeon> MOTE_SDL2=$<TARGET_FILE:mote_sdl2>)
  set_property(TEST hosts_${suite} PROPERTY TIMEOUT 300)
endforeach()
