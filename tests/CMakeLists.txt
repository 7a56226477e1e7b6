find_package(GTest REQUIRED)

# mote_test(NAME [LINK target...]) builds the calling folder's .cpp files as the test program NAME_tests.
function(mote_test name)
  cmake_parse_arguments(TEST "" "" "LINK" ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}_tests ${sources})
  target_link_libraries(${name}_tests PRIVATE ${TEST_LINK} GTest::gtest_main)
  target_include_directories(${name}_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_definitions(${name}_tests PRIVATE MOTE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  if(NOT MSVC)
    # Optimising GoogleTest's macros takes far longer than running them.
    target_compile_options(${name}_tests PRIVATE -O0)
  endif()
  add_test(NAME ${name} COMMAND ${name}_tests --gtest_brief=1)
  set_tests_properties(${name} PROPERTIES TIMEOUT 600)
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  get_filename_component(folder ${suite} DIRECTORY)
  add_subdirectory(${folder})
endforeach()

if(UNIX AND CMAKE_BUILD_TYPE STREQUAL Release)
  add_test(NAME limits_fit_the_stated_stack COMMAND sh -c [[ulimit -s 768 && for t; do "$t" --gtest_filter='*Limit*' || exit; done]]
           sh $<TARGET_FILE:lang_tests> $<TARGET_FILE:sim_tests>)
endif()
