// The few figures that every draw call comes down to, in the pixels of the output.
#pragma once

#include <span>
#include <string_view>

#include "base/terrain.h"
#include "base/utf8.h"
#include "draw/budget.h"
#include "draw/transform.h"

namespace mote::draw {

struct LightPatch;

inline constexpr size_t kMostCorners = 64;

// The points frame.point(p) with `inner` <= |p| <= 1, from angle `start` on through `sweep`, in whole turns.
struct Oval {
  Transform frame;
  double inner = 0;
  double start = 0;
  double sweep = 1;
};

// Each character takes one `frame`, whose origin is the middle of the first and whose axes reach its edges.
struct Lettering {
  Transform frame;
  Point anchor;  // The point that the script named.
  std::string_view text;
  bool narrow = false;  // Text, as against one glyph in a square.
};

// What an output must be able to draw. Every number is finite. It gets only what the budget admits at the
// start of a call or a batch, and charges for what it fills.
class Painter {
 public:
  virtual void clear(Color color) = 0;
  virtual void oval(const Oval& oval, Color color) = 0;
  // Convex, wound either way, with at most kMostCorners.
  virtual void polygon(std::span<const Point> corners, Color color) = 0;
  virtual void lettering(const Lettering& lettering, Color color) = 0;
  virtual void particles(const sim::Batch& batch, const sim::World& world, const Transform& to_output) = 0;
  // See BatchVisitor::visit_stored. It may put off drawing them until `flush`.
  virtual bool stored_particles(const sim::Batch& /*batch*/, const sim::EarlierLooks& /*earlier*/,
                                const Transform& /*to_output*/) {
    return false;
  }
  virtual void flush() {}
  virtual void ribbon(const sim::Ribbon& ribbon, const Transform& to_output) = 0;
  virtual void light(const LightPatch& patch, const Transform& to_output) = 0;

  // What can be seen of the output.
  virtual Extent screen() const = 0;
  // Light shades cells, under the particles of layer 0. Other outputs can only add it, and do so last.
  virtual bool has_cells() const { return false; }

 protected:
  ~Painter() = default;
};

void paint_scene(const Scene& scene, const View& view, Budget& budget, Painter& painter);

// U+FFFD in place of a control character, or of a number that is no character.
char32_t showable(char32_t glyph);

// Calls `show(glyph, column, row)` for each character, spaces included.
template <class Show>
void for_each_letter(std::string_view text, Show show) {
  for (int32_t column = 0, row = 0; !text.empty();) {
    const Decoded next = decode_utf8(text);
    text.remove_prefix(next.bytes);
    if (next.code_point == U'\n') {
      column = 0;
      ++row;
    } else if (next.code_point != U'\r') {
      show(next.code_point == U'\t' ? U' ' : showable(next.code_point), column++, row);
    }
  }
}

}  // namespace mote::draw
