# mote::language_server stands on the compilers, so link mote::static or mote::api after it.
# A cross build can take the JSON library as headers alone, from MOTE_HEADER_LIBRARIES.
find_path(MOTE_JSON_INCLUDE nlohmann/json.hpp HINTS ${MOTE_HEADER_LIBRARIES})
if(NOT MOTE_JSON_INCLUDE)
  message(STATUS "Building without the language server, which needs nlohmann/json")
  return()
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(mote_language_server STATIC ${sources})
add_library(mote::language_server ALIAS mote_language_server)
target_include_directories(mote_language_server PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
target_include_directories(mote_language_server PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_include_directories(mote_language_server SYSTEM PRIVATE ${MOTE_JSON_INCLUDE})
target_link_libraries(mote_language_server PRIVATE mote::formatter)
target_compile_definitions(mote_language_server PRIVATE MOTE_SERVER_VERSION="${PROJECT_VERSION}")
