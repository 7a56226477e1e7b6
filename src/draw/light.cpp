// Light is summed a patch at a time, so that it needs no memory but the stack however large the area is. Each
// pass over the lights fills one patch and finds the next that any of them reaches.
#include "draw/light.h"

#include <optional>

#include "base/float_mode.h"
#include "draw/shadows.h"

namespace mote::draw {
namespace {

constexpr int32_t kPatchCells = 4096;
constexpr uint64_t kLookWork = 10;   // A light, in each pass.
constexpr uint64_t kShineWork = 4;   // A cell that it reaches.
constexpr uint64_t kShadowWork = 6;  // Likewise, among walls.
constexpr uint64_t kShowWork = 15;   // A cell of a patch.

// Both corners are included.
struct CellBox {
  Cell least{INT32_MAX, INT32_MAX};
  Cell most{INT32_MIN, INT32_MIN};

  bool empty() const { return least.x > most.x || least.y > most.y; }
  Rect rect() const { return {least.x, least.y, most.x - least.x + 1, most.y - least.y + 1}; }
  uint64_t cells() const {
    return static_cast<uint64_t>(rect().width) * static_cast<uint64_t>(rect().height);
  }
  CellBox within(const CellBox& other) const {
    return {{std::max(least.x, other.least.x), std::max(least.y, other.least.y)},
            {std::min(most.x, other.most.x), std::min(most.y, other.most.y)}};
  }
  CellBox with(const CellBox& other) const {
    return {{std::min(least.x, other.least.x), std::min(least.y, other.least.y)},
            {std::max(most.x, other.most.x), std::max(most.y, other.most.y)}};
  }
};

struct Lamp {
  Vec2 position;
  Cell cell;
  float radius = 0;
  int32_t reach = 0;
  Color color = kTransparent;

  CellBox box() const { return {{cell.x - reach, cell.y - reach}, {cell.x + reach, cell.y + reach}}; }
};

// Far past any map, and near enough for sums of coordinates to fit.
constexpr int32_t kFarthestCell = 1 << 28;

std::optional<Lamp> lamp_of(const sim::Batch& batch, size_t lane, const Terrain& terrain) {
  // Any less could fall between cells.
  constexpr float kLeastRadius = 0.75F;
  if (!(batch.light_radius[lane] > 0) || !batch.present(lane)) return std::nullopt;
  const Vec2 position = batch.position(lane);
  if (std::max(std::abs(position.x), std::abs(position.y)) > float{kFarthestCell}) return std::nullopt;
  const Cell cell = cell_of(position);
  // A fire that is out of sight still lights what is in sight.
  const Atom sight = batch.sight[lane] == Atom::Unseen ? Atom::Unseen : Atom::Any;
  if (!sim::Visibility(batch.walls[lane], sight, terrain).shows_in(cell)) return std::nullopt;
  const float radius = std::clamp(batch.light_radius[lane], kLeastRadius, float{Shadows::kMostReach});
  return Lamp{position, cell, radius, (to_int32(2 * radius) + 1) / 2, batch.light_color[lane]};
}

class LightMixer final : public sim::BatchVisitor {
 public:
  LightMixer(const sim::World& world, const LightQuery& query, const CellBox& area, Budget& budget)
      : world_(world),
        terrain_(world.terrain()),
        query_(query),
        area_(area),
        budget_(budget),
        patch_width_(std::min(area.rect().width, kWidestPatch)),
        patch_height_(kPatchCells / patch_width_),
        is_one_patch_(area.rect().width == patch_width_ && area.rect().height <= patch_height_),
        loops_(light_loops(world.isa())),
        shadows_(terrain_, loops_) {}

  void run(LightSink& sink) {
    sim::Selection selection = query_.selection;
    selection.lights_only = true;
    for (next_ = area_.least; next_;) {
      if (budget_.is_nearly_spent()) return budget_.leave_out(1);
      patch_ = CellBox{*next_, {next_->x + patch_width_ - 1, next_->y + patch_height_ - 1}}.within(area_);
      next_.reset();
      lit_ = {};
      world_.visit_batches(*this, selection);
      if (lit_.empty()) continue;
      darken_unseen();
      budget_.charge(kShowWork * lit_.cells());
      sink.light({lit_.rect(), sums_from(lit_.least), loops_});
    }
  }

  void visit(const sim::Batch& batch) override {
    if (batch.count == 0 || (query_.of_cells_only && batch.space != Atom::Cells)) return;
    budget_.turn_to(world_.instance_of(batch, 0));
    budget_.charge(kLookWork * batch.count);
    const sim::Column<Color> colors = batch.light_color;
    for (size_t lane = 0, count = batch.count; lane < count; ++lane) {
      if (alpha(colors[lane]) == 0) continue;
      const std::optional<Lamp> lamp = lamp_of(batch, lane, terrain_);
      const CellBox box = lamp ? lamp->box().within(area_) : CellBox();
      if (!lamp || box.empty()) continue;
      if (!is_one_patch_) note_next_patch(box);
      const CellBox here = box.within(patch_);
      if (here.empty()) continue;
      budget_.turn_to(world_.instance_of(batch, lane));
      budget_.spend([&] { return add(*lamp, here); });
    }
  }

