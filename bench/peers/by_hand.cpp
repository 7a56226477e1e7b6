#include "peers/by_hand.h"

namespace mote::bench::MOTE_PEER_SET {

// Nothing here may run before the processor is known to have the instructions.
constinit const Peers kPeers{highway_fountain,   highway_fountain_to_quads, plain_fountain,  plain_swarm,
                             plain_blast,        plain_fireballs,           plain_fireworks, plain_campfires,
                             draw_cells_by_hand, draw_discs_by_hand};

}  // namespace mote::bench::MOTE_PEER_SET
