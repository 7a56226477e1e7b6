#include "draw/mesh_writer.h"

#include <cstring>

namespace mote::draw {
namespace {

constexpr uint64_t pair_of(uint32_t first, uint32_t second) {
  static_assert(std::endian::native == std::endian::little);
  return first | uint64_t{second} << 32;
}
void put_pair(void* place, uint64_t pair) { std::memcpy(place, &pair, sizeof pair); }

// As whole words, which takes a third of the instructions that assigning the fields does.
void put_vertex(Vertex& vertex, float x, float y, Word color, Vec2 uv) {
  put_pair(&vertex.position, pair_of(std::bit_cast<uint32_t>(x), std::bit_cast<uint32_t>(y)));
  std::memcpy(static_cast<void*>(&vertex.color), &color, sizeof color);
  put_pair(&vertex.uv, std::bit_cast<uint64_t>(uv));
}

// For a number that a half float can hold. One too small for its normal range becomes 0.
uint16_t half_float(float value) {
  constexpr uint32_t kBias = (127 - 15) << 10;
  const auto bits = std::bit_cast<uint32_t>(value);
  const uint32_t size = ((bits & 0x7fffffff) + 0x1000) >> 13;
  return static_cast<uint16_t>((bits >> 16 & 0x8000) | (size >= kBias + 0x400 ? size - kBias : 0));
}

std::array<uint16_t, 4> packed(const Patch& patch) {
  return {packed_share(patch.least.x), packed_share(patch.least.y), packed_share(patch.most.x),
          packed_share(patch.most.y)};
}

// For a renderer with only the basic blends, and colours that are not premultiplied.
Color basic_stand_in(Color color, Blend blend) {
  if (blend == Blend::Multiply)
    return alpha(scaled(color, 255 - brightness(red(color), green(color), blue(color))));
  if (blend != Blend::Premultiplied) return color;
  const uint32_t cover = std::max({red(color), green(color), blue(color), alpha(color), 1U});
  return rgba(red(color) * 255 / cover, green(color) * 255 / cover, blue(color) * 255 / cover,
              color != 0 ? cover : 0);
}

template <class T>
std::span<T> countable(std::span<T> room) {
  return room.first(std::min<size_t>(room.size(), INT32_MAX));
}

}  // namespace

MeshWriter::MeshWriter(const Mesh& mesh)
    : mesh_{countable(mesh.vertices), countable(mesh.indices), mesh.runs, mesh.batches,
            countable(mesh.quads)},
      has_batches_(mesh.batches.data() != nullptr) {}

// Premultiplied, a colour with no alpha adds, so one blend serves for three.
Color MeshWriter::color_for(Color color, Blend blend) const {
  if (!has_batches_) return is_basic(blend) ? color : basic_stand_in(color, blend);
  return blend == Blend::Add ? premultiplied(color) & ~Color{0xff} : paint_of(color, blend);
}

Style MeshWriter::style_for(Style style) const {
  if (has_batches_) {
    if (is_basic(style.blend)) style.blend = Blend::Premultiplied;
  } else if (!is_basic(style.blend)) {
    style.blend = style.blend == Blend::Screen ? Blend::Add : Blend::Alpha;
  }
  return style;
}

bool MeshWriter::has_room(Room room, const Style& written) const {
  return counts_.vertices + room.vertices <= mesh_.vertices.size() &&
         counts_.indices + room.indices <= mesh_.indices.size() &&
         counts_.quads + room.quads <= mesh_.quads.size() &&
         ((counts_.runs > 0 && written.is_same(style_)) ||
          counts_.runs < (has_batches_ ? mesh_.batches.size() : mesh_.runs.size()));
}

bool MeshWriter::make_room(Room room, const Style& style) {
  const Style written = style_for(style);
  if (!has_room(room, written)) {
    ++counts_.dropped;
    return false;
  }
  if (counts_.runs == 0 || !written.is_same(style_)) [[unlikely]]
    start_run(written);
  return true;
}

[[gnu::noinline]] void MeshWriter::start_run(Style written) {
  close_run();
  style_ = written;
  if (has_batches_) {
    mesh_.batches[counts_.runs++] = {
        style_.image,   counts_.indices, 0, counts_.vertices, 0, counts_.quads, 0, style_.blend,
        style_.texture, style_.pixel_art};
  } else {
    mesh_.runs[counts_.runs++] = {counts_.indices, 0, style_.blend, style_.texture};
  }
}

void MeshWriter::close_run() const {
  if (counts_.runs == 0) return;
  if (has_batches_) {
    MeshBatch& batch = mesh_.batches[counts_.runs - 1];
    batch.index_count = counts_.indices - batch.first_index;
    batch.vertex_count = counts_.vertices - batch.first_vertex;
    batch.quad_count = counts_.quads - batch.first_quad;
  } else {
    Run& run = mesh_.runs[counts_.runs - 1];
    run.index_count = counts_.indices - run.first_index;
  }
}

MeshCounts MeshWriter::finish() {
  close_run();
  return counts_;
}

[[gnu::flatten]] void MeshWriter::quad(const TransformOf<float>& frame, const Patch& patch, Color left,
                                       Color right, const Style& style) {
  if (!make_room(style.as_quads ? Room{0, 0, 1} : Room{4, 6}, style)) return;
  const Color head = color_for(right, style.blend);
  const Color tail = left == right ? head : color_for(left, style.blend);
  if (style.as_quads) {
    mesh_.quads[counts_.quads++] = {{frame.origin.x, frame.origin.y},
                                    {half_float(frame.x_axis.x), half_float(frame.x_axis.y),
                                     half_float(frame.y_axis.x), half_float(frame.y_axis.y)},
                                    packed(patch),
                                    to_bytes(head),
                                    to_bytes(tail)};
    return;
  }
  const Patch uv = patch;
  const Spot falling = frame.x_axis + frame.y_axis;
  const Spot rising = frame.x_axis - frame.y_axis;
  const auto first = static_cast<int32_t>(counts_.vertices);
  add_vertex(frame.origin - falling, tail, uv.least);
  add_vertex(frame.origin + rising, head, {uv.most.x, uv.least.y});
  add_vertex(frame.origin + falling, head, uv.most);
  add_vertex(frame.origin - rising, tail, {uv.least.x, uv.most.y});
  add_triangle(first, first + 1, first + 2);
  add_triangle(first, first + 2, first + 3);
}

void MeshWriter::fan(std::span<const Point> corners, Vec2 uv, Color color, const Style& style) {
  const size_t count = corners.size();
  if (count < 3 || !make_room({count, 3 * (count - 2)}, style)) return;
  const auto first = static_cast<int32_t>(counts_.vertices);
  const Color written = color_for(color, style.blend);
  for (const Point corner : corners) add_vertex(corner.as<float>(), written, uv);
  for (int32_t i = 2; i < static_cast<int32_t>(count); ++i) add_triangle(first, first + i - 1, first + i);
}

void MeshWriter::strip(std::span<const Rib> ribs, const Patch& patch, const Style& style) {
  if (ribs.empty()) return;
  const auto segments = static_cast<size_t>(std::ranges::count_if(ribs, &Rib::joined));
  if (const auto room =
          in_strip_ || !ribs[0].joined ? take_strip(ribs.size(), segments, style) : std::nullopt) {
    put_strip(ribs, patch, style.blend, *room);
    in_strip_ = true;
    last_rib_ = ribs.back();
    return;
  }
  for (const Rib& rib : ribs) {
    if (rib.joined) {
      segment(last_rib_, rib, patch, style);
    } else {
      in_strip_ = false;
    }
    last_rib_ = rib;
  }
}

void MeshWriter::segment(const Rib& from, const Rib& to, const Patch& patch, const Style& style) {
  const std::array ribs{Rib{from.left, from.right, from.color, from.along}, to};
  const auto fresh = std::span(ribs).last(in_strip_ ? 1 : 2);
  const std::optional<StripRoom> room = take_strip(fresh.size(), 1, style);
  in_strip_ = room.has_value();
  if (room) {
    put_strip(fresh, patch, style.blend, *room);
  } else {
    ++counts_.dropped;
  }
}

std::optional<StripRoom> MeshWriter::take_strip(size_t ribs, size_t segments, const Style& style) {
  const Style written = style_for(style);
  if (!has_room({2 * ribs, 6 * segments}, written)) return std::nullopt;
  if (counts_.runs == 0 || !written.is_same(style_)) start_run(written);
  const StripRoom room{counts_.vertices, counts_.indices};
  counts_.vertices += static_cast<uint32_t>(2 * ribs);
  counts_.indices += static_cast<uint32_t>(6 * segments);
  return room;
}

[[gnu::flatten]] void MeshWriter::put_strip(std::span<const Rib> ribs, const Patch& patch, Blend blend,
                                            StripRoom room) const {
  const auto [least, most] = patch;
  Vertex* vertices = mesh_.vertices.data();
  int32_t* indices = mesh_.indices.data() + room.first_index;
  uint32_t left = room.first_vertex;
  for (const Rib& rib : ribs) {
    const float u = least.x + (most.x - least.x) * rib.along;
    const Word color = word_of(color_for(rib.color, blend));
    put_vertex(vertices[left], rib.left.x, rib.left.y, color, {u, least.y});
    put_vertex(vertices[left + 1], rib.right.x, rib.right.y, color, {u, most.y});
    if (rib.joined) {
      put_pair(indices, pair_of(left - 2, left));
      put_pair(indices + 2, pair_of(left - 1, left - 1));
      put_pair(indices + 4, pair_of(left, left + 1));
      indices += 6;
    }
    left += 2;
  }
}

QuadRoom MeshWriter::room_for(const Style& style) const {
  if (!has_room({}, style_for(style))) return {};
  // A mesh this large would push itself and the particles out of the caches, so the rest goes past them.
  constexpr size_t kMostCachedBytes = size_t{1} << 20;
  const bool streams = counts_.quads * sizeof(Quad) + counts_.vertices * sizeof(Vertex) > kMostCachedBytes;
  if (style.as_quads)
    return {.room = static_cast<uint32_t>(mesh_.quads.size() - counts_.quads),
            .quads = mesh_.quads.data() + counts_.quads,
            .streams = streams};
  const size_t room =
      std::min((mesh_.vertices.size() - counts_.vertices) / 4, (mesh_.indices.size() - counts_.indices) / 6);
  return {static_cast<uint32_t>(room),
          nullptr,
          mesh_.vertices.data() + counts_.vertices,
          mesh_.indices.data() + counts_.indices,
          counts_.vertices,
          streams};
}

void MeshWriter::take_quads(uint32_t count, const Style& style) {
  const uint32_t fitting = std::min(count, room_for(style).room);
  counts_.dropped += count - fitting;
  if (fitting == 0) return;
  make_room({}, style);
  if (style.as_quads) {
    counts_.quads += fitting;
  } else {
    counts_.vertices += 4 * fitting;
    counts_.indices += 6 * fitting;
  }
}

void MeshWriter::add_vertex(Spot position, Color color, Vec2 uv) {
  put_vertex(mesh_.vertices[counts_.vertices++], position.x, position.y, word_of(color), uv);
}

void MeshWriter::add_triangle(int32_t a, int32_t b, int32_t c) {
  int32_t* next = mesh_.indices.data() + counts_.indices;
  next[0] = a;
  next[1] = b;
  next[2] = c;
  counts_.indices += 3;
}

}  // namespace mote::draw
