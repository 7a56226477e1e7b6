mote_test(draw LINK mote::api mote_test_support)
