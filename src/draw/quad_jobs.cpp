#include "draw/quad_jobs.h"

namespace mote::draw {

QuadJobs::QuadJobs(QuadQueue& queue, const MeshWriter& writer, const QuadPress& press, const Scene& scene,
                   const Extent& screen)
    : queue_(queue), writer_(writer), press_(press), scene_(scene) {
  job_.screen = {screen.least.as<float>(), screen.most.as<float>()};
}

bool QuadJobs::add(const sim::Batch& batch, const sim::EarlierLooks* earlier, const Transform& to_output) {
  if (!is_of_one_kind(batch)) return false;
  Style style{blend_of(batch.blend[0]), press_.sheet().texture, false, writer_.has_quads()};
  if (!set_view(to_output) || !set_picture(batch, style)) return false;
  set_columns(batch, earlier);
  job_.premultiplies = writer_.has_batches() && style.blend != Blend::Premultiplied;
  job_.alpha_mask = writer_.has_batches() && style.blend == Blend::Add ? 0 : 0xff;

  const Terrain& terrain = scene_.world->terrain();
  const std::optional<sim::Visibility> rule = batch.common_visibility(terrain);
  if (rule && rule->everywhere()) {
    queue_.add(job_, style, earlier != nullptr);
    return true;
  }
  std::array<uint32_t, kernel::kMostLanes + kernel::kGroupLanes> drawn{};
  for (size_t lane = 0; lane < batch.count; ++lane) drawn[lane] = batch.drawn(lane, terrain) ? UINT32_MAX : 0;
  QuadJob hidden = job_;
  hidden.visible = {drawn.data(), 1};
  queue_.add(hidden, style, false);
  return true;
}

bool QuadJobs::is_of_one_kind(const sim::Batch& batch) const {
  if (batch.space == Atom::Cells || scene_.whole_pixels || !batch.shape.constant() || !batch.blend.constant())
    return false;
  const Atom shape = batch.shape[0];
  const Blend blend = blend_of(batch.blend[0]);
  if (!is_basic(blend) &&
      (!writer_.has_batches() || (blend == Blend::Premultiplied && shape == Atom::Streak)))
    return false;
  return shape != Atom::Ribbon && (batch.image != nullptr || (shape != Atom::Glyph && shape != Atom::Sprite));
}

bool QuadJobs::set_view(const Transform& to_output) {
  job_.to_output = to_output.as<float>();
  const auto& [origin, x_axis, y_axis] = job_.to_output;
  job_.unit = std::sqrt(std::max(dot(x_axis, x_axis), dot(y_axis, y_axis)));
  job_.largest = kLongestRadius / job_.unit;
  job_.is_askew = x_axis.y != 0 || y_axis.x != 0;
  return job_.unit > 0 && job_.unit <= kLongestRadius;
}

bool QuadJobs::set_picture(const sim::Batch& batch, Style& style) {
  const StockSheet& sheet = press_.sheet();
  job_.is_image = batch.image != nullptr;
  job_.has_frames = false;
  if (batch.image == nullptr) {
    const Patch solid = sheet.solid;
    set_patches(batch.shape[0] == Atom::Square
                    ? StockSheet::Sizes{solid, solid, solid, solid}
                    : sheet.sizes(batch.shape[0] == Atom::Glow ? Stock::Glow : Stock::Disc));
    return true;
  }
  const Frames frames(*batch.image, scene_.images);
  if (frames.file() != nullptr && !batch.frame.constant()) return false;
  job_.has_frames = frames.stock(0) == Stock::Smoke;
  const bool as_quads = style.as_quads;
  StockSheet::Sizes patches;
  for (uint32_t size = 0; size < kStockSides.size(); ++size) {
    std::tie(patches[size], style) =
        press_.find_frame(frames, job_.has_frames ? 0 : batch.frame[0], size, style.blend);
    job_.patches.frame_step[size] =
        sheet.sizes(frames.stock(1))[size].least.x - sheet.sizes(frames.stock(0))[size].least.x;
  }
  style.as_quads = as_quads;
  set_patches(patches);
  return true;
}

void QuadJobs::set_patches(const StockSheet::Sizes& patches) {
  if (patches == patches_) return;
  patches_ = patches;
  PatchTable& table = job_.patches;
  const auto packed = [](Vec2 corner) {
    return packed_share(corner.x) | uint32_t{packed_share(corner.y)} << 16;
  };
  for (size_t size = 0; size < patches.size(); ++size) {
    const auto [least, most] = patches[size];
    table.left[size] = least.x;
    table.top[size] = least.y;
    table.right[size] = most.x;
    table.bottom[size] = most.y;
    table.least[size] = packed(least);
    table.most[size] = packed(most);
  }
}

void QuadJobs::set_columns(const sim::Batch& batch, const sim::EarlierLooks* earlier) {
  job_.count = batch.count;
  job_.between = batch.between;
  job_.back = 1 - batch.between;
  job_.x = batch.x;
  job_.y = batch.y;
  job_.previous_x = batch.previous_x;
  job_.previous_y = batch.previous_y;
  job_.size = batch.size;
  job_.rotation = batch.rotation;
  job_.fg = batch.fg;
  job_.earlier = earlier != nullptr ? *earlier : sim::EarlierLooks{batch.size, batch.rotation, batch.fg};
  job_.stretch = batch.stretch;
  job_.pivot = batch.pivot;
  job_.frame = batch.frame;
  job_.visible = batch.visible;
  job_.is_streak = batch.shape[0] == Atom::Streak;
  job_.is_turned = !job_.is_streak && (!batch.rotation.constant() || batch.rotation[0] != 0);
  job_.is_reshaped = is_reshaped(batch);
  const bool is_squeezed = std::abs(job_.to_output.x_axis.x) != std::abs(job_.to_output.y_axis.y);
  job_.is_level = !job_.is_askew && !is_squeezed && !job_.is_streak && !job_.is_turned && !job_.is_reshaped;
}

}  // namespace mote::draw
