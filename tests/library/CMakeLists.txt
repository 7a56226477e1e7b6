mote_test(library LINK mote::sim)
if(NOT MSVC)
  # It looks at every particle of every tick.
  set_source_files_properties(rehearsal.cpp PROPERTIES COMPILE_OPTIONS -O2)
endif()
