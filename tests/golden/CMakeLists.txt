# It needs only the library, so that scripts/hash-matrix can build it for any machine.
add_executable(mote_hashes print_hashes.cpp drawn.cpp)
target_link_libraries(mote_hashes PRIVATE mote::api)
set_target_properties(mote_hashes PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(EMSCRIPTEN)
  # Node runs it, on the checkout's own files. See web/native for the -O0.
  target_link_options(mote_hashes PRIVATE -O0 -sASSERTIONS=0 -sNODERAWFS -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=2MB)
  set_target_properties(mote_hashes PROPERTIES SUFFIX .cjs)
endif()
if(MOTE_BUILD_WEB)
  target_link_libraries(mote_hashes PRIVATE mote_texts mote_disk)
endif()

add_test(NAME golden COMMAND bash -o pipefail -c "\"$<TARGET_FILE:mote_hashes>\" best | diff tests/golden/hashes.txt -"
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
foreach(list edges drawn)
  add_test(NAME golden_${list}
           COMMAND bash -o pipefail -c "\"$<TARGET_FILE:mote_hashes>\" best ${list} | diff tests/golden/${list}.txt -"
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()
