# mote::formatter lays source out. Of the core it uses only the lexer and the parser.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(mote_formatter STATIC ${sources})
add_library(mote::formatter ALIAS mote_formatter)
target_include_directories(mote_formatter PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(mote_formatter PRIVATE mote::lang)
