find_package(fmt REQUIRED)
find_package(Threads REQUIRED)

file(GLOB bench_sources CONFIGURE_DEPENDS *.cpp)
add_executable(mote_bench ${bench_sources} ${PROJECT_SOURCE_DIR}/tools/mote/session/thread_pool.cpp)
set_target_properties(mote_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(mote_bench PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/tools/mote)
target_compile_definitions(mote_bench PRIVATE MOTE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(mote_bench PRIVATE mote::language_server mote::api fmt::fmt Threads::Threads ${CMAKE_DL_LIBS})

# The peers get every advantage within one instruction set. Each set is linked after Mote and after the narrower
# sets, so that of the copies of an inline function, the one that runs everywhere is kept.
file(GLOB peer_sources CONFIGURE_DEPENDS peers/*.cpp)
function(mote_add_peers set)
  set(peers mote_bench_peers_${set})
  add_library(${peers} STATIC ${peer_sources})
  target_compile_options(${peers} PRIVATE -O3 -ffp-contract=fast ${ARGN})
  target_compile_definitions(${peers} PRIVATE HWY_COMPILE_ONLY_STATIC MOTE_PEER_SET=${set})
  target_include_directories(${peers} PRIVATE
    ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(${peers} PRIVATE hwy::hwy)
  target_link_libraries(mote_bench PRIVATE ${peers})
endfunction()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  set(tuning $<$<NOT:$<BOOL:${CMAKE_CROSSCOMPILING}>>:-mtune=native>)
  mote_add_peers(avx2 -march=haswell -maes ${tuning} -DMOTE_PEER_TARGET=HWY_AVX2)
  mote_add_peers(avx512 -march=skylake-avx512 ${tuning} -DMOTE_PEER_TARGET=HWY_AVX3)
  target_compile_definitions(mote_bench PRIVATE MOTE_X86_PEERS)
else()
  mote_add_peers(portable -UHWY_COMPILE_ALL_ATTAINABLE)
endif()

if(MOTE_BUILD_TESTS)
  # Checks that the peers do the same work as Mote. No time is judged.
  add_test(NAME bench_peers_agree COMMAND mote_bench --brief)
  set_tests_properties(bench_peers_agree PROPERTIES SKIP_REGULAR_EXPRESSION "needs a processor with AVX2")
endif()
