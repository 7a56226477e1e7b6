#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "output/image.h"

namespace mote::output {

// Counts the colours of a film, frame by frame.
class ColorCensus {
 public:
  void count(const Image& frame);
  // At most `most` colours that serve all the frames well: exactly those counted, if they are that few.
  std::vector<Rgba> palette(size_t most) const;

 private:
  void count_run(Rgba color, uint64_t pixels);

  std::unordered_map<Color, uint64_t> counts_;
};

// Turns frames into places in a palette. A pixel's place depends only on its colour and where it is, so what
// stands still does not flicker.
class Indexer {
 public:
  Indexer(std::vector<Rgba> palette, bool dither);

  std::vector<uint8_t> index(const Image& frame);

 private:
  // A colour as a mix of two of the palette.
  struct Mix {
    Color color = kTransparent;
    uint8_t nearest = 0;
    uint8_t other = 0;
    uint8_t other_sixteenths = 0;
  };

  const Mix& mix_for(Rgba color);

  std::vector<Rgba> palette_;
  bool dither_;
  std::vector<Mix> cache_;
};

}  // namespace mote::output
