#include "session/world.h"

#include <algorithm>
#include <new>
#include <utility>

#include "input/fault.h"
#include "input/map.h"
#include "session/limits.h"

namespace mote::tool {

WorldPlan WorldPlan::with_capacity(std::optional<uint32_t> capacity) const {
  WorldPlan plan = *this;
  plan.particles = capacity.value_or(particles);
  plan.emitters = std::max(emitters, std::min(plan.particles / 4, kEmitterCeiling));
  return plan;
}

WorldPlan WorldPlan::with_room_to_list(Size stage) const {
  WorldPlan plan = *this;
  const int64_t cells = std::min(int64_t{stage.width} * stage.height, kMostGridCells);
  if (listed_cells > 0) plan.listed_cells = std::max(listed_cells, static_cast<uint32_t>(cells));
  return plan;
}

WorldPlan plan_world(const Options& options, ThreadPool& threads) {
  return {.work = options.work, .glyphs = options.glyphs, .isa = options.isa, .threads = &threads};
}

World::World(const WorldPlan& plan) : plan_(plan) {
  const uint64_t usual_work = std::max<uint64_t>(MOTE_USUAL_WORK, plan.particles * kWorkForAParticle);
  const mote_options options{.size = sizeof options,
                             .seed = plan.script_seed,
                             .particles = plan.particles,
                             .emitters = plan.emitters,
                             .area_cells = plan.area_cells,
                             .listed_cells = plan.listed_cells,
                             .draw_calls = plan.runs_scripts ? kScriptDrawCalls : 0,
                             .tasks = plan.threads != nullptr ? plan.threads->tasks() : mote_tasks{},
                             .print = print,
                             .print_user = this,
                             .work = plan.work.value_or(usual_work),
                             .reader = {read, this},
                             .instruction_set = plan.isa == "best" ? nullptr : plan.isa.c_str(),
                             .without_scripts = !plan.runs_scripts};
  mote_world* made = nullptr;
  const mote_result result = mote_create(&options, &made);
  if (result == MOTE_OUT_OF_MEMORY) throw std::bad_alloc();
  if (result != MOTE_OK) throw Fault(mote_result_text(result));
  handle_.reset(made);
  const mote_font font{.size = sizeof font, .layout = plan.glyphs};
  require(mote_set_font(made, &font));
}

bool World::read(void* self, const char* path, const void** bytes, size_t* count) {
  SourceFiles* files = static_cast<World*>(self)->files_.get();
  if (files == nullptr) return false;
  const SourceFiles::Reading& reading = files->read(path, kMostSourceBytes);
  const std::string& answer = reading.bytes ? *reading.bytes : reading.why_not;
  *bytes = answer.data();
  *count = answer.size();
  return reading.bytes.has_value();
}

void World::print(void* self, const char* line, size_t bytes) {
  if (const Printer& printer = static_cast<World*>(self)->printer_) printer({line, bytes});
}

mote_result World::load(std::shared_ptr<SourceFiles> files) {
  if (!files) return mote_load_library(get());
  files_ = std::move(files);
  const mote_result result = mote_load_file(get(), files_->path().c_str());
  if (result != MOTE_OK) return result;
  for (const std::string& path : wanted_images()) set_image(path, files_->read_image(path).image);
  return result;
}

std::vector<std::string> World::wanted_images() const {
  std::vector<std::string> paths;
  while (const mote_image* image = mote_image_at(get(), paths.size())) paths.emplace_back(image->path);
  return paths;
}

void World::set_image(const std::string& path, std::shared_ptr<const output::Image> image) {
  const auto tag = static_cast<size_t>(std::ranges::find(image_paths_, path) - image_paths_.begin());
  if (tag == image_paths_.size()) {
    image_paths_.push_back(path);
    images_.emplace_back();
  }
  mote_image given{.size = sizeof given, .path = path.c_str(), .tag = tag};
  if (image) {
    given.width = image->width();
    given.height = image->height();
    given.pixels = reinterpret_cast<const mote_rgba*>(image->pixels().data());
  }
  require(mote_set_image(get(), &given));
  images_[tag] = std::move(image);
}

void World::require(mote_result result) const {
  switch (result) {
    case MOTE_OK: return;
    case MOTE_OUT_OF_MEMORY: throw std::bad_alloc();
    case MOTE_FILE_ERROR:
    case MOTE_COMPILE_ERROR:
    case MOTE_SCRIPT_FAULT: throw Fault::from_report(mote_error(get()));
    default: throw Fault(mote_error(get()));
  }
}

void World::mark() {
  constexpr uint32_t kMostParticlesToCopy = 1U << 17;
  if (plan_.particles <= kMostParticlesToCopy) require(mote_take_snapshot(get(), &mark_.emplace()));
}

bool World::return_to_mark() {
  if (mark_) require(mote_restore_snapshot(get(), *mark_));
  return mark_.has_value();
}

WorldStock::WorldStock(std::shared_ptr<SourceFiles> files, std::shared_ptr<World> loaded)
    : files_(std::move(files)), untouched_(std::move(loaded)) {}

std::shared_ptr<World> WorldStock::take(const WorldPlan& plan) {
  const auto is_spare = [](const std::shared_ptr<World>& world) { return world.use_count() == 1; };
  for (const std::shared_ptr<World>& world : used_) {
    if (is_spare(world) && world->plan() == plan && world->return_to_mark()) return world;
  }
  std::erase_if(used_, is_spare);
  std::shared_ptr<World> world = std::exchange(untouched_, nullptr);
  if (!world || world->plan() != plan) {
    world = std::make_shared<World>(plan);
    world->require(world->load(files_));
  }
  world->mark();
  return used_.emplace_back(std::move(world));
}

}  // namespace mote::tool
