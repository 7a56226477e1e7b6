#include "api/c/drawing.h"
#include "draw/pixels.h"

using namespace mote;
using namespace mote::api;

namespace {

class HostGlyphs final : public draw::GlyphSource {
 public:
  explicit HostGlyphs(const mote_canvas& canvas) : canvas_(canvas) {}

  std::span<const uint8_t> coverage(char32_t glyph, int32_t width, int32_t height) override {
    const uint8_t* bytes = canvas_.glyph_bitmap(canvas_.user, glyph, width, height);
    return {bytes, bytes != nullptr ? static_cast<size_t>(width) * static_cast<size_t>(height) : 0};
  }

 private:
  const mote_canvas& canvas_;
};

mote_result read_canvas(mote_world& world, const mote_canvas& given, draw::Canvas& canvas) {
  if (given.pixels == nullptr) return fail_on_null(world, "canvas->pixels");
  if (std::min(given.width, given.height) < 0 || std::max(given.width, given.height) > draw::kMostImageSide)
    return world.fail(MOTE_BAD_ARGUMENT, "a canvas's width or height is from 0 to 16,384");
  const auto width = static_cast<size_t>(given.width);
  const size_t row_pixels = or_default(given.row_pixels, width);
  if (row_pixels > kMostStride / sizeof(mote_rgba)) return fail_on_stride(world);
  if (row_pixels < width)
    return world.fail(MOTE_BAD_ARGUMENT, "`row_pixels` is less than the canvas's width");
  const size_t count = given.height > 0 ? row_pixels * static_cast<size_t>(given.height - 1) + width : 0;
  canvas = {{reinterpret_cast<draw::Rgba*>(given.pixels), count}, given.width, given.height, row_pixels};
  return MOTE_OK;
}

}  // namespace

mote_result mote_draw_pixels(mote_world* world, const mote_canvas* canvas) {
  return enter(world, Does::Look, [&]() -> mote_result {
    mote_canvas whole{};
    draw::Canvas pixels;
    draw::View view;
    draw::Scene scene;
    if (const mote_result refusal = read_struct(*world, canvas, "canvas", whole)) return refusal;
    if (const mote_result refusal = read_canvas(*world, whole, pixels)) return refusal;
    if (const mote_result refusal = read_view(*world, whole.camera, whole.scale, view)) return refusal;
    if (const mote_result refusal = read_scene(*world, whole.options, scene)) return refusal;
    HostGlyphs glyphs(whole);
    return finish_drawing(
        *world, draw::draw_pixels(scene, view, pixels, whole.glyph_bitmap != nullptr ? &glyphs : nullptr));
  });
}
