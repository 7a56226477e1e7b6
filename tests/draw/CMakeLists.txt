mote_test(draw LINK mote::api)
