mote_test(draw LINK mote::draw)
