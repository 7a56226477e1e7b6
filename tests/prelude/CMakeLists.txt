mote_test(prelude LINK mote::sim mote::script)
