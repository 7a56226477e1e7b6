#pragma once

#include <cstdint>
#include <span>

#include "base/color.h"
#include "base/draw_call.h"
#include "base/geometry.h"
#include "draw/font.h"
#include "sim/world.h"

namespace mote::draw {

class ImageStore;
struct Crew;

enum class Lighting : uint8_t { WithLayer0, Off, Only };

// One frame: a script's calls, and a world's particles, which are read in place. Either may be missing.
// Particles go on top, except that a script with a camera gets them at the end of its last camera block, so
// that they scroll with its world and stay under its panels.
struct Scene {
  std::span<const DrawCall> calls;
  const sim::World* world = nullptr;
  int32_t frames_per_second = 60;  // What `draw_fps` shows.
  sim::Selection selection;        // The calls are in layer 0, and of no instance.
  Lighting lighting = Lighting::WithLayer0;
  bool shows_shapes = true;  // Of the calls. Their cameras move the particles either way.
  bool shows_text = true;
  bool whole_pixels = false;  // Particles land on them.
  Font font;
  const ImageStore* images = nullptr;
  Crew* crew = nullptr;
  uint64_t work = 1'000'000'000;
};

// What drawing a scene took.
struct Effort {
  uint64_t work = 0;
  uint64_t left_out = 0;   // Particles, lights and shapes, for want of work.
  sim::Handle heaviest{};  // If there are any, who spent most. None stands for the script.
};

// Where a scene lands among pixels: a point goes to (point - camera) * scale. A particle in `:cells` space
// gets half a unit more, so that cell 0,0 fills the first `scale` pixels.
struct View {
  Vec2 camera;
  Vec2 scale{1, 1};
};

enum class Blend : uint8_t { Alpha, Add, Premultiplied, Multiply, Screen };

// A colour as bytes in memory.
struct Rgba {
  uint8_t r = 0;
  uint8_t g = 0;
  uint8_t b = 0;
  uint8_t a = 255;
  friend bool operator==(Rgba, Rgba) = default;
};

constexpr Rgba to_bytes(Color color) {
  return {static_cast<uint8_t>(red(color)), static_cast<uint8_t>(green(color)),
          static_cast<uint8_t>(blue(color)), static_cast<uint8_t>(alpha(color))};
}
constexpr Color to_color(Rgba bytes) { return rgba(bytes.r, bytes.g, bytes.b, bytes.a); }

}  // namespace mote::draw
