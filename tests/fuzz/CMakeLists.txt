if(NOT TARGET mote_fuzz_targets)
  add_subdirectory(${PROJECT_SOURCE_DIR}/fuzz/targets ${PROJECT_BINARY_DIR}/fuzz/targets)
endif()
mote_test(fuzz LINK mote_fuzz_targets mote::api)

add_executable(mote_soak ${PROJECT_SOURCE_DIR}/fuzz/soak.cpp)
target_link_libraries(mote_soak PRIVATE mote_fuzz_targets mote::api)
set_target_properties(mote_soak PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# AddressSanitizer holds on to freed memory, so under it the process does grow.
if(NOT MOTE_SANITIZE)
  add_test(NAME soak COMMAND mote_soak 400000)
endif()
