#include "mote_side.h"

#include <fstream>
#include <sstream>
#include <stdexcept>

namespace mote::bench {
namespace {

api::Options held_to(kernel::Isa isa, api::Options options) {
  options.world.isa = isa;
  return options;
}

class Ticking final : public Native {
 public:
  explicit Ticking(std::shared_ptr<Scene> scene) : scene_(std::move(scene)) {}
  Census census() override { return scene_->census(); }

 private:
  uint64_t tick() override {
    const uint64_t before = scene_->engine.world().totals().particle_ticks;
    scene_->engine.step();
    return scene_->engine.world().totals().particle_ticks - before;
  }

  std::shared_ptr<Scene> scene_;
};

class TickingToQuads final : public Native {
 public:
  explicit TickingToQuads(std::shared_ptr<Scene> scene)
      : scene_(std::move(scene)), quads_(scene_->engine.options().world.particles + 256) {}
  Census census() override { return census_of(std::span(quads_).first(count_)); }

 private:
  uint64_t tick() override {
    scene_->engine.step();
    const draw::MeshCounts counts =
        draw::draw_vertices(scene_->engine.scene(), {kFountainCamera}, kFountainScreen, {},
                            {.batches = batches_, .quads = quads_});
    if (counts.dropped != 0) throw std::runtime_error("the mesh dropped something");
    return count_ = counts.quads;
  }

  std::shared_ptr<Scene> scene_;
  std::vector<draw::Quad> quads_;
  std::array<draw::MeshBatch, 16> batches_{};
  size_t count_ = 0;
};

class MoteBlast final : public Native {
 public:
  MoteBlast(kernel::Isa isa, int radius)
      : scene_(isa, "examples/blast.mote", {}), target_{kCentre.x + static_cast<float>(radius), kCentre.y} {
    scene_.engine.set_bounds({0, 0, kSide, kSide});
  }

  Census census() override {
    constexpr int kSamples = 200;
    Census census;
    for (int i = 0; i < kSamples; ++i) {
      explode([&] {
        const Columns drawn = scene_.columns();
        for (size_t k = 0; k < drawn.x.size(); ++k) census.add(drawn.x[k], drawn.y[k]);
      });
    }
    census.live /= kSamples;
    return census;
  }

 private:
  static constexpr int kSide = 61;
  static constexpr Vec2 kCentre{30, 30};

  template <class AfterTick>
  void explode(AfterTick after_tick) {
    sim::Handle instance{};
    scene_.engine.play({.effect = "blast", .origin = kCentre, .target = target_}, instance);
    while (scene_.engine.world().playing(instance)) {
      scene_.engine.step();
      after_tick();
    }
  }

  uint64_t tick() override {
    const uint64_t before = scene_.engine.world().totals().particle_ticks;
    explode([&] { draw::draw_cells(scene_.engine.scene(), buffer_); });
    return scene_.engine.world().totals().particle_ticks - before;
  }

  Scene scene_;
  Vec2 target_;
  std::vector<draw::Tile> tiles_ = std::vector<draw::Tile>(size_t{kSide} * kSide);
  draw::CellBuffer buffer_ = draw::buffer_of(tiles_, kSide);
};

class MoteScript final : public Native {
 public:
  MoteScript(kernel::Isa isa, const std::string& name, int slots)
      : scene_(isa, "bench/scripts/" + name + ".mote", roomy()), slots_(static_cast<uint64_t>(slots)) {
    const script::Value size{.type = lang::TypeKind::Int, .integer = slots};
    expect_ok(scene_.engine.call("resize", std::span(&size, 1)) == script::Status::Ok);
  }

  Census census() override {
    expect_ok(scene_.engine.call("census") == script::Status::Ok);
    const std::span<const script::Value> results = scene_.engine.machine().results();
    return {static_cast<double>(results[0].integer), results[1].real, results[2].real};
  }

 private:
  static api::Options roomy() {
    api::Options options;
    options.script.frame_bytes = options.script.script_bytes = size_t{16} << 20;
    return options;
  }

  void expect_ok(bool ok) const {
    if (!ok) throw std::runtime_error(script::format_fault(scene_.engine.fault()));
  }

  uint64_t tick() override {
    expect_ok(scene_.engine.step() == api::Stepped::Ok);
    return slots_;
  }

  Scene scene_;
  uint64_t slots_;
};

class Repeating final : public Native {
 public:
  Repeating(std::function<void()> work, uint64_t items) : work_(std::move(work)), items_(items) {}
  Census census() override { return {}; }

