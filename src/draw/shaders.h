// GLSL for 3.3 and ES 3.0 that draws a mesh's batches. The host puts its `#version` line first.
#pragma once

namespace mote::draw {

inline constexpr const char* kTriangleShader = R"(
uniform vec2 screen;
layout(location = 0) in vec2 position;
layout(location = 1) in vec4 color;
layout(location = 2) in vec2 uv;
out vec4 tint;
out vec2 texel;

void main() {
  tint = color;
  texel = uv;
  gl_Position = vec4((position / screen * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
)";

inline constexpr const char* kQuadShader = R"(
uniform vec2 screen;
layout(location = 0) in vec2 centre;
layout(location = 1) in vec4 axes;
layout(location = 2) in vec4 uv;
layout(location = 3) in vec4 color;
layout(location = 4) in vec4 tail_color;
out vec4 tint;
out vec2 texel;

void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  vec2 reach = corner * 2.0 - 1.0;
  vec2 position = centre + axes.xy * reach.x + axes.zw * reach.y;
  tint = mix(tail_color, color, corner.x);
  texel = mix(uv.xy, uv.zw, corner);
  gl_Position = vec4((position / screen * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
)";

inline constexpr const char* kFragmentShader = R"(
precision highp float;
uniform sampler2D image;
in vec4 tint;
in vec2 texel;
out vec4 paint;

void main() { paint = texture(image, texel) * tint; }
)";

}  // namespace mote::draw
