mote_test(script LINK mote::script)
