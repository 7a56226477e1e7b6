mote_test(api LINK mote::api mote_test_support)
