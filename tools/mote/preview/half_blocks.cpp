#include "preview/half_blocks.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "draw/pixels.h"
#include "preview/widgets.h"

namespace mote::tool {
namespace {

constexpr int kSamplesASide = 4;

// At this size, a particle's glyph is a smudge whatever the font.
class Smudges final : public draw::GlyphSource {
 public:
  std::span<const uint8_t> coverage(char32_t glyph, int32_t width, int32_t height) override {
    bytes_.assign(glyph == U' ' ? 0 : static_cast<size_t>(width) * static_cast<size_t>(height), 128);
    return bytes_;
  }

 private:
  std::vector<uint8_t> bytes_;
};

bool is_lettering(const DrawCall& call) {
  return call.kind == DrawKind::Text || call.kind == DrawKind::Glyph || call.kind == DrawKind::Fps;
}

Vec2 through_camera(double x, double y, const DrawCall* camera) {
  if (camera == nullptr) return {static_cast<float>(x), static_cast<float>(y)};
  const auto [offset_x, offset_y, target_x, target_y, degrees, zoom, unused] = camera->args;
  const double cosine = std::cos(degrees * std::numbers::pi / 180) * zoom;
  const double sine = std::sin(degrees * std::numbers::pi / 180) * zoom;
  return {static_cast<float>(offset_x + (x - target_x) * cosine - (y - target_y) * sine),
          static_cast<float>(offset_y + (x - target_x) * sine + (y - target_y) * cosine)};
}

void paint_lettering(Screen& screen, Rect area, const draw::Scene& scene, Vec2 corner, float scale) {
  const DrawCall* camera = nullptr;
  for (const DrawCall& call : scene.calls) {
    if (call.kind == DrawKind::CameraBegin) camera = &call;
    if (call.kind == DrawKind::CameraEnd) camera = nullptr;
    if (!is_lettering(call) || alpha(call.color) == 0) continue;
    const Vec2 at = through_camera(
        call.args[0], call.args[1] + (call.kind == DrawKind::Text ? call.args[2] / 2 : 0), camera);
    Cell cell{to_int32(std::floor((at.x - corner.x) * scale)),
              to_int32(std::floor((at.y - corner.y) * scale / 2))};
    const std::string rate = std::to_string(scene.frames_per_second) + " FPS";
    std::string_view text = call.kind == DrawKind::Fps ? rate : call.text;
    for (; !text.empty() && contains({0, 0, area.width, area.height}, cell); ++cell.y) {
      const std::string_view line = text.substr(0, text.find('\n'));
      screen.write(area.x + cell.x, area.y + cell.y, line, call.color, area.width - cell.x);
      text.remove_prefix(std::min(line.size() + 1, text.size()));
    }
  }
}

}  // namespace

// A plain mean would lose a spark that is smaller than half a cell, so this leans to the sample that stands
// out most from the background.
Color HalfBlocks::shrink(int x, int y) const {
  const draw::Rgba ground = samples_[0];
  std::array<uint32_t, 3> sum{};
  draw::Rgba boldest = ground;
  int most_contrast = 0;
  for (int i = 0; i < kSamplesASide * kSamplesASide; ++i) {
    const int at = (y * kSamplesASide + i / kSamplesASide) * width_ + x * kSamplesASide + i % kSamplesASide;
    const draw::Rgba sample = samples_[static_cast<size_t>(at)];
    sum = {sum[0] + sample.r, sum[1] + sample.g, sum[2] + sample.b};
    const int contrast =
        std::abs(sample.r - ground.r) + std::abs(sample.g - ground.g) + std::abs(sample.b - ground.b);
    if (contrast > most_contrast) boldest = sample;
    most_contrast = std::max(most_contrast, contrast);
  }
  const auto blend = [](uint32_t total, uint32_t bold) {
    return (total / (kSamplesASide * kSamplesASide) + 2 * bold) / 3;
  };
  return rgba(blend(sum[0], boldest.r), blend(sum[1], boldest.g), blend(sum[2], boldest.b));
}

void HalfBlocks::paint(Screen& screen, Rect area, const draw::Scene& scene, Vec2 corner, float scale) {
  if (area.width <= 0 || area.height <= 0) return;
  shapes_.assign(scene.calls.begin(), scene.calls.end());
  std::erase_if(shapes_, is_lettering);
  width_ = area.width * kSamplesASide;
  const int height = area.height * 2 * kSamplesASide;
  samples_.assign(static_cast<size_t>(width_) * static_cast<size_t>(height), {});
  Smudges smudges;
  const draw::View view{corner, {scale * kSamplesASide, scale * kSamplesASide}};
  draw::draw_pixels({shapes_, scene.world}, view, {samples_, width_, height}, {.glyphs = &smudges});

  for (int y = 0; y < area.height; ++y) {
    for (int x = 0; x < area.width; ++x) {
      const Color top = shrink(x, 2 * y);
      const Color bottom = shrink(x, 2 * y + 1);
      screen.put(area.x + x, area.y + y, {top == bottom ? U' ' : U'▀', top, bottom});
    }
  }
  paint_lettering(screen, area, scene, corner, scale);
}

}  // namespace mote::tool
