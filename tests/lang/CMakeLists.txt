mote_test(lang LINK mote::lang)

add_executable(write_reference ${PROJECT_SOURCE_DIR}/tools/reference/write_reference.cpp)
target_link_libraries(write_reference PRIVATE mote::lang)
set(reference ${PROJECT_SOURCE_DIR}/docs/reference.md)
add_custom_target(reference COMMAND write_reference ${reference} COMMENT "Writing docs/reference.md")
add_test(NAME reference_is_current COMMAND write_reference --check ${reference})

if(TARGET mote_tool)
  add_test(NAME check_reports_all_errors COMMAND mote_tool check ${CMAKE_CURRENT_SOURCE_DIR}/cases/three_errors.mote)
  set_tests_properties(check_reports_all_errors PROPERTIES PASS_REGULAR_EXPRESSION
    ":5:20: error: expected a value.*:4:15: error: expected a float.*:6:12: error: expected a color")
endif()
