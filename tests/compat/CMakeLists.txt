# first/ has the header of 0.1.0, and data/ what releases have printed and recorded. Neither is ever renewed.
if(NOT UNIX)
  return()
endif()

# The same program as an old binary, and recompiled.
add_executable(compat_old_binary programs/client.c)
target_include_directories(compat_old_binary BEFORE PRIVATE first)
target_compile_definitions(compat_old_binary PRIVATE WITH_FIRST_HEADER)
add_executable(compat_recompiled programs/client.c)
add_executable(compat_recorder programs/recorder.c)
foreach(program compat_old_binary compat_recompiled compat_recorder)
  target_link_libraries(${program} PRIVATE mote::shared)
  if(MOTE_SANITIZE)
    # A sanitized library needs the C++ part of the sanitizers' runtime from the program.
    set_target_properties(${program} PROPERTIES LINKER_LANGUAGE CXX)
  endif()
endforeach()

# A build of Mote with another library and prelude.
add_executable(compat_edited programs/edited.cpp
  "$<FILTER:$<TARGET_OBJECTS:mote_lang>,EXCLUDE,/(prelude|library)_files[.]>")
target_include_directories(compat_edited PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(compat_edited PRIVATE mote_base mote_kernel mote_sim mote_script mote_draw mote_api)
if(TARGET mote_highway)
  target_link_libraries(compat_edited PRIVATE mote_highway)
endif()

mote_test(compat LINK mote::api mote_test_support)
add_dependencies(compat_tests compat_old_binary compat_recompiled compat_recorder compat_edited)
target_compile_definitions(compat_tests PRIVATE COMPAT_PROGRAMS="$<TARGET_FILE_DIR:compat_edited>")
