# A suite of its own, so that ThreadSanitizer need build no other.
find_package(Threads REQUIRED)
mote_test(threads LINK mote::api Threads::Threads)
target_sources(threads_tests PRIVATE ${PROJECT_SOURCE_DIR}/tools/mote/session/thread_pool.cpp)
target_include_directories(threads_tests PRIVATE ${PROJECT_SOURCE_DIR}/tools/mote)