 private:
  static constexpr size_t kPlaneCells = kPatchCells + kLightSlack;

  LightPlanes sums_from(Cell cell) {
    return LightPlanes{sums_.data(), kPlaneCells, patch_width_}.from(cell.x - patch_.least.x,
                                                                     cell.y - patch_.least.y);
  }

  Cell patch_of(Cell cell) const {
    return {cell.x - (cell.x - area_.least.x) % patch_width_,
            cell.y - (cell.y - area_.least.y) % patch_height_};
  }

  void note_next_patch(const CellBox& box) {
    const auto precedes = [](Cell a, Cell b) { return a.y != b.y ? a.y < b.y : a.x < b.x; };
    const Cell first = patch_of(box.least);
    for (Cell patch = first; patch.y <= box.most.y; patch.y += patch_height_) {
      for (patch.x = first.x; patch.x <= box.most.x; patch.x += patch_width_) {
        if (precedes(patch_.least, patch) && (!next_ || precedes(patch, *next_))) next_ = patch;
      }
    }
  }

  // Gives the work done.
  uint64_t add(const Lamp& lamp, const CellBox& box) {
    if (lit_.empty()) sums_.fill({});
    lit_ = lit_.with(box);
    const bool shaded = shadows_.cast(lamp.cell, lamp.reach);
    const float unit =
        static_cast<float>(alpha(lamp.color)) / (shaded ? 255.0F * 255 * Shadows::kWhole : 255.0F * 255);
    loops_.spread({box.rect(),
                   lamp.position,
                   lamp.radius,
                   {static_cast<float>(red(lamp.color)) * unit, static_cast<float>(green(lamp.color)) * unit,
                    static_cast<float>(blue(lamp.color)) * unit},
                   shaded ? shadows_.shares(box.least.x - lamp.cell.x, box.least.y - lamp.cell.y) : nullptr,
                   shadows_.row_cells()},
                  sums_from(box.least));
    return kShineWork * box.cells() + (shaded ? kShadowWork * lamp.box().cells() : 0);
  }

  void darken_unseen() {
    if (terrain_.sight.bytes == nullptr) return;
    shadows_.sight().for_each(false, lit_.least, lit_.most, [&](Cell unseen) {
      float* sum = sums_from(unseen).red;
      sum[0] = sum[kPlaneCells] = sum[2 * kPlaneCells] = 0;
    });
  }

  const sim::World& world_;
  const Terrain& terrain_;
  const LightQuery& query_;
  CellBox area_;
  Budget& budget_;
  int32_t patch_width_;
  int32_t patch_height_;
  bool is_one_patch_;
  const LightLoops& loops_;
  CellBox patch_;
  CellBox lit_;               // The part of the patch that may have light.
  std::optional<Cell> next_;  // The corner of the next patch.
  Shadows shadows_;
  std::array<float, 3 * kPlaneCells> sums_;
};

class LightGrid final : public LightSink {
 public:
  LightGrid(Rect area, std::span<Light> lights) : area_(area), lights_(lights) {}

  void light(const LightPatch& patch) override {
    const ptrdiff_t plane = patch.sums.next_plane;
    for (int32_t row = 0; row < patch.area.height; ++row) {
      const float* sum = patch.sums.from(0, row).red;
      Light* light =
          lights_.data() + ptrdiff_t{patch.area.y + row - area_.y} * area_.width + (patch.area.x - area_.x);
      for (int32_t x = 0; x < patch.area.width; ++x) light[x] = {sum[x], sum[plane + x], sum[2 * plane + x]};
    }
  }

 private:
  Rect area_;
  std::span<Light> lights_;
};

}  // namespace

void shine(const sim::World& world, const LightQuery& query, Budget& budget, LightSink& sink) {
  const Rect asked = query.area;
  if (asked.width <= 0 || asked.height <= 0) return;
  const CellBox area =
      CellBox{{asked.x, asked.y}, {asked.x + (asked.width - 1), asked.y + (asked.height - 1)}}.within(
          {{-kFarthestCell, -kFarthestCell}, {kFarthestCell, kFarthestCell}});
  if (!area.empty()) LightMixer(world, query, area, budget).run(sink);
}

Effort draw_light(const Scene& scene, Rect area, std::span<Light> lights) {
  const FloatMode mode;
  std::fill(lights.begin(), lights.end(), Light{});
  Budget budget(scene.work);
  LightGrid grid(area, lights);
  if (scene.world != nullptr && scene.lighting != Lighting::Off && scene.world->casts_light())
    shine(*scene.world, {scene.selection, area}, budget, grid);
  return budget.effort();
}

}  // namespace mote::draw
