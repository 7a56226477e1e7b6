if(NOT TARGET mote_oracle)
  add_subdirectory(${PROJECT_SOURCE_DIR}/tests/oracle/plain ${PROJECT_BINARY_DIR}/tests/oracle/plain)
endif()
mote_test(format LINK mote::formatter mote_oracle mote::api)
