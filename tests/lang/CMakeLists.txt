mote_test(lang LINK mote::lang)

add_executable(write_reference ${PROJECT_SOURCE_DIR}/tools/reference/write_reference.cpp)
target_link_libraries(write_reference PRIVATE mote::lang)
set(reference ${PROJECT_SOURCE_DIR}/docs/reference.md)
add_custom_target(reference COMMAND write_reference ${reference} COMMENT "Writing docs/reference.md")
add_test(NAME reference_is_current COMMAND write_reference --check ${reference})
