#pragma once

#include "draw/images.h"
#include "draw/mesh_writer.h"

namespace mote::draw {

// Turns stamps into quads.
class QuadPress {
 public:
  QuadPress(MeshWriter& writer, const Atlases& atlases, Font font)
      : writer_(writer),
        atlases_(atlases),
        sheet_(writer.has_batches() ? kStockSheet : kShapesSheet),
        font_(font.has_everything() && atlases.tile_of_glyph == nullptr ? Font::code_page_437() : font) {}

  const StockSheet& sheet() const { return sheet_; }
  uint64_t take_work() { return font_.take_work(); }

  // Any form but an image.
  void press(const Stamp& stamp, bool as_quads) {
    const Style style{stamp.blend, sheet_.texture, false, as_quads};
    const uint32_t size = stock_size(dot(stamp.frame.y_axis, stamp.frame.y_axis));
    switch (stamp.form) {
      case Form::Glyph: return press_glyph(stamp, atlases_.tile_of_glyph, as_quads);
      case Form::Glow: return put(stamp, sheet_.sizes(Stock::Glow)[size], style);
      case Form::Streak:
        return writer_.quad(stamp.frame, streak_patch(stamp.frame, size),
                            faded(stamp.color, tail_share(stamp.frame), stamp.blend), stamp.color, style);
      case Form::Sprite:
        if (atlases_.sprites.columns <= 0) return put(stamp, sheet_.solid, style);
        return put(stamp, tile_patch(atlases_.sprites, static_cast<int32_t>(stamp.picture)),
                   {stamp.blend, Texture::Sprites, false, as_quads});
      case Form::Square: return put(stamp, sheet_.solid, style);
      default: return put(stamp, sheet_.sizes(Stock::Disc)[size], style);
    }
  }

  void press_letter(const Stamp& stamp, bool narrow) {
    press_glyph(
        stamp,
        narrow && atlases_.tile_of_letter != nullptr ? atlases_.tile_of_letter : atlases_.tile_of_glyph,
        false);
  }

  // Where a frame is, and in what. Runs have no images, and get a glow for one, or a square for pixel art.
  std::pair<Patch, Style> find_frame(const Frames& frames, int32_t frame, uint32_t size, Blend blend) const {
    if (frames.file() != nullptr && writer_.has_batches())
      return {frames.patch(frame), {blend, Texture::Image, !frames.smooth(), false, frames.file()->tag}};
    const Stock picture = frames.stock(frame);
    const bool is_block = picture == Stock::Missing && !frames.smooth() && !writer_.has_batches();
    return {is_block ? sheet_.solid : sheet_.sizes(picture)[size], {blend, sheet_.texture}};
  }

  void press_image(const Stamp& stamp, const Frames& frames, bool as_quads) {
    auto [patch, style] =
        find_frame(frames, static_cast<int32_t>(stamp.picture), stock_size(stamp.frame), stamp.blend);
    style.as_quads = as_quads;
    put(stamp, patch, style);
  }

 private:
  // A stretched disc is thinner than the line that pixels draw. For batches, its ends are cut off to make up.
  Patch streak_patch(const TransformOf<float>& frame, uint32_t size) const {
    Patch patch = sheet_.sizes(Stock::Disc)[size];
    if (!writer_.has_batches()) return patch;
    const float kept = std::sqrt(1.25F * length(frame.y_axis) / length(frame.x_axis));
    const float cut = kept < 1 ? (patch.most.x - patch.least.x) * (1 - kept) / 2 : 0;
    patch.least.x += cut;
    patch.most.x -= cut;
    return patch;
  }

  void put(const Stamp& stamp, const std::optional<Patch>& patch, const Style& style) {
    if (patch) writer_.quad(stamp.frame, *patch, stamp.color, stamp.color, style);
  }

  void press_glyph(const Stamp& stamp, decltype(Atlases::tile_of_glyph) tile_of, bool as_quads) {
    if (atlases_.glyphs.columns <= 0) return;
    const FontEntry entry = font_.nearest(stamp.picture);
    put(stamp,
        tile_patch(atlases_.glyphs, tile_of != nullptr ? tile_of(atlases_.user, entry.glyph) : entry.tile),
        {stamp.blend, Texture::Glyphs, false, as_quads});
  }

  MeshWriter& writer_;
  const Atlases& atlases_;
  const StockSheet& sheet_;
  FontCache font_;
};

}  // namespace mote::draw
