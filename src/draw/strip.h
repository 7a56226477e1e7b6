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
  // Two triangles lie between it and the rib before, and meet between that one's right and its left.
  bool joined = false;
};

class StripSink {
 public:
  // Some whole segments. The first rib may be joined to the last that it was given.
  virtual void ribs(std::span<const Rib> ribs) = 0;

 protected:
  ~StripSink() = default;
};

// Which size of a stock picture suits its breadth.
uint32_t stock_size(const sim::Ribbon& ribbon, const Transform& to_output);

// All that tracing a ribbon needs besides its points.
struct Tracing {
  Tracing(const sim::Ribbon& ribbon, const Transform& view, const StampOptions& options);

  Transform to_output;
  double unit;
  ExtentOf<float> screen;
  Blend blend;
  bool whole_pixels;
};

inline constexpr size_t kMostRibsOfPoint = 2;

// Gives the sink the segments that are on the screen.
void trace_strip(std::span<const sim::RibbonPoint> points, const Tracing& tracing, StripSink& sink);

}  // namespace mote::draw
