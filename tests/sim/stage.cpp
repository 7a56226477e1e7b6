#include "sim/stage.h"

#include <stdexcept>

#include "lang/front_end.h"

namespace mote::test {

Cells cells_of(const Frame& frame) {
  Cells cells;
  for (const Drawn& particle : frame) cells.emplace(particle.cell().x, particle.cell().y);
  return cells;
}

Cells cells_of(const std::vector<Frame>& frames) {
  Cells cells;
  for (const Frame& frame : frames) cells.merge(cells_of(frame));
  return cells;
}

Sizes sizes_of(const std::vector<Frame>& frames) {
  Sizes sizes;
  for (const Frame& frame : frames) sizes.push_back(frame.size());
  return sizes;
}

size_t total_of(const std::vector<Frame>& frames) {
  size_t total = 0;
  for (const Frame& frame : frames) total += frame.size();
  return total;
}

std::shared_ptr<const kernel::Program> compile(const std::string& source,
                                               const kernel::CompileOptions& options) {
  Arena arena;
  Diagnostics diagnostics;
  const lang::Module* module = lang::check_source({"test.mote", source}, {}, arena, diagnostics);
  auto program = module != nullptr
                     ? kernel::compile(*module, options, std::pmr::new_delete_resource(), diagnostics)
                     : nullptr;
  if (program == nullptr) throw std::runtime_error(format_diagnostic(diagnostics.all()[0]));
  return program;
}

Stage::Stage(const std::string& source, const sim::Config& config) : world(config) {
  world.load("test", compile(source));
}

Stage::Stage(const std::string& body, const sim::Config& config, bool /*plays*/)
    : Stage("effect fx do\n" + body + "\nend\n", config) {
  play({.effect = "fx", .target = {10, 0}});
}

void Stage::set_map(const std::vector<std::string>& rows) {
  walls_.clear();
  sight_.clear();
  for (const std::string& row : rows) {
    for (const char cell : row) {
      walls_.push_back(cell == '#' ? 1 : 0);
      sight_.push_back(cell != '?' ? 1 : 0);
    }
  }
  const auto width = static_cast<int32_t>(rows[0].size());
  const auto height = static_cast<int32_t>(rows.size());
  world.set_terrain({{walls_.data(), width, height, 1, rows[0].size()}, {}});
  if (std::find(sight_.begin(), sight_.end(), 0) != sight_.end()) {
    world.set_terrain({world.terrain().walls, {sight_.data(), width, height, 1, rows[0].size()}});
  }
}

sim::Handle Stage::play(const sim::Play& play) {
  EXPECT_EQ(world.play(play, instance), sim::Status::Ok) << play.effect;
  return instance;
}

Frame Stage::drawn() const {
  struct Collector final : sim::BatchVisitor {
    void visit(const sim::Batch& batch) override {
      for (size_t i = 0; i < batch.count; ++i) {
        if (!batch.drawn(i, terrain)) continue;
        frame.push_back({batch.identity[i], batch.position(i), batch.glyph[i], batch.fg[i], batch.bg[i],
                         batch.bg_mix[i], batch.size[i]});
      }
    }
    Terrain terrain;
    Frame frame;
  } collector;
  collector.terrain = world.terrain();
  world.visit_batches(collector);
  return collector.frame;
}

Frame Stage::tick() {
  world.step();
  return drawn();
}

std::vector<Frame> Stage::run(size_t most_ticks) {
  std::vector<Frame> frames;
  while (world.playing(instance) && frames.size() < most_ticks) frames.push_back(tick());
  return frames;
}

std::vector<sim::Event> Stage::events() {
  std::vector<sim::Event> events;
  while (const std::optional<sim::Event> event = world.poll_event()) events.push_back(*event);
  return events;
}

std::vector<float> Stage::signalled() {
  std::vector<float> values;
  for (const sim::Event& event : events()) {
    if (event.kind == sim::EventKind::Signal) values.push_back(event.value);
  }
  return values;
}

std::vector<Frame> frames_of(const std::string& body, size_t most_ticks) {
  return Stage::playing(body).run(most_ticks);
}

std::vector<float> signals_of(const std::string& body) {
  Stage stage = Stage::playing(body);
  stage.run();
  return stage.signalled();
}

}  // namespace mote::test
