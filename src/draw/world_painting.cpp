#include "draw/world_painting.h"

#include "draw/light.h"
#include "kernel/program.h"

namespace mote::draw {
namespace {

template <class T>
sim::Column<T> same_for_all(const uint32_t& word) {
  return {&word, 0};
}

// Among pixels, the lights of particles in `:pixels` space are glows.
sim::Batch glows_of(sim::Batch batch) {
  static constexpr auto kGlow = static_cast<uint32_t>(Atom::Glow);
  static constexpr auto kAdd = static_cast<uint32_t>(Atom::Add);
  static constexpr auto kOne = std::bit_cast<uint32_t>(1.0F);
  static constexpr uint32_t kZero = 0;
  batch.fg = batch.light_color;
  batch.size = batch.light_radius;
  batch.shape = same_for_all<Atom>(kGlow);
  batch.blend = same_for_all<Atom>(kAdd);
  batch.stretch = {same_for_all<float>(kOne), same_for_all<float>(kOne)};
  batch.pivot = {same_for_all<float>(kZero), same_for_all<float>(kZero)};
  batch.image = nullptr;
  return batch;
}

class WorldReader final : sim::BatchVisitor, LightSink {
 public:
  WorldReader(const sim::World& world, const Transform& to_output, Budget& budget, Painter& painter)
      : world_(world), to_output_(to_output), budget_(budget), painter_(painter) {}

  void paint_particles(const sim::Selection& selection) {
    world_.visit_batches(*this, selection, painter_.has_cells() ? sim::Moment::LastTick : sim::Moment::Now);
    painter_.flush();
  }

  void paint_light(const sim::Selection& selection) {
    const bool in_cells = painter_.has_cells();
    shine(world_, {selection, cells_on_screen(), !in_cells}, budget_, *this);
    if (in_cells) return;
    sim::Selection lights = selection;
    lights.lights_only = true;
    paints_glows_ = true;
    paint_particles(lights);
    paints_glows_ = false;
  }

 private:
  Rect cells_on_screen() const {
    const std::optional<Extent> window = window_of(painter_.screen(), to_output_);
    if (!window) return {};
    const auto cell = [](double place) {
      return static_cast<int32_t>(std::floor(place > -1e9 ? std::min(place, 1e9) : -1e9));
    };
    const Cell least{cell(window->least.x), cell(window->least.y)};
    return {least.x, least.y, cell(window->most.x) - least.x + 1, cell(window->most.y) - least.y + 1};
  }

  void light(const LightPatch& patch) override { painter_.light(patch, to_output_); }

  void visit(const sim::Batch& batch) override {
    if (!paints_glows_) return paint_within_budget(batch);
    if (batch.space != Atom::Cells) paint_within_budget(glows_of(batch));
  }

  bool visit_stored(const sim::Batch& batch, const sim::EarlierLooks& earlier) override {
    if (paints_glows_ || budget_.strained() || batch.count == 0) return false;
    budget_.turn_to(world_.instance_of(batch, 0));
    if (!painter_.stored_particles(batch, earlier, to_output_)) return false;
    budget_.charge(kLaneWork * batch.count);
    return true;
  }

  void visit_ribbon(const sim::Ribbon& ribbon) override {
    if (paints_glows_) return;
    budget_.turn_to(world_.instance_of(ribbon.head, 0));
    budget_.spend([&] {
      painter_.ribbon(ribbon, to_output_);
      return kFigureWork * ribbon.points.size();
    });
  }

  // Instances may share a batch. Its first lane pays for it, which over many batches is fair.
  void paint_within_budget(const sim::Batch& batch) {
    if (batch.count == 0) return;
    if (budget_.strained()) [[unlikely]]
      return paint_admitted(batch);
    paint(batch, world_.instance_of(batch, 0));
  }

  // Hides the lanes of those who are barred.
  void paint_admitted(sim::Batch batch) {
    std::array<uint32_t, kernel::kMostLanes + kernel::kGroupLanes> admitted{};
    std::optional<Spender> payer;
    for (size_t lane = 0; lane < batch.count; ++lane) {
      if (!batch.present(lane)) continue;
      const Spender spender = world_.instance_of(batch, lane);
      budget_.turn_to(spender);
      if (budget_.admits()) {
        admitted[lane] = UINT32_MAX;
        payer = spender;
      } else {
        budget_.leave_out(1);
      }
    }
    batch.visible = {admitted.data(), 1};
    if (payer) paint(batch, *payer);
  }

  void paint(const sim::Batch& batch, Spender payer) {
    budget_.turn_to(payer);
    painter_.particles(batch, world_, to_output_);
    budget_.charge(kLaneWork * batch.count);
  }

  const sim::World& world_;
  const Transform& to_output_;
  Budget& budget_;
  Painter& painter_;
  bool paints_glows_ = false;
};

}  // namespace

void paint_world(const Scene& scene, const Transform& to_output, Budget& budget, Painter& painter) {
  WorldReader reader(*scene.world, to_output, budget, painter);
  const sim::Selection& chosen = scene.selection;
  const bool light_alone = scene.lighting == Lighting::Only;
  const bool has_layer_0 = chosen.lowest_layer <= 0 && chosen.highest_layer >= 0;
  const bool is_lit =
      (light_alone || (scene.lighting != Lighting::Off && has_layer_0)) && scene.world->casts_light();
  if (light_alone) return is_lit ? reader.paint_light(chosen) : void();
  if (!is_lit) return reader.paint_particles(chosen);

  const int32_t last_lit = painter.has_cells() ? -1 : chosen.highest_layer;
  reader.paint_particles({chosen.lowest_layer, last_lit, chosen.instance});
  reader.paint_light({.instance = chosen.instance});
  if (painter.has_cells()) reader.paint_particles({0, chosen.highest_layer, chosen.instance});
}

}  // namespace mote::draw