 private:
  uint64_t tick() override {
    work_();
    return items_;
  }

  std::function<void()> work_;
  uint64_t items_;
};

}  // namespace

std::string read_project_file(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(MOTE_SOURCE_DIR "/" + path).rdbuf();
  if (text.str().empty()) throw std::runtime_error("cannot read " + path);
  return text.str();
}

Scene::Scene(kernel::Isa isa, const std::string& path, const api::Options& options)
    : engine(held_to(isa, options)) {
  const api::Loaded loaded = engine.load_source(path, read_project_file(path));
  if (!loaded.ok())
    throw std::runtime_error(loaded.diagnostics.empty() ? path : format_diagnostic(loaded.diagnostics[0]));
}

std::unique_ptr<Scene> Scene::steady(kernel::Isa isa, const std::string& path, int alive, sim::Tasks tasks) {
  const auto room = static_cast<uint32_t>(alive + alive / 10);
  auto scene = std::make_unique<Scene>(isa, path, api::Options{.world = {.particles = room, .tasks = tasks}});
  const kernel::Parameter size{"alive", {.integer = alive}};
  scene->play({.effect = scene->engine.world().effects()[0]->name, .parameters = std::span(&size, 1)});
  return scene;
}

void Scene::play(const sim::Play& play) {
  sim::Handle instance{};
  if (engine.play(play, instance) != sim::Status::Ok)
    throw std::runtime_error("cannot play " + std::string(play.effect));
}

Columns Scene::columns() const {
  struct Copier final : sim::BatchVisitor {
    void visit(const sim::Batch& batch) override {
      for (size_t i = 0; i < batch.count; ++i) {
        if (!batch.drawn(i, {})) continue;
        copy.x.push_back(batch.x[i]);
        copy.y.push_back(batch.y[i]);
        copy.size.push_back(batch.size[i]);
        copy.bg_mix.push_back(batch.bg_mix[i]);
        copy.glyph.push_back(batch.glyph[i]);
        copy.fg.push_back(batch.fg[i]);
        copy.bg.push_back(batch.bg[i]);
      }
    }
    Columns copy;
  } copier;
  engine.world().visit_batches(copier);
  return std::move(copier.copy);
}

Census Scene::census() const {
  const sim::Counts counts = engine.world().counts();
  if (counts.dropped_particles + counts.dropped_emitters != 0)
    throw std::runtime_error("the world dropped something");
  struct Counter final : sim::BatchVisitor {
    void visit(const sim::Batch& batch) override {
      for (size_t i = 0; i < batch.count; ++i) {
        if (batch.drawn(i, {})) census.add(batch.x[i], batch.y[i]);
      }
    }
    Census census;
  } counter;
  engine.world().visit_batches(counter);
  return counter.census;
}

std::unique_ptr<Native> ticking(std::shared_ptr<Scene> scene) {
  return std::make_unique<Ticking>(std::move(scene));
}

Entrant ticking_to_quads(std::shared_ptr<Scene> scene) {
  return std::make_unique<TickingToQuads>(std::move(scene));
}

Entrant mote_crowd(kernel::Isa isa, int copies, int amount) {
  auto scene =
      std::make_shared<Scene>(isa, "bench/effects/crowd.mote", api::Options{.world = {.particles = 100'000}});
  scene->engine.set_bounds({0, 0, 240, 160});
  const kernel::Parameter times{"amount", {.integer = amount}};
  for (int copy = 0; copy < copies; ++copy) {
    // A grid of places around the middle, so that the crowd's mean is where one instance's is.
    const Vec2 origin = copies == 1 ? Vec2{120, 80}
                                    : Vec2{static_cast<float>(30 + copy % 10 * 20),
                                           static_cast<float>(40 + copy / 10 % 5 * 20)};
    for (const kernel::EffectInfo* effect : scene->engine.world().effects()) {
      scene->play({.effect = effect->name,
                   .origin = origin,
                   .target = {origin.x + 10, origin.y},
                   .parameters = std::span(&times, 1)});
    }
    // They do not all start in one tick, so neither do they all spawn in one.
    scene->engine.step();
  }
  return ticking(std::move(scene));
}

Entrant mote_blast(kernel::Isa isa, int radius) { return std::make_unique<MoteBlast>(isa, radius); }

Entrant mote_script(kernel::Isa isa, const std::string& name, int slots) {
  return std::make_unique<MoteScript>(isa, name, slots);
}

Entrant repeating(std::function<void()> work, uint64_t items) {
  return std::make_unique<Repeating>(std::move(work), items);
}

}  // namespace mote::bench
