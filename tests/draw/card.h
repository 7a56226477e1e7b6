// A plain stand-in for a graphics card, which draws batches as mote.h says to.
#pragma once

#include <cmath>
#include <map>

#include "draw/game.h"

namespace mote::testing_support {

class Card {
 public:
  std::map<uint64_t, Sheet<mote_rgba>> images;  // By tag, premultiplied.
  Sheet<mote_rgba> picture;

  Card(int32_t width, int32_t height, mote_rgba ground) : picture(width, height, ground) {}

  static float from_half(uint16_t half) {
    const float size = (half & 0x7fff) == 0
                           ? 0
                           : std::ldexp(static_cast<float>(1024 + (half & 1023)), (half >> 10 & 31) - 25);
    return (half & 0x8000) != 0 ? -size : size;
  }

  void draw(const mote_mesh& mesh) {
    for (const mote_batch& batch : std::span(mesh.batches, mesh.run_count)) {
      for (uint32_t i = batch.first_index; i < batch.first_index + batch.index_count; i += 3) {
        for (uint32_t corner = i; corner < i + 3; ++corner)
          ASSERT_LT(static_cast<uint32_t>(mesh.indices[corner]) - batch.first_vertex, batch.vertex_count);
        triangle(batch, {mesh.vertices[mesh.indices[i]], mesh.vertices[mesh.indices[i + 1]],
                         mesh.vertices[mesh.indices[i + 2]]});
      }
      for (uint32_t i = batch.first_quad; i < batch.first_quad + batch.quad_count; ++i) {
        const mote_quad& quad = mesh.quads[i];
        triangle(batch, {corner(quad, -1, -1), corner(quad, 1, -1), corner(quad, -1, 1)});
        triangle(batch, {corner(quad, 1, -1), corner(quad, -1, 1), corner(quad, 1, 1)});
      }
    }
  }

 private:
  using Channels = std::array<double, 4>;

  static Channels channels(mote_rgba c) { return {c.r / 255.0, c.g / 255.0, c.b / 255.0, c.a / 255.0}; }
  static mote_vertex corner(const mote_quad& quad, float x, float y) {
    return {{quad.centre.x + x * from_half(quad.axes[0]) + y * from_half(quad.axes[2]),
             quad.centre.y + x * from_half(quad.axes[1]) + y * from_half(quad.axes[3])},
            x < 0 ? quad.tail_color : quad.color,
            {static_cast<float>(quad.uv[x < 0 ? 0 : 2]) / 65535,
             static_cast<float>(quad.uv[y < 0 ? 1 : 3]) / 65535}};
  }

  static Sheet<mote_rgba>& stock() {
    static Sheet<mote_rgba> texture = [] {
      Sheet made(MOTE_STOCK_SIDE, MOTE_STOCK_SIDE, mote_rgba{});
      EXPECT_EQ(mote_make_stock_texture(made.all.data()), MOTE_OK);
      return made;
    }();
    return texture;
  }

  Channels sample(const mote_batch& batch, double u, double v) {
    Sheet<mote_rgba>& texture = batch.texture == MOTE_TEXTURE_IMAGE ? images.at(batch.image) : stock();
    const auto at = [&](double x, double y) {
      return channels(texture.at(std::clamp(static_cast<int32_t>(std::floor(x)), 0, texture.width - 1),
                                 std::clamp(static_cast<int32_t>(std::floor(y)), 0, texture.height - 1)));
    };
    if (batch.pixel_art) return at(u * texture.width, v * texture.height);
    const double x = u * texture.width - 0.5;
    const double y = v * texture.height - 0.5;
    const std::array near{at(x, y), at(x + 1, y), at(x, y + 1), at(x + 1, y + 1)};
    Channels mixed{};
    for (size_t i = 0; i < 4; ++i) {
      mixed[i] = std::lerp(std::lerp(near[0][i], near[1][i], x - std::floor(x)),
                           std::lerp(near[2][i], near[3][i], x - std::floor(x)), y - std::floor(y));
    }
    return mixed;
  }

  void triangle(const mote_batch& batch, const std::array<mote_vertex, 3>& corners) {
    const auto [left, right] =
        std::minmax({corners[0].position.x, corners[1].position.x, corners[2].position.x});
    const auto [top, bottom] =
        std::minmax({corners[0].position.y, corners[1].position.y, corners[2].position.y});
    for (int32_t y = std::max(static_cast<int32_t>(top), 0);
         y < picture.height && static_cast<float>(y) < bottom; ++y) {
      for (int32_t x = std::max(static_cast<int32_t>(left), 0);
           x < picture.width && static_cast<float>(x) < right; ++x) {
        // Just off the middle, so that no pixel lies on an edge.
        const auto area = [&](size_t i) {
          const mote_vec2 a = corners[(i + 1) % 3].position;
          const mote_vec2 b = corners[(i + 2) % 3].position;
          return (a.x - (x + 0.500013)) * (b.y - (y + 0.500001)) -
                 (a.y - (y + 0.500001)) * (b.x - (x + 0.500013));
        };
        const double whole = area(0) + area(1) + area(2);
        const std::array weights{area(0) / whole, area(1) / whole, area(2) / whole};
        if (weights[0] > 0 && weights[1] > 0 && weights[2] > 0)
          shade(batch, corners, weights, picture.at(x, y));
      }
    }
  }

  void shade(const mote_batch& batch, const std::array<mote_vertex, 3>& corners,
             const std::array<double, 3>& weights, mote_rgba& pixel) {
    const auto mixed = [&](auto of) {
      return of(corners[0]) * weights[0] + of(corners[1]) * weights[1] + of(corners[2]) * weights[2];
    };
    Channels s = sample(batch, mixed([](const mote_vertex& v) { return v.uv.x; }),
                        mixed([](const mote_vertex& v) { return v.uv.y; }));
    for (size_t i = 0; i < 4; ++i) s[i] *= mixed([&](const mote_vertex& v) { return channels(v.color)[i]; });
    const Channels d = channels(pixel);
    const auto result = [&](size_t i) {
      const double value = batch.blend == MOTE_BLEND_MULTIPLY ? s[i] * d[i] + d[i] * (1 - s[3])
                           : batch.blend == MOTE_BLEND_SCREEN ? s[i] + d[i] * (1 - s[i])
                                                              : s[i] + d[i] * (1 - s[3]);
      return static_cast<uint8_t>(std::lround(255 * std::min(value, 1.0)));
    };
    pixel = {result(0), result(1), result(2), result(3)};
  }
};

}  // namespace mote::testing_support
