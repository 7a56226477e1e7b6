if(TARGET mote_tool AND UNIX)
  mote_test(terminal LINK mote_terminal mote_test_tool)
endif()
