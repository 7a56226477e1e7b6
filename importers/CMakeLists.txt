# mote::importers turns other tools' files into Mote source. Of the core it uses only src/base.
# A build that has made its own libraries, as the one for the web has, is not asked to find them.
if(NOT TARGET mote_pugixml)
  find_package(pugixml QUIET CONFIG)
  find_package(PNG QUIET)
  find_package(ZLIB QUIET)
  # 4.5 brought a memory limit, and error handlers that are not global.
  find_package(TIFF 4.5 QUIET)
endif()
if(NOT (pugixml_FOUND AND PNG_FOUND AND ZLIB_FOUND))
  message(STATUS "Building without the importers, which need pugixml, libpng and zlib")
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(mote_importers STATIC ${sources})
add_library(mote::importers ALIAS mote_importers)
target_include_directories(mote_importers PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(mote_importers PRIVATE mote::base pugixml::pugixml PNG::PNG ZLIB::ZLIB)

if(TIFF_FOUND)
  target_link_libraries(mote_importers PRIVATE TIFF::TIFF)
  target_compile_definitions(mote_importers PUBLIC MOTE_IMPORTS_TIFF)
endif()
