if(TARGET mote_tool AND UNIX)
  mote_test(docs LINK mote_test_tool)
endif()
