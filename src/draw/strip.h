// A ribbon as a strip of triangles, for the rasteriser and the vertices alike.
#pragma once

#include "draw/stamp.h"

namespace mote::draw {

// A line across the ribbon, in the output.
struct Rib {
  Spot left;
  Spot right;
  Color color = kWhite;
  float along = 0;  // From 0 at the tail to 1 at the head.
};

class StripSink {
 public:
  // Two triangles, which meet between `from.right` and `to.left`. If it is `joined`, `from` was the last
  // `to`.
  virtual void segment(const Rib& from, const Rib& to, bool joined) = 0;

 protected:
  ~StripSink() = default;
};

// Which size of a stock picture suits its breadth.
uint32_t stock_size(const sim::Ribbon& ribbon, const Transform& to_output);

// Gives the sink the segments that are on the screen.
void trace_strip(const sim::Ribbon& ribbon, const Transform& to_output, const StampOptions& options,
                 StripSink& sink);

}  // namespace mote::draw
