if(TARGET mote_tool AND UNIX)
  find_package(nlohmann_json REQUIRED)
  mote_test(cli LINK mote::api mote_test_tool nlohmann_json::nlohmann_json)
endif()
