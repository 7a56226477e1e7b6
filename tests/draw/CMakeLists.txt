find_package(Threads REQUIRED)
mote_test(draw LINK mote::api mote_test_support Threads::Threads)
