// What a particle looks like among pixels, for the rasteriser and the vertices alike.
#pragma once

#include <algorithm>

#include "draw/blend.h"
#include "draw/culling.h"
#include "draw/figure.h"
#include "draw/light.h"
#include "draw/stock.h"

namespace mote::draw {

// Renderers misbehave on coordinates much larger than these, and no screen is so large.
inline constexpr float kFarthestPixel = 0x1p20F;
inline constexpr float kLongestRadius = 0x1p15F;
inline constexpr float kFarthestPivot = 16;

enum class Form : uint8_t { Disc, Glow, Square, Streak, Glyph, Sprite, Image };

// A shape that fills `frame` from -1 to 1. A streak's tail is at x = -1.
struct Stamp {
  Form form = Form::Disc;
  TransformOf<float> frame;
  Color color = kWhite;
  Blend blend = Blend::Alpha;
  uint32_t picture = 0;  // The glyph, the sprite, or the frame of the batch's image.
  size_t lane = 0;
};

// What stays the same through one drawing call.
struct StampOptions {
  Extent screen;
  bool whole_pixels = false;
};

// From the units of this space to the output.
inline Transform space_to_output(Atom space, const Transform& to_output) {
  return space == Atom::Cells ? to_output.after({{0.5, 0.5}}) : to_output;
}

// Whether any may be stretched, or have a pivot.
bool is_reshaped(const sim::Batch& batch);

class Stamper {
 public:
  Stamper(const sim::Batch& batch, const sim::World& world, const Transform& to_output,
          const StampOptions& options);

  // How many may be on the screen.
  uint32_t near_count() const { return near_count_; }

  // Gives `press` each stamp that is on the screen, bottom to top.
  template <class Press>
  void stamp_all(Press press) const {
    if (near_count_ == 0) return;
    if (batch_.space != Atom::Cells) return for_each_drawn([&](size_t lane) { stamp_shape(lane, press); });
    // Backgrounds go under all of the batch's glyphs, as they do in cells, which also makes them one run.
    if (!batch_.bg.constant() || batch_.bg[0] != kTransparent)
      for_each_drawn([&](size_t lane) { stamp_background(lane, press); });
    if (!batch_.glyph.constant() || batch_.glyph[0] != 0)
      for_each_drawn([&](size_t lane) { stamp_glyph(lane, press); });
  }

 private:
  template <class Show>
  void for_each_drawn(Show show) const {
    const bool everywhere = batch_.drawn_everywhere(terrain_);
    for (size_t first = 0; first < batch_.count; first += 16) {
      for (uint32_t bits = near_[first / 16]; bits != 0; bits &= bits - 1) {
        const size_t lane = first + static_cast<size_t>(std::countr_zero(bits));
        if (everywhere || batch_.drawn(lane, terrain_)) show(lane);
      }
    }
  }

  template <class Press>
  void press_if_on_screen(const Stamp& stamp, Press& press) const {
    if (extent_of(stamp.frame).meets(screen_)) press(stamp);
  }

  template <class Press>
  void stamp_shape(size_t lane, Press& press) const {
    const float size = std::min(batch_.size[lane], kLongestRadius / unit_);
    const Atom shape = batch_.shape[lane];
    if (!(size > 0) || shape == Atom::Ribbon) return;
    const Form form = form_of(lane);
    if (form == Form::Glyph && batch_.glyph[lane] == 0) return;
    const uint32_t picture =
        form == Form::Glyph
            ? showable(batch_.glyph[lane])
            : static_cast<uint32_t>(form == Form::Image ? batch_.frame[lane] : batch_.sprite[lane]);
    const Color color = batch_.fg[lane];
    const Blend blend = blend_of(batch_.blend[lane]);
    // Apart, so that the usual frame never leaves the registers.
    if (!is_reshaped_ && !whole_pixels_ && shape != Atom::Streak) {
      press_if_on_screen({form, turned_frame(lane, size), color, blend, picture, lane}, press);
    } else if (const std::optional<TransformOf<float>> frame = frame_of(lane, size)) {
      press_if_on_screen({form, *frame, color, blend, picture, lane}, press);
    }
  }

  template <class Press>
  void stamp_background(size_t lane, Press& press) const {
    const Blend blend = blend_of(batch_.blend[lane]);
    const Color color = faded(batch_.bg[lane], batch_.bg_mix[lane], blend);
    if (paint_of(color, blend) != kTransparent)
      press_if_on_screen({Form::Square, cell_frame(lane), color, blend, 0, lane}, press);
  }

