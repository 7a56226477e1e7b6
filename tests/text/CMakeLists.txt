mote_test(text LINK mote::static)
