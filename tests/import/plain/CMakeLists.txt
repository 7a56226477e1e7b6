# Each format's own rules, one particle at a time. It shares no code with the importers.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(mote_import_plain STATIC ${sources})
target_include_directories(mote_import_plain PUBLIC ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/include)