  template <class Press>
  void stamp_glyph(size_t lane, Press& press) const {
    const char32_t glyph = batch_.glyph[lane];
    if (glyph == 0 || glyph == U' ') return;
    const Blend blend = batch_.blend[lane] == Atom::Multiply ? Blend::Alpha : blend_of(batch_.blend[lane]);
    press_if_on_screen({Form::Glyph, cell_frame(lane), batch_.fg[lane], blend, showable(glyph), lane}, press);
  }

  Form form_of(size_t lane) const {
    if (batch_.image != nullptr) return Form::Image;
    switch (batch_.shape[lane]) {
      case Atom::Glow: return Form::Glow;
      case Atom::Square: return Form::Square;
      case Atom::Streak: return Form::Streak;
      case Atom::Glyph: return Form::Glyph;
      case Atom::Sprite: return Form::Sprite;
      default: return Form::Disc;
    }
  }

  Spot place(size_t lane) const {
    const Spot now{batch_.x[lane], batch_.y[lane]};
    return batch_.between != 1 ? now - last_move(lane) * (1 - batch_.between) : now;
  }

  Spot last_move(size_t lane) const {
    return {batch_.x[lane] - batch_.previous_x[lane], batch_.y[lane] - batch_.previous_y[lane]};
  }

  TransformOf<float> cell_frame(size_t lane) const {
    const TransformOf<float> frame{to_output_.point(place(lane)), to_output_.x_axis * 0.5F,
                                   to_output_.y_axis * 0.5F};
    return whole_pixels_ ? on_whole_pixels(frame) : frame;
  }

  TransformOf<float> turned_frame(size_t lane, float size) const {
    constexpr double kTurnsPerRadian = 0.15915494309189535;
    const float rotation = batch_.rotation[lane];
    const Spot reach =
        (rotation == 0 ? Spot{1, 0} : direction_of(rotation * kTurnsPerRadian).as<float>()) * size;
    return {to_output_.point(place(lane)), to_output_.vector(reach), to_output_.vector(perpendicular(reach))};
  }

  // Of any shape. Nothing, or for the next two false, if nothing is left of it.
  std::optional<TransformOf<float>> frame_of(size_t lane, float size) const;
  bool reshape(size_t lane, float size, TransformOf<float>& frame) const;
  bool streak_frame(size_t lane, float size, TransformOf<float>& frame) const;
  static TransformOf<float> on_whole_pixels(const TransformOf<float>& frame);

  const sim::Batch& batch_;
  const Terrain& terrain_;
  TransformOf<float> to_output_;
  ExtentOf<float> screen_;
  float unit_;
  bool whole_pixels_;
  bool is_reshaped_;
  uint32_t near_count_ = 0;
  LaneGroups near_{};
};

// How much of a streak's colour is left at its tail. One hardly longer than it is wide stays solid.
inline float tail_share(const TransformOf<float>& streak) {
  const float stretch = length(streak.x_axis) / length(streak.y_axis) - 1;
  return stretch < 1 ? 1 - 0.85F * stretch : 0.15F;
}

// Which size of a stock image suits a frame.
inline uint32_t stock_size(const TransformOf<float>& frame) {
  return stock_size(std::abs(cross(frame.x_axis, frame.y_axis)));
}

// Gives `press` a square for each lit cell on the screen.
template <class Press>
void stamp_light(const LightPatch& patch, const Transform& to_output, const Extent& screen, Press press) {
  if (std::max(length(to_output.x_axis), length(to_output.y_axis)) > kLongestRadius) return;
  Glare glare;
  for (int32_t row = 0; row < patch.area.height; ++row) {
    patch.find_glare(row, glare);
    for (int32_t column = 0; column < patch.area.width; ++column) {
      const Word on_black = glare.on_ground[static_cast<size_t>(column)];
      if (on_black == 0) continue;
      const Transform frame =
          to_output.after({{patch.area.x + column + 0.5, patch.area.y + row + 0.5}, {0.5, 0}, {0, 0.5}});
      if (extent_of(frame).meets(screen))
        press(Stamp{Form::Square, frame.as<float>(), to_color(std::bit_cast<Rgba>(on_black)) | 0xff,
                    Blend::Add});
    }
  }
}

}  // namespace mote::draw
