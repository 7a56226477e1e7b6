#include "preview/half_blocks.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <optional>

#include "output/image.h"
#include "preview/widgets.h"
#include "session/limits.h"

namespace mote::tool {
namespace {

constexpr int kSamplesASide = 4;

// At this size, a particle's glyph is a smudge whatever the font.
class Smudges final : public output::GlyphSource {
 public:
  std::span<const uint8_t> coverage(char32_t glyph, int32_t width, int32_t height) override {
    bytes_.assign(glyph == U' ' ? 0 : static_cast<size_t>(width) * static_cast<size_t>(height), 128);
    return bytes_;
  }

 private:
  std::vector<uint8_t> bytes_;
};

using CameraArguments = std::array<double, 6>;

Vec2 through_camera(double x, double y, const std::optional<CameraArguments>& camera) {
  if (!camera) return {static_cast<float>(x), static_cast<float>(y)};
  const auto [offset_x, offset_y, target_x, target_y, degrees, zoom] = *camera;
  const double cosine = std::cos(degrees * std::numbers::pi / 180) * zoom;
  const double sine = std::sin(degrees * std::numbers::pi / 180) * zoom;
  return {static_cast<float>(offset_x + (x - target_x) * cosine - (y - target_y) * sine),
          static_cast<float>(offset_y + (x - target_x) * sine + (y - target_y) * cosine)};
}

void paint_lettering(Screen& screen, Rect area, mote_world* world, Vec2 corner, float scale) {
  std::optional<CameraArguments> camera;
  for (size_t i = 0; const mote_draw_call* call = mote_draw_call_at(world, i); ++i) {
    const std::string_view name = call->name;
    const double* arguments = call->arguments;
    if (name == "camera2d_begin") std::copy_n(arguments, call->argument_count, camera.emplace().begin());
    if (name == "camera2d_end") camera.reset();
    if ((name != "text" && name != "glyph" && name != "fps") || call->color.a == 0) continue;
    const Vec2 at =
        through_camera(arguments[0], arguments[1] + (name == "text" ? arguments[2] / 2 : 0), camera);
    Cell cell{to_int32(std::floor((at.x - corner.x) * scale)),
              to_int32(std::floor((at.y - corner.y) * scale / 2))};
    const std::string rate = std::to_string(kScriptTickRate) + " FPS";
    std::string_view text = name == "fps" ? rate : std::string_view(call->text, call->text_bytes);
    for (; !text.empty() && contains({0, 0, area.width, area.height}, cell); ++cell.y) {
      const std::string_view line = text.substr(0, text.find('\n'));
      screen.write(area.x + cell.x, area.y + cell.y, line, to_color(call->color), area.width - cell.x);
      text.remove_prefix(std::min(line.size() + 1, text.size()));
    }
  }
}

// A plain mean would lose a spark that is smaller than half a cell, so this leans to the sample that stands
// out most from the background.
Color shrink(const output::Image& samples, int x, int y) {
  const Rgba ground = samples.at(0, 0);
  std::array<uint32_t, 3> sum{};
  Rgba boldest = ground;
  int most_contrast = 0;
  for (int i = 0; i < kSamplesASide * kSamplesASide; ++i) {
    const Rgba sample =
        samples.at(x * kSamplesASide + i % kSamplesASide, y * kSamplesASide + i / kSamplesASide);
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

}  // namespace

void paint_half_blocks(Screen& screen, Rect area, mote_world* world, Vec2 corner, float scale) {
  if (area.width <= 0 || area.height <= 0) return;
  output::Image samples(int64_t{area.width} * kSamplesASide, int64_t{area.height} * 2 * kSamplesASide);
  Smudges smudges;
  output::draw_world(world, {corner, {scale * kSamplesASide, scale * kSamplesASide}}, samples, smudges,
                     false);

  for (int y = 0; y < area.height; ++y) {
    for (int x = 0; x < area.width; ++x) {
      const Color top = shrink(samples, x, 2 * y);
      const Color bottom = shrink(samples, x, 2 * y + 1);
      screen.put(area.x + x, area.y + y, {top == bottom ? U' ' : U'▀', top, bottom});
    }
  }
  paint_lettering(screen, area, world, corner, scale);
}

}  // namespace mote::tool
