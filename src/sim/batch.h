#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "base/atoms.h"
#include "base/color.h"
#include "base/geometry.h"
#include "kernel/effect_info.h"
#include "sim/visibility.h"

namespace mote::sim {

// One field of a batch's particles. A field that is the same for the whole type is not stored: its step is 0
// and `words` points at the one value. A stored one may be read up to 16 words past the batch's end.
template <class T>
struct Column {
  const uint32_t* words = nullptr;
  uint32_t step = 0;

  T operator[](size_t lane) const { return std::bit_cast<T>(words[lane * step]); }
  bool constant() const { return step == 0; }
};

template <>
struct Column<Vec2> {
  Column<float> x, y;

  Vec2 operator[](size_t lane) const { return {x[lane], y[lane]}; }
  bool constant() const { return x.constant() && y.constant(); }
};

// How a batch holds each type of lang/fields.def.
namespace held {
using mote::Atom, mote::Color, mote::Vec2;
using Bool = uint32_t;   // 0 or all ones.
using Glyph = uint32_t;  // A code point, or 0 for none.
using Int = int32_t;
using Float = float;
}  // namespace held

// A run of particles of one type, in birth order, as they are to be drawn. Any float may be NaN or huge,
// and a lane whose x is NaN may hold no particle at all.
struct Batch {
  uint32_t count = 0;
  Atom space = Atom::Cells;
  // Ticks since its last: a smooth frame shows each particle that far along from `previous`. It passes 1 when
  // a time scale has the next tick wait for the clock. Always 1 in a world that does not interpolate.
  float between = 1;
  int32_t layer = 0;
  std::string_view effect;  // Whose body has the particles' block.
  const kernel::Image* image = nullptr;
  uint32_t image_number = 0;  // For World::image, if the image is a file.
  Column<uint32_t> owner;     // For World::instance_of.
  Column<uint32_t> identity;
  Column<float> x, y;
  // Before this tick. The same as x, y unless interpolating or a streak.
  Column<float> previous_x, previous_y;
#define MOTE_FIELD(...)
#define MOTE_DRAWN(id, name, type, default_text, column, ...) Column<held::type> column;
#include "lang/fields.def"
#undef MOTE_FIELD

  Vec2 position(size_t lane) const { return {x[lane], y[lane]}; }

  // Whether it would be drawn on a map that hides nothing.
  bool present(size_t lane) const { return visible[lane] != 0 && is_finite(position(lane)); }
  bool drawn(size_t lane, const Terrain& terrain) const {
    return present(lane) && Visibility(walls[lane], sight[lane], terrain).shows_in(cell_of(position(lane)));
  }
  // The rule of all its lanes, if they have the same one.
  std::optional<Visibility> common_visibility(const Terrain& terrain) const {
    if (!walls.constant() || !sight.constant()) return std::nullopt;
    return Visibility(walls[0], sight[0], terrain);
  }
  // Whether all that is left of `drawn` is the check for a finite position.
  bool drawn_everywhere(const Terrain& terrain) const {
    const std::optional<Visibility> rule = common_visibility(terrain);
    return rule && rule->everywhere() && visible.constant() && visible[0] != 0;
  }
};

// What a batch's looks were a tick ago. A column that is the batch's own has not changed.
struct EarlierLooks {
  Column<float> size, rotation;
  Column<Color> fg;
};

struct RibbonPoint {
  Vec2 position;
  float radius = 0;
  Color color = 0;
};

// A strip of at least two points, from its head back. They are finite, drawn, and no two in a row are equal.
struct Ribbon {
  std::span<const RibbonPoint> points;
  // One lane, its head's, of which only the type's values and `owner`, `blend` and `frame` are set.
  const Batch& head;
};

class BatchVisitor {
 public:
  virtual void visit(const Batch& batch) = 0;
  // At Moment::Now, a batch whose columns last until the world changes is first offered here, with its looks
  // not yet glided. If this is true, it is not given to `visit`.
  virtual bool visit_stored(const Batch& /*batch*/, const EarlierLooks& /*earlier*/) { return false; }
  // At Moment::Now, for the lanes whose shape is Atom::Ribbon, which `visit` has had too.
  virtual void visit_ribbon(const Ribbon& /*ribbon*/) {}

 protected:
  ~BatchVisitor() = default;
};

}  // namespace mote::sim
