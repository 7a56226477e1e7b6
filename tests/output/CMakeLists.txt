if(TARGET mote_tool AND UNIX)
  # giflib decodes, so that the encoder is not its own judge.
  find_package(GIF REQUIRED)
  find_package(PNG REQUIRED)
  find_package(nlohmann_json REQUIRED)
  mote_test(output LINK mote_output mote_test_support GIF::GIF PNG::PNG nlohmann_json::nlohmann_json)
  target_compile_definitions(output_tests PRIVATE MOTE_TOOL="$<TARGET_FILE:mote_tool>")
  add_dependencies(output_tests mote_tool)
endif()
