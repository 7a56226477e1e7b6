# scripts/fuzz builds and runs these, with the `fuzz` preset.
add_subdirectory(targets)

foreach(name source format map recording calls programs import server)
  add_executable(fuzz_${name} entry.cpp)
  target_compile_definitions(fuzz_${name} PRIVATE MOTE_FUZZ_TARGET=try_${name})
  target_link_libraries(fuzz_${name} PRIVATE mote_fuzz_targets mote::api)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endforeach()

add_executable(write_recordings write_recordings.cpp)
target_link_libraries(write_recordings PRIVATE mote_fuzz_targets mote::api)
