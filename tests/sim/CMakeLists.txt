mote_test(sim LINK mote::sim)
