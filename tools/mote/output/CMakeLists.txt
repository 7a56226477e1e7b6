# Files and windows. Each library here is optional: without it, what needs it says so when asked for.
file(GLOB output_sources CONFIGURE_DEPENDS *.cpp)
add_library(mote_output STATIC ${output_sources})
target_link_libraries(mote_output PUBLIC mote_terminal)

function(mote_output_uses feature)
  target_link_libraries(mote_output PRIVATE ${ARGN})
  target_compile_definitions(mote_output PUBLIC MOTE_HAS_${feature})
endfunction()

find_package(PNG QUIET)
if(PNG_FOUND)
  mote_output_uses(PNG PNG::PNG)
endif()

find_path(MOTE_CGIF_INCLUDE cgif.h)
find_library(MOTE_CGIF_LIBRARY cgif)
if(MOTE_CGIF_INCLUDE AND MOTE_CGIF_LIBRARY)
  target_include_directories(mote_output SYSTEM PRIVATE ${MOTE_CGIF_INCLUDE})
  mote_output_uses(CGIF ${MOTE_CGIF_LIBRARY})
endif()

find_package(Freetype QUIET)
if(FREETYPE_FOUND)
  mote_output_uses(FREETYPE Freetype::Freetype)
  find_package(Fontconfig QUIET)
  if(Fontconfig_FOUND)
    mote_output_uses(FONTCONFIG Fontconfig::Fontconfig)
  endif()
endif()

# 2.0.18 brought SDL_RenderGeometry.
find_package(SDL2 2.0.18 QUIET CONFIG)
if(SDL2_FOUND)
  mote_output_uses(SDL2 SDL2::SDL2)
endif()

# The headers of SDL2 and FreeType define many short macros.
set_source_files_properties(window.cpp window_input.cpp world_renderer.cpp font.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
