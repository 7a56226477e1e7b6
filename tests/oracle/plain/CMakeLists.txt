# The plain evaluator and the program generator, for the tests and the fuzzers.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(mote_oracle STATIC ${sources})
target_include_directories(mote_oracle PUBLIC ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/src)
set_target_properties(mote_oracle PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 7)
if(NOT MSVC)
  target_compile_options(mote_oracle PRIVATE -O1)
endif()
