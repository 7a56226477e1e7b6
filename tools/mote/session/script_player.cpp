#include "session/script_player.h"

#include <fmt/format.h>

#include "api/files.h"
#include "input/fault.h"
#include "input/files.h"
#include "session/limits.h"

namespace mote::tool {

ScriptPlayer::ScriptPlayer(const Source& source, const Options& options, sim::Tasks tasks, Printer printer)
    : path_(source.path), text_(source.text) {
  if (!options.settings.empty()) {
    throw file_fault(
        path_, fmt::format("a script has no parameters, so `{}` cannot be set", options.settings[0].name),
        fmt::format("for one of its effects, type `{}:EFFECT`", path_));
  }
  Options roomy = options;
  roomy.capacity = options.capacity.value_or(kScriptParticles);
  options_.world = world_config(roomy, tasks);
  options_.draw_calls = kScriptDrawCalls;
  options_.draw_text_bytes = kScriptDrawCalls * 4;
  name_ = stem_of(path_);
  tick_rate_ = script::kTickRate;
  stage_ = make_stage(options, Atom::Pixels, kUsualScriptPixels);
  printer_ = std::move(printer);
  rewind();
}

void ScriptPlayer::reload(const Source& source) {
  text_ = source.text;
  load();
}

void ScriptPlayer::feed(const api::InputChange& change) {
  inputs_.resize(inputs_given_);
  inputs_.push_back({ticks_, change});
  ++inputs_given_;
  engine_->set_input(change);
}

std::string ScriptPlayer::losses() const {
  if (engine_->dropped_draw_calls() == 0) return Player::losses();
  return fmt::format("{} draw calls were dropped; a frame has room for {}", engine_->dropped_draw_calls(),
                     kScriptDrawCalls);
}

void ScriptPlayer::run_tick() {
  for (; inputs_given_ < inputs_.size() && inputs_[inputs_given_].tick <= ticks_; ++inputs_given_) {
    engine_->set_input(inputs_[inputs_given_].change);
  }
  if (engine_->step() == api::Stepped::Fault) throw Fault(engine_->fault());
}

void ScriptPlayer::rewind() {
  inputs_given_ = 0;
  engine_ = &owned_engine_.emplace(options_, static_cast<api::Client*>(this));
  engine_->set_bounds(stage_.bounds());
  engine_->set_terrain(stage_.terrain());
  engine_->set_input({.control = api::Control::Screen,
                      .x = static_cast<double>(stage_.size.width),
                      .y = static_cast<double>(stage_.size.height)});
  const api::Loaded library = engine_->load_library();
  if (!library.ok()) throw Fault(library.diagnostics);
  load();
}

void ScriptPlayer::load() {
  const std::string root = api::folder_of(path_);
  const api::Loaded loaded = engine_->load_source(path_, text_, {&root, 1});
  if (loaded.outcome == api::Loaded::Outcome::Faulted) throw Fault(engine_->fault());
  if (!loaded.ok()) throw Fault(loaded.diagnostics);
}

}  // namespace mote::tool
