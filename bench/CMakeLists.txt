find_package(fmt REQUIRED)
find_package(Threads REQUIRED)

# The peers get every advantage: the best optimisation, and this very processor's instructions.
file(GLOB peer_sources CONFIGURE_DEPENDS peers/*.cpp)
add_library(mote_bench_peers STATIC ${peer_sources})
target_compile_options(mote_bench_peers PRIVATE -O3 -march=native -ffp-contract=fast)
target_compile_definitions(mote_bench_peers PRIVATE HWY_COMPILE_ONLY_STATIC)
target_include_directories(mote_bench_peers PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(mote_bench_peers PRIVATE hwy::hwy)

file(GLOB bench_sources CONFIGURE_DEPENDS *.cpp)
add_executable(mote_bench ${bench_sources} ${PROJECT_SOURCE_DIR}/tools/mote/session/thread_pool.cpp)
set_target_properties(mote_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(mote_bench PRIVATE ${PROJECT_SOURCE_DIR}/tools/mote)
target_compile_definitions(mote_bench PRIVATE MOTE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# Mote comes first, so that where both have a copy of an inline function, the portable one is kept.
target_link_libraries(mote_bench PRIVATE mote::api mote_bench_peers fmt::fmt Threads::Threads)

if(MOTE_BUILD_TESTS)
  # Checks that the peers do the same work as Mote. No time is judged.
  add_test(NAME bench_peers_agree COMMAND mote_bench --brief)
endif()
